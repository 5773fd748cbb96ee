"""Reads lab tables into rows, and keeps the text around them as plain lines.

`RowReader` drives the steps in `pages.table`. It never changes a number that was read.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from lumesage.core.records.pages import Line, PageText
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word, enclosing, part_box
from lumesage.pages.layout.titles import may_be_title, opens_summary, panel_title, plain_title
from lumesage.pages.table.cells import (
    Piece,
    plain_cells,
    without_doubled_letters,
    without_paragraph_marks,
)
from lumesage.pages.table.columns import Column
from lumesage.pages.table.detection import Table, check_page_size, find_tables
from lumesage.pages.table.doubts import RowReading, read_rows
from lumesage.pages.table.entries import (
    BESIDE,
    Entry,
    assign_entries,
    attach_row_notes,
    mark_misaligned,
    mark_rows,
)
from lumesage.pages.table.fields import FIELDS, line_fields
from lumesage.pages.table.notes import RowNote, separate_row_notes, without_side_notes
from lumesage.pages.table.wrapping import join_wrapped


class LineWithWords(NamedTuple):
    """A line and the words that it was made of. For a lab row, `words` is empty."""

    line: Line
    words: list[Word]


@dataclass
class _TableState:
    """What carries over from line to line and page to page: the columns and panel titles."""

    columns: list[Column] = field(default_factory=list)
    # The current panel titles from the left, each keyed by its x.
    panels: dict[float, str] = field(default_factory=dict)
    in_summary: bool = False

    def note_titles(self, words: list[Word], above_header: bool) -> None:
        titles = {word.middle: title for word in words if (title := panel_title(word.text))}
        if above_header and not titles and len(words) <= 2:
            titles = {w.middle: plain_title(w.text) for w in words if may_be_title(w.text)}
        self.panels = titles or self.panels

    def panel_of(self, side: int, sides: int) -> str | None:
        titles = list(self.panels.values())
        return titles[side if len(titles) == sides else 0] if titles else None


def _summary_flags(state: _TableState, lines: list[list[Word]], tables: list[Table]) -> list[bool]:
    """For each line, whether it stands in a summary."""
    headers = {number for table in tables for number in table.header}
    within = []
    for number, words in enumerate(lines):
        if number in headers or (len(words) <= 2 and panel_title(words[0].text)):
            state.in_summary = False
        if number not in headers and opens_summary(words):
            state.in_summary = True
        within.append(state.in_summary)
    return within


def _line(page: PageText, words: list[Word]) -> LineWithWords:
    box, text = enclosing(word.box for word in words), "  ".join(word.text for word in words)
    confidence = min(word.confidence for word in words)
    made_of = sorted({word.index for word in words})
    return LineWithWords(Line(*page[:3], text, box, confidence, words=made_of), words)


def _words_of(page: PageText, entry: Entry) -> list[Word]:
    """The entry's share of each word, since one may run on into the next table."""
    pieces: Iterable[Piece] = (
        p for placed in entry.cells + entry.wrapped for p in placed.cell.pieces
    )
    words = []
    for word, group in groupby(pieces, lambda piece: piece.word):
        own = list(group)
        start, end = own[0].start, own[-1].end
        box = part_box(page, word.index, word.edges[start], word.edges[end])
        edges = word.edges[start : end + 1]
        words.append(word._replace(text=word.text[start:end], box=box, edges=edges))
    return words


def _earlier_cells(entry: Entry, columns: list[Column]) -> list[list[float]] | None:
    """Where the row prints earlier years' results, as box index, start and end of each piece.

    None if the table has no such column.
    """
    if not any(column.role == "previous" and column.side == entry.side for column in columns):
        return None
    cells = (placed.cell for role in ("previous", "previous_flag") for placed in entry.of(role))
    pieces = (piece for cell in cells for piece in cell.pieces)
    return [[float(p.word.index), p.word.edges[p.start], p.word.edges[p.end]] for p in pieces]


def _row(page: PageText, entry: Entry, reading: RowReading, columns: list[Column]) -> Line:
    """The entry as a lab row."""
    read, fields, reasons = reading
    confidence = min(entry.confidence(role) for role in FIELDS[:4])
    return _line(page, _words_of(page, entry)).line._replace(
        confidence=round(confidence * (thresholds.DOUBT_FACTOR if reasons else 1), 4),
        doubt="; ".join(reasons) or None,
        earlier=_earlier_cells(entry, columns),
        **line_fields(read, fields),
    )


def _side_by_side(
    page: PageText,
    state: _TableState,
    entries: list[Entry],
    columns: list[Column],
    rows: dict[Entry, RowReading],
) -> Iterator[LineWithWords]:
    """The lines for a run of entries. Of tables printed side by side, the left one comes first."""
    sides = max((column.side + 1 for column in columns), default=1)
    titled_apart, heading = len(state.panels) == sides > 1, None
    for side, own in groupby(sorted(entries, key=lambda entry: entry.side), lambda e: e.side):
        # Under one title, the right side goes on where the left one ended.
        heading = None if titled_apart else heading
        for entry in own:
            if entry.is_row:
                panel = heading or state.panel_of(side, sides)
                yield LineWithWords(
                    _row(page, entry, rows[entry], columns)._replace(panel=panel), []
                )
            else:
                placed = _line(page, _words_of(page, entry))
                text = placed.line.text
                heading = panel_title(text) or (
                    plain_title(text) if may_be_title(text) else heading
                )
                yield placed
    if heading and not titled_apart:
        state.panels = {0: heading}


def _entries(
    table: Table, lines: list[list[Word]], in_summary: list[bool], row_notes: list[RowNote]
) -> tuple[list[Column], list[Entry]]:
    """The table's columns and entries, with wrapped cells joined and lab rows marked."""
    body = {word for number in table.body for word in lines[number]}
    if any(each.role == "range" and each.anchor in body for each in row_notes):
        # The heading 结果 / 参考范围 stands over one column, and not two.
        table = table._replace(columns=[c for c in table.columns if c.cells or c.role != "range"])
    columns, sides = assign_entries(table, lines) if table.columns else ([], [])
    found = []
    for side in sides:
        mark_misaligned(side)
        entries = side if side[0].side == BESIDE else join_wrapped(side)
        attach_row_notes(entries, row_notes)
        mark_rows(entries, table, in_summary)
        found += entries
    return columns, found


def _page_lines(
    page: PageText, state: _TableState, lines: list[list[Word]]
) -> Iterator[LineWithWords]:
    lines, row_notes = separate_row_notes(without_side_notes(lines))
    tables = list(find_tables(lines, state.columns))
    in_summary = _summary_flags(state, lines, tables)
    filled = [_entries(table, lines, in_summary, row_notes) for table in tables]
    flagged = any(e.is_row and e.of("flag") for _, entries in filled for e in entries)
    is_exact = min(page.confidences, default=1) == 1
    above_headers = {table.header.start - 1 for table in tables if table.header}
    for table, (columns, entries) in zip(tables, filled, strict=True):
        yield from (_line(page, lines[number]) for number in table.header)
        with_rows = {entry.line for entry in entries if entry.is_row}
        rows = read_rows(entries, columns, is_exact, flagged)
        by_line: dict[int, list[Entry]] = {}
        for entry in entries:
            by_line.setdefault(entry.line, []).append(entry)
        taken = {p.word.index for e in entries for c in e.wrapped for p in c.cell.pieces}
        stretch: list[Entry] = []
        for number in table.body:
            words, own = lines[number], by_line.get(number, [])
            if (
                number in with_rows
                or any(e.wrapped for e in own)
                or any(w.index in taken for w in words)
            ):
                stretch += own
                continue
            if stretch and not words[0].askew:
                yield from _side_by_side(page, state, stretch, columns, rows)
                stretch = []
            if not words[0].askew:
                state.note_titles(words, number in above_headers or number + 1 in with_rows)
            yield _line(page, words)
        if stretch:
            yield from _side_by_side(page, state, stretch, columns, rows)
        if with_rows:
            state.columns = columns
        elif table.header:
            state.columns = table.named


def _uncovered(
    read: list[LineWithWords], lines: list[list[Word]]
) -> Iterator[tuple[list[Word], list[Word]]]:
    """Yields each line that has words missing from `read`, together with those words."""
    covered = {index for placed in read for index in placed.line.words}
    for line in lines:
        if words := [word for word in line if word.index not in covered]:
            yield line, words


def _with_side_text(
    page: PageText, read: list[LineWithWords], lines: list[list[Word]]
) -> list[LineWithWords]:
    """The lines `read`, with text that was set aside, such as side notes, merged in by level."""
    aside = (words for _, words in _uncovered(read, lines))
    rest = deque(_line(page, words) for words in aside if any(map(plain_cells, words)))
    merged = []
    for placed in read:
        while rest and placed.words and rest[0].words[0].level < placed.words[0].level:
            merged.append(rest.popleft())
        merged.append(placed)
    return [*merged, *rest]


def _with_stray_marks(
    page: PageText, read: list[LineWithWords], lines: list[list[Word]]
) -> list[LineWithWords]:
    """Adds each box that holds only a mark or a dot leader to its line, without its text."""
    place_of = {index: place for place, placed in enumerate(read) for index in placed.line.words}
    for line, marks in list(_uncovered(read, lines)):
        place = next((place_of[word.index] for word in line if word.index in place_of), None)
        if place is None:
            read.append(_line(page, marks))
        else:
            own = read[place].line
            indices = sorted([*own.words, *(mark.index for mark in marks)])
            read[place] = read[place]._replace(line=own._replace(words=indices))
    return read


class RowReader:
    """Reads lab rows from one file's pages in order, as tables and panels run over page breaks."""

    def __init__(self) -> None:
        self._report = _TableState()

    def read(self, page: PageText, lines: list[list[Word]]) -> list[LineWithWords]:
        # The state is copied, so that a shallow copy of this reader stays at the page where it was.
        self._report = replace(self._report)
        check_page_size(lines)
        lines = list(map(without_doubled_letters, lines))
        tidy = without_paragraph_marks(lines)
        read = _with_side_text(page, list(_page_lines(page, self._report, tidy)), tidy)
        return _with_stray_marks(page, read, lines)
