"""Decides what kind of table a sheet holds, by its header and by its cells.

A long table has one result in each row. A wide table has one column for each test.
"""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, zip_longest
from statistics import fmean, pvariance
from typing import NamedTuple
from unicodedata import normalize

from lumesage.cohort.workbook.grid import MISSING, Cell, Row, Sheet
from lumesage.cohort.workbook.headers import (
    DATE_START,
    FIELDS,
    ID_FIELDS,
    NUMBER,
    TIME_FIELDS,
    ColumnMatch,
    Header,
    HeaderVocabulary,
    Kind,
    candidate_headers,
    columns_titled,
    header_key,
)
from lumesage.core.settings.cohort import Reading

SAMPLE_ROWS = 500
_DAY_FIELDS = (*(field for field in TIME_FIELDS if field != "exported_at"), "day_offset")
# A table needs one field from each group.
_REQUIRED: dict[Kind, tuple[tuple[str, ...], ...]] = {
    "labs": (("name",), ("value",), ID_FIELDS),
    "exams": (("finding", "conclusion"), ID_FIELDS),
    "visits": (("patient_id",), ("visit_id", "registered_at", "date")),
    "wide": (ID_FIELDS, ("date", "visit_id", *_DAY_FIELDS)),
    "people": (ID_FIELDS,),
}
_Column = Sequence[Cell]

# A long export repeats its result in a few forms at most. More measurements make a wide sheet.
_MOST_MEASURED_COLUMNS = 8
# Repeats of one test on one day seldom differ this many times; different tests nearly always do.
_SPREAD = 3
_NUMBER = re.compile(r"^[<>≤≥]?\s*[-+]?\d+([.,]\d+)?([Ee][-+]?\d+)?\s*[↑↓]?$")
_RESULT_WORD = re.compile(
    r"[\W\d]*|[<>≤≥]?\s*[-+]?\d[\d.,]*(\s*[^\w\s,.-].*|\s+.*|[A-Za-zμ]+/.*)"
    r"|.{0,2}[阴阳]性?(\W.*)?|正常|异常|未.{1,3}|[有无是否]|[少中大微]量|[偶少多可]见|.{1,3}色|.?[黄清浊]"
    r"|清[晰亮澈]|透明|(A|B|AB|O)型?|neg(ative)?|pos(itive)?|trace|(ab)?normal|(non.?)?reactive"
    r"|(not )?detected|yes|no|y|true|false|(\w+ )?yellow|clear|cloudy",
    re.IGNORECASE,
)
# 0-2/HP and 少量/HP end in a unit, but are results.
_UNIT_START = re.compile(r"[x×*]?10(\s*[\^*~Ee]|([369]|12)/)|[个次秒]|[^\d<>≤≥+\-一-鿿]")
# Grades and yes-or-no answers also go with the size of a result, but are shorter.
_CODE = re.compile(r"(?=.*\d)\w[\w-]+\w")
_BOUNDS = re.compile(r"\d+\.\d+\s*[-~—]+\s*\d+(\.\d+)?")
_SENTENCE = re.compile(r"。|[,;][一-鿿]|\.$")


class TableLayout(NamedTuple):
    sheet: Sheet
    kind: Kind
    header: Header
    match: ColumnMatch


def missing_fields(layout: TableLayout) -> list[str]:
    fields = layout.match.columns.keys()
    return [group[0] for group in _REQUIRED[layout.kind] if fields.isdisjoint(group)]


def unclaimed_columns(
    header: Header, match: ColumnMatch, vocabulary: HeaderVocabulary
) -> list[int]:
    """The titled columns that say nothing about the person or the visit, and so may be tests."""
    return [
        column
        for column, title in enumerate(header.titles)
        if title
        and column not in match.columns.values()
        and vocabulary.ranks(title).keys().isdisjoint(FIELDS["wide"])
        and not vocabulary.is_administrative(title)
    ]


def recognise(sheet: Sheet, named: Kind | None, vocabulary: HeaderVocabulary) -> TableLayout | None:
    """The sheet's first layout with all required fields, or else the nearest, for the error."""
    headers = list(candidate_headers(sheet, vocabulary))

    def layouts(*kinds: Kind) -> list[TableLayout]:
        return [
            TableLayout(sheet, kind, header, vocabulary.match(header.titles, kind))
            for header in headers
            for kind in kinds
        ]

    def best(choices: list[TableLayout]) -> TableLayout | None:
        complete = (layout for layout in choices if not missing_fields(layout))
        return next(complete, max(choices, key=lambda each: len(each.match.columns), default=None))

    if named:
        return best(layouts(named))
    long = best([each for each in layouts("labs", "exams") if _looks_long(each, vocabulary)])
    if long and not missing_fields(long):
        return long
    other = best([each for each in layouts("visits", "wide") if not missing_fields(each)])
    # A long sheet with an unknown header must not pass for a wide one.
    if long and not (other and _is_surely_not_long(other, vocabulary)):
        return long if _is_surely_data(long.match) else None
    return other


def _is_surely_data(match: ColumnMatch) -> bool:
    """Whether the table has ids or results, unlike a list of tests and their ranges."""
    fields = match.columns.keys()
    has_results = not fields.isdisjoint(("value", "finding")) and len(fields) > 2
    return has_results or not fields.isdisjoint(ID_FIELDS)


def _is_surely_not_long(layout: TableLayout, vocabulary: HeaderVocabulary) -> bool:
    return _is_about_visits(layout, vocabulary) or bool(vocabulary.configured["wide"])


def _is_about_visits(layout: TableLayout, vocabulary: HeaderVocabulary) -> bool:
    is_named = header_key(layout.sheet.name) in vocabulary.visit_sheets
    return is_named or "summary" in layout.match.columns


def _looks_long(layout: TableLayout, vocabulary: HeaderVocabulary) -> bool:
    titles, columns = layout.header.titles, layout.match.columns
    if layout.kind == "exams":
        return "finding" in columns or {"exam", "conclusion"} <= columns.keys()
    finding = vocabulary.match(titles, "exams").columns.get("finding")
    has_findings = finding not in (None, columns.get("name"))
    if has_findings and columns.keys().isdisjoint(("unit", "range", "range_high")):
        return False
    # A lone "name" is the person's.
    has_name = "name" in columns and not vocabulary.is_administrative(titles[columns["name"]] or "")
    return has_name or "value" in columns or "range" in columns


def visits_or_wide(
    layout: TableLayout, kinds: list[Kind], reading: Reading, vocabulary: HeaderVocabulary
) -> TableLayout | None:
    """Tells a list of visits from a wide table. `kinds` are those of the workbook's sheets."""
    visits, wide = (
        layout._replace(kind=kind, match=vocabulary.match(layout.header.titles, kind))
        for kind in ("visits", "wide")
    )
    unclaimed = unclaimed_columns(wide.header, wide.match, vocabulary)
    has_numbers = _has_numbers(layout.sheet.rows[layout.header.rows.stop :], unclaimed)
    is_named_visits = header_key(layout.sheet.name) in vocabulary.visit_sheets and len(kinds) > 1
    if missing_fields(wide) or (is_named_visits and not missing_fields(visits)):
        return visits
    if reading.wide and any(columns_titled(layout.header.titles, t) for t in reading.wide.analytes):
        return wide
    if missing_fields(visits):
        if "labs" in kinds and _is_about_visits(visits, vocabulary):
            return visits
        # With only a visit id, it may as well be a bill or a questionnaire.
        has_patients = "patient_id" in wide.match.columns
        is_likely = has_patients or (has_numbers and "labs" not in kinds)
        return wide if unclaimed and (is_likely or reading.wide) else None
    if "labs" in kinds:
        lists_visits = not visits.match.columns.keys().isdisjoint(("visit_id", "summary", "height"))
        return wide if has_numbers and not lists_visits else visits
    return wide if has_numbers or (unclaimed and "exams" not in kinds) else visits


def _has_numbers(rows: list[Row], columns: list[int]) -> bool:
    return any(
        NUMBER.fullmatch(row[column] or "")
        for row in rows[:SAMPLE_ROWS]
        for column in columns
        if column < len(row)
    )


def holds_results(sheet: Sheet, vocabulary: HeaderVocabulary) -> bool:
    """Whether a sheet has numbers beside ids. If so, leaving it unread is an error."""
    for header in candidate_headers(sheet, vocabulary):
        match = vocabulary.match(header.titles, "wide")
        has_id = any(
            vocabulary.ranks(header.titles[column]).get(field) != "vague"
            for field, column in match.columns.items()
            if field in ID_FIELDS
        )
        unclaimed = unclaimed_columns(header, match, vocabulary)
        if has_id and _has_numbers(sheet.rows[header.rows.stop :], unclaimed):
            return True
    return False


def people_layout(sheet: Sheet, vocabulary: HeaderVocabulary) -> TableLayout | None:
    """The layout of a list of people, with their identifiers, sex or birth date."""
    for header in candidate_headers(sheet, vocabulary):
        layout = TableLayout(sheet, "people", header, vocabulary.match(header.titles, "people"))
        has_identifiers = any(map(vocabulary.is_identifier, filter(None, header.titles)))
        has_details = "patient_id" in layout.match.columns and len(layout.match.columns) > 1
        if not missing_fields(layout) and (has_identifiers or has_details):
            return layout
    return None


def sign_of_long_labs(layout: TableLayout, vocabulary: HeaderVocabulary) -> str | None:
    """Evidence, in words, that a sheet taken for another kind is a long table of lab results."""
    cells = _SampledColumns(layout, vocabulary)
    if layout.kind == "exams":
        return cells.sign_in_exams()
    return cells.sign_in_wide() if layout.kind == "wide" else cells.changing_units()


class _SampledColumns:
    """The first rows of a sheet, by column."""

    def __init__(self, layout: TableLayout, vocabulary: HeaderVocabulary) -> None:
        sheet, _, header, match = layout
        self._vocabulary, self._titles, self._fields = vocabulary, header.titles, match.columns
        rows = [row for row in sheet.rows[header.rows.stop :][:SAMPLE_ROWS] if row != header.titles]
        self._columns: list[_Column] = [
            [
                normalize("NFKC", cell) if cell and cell not in MISSING else None
                for cell in column[1:]
            ]
            for column in zip_longest(header.titles, *rows)
        ]
        self._unclaimed = unclaimed_columns(header, match, vocabulary)
        # A test's name or code may stand under a header that looks administrative: 项目编号.
        self._free = [
            column
            for column, title in enumerate(header.titles)
            if title and column not in match.columns.values()
        ]
        self._numeric = [
            column for column in self._unclaimed if _share(self._columns[column], _NUMBER) >= 0.3
        ]
        self._units = [column for column in self._free if self._units_in(column)]

    def changing_units(self) -> str | None:
        for column in self._units if self._numeric else ():
            if len(self._units_in(column)) > 1:
                return f"the column {self._titles[column]} holds several units"
        return None

    def sign_in_exams(self) -> str | None:
        if self._units and self._numeric:
            return f"the column {self._titles[self._units[0]]} holds units"
        texts = {
            column: self._vocabulary.ranks(self._titles[column]).get(field)
            for field, column in self._fields.items()
            if field in ("finding", "conclusion")
        }
        for column, rank in texts.items():
            # Under 检查所见, a few numbers are height and weight.
            if _share(self._columns[column], _NUMBER) >= (0.9 if rank == "specific" else 0.5):
                return f"the column {self._titles[column]} holds numbers, not findings"
        if "specific" in texts.values():
            return None
        if self._numeric and all(_share(self._columns[each], _SENTENCE) < 0.2 for each in texts):
            return f"the column {self._titles[self._numeric[0]]} holds numbers beside short names"
        return None

    def sign_in_wide(self) -> str | None:
        if sign := self.changing_units():
            return sign
        days = self._keys((*ID_FIELDS, *TIME_FIELDS, "day_offset"))
        people = self._keys(("patient_id",)) or days
        names = [column for column in self._unclaimed if self._holds_names(column)]
        measured = [column for column in self._numeric if not _is_fixed(days, self._of(column))]
        for column in names:
            own = [each for each in measured if not _is_fixed(self._of(column), self._of(each))]
            if len(own) <= _MOST_MEASURED_COLUMNS and self._lists_tests(column, days):
                return f"the column {self._titles[column]} holds names, not results"
        if len(self._numeric) > 2 * _MOST_MEASURED_COLUMNS:
            return None
        labels = [each for each in self._free if each in names or _are_codes(self._of(each))]
        for column in self._numeric:
            numbers = list(map(_positive, self._of(column)))
            if _spreads_within(days, numbers) or any(
                _sets_the_scale(self._of(label), people, numbers)
                for label in labels
                if label != column
            ):
                return f"the column {self._titles[column]} holds numbers of several tests"
        return None

    def _of(self, column: int) -> _Column:
        return self._columns[column]

    def _units_in(self, column: int) -> set[str]:
        """The units in a column, or none unless units are most of what it holds."""
        filled = list(filter(None, self._of(column)))
        units = {
            cell
            for cell in set(filled)
            if _UNIT_START.match(cell) and self._vocabulary.unit.fullmatch(cell)
        }
        return units if 2 * sum(cell in units for cell in filled) >= len(filled) else set()

    def _holds_names(self, column: int) -> bool:
        cells = self._of(column)
        words = sum(
            not (_NUMBER.match(cell) or _RESULT_WORD.fullmatch(cell) or DATE_START.match(cell))
            for cell in cells
            if cell
        )
        return column not in self._units and words > 0.7 * len(cells)

    def _lists_tests(self, names: int, days: Sequence[Hashable]) -> bool:
        """Whether the column `names` lists tests, as in a long table.

        It does if its words change within a day, or stand beside what looks like a single result.
        """
        rows = [(day, name) for day, name in zip(days, self._of(names), strict=True) if name]
        if len(set(rows)) > 1.1 * len(dict(rows)):
            return True
        has_ranges = any(_share(self._of(column), _BOUNDS) >= 0.3 for column in self._unclaimed)
        is_narrow = len(self._numeric) <= _MOST_MEASURED_COLUMNS
        return len(self._numeric) == 1 or (is_narrow and (has_ranges or bool(self._units)))

    def _keys(self, fields: tuple[str, ...]) -> list[Hashable]:
        """Each row's ids or days. A blank repeats the cell above, and times of day do not count."""
        keys: list[Iterator[Cell]] = []
        for field in self._fields.keys() & fields:
            cells = self._of(self._fields[field])
            if field in TIME_FIELDS:
                cells = [cell and re.sub(r"[ T]\d\d?:.*", "", cell) for cell in cells]
            keys.append(accumulate(cells, lambda above, cell: cell or above))
        return list(zip(*keys, strict=True))


def _share(cells: _Column, pattern: re.Pattern[str]) -> float:
    """The share of the filled cells that match `pattern`."""
    return fmean([bool(pattern.search(cell)) for cell in cells if cell] or [0])


def _positive(cell: Cell) -> float | None:
    try:
        number = float((cell or "").replace(",", ".").rstrip("↑↓"))
    except ValueError:
        return None
    return number if 0 < number < math.inf else None


def _is_fixed(keys: Sequence[Hashable], cells: _Column) -> bool:
    """Whether rows with the same key always hold the same cell."""
    return len(set(zip(keys, cells, strict=True))) == len(set(keys))


def _are_codes(cells: _Column) -> bool:
    return all(cell and _CODE.fullmatch(cell) for cell in cells)


def _grouped(keys: Sequence[Hashable], numbers: list[float | None]) -> list[list[float]]:
    """The numbers grouped by key, without the groups of one."""
    groups = defaultdict(list)
    for key, number in zip(keys, numbers, strict=True):
        if number:
            groups[key].append(number)
    return [group for group in groups.values() if len(group) > 1]


def _spreads_within(days: Sequence[Hashable], numbers: list[float | None]) -> bool:
    """Whether most rows share their patient and day with a number of quite another size."""
    spread = [group for group in _grouped(days, numbers) if max(group) > _SPREAD * min(group)]
    return 2 * sum(map(len, spread)) > len(numbers)


def _sets_the_scale(labels: _Column, people: list[Hashable], numbers: list[float | None]) -> bool:
    """Whether the numbers differ far more between labels than under one label."""
    # One number a person, or a phone number would seem to set the scale of a steady result.
    each = dict(zip(zip(labels, people, strict=True), numbers, strict=True))
    grouped = _grouped([label for label, _ in each], list(each.values()))
    groups = [list(map(math.log, group)) for group in grouped]
    if len(groups) < 2 or sum(map(len, groups)) < max(6, len(each) / 2):
        return False
    between = pvariance(map(fmean, groups))
    return between > max(math.log(2) ** 2, 9 * fmean(map(pvariance, groups)))
