"""Finds the lines and lab rows in a page's plain text or Markdown, which has no boxes.

The text is laid out on an imaginary page, a table's cells in columns, and read as any other page.
"""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import accumulate, zip_longest
from unicodedata import east_asian_width

from markdown_it import MarkdownIt

from lumesage.core.records.pages import Line, PageText
from lumesage.pages.lines.report import Rebuild, rebuild_lines
from lumesage.pages.ocr.text_boxes import even_edges

# Rows of cells whose columns line up. A line outside a table is a table of one row.
_Table = list[list[str]]
# Some Markdown rules are off: on a report, 10*9/L, *ALT, "- " and numbered findings are not markup.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable("table")
_MARKDOWN.disable(["emphasis", "list", "lheading", "code"])
_LINE_BREAKS = {"p", "br", "div", "li", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_MOST_SPANNED = 20
# Sizes on the imaginary page, in pixels. `_LETTER` is the width of a Latin letter.
_LETTER, _TEXT_HEIGHT, _LINE_PITCH, _COLUMN_GAP = 10, 20, 36, 60


def _plain(text: str) -> str:
    return re.sub(r"\*\*(?=[^*\s])([^*]+)\*\*", r"\1", text).strip()


class _Tables(HTMLParser):
    """Gathers a page's text from HTML, in which tools such as MinerU write their tables."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._text = ""
        self._in_table = False
        # The open cell's width and height, in columns and rows.
        self._span: tuple[int, int] | None = None
        # The row and column of each place that a cell from a row above reaches into.
        self._covered: set[tuple[int, int]] = set()

    def _end_text(self) -> None:
        text, self._text = self._text, ""
        if self._span:
            rows, (columns, height), self._span = self.tables[-1], self._span, None
            row, cells = len(rows) - 1, rows[-1]
            while (row, len(cells)) in self._covered:
                cells.append("")
            self._covered |= {
                (row + n, len(cells) + m) for n in range(height) for m in range(columns)
            }
            cells.append(" ".join(_plain(text).split()))
            return
        for line in filter(str.strip, text.split("\n")):
            # Plain text sets its columns apart by tabs or by several spaces.
            cells = re.split(r"\t|[ \u3000]{2,}", _plain(line))
            if self._in_table or (len(cells) > 1 and self.tables and len(self.tables[-1][-1]) > 1):
                self.tables[-1].append(cells)
            else:
                self.tables.append([cells])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "sup":
            self._text += "^"
        elif tag in _LINE_BREAKS:
            self._text += "\n"
        elif tag in ("table", "tr", "td", "th"):
            self._end_text()
            if tag == "table" or not self._in_table:
                self.tables.append([[]])
                self._in_table, self._covered = True, set()
            if tag == "tr":
                self.tables[-1].append([])
            elif tag != "table":
                given = {name: int(n) for name, n in attrs if n and re.fullmatch("[1-9][0-9]?", n)}
                columns, rows = (
                    min(given.get(n, 1), _MOST_SPANNED) for n in ("colspan", "rowspan")
                )
                self._span = columns, rows

    def handle_endtag(self, tag: str) -> None:
        if tag in _LINE_BREAKS:
            self._text += "\n"
        elif tag in ("table", "tr", "td", "th"):
            self._end_text()
            if tag == "table" and self._in_table:
                self._in_table = False
                self.tables.append([[]])

    def handle_data(self, data: str) -> None:
        self._text += data

    def close(self) -> None:
        super().close()
        self._end_text()


def _width(text: str) -> int:
    return _LETTER * sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def _laid_out(text: str, number: int) -> PageText:
    parser = _Tables()
    # Python's parser gives up on a malformed <![ section.
    parser.feed(_MARKDOWN.render(text).replace("<![", "&lt;!["))
    parser.close()
    texts, quads, top = [], [], _LINE_PITCH
    for table in parser.tables:
        # A cell that is alone in its row, such as a title, does not widen its column.
        full = [row for row in table if sum(map(bool, row)) > 1]
        widths = (max(map(_width, column)) for column in zip_longest(*full, fillvalue=""))
        lefts = list(accumulate((width + _COLUMN_GAP for width in widths), initial=_COLUMN_GAP))
        for row in filter(any, table):
            for column, cell in enumerate(row):
                if cell:
                    left, bottom = lefts[min(column, len(lefts) - 1)], top + _TEXT_HEIGHT
                    right = left + _width(cell)
                    texts.append(cell)
                    quads.append([left, top, right, top, right, bottom, left, bottom])
            top += _LINE_PITCH
    width = max((quad[2] for quad in quads), default=0) + _COLUMN_GAP
    edges = list(map(even_edges, texts))
    return PageText("", "", number, "", width, top, texts, quads, [1.0] * len(texts), edges)


def lines_in_texts(
    pages: Iterable[tuple[int, str]], rebuild: Rebuild = rebuild_lines
) -> Iterator[Line]:
    """The lines of one report's pages, given as (number, text). The lines' boxes mean nothing."""
    return rebuild(_laid_out(text, number) for number, text in pages)
