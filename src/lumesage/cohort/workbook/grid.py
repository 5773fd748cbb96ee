"""A sheet as rows of text, whichever kind of file it came from, and the limits on its size."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Set
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from lumesage.core.errors import UserError

MAX_FILE_BYTES = 500 * 2**20
MAX_UNZIPPED_BYTES = 2 * 2**30
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
# The first bytes of an .xls file, and of any encrypted Office file.
COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0"

Cell = str | None
Row = list[Cell]

# How databases and statistics programs write an empty cell.
MISSING = frozenset({"NA", "N/A", "n/a", "NaN", "nan", "NaT", "NULL", "null", "\\N"})
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LINE_BREAK = re.compile(r"\r+\n?|[\v\f]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufffe\uffff]")
# Dates, numbers and error codes, but no run of digits as long as a phone number.
_QUOTABLE = re.compile(r"(?!.*\d{9})[\d\W年月日时分秒TE]*|#.*", re.DOTALL)


class NumberCell(str):
    """The text of a cell that the workbook stores as a number."""

    __slots__ = ()


class DateCell(str):
    """The ISO text of a cell that the workbook stores as a date or a time."""

    __slots__ = ()


class UncomputedCell(str):
    """A formula whose value was never saved. It is an error only in a column that is read."""

    __slots__ = ()


class Sheet(NamedTuple):
    """A sheet's rows, without the empty ones. `row_numbers` holds their 1-based numbers."""

    path: Path
    name: str
    rows: list[Row]
    row_numbers: list[int]
    separator: str | None = None
    epoch: datetime = datetime(1899, 12, 30)
    # The 1-based row and 0-based column of each cell that a merge filled from above.
    merged: Set[tuple[int, int]] = frozenset()

    def place(self, row: int | None = None, column: int | None = None) -> str:
        """Names a 1-based row and a 0-based column as the user sees them."""
        # Slow to import, and many steps import this module without reading a workbook.
        from openpyxl.utils.cell import get_column_letter

        return (
            f"{self.path}, sheet '{self.name}'"
            + ("" if row is None else f", row {row}")
            + ("" if column is None else f", column {get_column_letter(column + 1)}")
        )


def fill_merged(sheet: Sheet, column: int, first: int, last: int) -> list[tuple[int, int]]:
    """Copies a merged cell's value down from row `first` to `last`, and returns the cells filled.

    It is never copied across, where one value would become several fields.
    """
    rows, numbers = sheet.rows, sheet.row_numbers
    top = bisect_left(numbers, first)
    if numbers[top : top + 1] != [first] or column >= len(rows[top]):
        return []
    below = range(top + 1, bisect_right(numbers, last))
    for place in below:
        row = rows[place]
        row.extend([None] * (column + 1 - len(row)))
        row[column] = rows[top][column]
    return [(numbers[place], column) for place in below]


def cell_text(stored: str) -> Cell:
    """A cell's text without Excel's _x000D_ escapes or control characters. None if it is empty."""
    if "_x" in stored:
        # An emoji is escaped as two halves, and a half alone cannot be written anywhere.
        halves = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), stored)
        stored = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if not stored.isprintable():
        stored = _CONTROL.sub("", _LINE_BREAK.sub("\n", stored))
    return stored.strip() or None


def is_quotable(cell: str) -> bool:
    """Whether a message may show the cell. A faulty one may be a name in the wrong column."""
    return cell in MISSING or bool(_QUOTABLE.fullmatch(cell))


def oversized(where: object, limit: str) -> UserError:
    return UserError(f"{where} is too large: the limit is {limit}. Split it into several files.")
