"""Rebuilds lab rows from OCR boxes. It reports what was read and never repairs a value."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from lumesage.facts.flags import parse_flag, split_arrow
from lumesage.facts.ranges import parse_range
from lumesage.facts.results import parse_result
from lumesage.facts.spelling import by_spelling, squeeze
from lumesage.facts.units import normalize_unit
from lumesage.pages.geometry import Word, group_lines
from lumesage.pages.numbering import printed_page
from lumesage.records.content import load_content
from lumesage.records.pages import Line, PageText

Cells = dict[str, str]
_ARROWS = {"high": "↑", "low": "↓"}
_BRACKETED_TITLE = re.compile(r"[【\[](.+?)[】\]]")
_NAME_THEN_NUMBER = re.compile(r"(.*[一-鿿)）]) ?([<>]?\d+(?:\.\d+)?)")
_RANGE_THEN_UNIT = re.compile(r"(\S.*?\d) +(\S+)|(.*\d) ?([A-Za-zμµ%].*)")
_LABEL = re.compile(r"[^\d\s][:：]")


class Column(NamedTuple):
    role: str
    heading: Word
    # Tables printed side by side are numbered from the left.
    side: int


@cache
def _words() -> Any:
    return load_content("page_words.yaml")


@cache
def _header_roles() -> dict[str, str]:
    return by_spelling(_words()["headers"])


def _join_spaced_letters(words: list[Word]) -> Iterator[Word]:
    """A letter-spaced heading such as 结　果 is often read as one box per character."""
    index = 0
    while index < len(words):
        for length in (4, 3, 2, 1):
            run = words[index : index + length]
            text = "".join(word.text for word in run)
            spaced = len(run) == length and all(len(word.text) == 1 for word in run)
            if length == 1 or (spaced and squeeze(text) in _header_roles()):
                yield run[0]._replace(text=text, right=run[-1].right)
                index += length
                break


def _header(words: list[Word]) -> list[Column] | None:
    headings = list(_join_spaced_letters(words))
    roles = [_header_roles().get(squeeze(word.text), "other") for word in headings]
    if not {"name", "value"} <= set(roles):
        return None
    sides = roles.count("value")
    # Each side starts with the heading that the line starts with, such as a row number.
    starts = [squeeze(word.text) == squeeze(headings[0].text) for word in headings]
    if sum(starts) != sides:
        starts = [role == "name" and sides > 1 for role in roles]
    return [
        Column(role, word, max(0, sum(starts[: index + 1]) - 1))
        for index, (role, word) in enumerate(zip(roles, headings, strict=True))
    ]


def _column_of(word: Word, columns: list[Column]) -> Column:
    def distance(column: Column) -> float:
        heading = column.heading
        by_edge = min(abs(word.left - heading.left), abs(word.right - heading.right))
        # A long name runs under the next heading, but it starts under its own.
        starts_before = max(0.0, heading.left - word.left - (heading.right - heading.left))
        return min(by_edge, abs(word.middle - heading.middle)) + starts_before

    return min(columns, key=distance)


def _cells_by_position(words: list[Word], columns: list[Column]) -> list[tuple[Cells, list[Word]]]:
    sides: dict[int, tuple[Cells, list[Word]]] = {}
    for word in words:
        column = _column_of(word, columns)
        cells, members = sides.setdefault(column.side, ({}, []))
        cells[column.role] = f"{cells.get(column.role, '')} {word.text}".strip()
        members.append(word)
    return list(sides.values())


def _is_result(text: str) -> bool:
    return parse_result(text).result_type not in ("text", "empty")


def _cells_by_content(words: list[Word]) -> list[tuple[Cells, list[Word]]]:
    """With no header: a name, its result, and then whatever looks like a unit, range or flag."""
    rows: list[tuple[Cells, list[Word]]] = []
    for word in words:
        text = word.text
        cells = rows[-1][0] if rows else {}
        if "name" in cells and "value" not in cells and _is_result(text):
            role = "value"
        elif "value" in cells and "unit" not in cells and normalize_unit(text):
            role = "unit"
        elif "value" in cells and parse_flag(text) in ("high", "low"):
            role = "flag"
        elif "value" in cells and "range" not in cells and _is_range(text):
            role = "range"
        elif re.search("[一-鿿]", text):
            rows.append(({"name": text}, [word]))
            continue
        else:
            continue
        cells[role] = text
        rows[-1][1].append(word)
    return [row for row in rows if "value" in row[0] and row[0].keys() & {"unit", "range"}]


def _is_range(text: str) -> bool:
    return parse_range(text).range_type not in ("unparsed", "empty")


def _separate(cells: Cells) -> Cells:
    """Parts what printing or OCR has glued together."""
    cells = dict(cells)
    for role in ("value", "unit", "range", "name"):
        text, arrow = split_arrow(cells.get(role, ""))
        if arrow:
            cells[role], cells["flag"] = text, _ARROWS[arrow]
    if not cells.get("value") and (glued := _NAME_THEN_NUMBER.fullmatch(cells.get("name", ""))):
        cells["name"], cells["value"] = glued.groups()
    if not cells.get("unit") and (glued := _RANGE_THEN_UNIT.fullmatch(cells.get("range", ""))):
        reference, unit = (part for part in glued.groups() if part)
        if normalize_unit(unit) and _is_range(reference):
            cells["range"], cells["unit"] = reference, unit
    return {role: text for role, text in cells.items() if text}


def _is_row(cells: Cells) -> bool:
    name, value = cells.get("name", ""), cells.get("value", "")
    labelled = _LABEL.search(name) or _LABEL.search(value) or _BRACKETED_TITLE.fullmatch(name)
    return bool(name and not labelled and (value or _is_range(cells.get("range", ""))))


def _title(words: list[Word]) -> str | None:
    """The panel that a line between rows might name."""
    first = words[0].text
    if bracketed := _BRACKETED_TITLE.match(first):
        return bracketed[1]
    for suffix in _words()["continued"]:
        first = first.removesuffix(suffix)
    names_a_panel = first.endswith(tuple(_words()["panel_endings"])) and len(first) <= 16
    return first if names_a_panel and not _LABEL.search(first) else None


def _line(page: PageText, words: list[Word]) -> Line:
    lefts, tops, rights, bottoms = zip(*(word.box for word in words), strict=True)
    box = [round(edge, 4) for edge in (min(lefts), min(tops), max(rights), max(bottoms))]
    text = "  ".join(word.text for word in words)
    confidence = min(word.confidence for word in words)
    return Line(page.patient_id, page.document_id, page.page, text, box, confidence)


def rebuild_lines(pages: Iterable[PageText]) -> Iterator[Line]:
    """Every line of the pages, in order. A panel's name carries over to a file's next page."""
    document, panel = None, None
    for page in pages:
        if page.document_id != document:
            document, panel = page.document_id, None
        columns = None
        lines = group_lines(page)
        number = printed_page(lines)
        for words in lines:
            if header := _header(words):
                columns = header
                yield _line(page, words)._replace(printed_page=number)
                continue
            found = _cells_by_position(words, columns) if columns else _cells_by_content(words)
            rows = [(_separate(cells), members) for cells, members in found]
            if not any(_is_row(cells) for cells, _ in rows):
                panel = _title(words) or panel
                yield _line(page, words)._replace(printed_page=number)
                continue
            for cells, members in rows:
                line = _line(page, members)._replace(printed_page=number)
                if _is_row(cells):
                    fields = {role: text for role, text in cells.items() if role != "other"}
                    line = line._replace(panel=panel, **fields)  # type: ignore[arg-type]
                yield line
