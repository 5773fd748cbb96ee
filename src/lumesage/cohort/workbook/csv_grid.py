"""Reads a file of separated text into a grid, and refuses one whose cells have shifted sideways."""

import codecs
import csv
import io
import math
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from lumesage.cohort.workbook.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    Row,
    Sheet,
    cell_text,
    oversized,
)
from lumesage.cohort.workbook.headers import DATE_START, NUMBER
from lumesage.cohort.workbook.table_kinds import SAMPLE_ROWS, TableLayout
from lumesage.core.errors import UserError

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 100
_BOUNDS = re.compile(r"[<>≤≥]=?\s*[\d.]+|[\d.]+\s*[-~～—]+\s*[\d.]+")
_UNIT = re.compile(r"(?:[x×*]?10[\^*~E]\d+|[A-Za-zµμ]*)/[A-Za-zµμ]+|%|f[lL]|pg")
# For each field, what its cell looks like if it has slipped in from another column.
_OUT_OF_PLACE = {
    "name": (NUMBER,),
    "value": (_UNIT,),
    "unit": (NUMBER, _BOUNDS),
    "range": (_UNIT,),
    "flag": (_UNIT, _BOUNDS),
}


def read_csv(path: Path, encoding: str, count_headers: Callable[[Row], int]) -> Sheet:
    """Reads the file with the separator that gives a row with the most known headers."""
    text = _decode(path, encoding)
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = text[:_SAMPLE_CHARACTERS]
        separator = max(_SEPARATORS, key=lambda mark: _header_fit(sample, mark, count_headers))
    sheet = Sheet(path, path.stem, [], [], separator)
    number = 0
    try:
        for number, row in enumerate(_rows(text, separator, strict=True), 1):
            if number > MAX_ROWS:
                raise oversized(path, f"{MAX_ROWS:,} rows")
            if len(row) > MAX_COLUMNS:
                raise oversized(path, f"{MAX_COLUMNS:,} columns")
            if any(row):
                sheet.rows.append(row)
                sheet.row_numbers.append(number)
    except csv.Error as error:
        raise UserError(
            f"{sheet.place(number + 1)}: broken quoting ({error}). "
            'Close the quote, and write a quote inside a quoted cell as "".'
        ) from None
    return sheet


def _decode(path: Path, encoding: str) -> str:
    advice = (
        "Set cohort.encoding, for example `encoding: gb18030` for a file from Chinese Windows or "
        "`encoding: utf-16` for Excel's Unicode text."
    )
    try:
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        text = path.read_text(encoding="utf-8-sig" if is_utf8 else encoding)
    except LookupError:
        raise UserError(f"{path}: '{encoding}' is not an encoding. {advice}") from None
    except UnicodeError as error:
        raise UserError(f"{path} is not {encoding} text ({error}). {advice}") from None
    if "\0" in text:
        raise UserError(f"{path} is not {encoding} text (it holds zero bytes). {advice}")
    return text


def _header_fit(
    sample: str, separator: str, count_headers: Callable[[Row], int]
) -> tuple[int, int]:
    rows = list(islice(_rows(sample, separator, strict=False), _SAMPLE_ROWS))
    return max(((count_headers(row), len(row)) for row in rows), default=(0, 0))


def _rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    records = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    return ([_cell(field) for field in record] for record in records)


def _cell(field: str) -> Cell:
    text = cell_text(field) or ""
    # Exports write ="00123" to stop Excel dropping the zeros.
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1].strip()
    return text or None


def short_rows(layout: TableLayout, rows: list[Row], numbers: list[int]) -> list[int]:
    """The numbers of the rows that only lack empty cells at their end. Refuses a shifted row."""
    width = len(layout.header.titles)
    titled = max(column for column, title in enumerate(layout.header.titles, 1) if title)
    # Some programs end the header, or every data row, with one more separator.
    is_uniform = len(set(map(len, rows))) == 1
    # A wide sheet's results all look alike. A shift shows only in their sizes, or in a writer
    # that keeps the empty cells at the end of other rows.
    is_wide = layout.kind == "wide"
    keeps_empties = is_wide and any(len(row) >= titled and not row[titled - 1] for row in rows)
    full_rows = [row for row in rows if len(row) >= titled][:SAMPLE_ROWS]
    sizes = _usual_sizes(full_rows) if is_wide else {}
    short = []
    for row, number in zip(rows, numbers, strict=True):
        is_short = len(row) < titled
        is_long = len(row) > width and (not is_uniform or any(row[width:]))
        if is_long or (is_short and (keeps_empties or _is_shifted(row, layout, sizes))):
            raise UserError(
                f"{layout.sheet.place(number)}: {len(row)} cells under a header of {width}, so "
                "values may be in the wrong columns. Put quotes around any cell that holds "
                f"{layout.sheet.separator!r}, and keep a separator for each empty cell."
            )
        if is_short:
            short.append(number)
    return short


def _log_size(cell: Cell) -> float | None:
    is_number = cell and cell.replace(".", "", 1).isdecimal() and float(cell)
    return math.log2(float(cell or 1)) if is_number else None


def _usual_sizes(rows: list[Row]) -> dict[int, float]:
    columns = (
        [s for s in map(_log_size, cells) if s is not None] for cells in zip(*rows, strict=False)
    )
    return {column: median(sizes) for column, sizes in enumerate(columns) if sizes}


def _is_shifted(row: Row, layout: TableLayout, sizes: dict[int, float]) -> bool:
    """Whether a row's cells seem to have slipped into the wrong columns.

    They have if a cell looks like another field's, or if a number is over twice as close to the
    next column's usual size as to its own column's.
    """
    for column, size in enumerate(map(_log_size, row)):
        own, next_one = sizes.get(column), sizes.get(column + 1)
        if size is None or own is None or next_one is None:
            continue
        if abs(size - next_one) < min(1, abs(size - own) - 1):
            return True
    return any(
        DATE_START.match(cell) or any(pattern.fullmatch(cell) for pattern in _OUT_OF_PLACE[field])
        for field, column in layout.match.columns.items()
        if field in _OUT_OF_PLACE and column < len(row) and (cell := row[column])
    )
