"""Tells by its cells that a sheet has one lab result in each row, whatever its headers say."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, zip_longest
from statistics import fmean, pvariance
from unicodedata import normalize

from lumesage.intake.grid import MISSING, Cell
from lumesage.intake.header_rows import DATE
from lumesage.intake.headers import ID_FIELDS, TIME_FIELDS, Vocabulary
from lumesage.intake.table_kinds import SAMPLE_ROWS, Layout, spare_columns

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


def sign_of_long_labs(layout: Layout, vocabulary: Vocabulary) -> str | None:
    """What gives away a long export that its headers make a wide sheet, visits or exams."""
    cells = _Cells(layout, vocabulary)
    if layout.kind == "exams":
        return cells.sign_in_exams()
    return cells.sign_in_wide() if layout.kind == "wide" else cells.changing_units()


class _Cells:
    """The first rows of a sheet, by column."""

    def __init__(self, layout: Layout, vocabulary: Vocabulary) -> None:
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
        self._spare = spare_columns(header, match, vocabulary)
        # A test's name or code may stand under a header that looks administrative: 项目编号.
        self._free = [
            column
            for column, title in enumerate(header.titles)
            if title and column not in match.columns.values()
        ]
        self._numeric = [
            column for column in self._spare if _share(self._columns[column], _NUMBER) >= 0.3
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
        names = [column for column in self._spare if self._holds_names(column)]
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
        """Empty unless units are most of what the column holds."""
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
            not (_NUMBER.match(cell) or _RESULT_WORD.fullmatch(cell) or DATE.match(cell))
            for cell in cells
            if cell
        )
        return column not in self._units and words > 0.7 * len(cells)

    def _lists_tests(self, names: int, days: Sequence[Hashable]) -> bool:
        """Whether the words change within a day, or stand beside what looks like one result."""
        rows = [(day, name) for day, name in zip(days, self._of(names), strict=True) if name]
        if len(set(rows)) > 1.1 * len(dict(rows)):
            return True
        has_ranges = any(_share(self._of(column), _BOUNDS) >= 0.3 for column in self._spare)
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
    """Of the filled cells."""
    return fmean([bool(pattern.search(cell)) for cell in cells if cell] or [0])


def _positive(cell: Cell) -> float | None:
    try:
        number = float((cell or "").replace(",", ".").rstrip("↑↓"))
    except ValueError:
        return None
    return number if 0 < number < math.inf else None


def _is_fixed(keys: Sequence[Hashable], cells: _Column) -> bool:
    """Whether the key alone says what the cell holds."""
    return len(set(zip(keys, cells, strict=True))) == len(set(keys))


def _are_codes(cells: _Column) -> bool:
    return all(cell and _CODE.fullmatch(cell) for cell in cells)


def _grouped(keys: Sequence[Hashable], numbers: list[float | None]) -> list[list[float]]:
    """The groups with more than one number."""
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
