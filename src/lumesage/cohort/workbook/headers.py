"""Finds a sheet's header, and which column holds which field."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from lumesage.cohort.workbook.grid import Cell, Row, Sheet
from lumesage.core.content import load_content
from lumesage.core.records.cohort import Sex
from lumesage.core.settings.cohort import Reading

Kind = Literal["visits", "labs", "exams", "wide", "people"]

ID_FIELDS = ("patient_id", "visit_id")
TIME_FIELDS = ("registered_at", "date", "sampled_at", "reported_at", "exported_at")
_PERSON = ("sex", "age", "birth_date", "institution")
_VITALS = ("height", "weight", "systolic", "diastolic", "blood_pressure")
VISIT_FIELDS = (*_PERSON, *_VITALS, "summary")
_RESULT = ("name", "value", "panel", "unit", "range", "range_low", "range_high", "flag")
FIELDS: dict[Kind, tuple[str, ...]] = {
    "visits": (*ID_FIELDS, "registered_at", "date", *VISIT_FIELDS),
    "labs": (*ID_FIELDS, *TIME_FIELDS, *_RESULT, "specimen", "method", "status", *VISIT_FIELDS),
    "exams": (
        *ID_FIELDS,
        *("registered_at", "date", "reported_at", "exam", "finding", "conclusion"),
        *_PERSON,
    ),
    "wide": (*ID_FIELDS, *TIME_FIELDS, "day_offset", "entry_age", *VISIT_FIELDS),
    "people": (*ID_FIELDS, "sex", "birth_date"),
}
_RANKS = ("specific", "usual", "vague")
_BRACKETED = re.compile(r"\s*[(（\[【]([^()（）\[\]【】]*)[)）\]】]\s*$")
HEADER_SEARCH_ROWS = 30
_NO_UNIT = ("-", "—", "/")
NUMBER = re.compile(r"[<>≤≥]?\s*[-+]?\d+([.,]\d+)?")
DATE_START = re.compile(r"\d+[-/.年]\d+[-/.月]\d")

_LEGENDS = ("unit", "range", "range_low", "range_high", "panel", "specimen")
_PLAIN_NUMBER = re.compile(r"[-+]?0*[1-9]\d*([.,]\d+)?|0[.,]\d+")
_BOUNDS = re.compile(r"^\W*[<>≤≥＜＞≦≧]=?\s*-?\d|\d\s*[-~～—–－至]+\s*[-+]?\d")
_DATE_PATTERN = re.compile(r"\W*y{2,4}\W?mm?\W?dd?\W*", re.IGNORECASE)


class ColumnMatch(NamedTuple):
    """The 0-based column of each field. `ties` has the fields that several columns fit equally."""

    columns: dict[str, int]
    ties: dict[str, list[int]]


@lru_cache(2**14)
def header_key(title: str) -> str:
    """The form in which headers are compared: half-width, without case or punctuation."""
    # % and # are all that tells a share from a count.
    return re.sub(r"[^\w%#]|_", "", unicodedata.normalize("NFKC", title).casefold())


def split_bracket(title: str) -> tuple[str, str | None]:
    """Splits a final bracket off a header: 血红蛋白(g/L) gives 血红蛋白 and g/L."""
    match = _BRACKETED.search(title)
    if match and match.start():
        return title[: match.start()], match[1].strip()
    return title, None


def columns_titled(titles: Sequence[Cell], wanted: str) -> list[int]:
    exact = [column for column, title in enumerate(titles) if title == wanted]
    key = header_key(wanted)
    return exact or [
        column for column, title in enumerate(titles) if title and header_key(title) == key
    ]


def setting_line(kind: Kind, field: str, title: str = "HEADER") -> str:
    """The line of config that maps `field` to a column, for use in an error message."""
    value = title if re.fullmatch(r"\w+", title) else f"'{title}'"
    if kind == "wide":
        return f"`wide: {{columns: {{{field}: {value}}}}}` (cohort.wide.columns)"
    return f"`columns: {{{kind}: {{{field}: {value}}}}}` (cohort.columns)"


def _any_of(patterns: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), flags)


class HeaderVocabulary:
    """The known spellings of headers, together with those that the cohort's config adds."""

    def __init__(self, reading: Reading) -> None:
        content = load_content("headers.yaml")
        self._aliases: dict[str, dict[str, str]] = {}
        for field, ranks in content["fields"].items():
            for rank, aliases in ranks.items():
                for alias in aliases:
                    self._aliases.setdefault(header_key(alias), {})[field] = rank
        self.configured: dict[Kind, dict[str, str]] = {
            "visits": reading.columns.get("visits", {}),
            "labs": reading.columns.get("labs", {}),
            "exams": reading.columns.get("exams", {}),
            "wide": reading.wide.columns if reading.wide else {},
            "people": {
                field: title
                for columns in (
                    *reading.columns.values(),
                    reading.wide.columns if reading.wide else {},
                )
                for field, title in columns.items()
                if field in FIELDS["people"]
            },
        }
        self._configured_keys = {
            header_key(title) for fields in self.configured.values() for title in fields.values()
        }
        exports = load_content("export_standards.yaml")
        self._standards: list[dict[str, list[str]]] = list(exports["standards"].values())
        self.comparators: dict[str, str] = exports["comparators"]
        self._administrative = _any_of((*content["administrative"], *content["identifiers"]))
        self._identifier = _any_of(content["identifiers"])
        self._not_identifier = _any_of(content["not_identifiers"])
        self.visit_sheets = {header_key(name) for name in content["visit_sheets"]}
        self._employers = tuple(content["employer_endings"])
        self.clocks = {header_key(name) for name in content["clocks"]}
        self.footer = _any_of(content["footers"], re.IGNORECASE)
        self.unit = _any_of(content["units"])
        self.sexes: dict[str, Sex] = {
            word: sex for sex, words in content["sexes"].items() for word in words
        }

    def ranks(self, title: Cell) -> dict[str, str]:
        """The fields that a header may name, each with how specific a name it is."""
        if not title:
            return {}
        whole, bare = header_key(title), header_key(split_bracket(title)[0])
        return self._aliases.get(whole) or self._aliases.get(bare, {})

    def count_headers(self, row: Row) -> int:
        return sum(
            bool(self.ranks(cell)) or header_key(cell) in self._configured_keys
            for cell in row
            if cell
        )

    def is_administrative(self, title: str) -> bool:
        return bool(self._administrative.fullmatch(header_key(split_bracket(title)[0])))

    def is_identifier(self, title: str) -> bool:
        key = header_key(split_bracket(title)[0])
        return bool(self._identifier.fullmatch(key)) and not self._not_identifier.fullmatch(key)

    def is_employer(self, text: str) -> bool:
        return text.endswith(self._employers)

    def match(self, titles: Sequence[Cell], kind: Kind) -> ColumnMatch:
        """Which column holds each field, if the titles head a table of this kind."""
        configured = self.configured[kind]
        match = self._match(titles, kind, configured)
        # A standard's unit and range belong to its own value, not to one that the config chose.
        if kind != "labs" or "value" in configured or {"name", "value"} <= match.columns.keys():
            return match
        for standard in self._standards:
            present = {
                field: title
                for field, spellings in standard.items()
                for title in reversed(spellings)
                if columns_titled(titles, title)
            }
            if {"patient_id", "name", "value"} <= present.keys():
                return self._match(titles, kind, present | configured)
        return match

    def _match(self, titles: Sequence[Cell], kind: Kind, configured: dict[str, str]) -> ColumnMatch:
        match = ColumnMatch({}, {})

        def claim(field: str, columns: list[int]) -> None:
            if columns:
                match.columns[field] = columns[0]
            if len(columns) > 1:
                match.ties[field] = columns

        for field, title in configured.items():
            if title:
                claim(field, columns_titled(titles, title))
        ranks = [self.ranks(title) for title in titles]
        for rank in _RANKS:
            for field in FIELDS[kind]:
                if field in match.columns or configured.get(field) == "":
                    continue
                # Beside 体检编号, a bare 编号 may as well be a row number as a patient.
                if (field, rank) == ("patient_id", "vague") and "visit_id" in match.columns:
                    continue
                taken = match.columns.values()
                fitting = (column for column, of in enumerate(ranks) if of.get(field) == rank)
                claim(field, [column for column in fitting if column not in taken])
        return match


class Header(NamedTuple):
    """A table's header. `rows` are indexes into `Sheet.rows`.

    `groups` has the name that stands over several columns, such as a panel's. `legends` has, by
    field, the extra header rows in which a wide table gives each column's unit, range, panel or
    specimen.
    """

    rows: range
    titles: Row
    groups: Row
    legends: dict[str, Row]

    def legend_cell(self, field: str, column: int) -> Cell:
        row = self.legends.get(field, [])
        return row[column] if column < len(row) and row[column] not in _NO_UNIT else None


def candidate_headers(sheet: Sheet, vocabulary: HeaderVocabulary) -> Iterator[Header]:
    """Every way in which the first rows may be a header, from the top down."""
    head = sheet.rows[: HEADER_SEARCH_ROWS + 1]
    with_ids = [row for row in head if any(_names_id(cell, vocabulary) for cell in row)]
    for place, row in enumerate(head[:HEADER_SEARCH_ROWS]):
        below = head[place + 1] if place + 1 < len(head) else []
        if not vocabulary.count_headers(row) or any(DATE_START.match(cell or "") for cell in row):
            continue
        is_legend = any(_legend(titles, row, vocabulary) for titles in with_ids)
        if is_legend or _lists_headers(head[place:], vocabulary):
            continue
        if not _legend(row, below, vocabulary) and _continues_header(row, below, vocabulary):
            joined = _joined(range(place, place + 2), row, below, vocabulary)
            yield _with_legends(joined, sheet, vocabulary)
        header = _with_legends(Header(range(place, place + 1), row, [], {}), sheet, vocabulary)
        above = head[header.rows.start - 1] if header.rows.start else []
        # A lone cell above is a title, not the name of a group of columns.
        is_grouped = sum(map(bool, above)) > 1 and not vocabulary.count_headers(above)
        groups = _spread(above, len(row)) if is_grouped and not above[0] else []
        yield header._replace(groups=groups)


def _with_legends(header: Header, sheet: Sheet, vocabulary: HeaderVocabulary) -> Header:
    """Extends a wide table's header by the adjoining rows of units, ranges, panels or specimens."""
    rows, legends = header.rows, dict(header.legends)
    for places in (range(rows.stop, len(sheet.rows)), reversed(range(rows.start))):
        for place in places:
            field = _legend(header.titles, sheet.rows[place], vocabulary)
            if not field or field in legends:
                break
            cells = sheet.rows[place]
            if field == "unit":
                cells = [cell and _unbracketed(cell) for cell in cells]
            # A name that is merged down over these rows repeats in them.
            pairs = zip_longest(header.titles, cells)
            legends[field] = [None if cell == title else cell for title, cell in pairs]
            rows = range(min(rows.start, place), max(rows.stop, place + 1))
    return header._replace(rows=rows, legends=legends)


def _legend(titles: Row, row: Row, vocabulary: HeaderVocabulary) -> str | None:
    """The field, such as unit, that `row` gives for every column, by its label or by its cells."""
    if any("value" in vocabulary.ranks(title) for title in titles):
        return None
    labels = []
    cells: list[str] = []
    for title, cell in zip_longest(titles, row):
        if not cell or cell == title or cell in _NO_UNIT:
            continue
        is_key = not vocabulary.ranks(title).keys().isdisjoint((*ID_FIELDS, *TIME_FIELDS))
        is_margin = is_key or not title or vocabulary.is_administrative(title)
        if is_margin and not cells and (label := _label(cell, vocabulary)):
            labels.append(label)
        elif is_key and not _DATE_PATTERN.fullmatch(cell):
            return None
        elif not is_key:
            cells.append(cell)
    if labels:
        return labels[0] if len(set(labels)) == 1 else None
    if any(_PLAIN_NUMBER.fullmatch(cell) for cell in cells):
        return None
    ranges = sum(bool(_BOUNDS.search(cell)) for cell in cells)
    units = sum(_is_unit(cell, vocabulary) and not _BOUNDS.search(cell) for cell in cells)
    if units > ranges:
        return "unit" if 2 * units >= len(cells) else None
    return "range" if ranges else None


def _label(cell: Cell, vocabulary: HeaderVocabulary) -> str | None:
    return next((field for field in _LEGENDS if field in vocabulary.ranks(cell)), None)


def _unbracketed(unit: str) -> str:
    return unit[1:-1] if unit[0] in "(（[" and unit[-1] in ")）]" else unit


def likeliest_header(sheet: Sheet, vocabulary: HeaderVocabulary) -> Row:
    head = sheet.rows[:HEADER_SEARCH_ROWS]
    return max(head, key=lambda row: (vocabulary.count_headers(row), sum(map(bool, row))))


def _names_id(title: Cell, vocabulary: HeaderVocabulary) -> bool:
    return not vocabulary.ranks(title).keys().isdisjoint(ID_FIELDS)


def _lists_headers(rows: list[Row], vocabulary: HeaderVocabulary) -> bool:
    """Whether the rows are a data dictionary, which lists other headers under an id's name."""
    for top, *below in zip_longest(*rows):
        if _names_id(top, vocabulary):
            named = (cell for cell in below if not _label(cell, vocabulary))
            meanings = {tuple(vocabulary.ranks(cell)) for cell in (top, *named)} - {()}
            return len(meanings) > 2
    return False


def _continues_header(row: Row, below: Row, vocabulary: HeaderVocabulary) -> bool:
    """Whether `below` is a second header row: no numbers, and no value under an id or a date."""
    if any(NUMBER.fullmatch(cell) or DATE_START.match(cell) for cell in below if cell):
        return False
    keys = [
        (top, bottom)
        for top, bottom in zip_longest(row, below)
        if not vocabulary.ranks(top).keys().isdisjoint((*ID_FIELDS, *TIME_FIELDS))
    ]
    if not keys or any(bottom and not vocabulary.ranks(bottom) for _, bottom in keys):
        return False
    # Otherwise it could be a first result, such as 阴性, that lacks its id.
    has_groups = any(low and not top for top, low in zip_longest(row, below))
    has_units = any(_is_unit(cell, vocabulary) for cell in below if cell)
    if not (has_groups or has_units or vocabulary.count_headers(below)):
        return False
    under_value = (low for top, low in zip_longest(row, below) if "value" in vocabulary.ranks(top))
    return bool(below) and all(
        not cell or cell in _NO_UNIT or vocabulary.ranks(cell) for cell in under_value
    )


def _is_unit(cell: str, vocabulary: HeaderVocabulary) -> bool:
    return cell in _NO_UNIT or bool(vocabulary.unit.fullmatch(cell.strip("()（）")))


def _joined(rows: range, upper: Row, lower: Row, vocabulary: HeaderVocabulary) -> Header:
    """One header from two rows. The lower gives units, or names under the upper's groups."""
    header, units = Header(rows, [], [], {}), []
    lower = [None if cell in _NO_UNIT else cell for cell in lower]
    pairs = list(zip_longest(upper, lower))
    is_unit_row = sum(_is_unit(cell, vocabulary) for cell in lower if cell) * 2 >= sum(
        bool(bottom) and bottom != top for top, bottom in pairs
    )
    for (top, bottom), group in zip(pairs, _spread(upper, len(pairs)), strict=True):
        title, unit = bottom or top, None
        if top and bottom and top != bottom:
            if is_unit_row:
                title, unit = top, bottom.strip("()（）")
            elif vocabulary.ranks(top + bottom):
                title = top + bottom
            elif vocabulary.ranks(top) and not vocabulary.ranks(bottom):
                title = top
        header.titles.append(title)
        units.append(unit)
        is_group = title == bottom and group != title and not vocabulary.ranks(group)
        header.groups.append(group if is_group else None)
    return header._replace(legends={"unit": units} if any(units) else {})


def _spread(row: Row, width: int) -> Row:
    """Fills each blank cell from its left, so that a group's name covers all its columns."""
    spread: Row = []
    for column in range(width):
        cell = row[column] if column < len(row) else None
        spread.append(cell or (spread[-1] if spread else None))
    return spread
