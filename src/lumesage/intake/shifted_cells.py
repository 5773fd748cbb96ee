"""Refuses separated text in which a stray or missing separator has moved cells sideways."""

import math
import re
from statistics import median

from lumesage.intake.grid import Cell, Row
from lumesage.intake.header_rows import DATE, NUMBER
from lumesage.intake.table_kinds import SAMPLE_ROWS, Layout
from lumesage.records.errors import UserError

_BOUNDS = re.compile(r"[<>≤≥]=?\s*[\d.]+|[\d.]+\s*[-~～—]+\s*[\d.]+")
_UNIT = re.compile(r"(?:[x×*]?10[\^*~E]\d+|[A-Za-zµμ]*)/[A-Za-zµμ]+|%|f[lL]|pg")
_FOREIGN = {
    "name": (NUMBER,),
    "value": (_UNIT,),
    "unit": (NUMBER, _BOUNDS),
    "range": (_UNIT,),
    "flag": (_UNIT, _BOUNDS),
}


def short_rows(layout: Layout, rows: list[Row], numbers: list[int]) -> list[int]:
    """The numbers of the rows that only leave out their last, empty cells."""
    width = len(layout.header.titles)
    titled = max(column for column, title in enumerate(layout.header.titles, 1) if title)
    # Some programs end the header, or every data row, with one more separator.
    is_uniform = len(set(map(len, rows))) == 1
    # A wide sheet's results all look alike, so only the writer's habit and their sizes tell.
    is_wide = layout.kind == "wide"
    keeps_empties = is_wide and any(len(row) >= titled and not row[titled - 1] for row in rows)
    sizes = _usual_sizes([row for row in rows if len(row) >= titled][:SAMPLE_ROWS] * is_wide)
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


def _size(cell: Cell) -> float | None:
    is_number = cell and cell.replace(".", "", 1).isdecimal() and float(cell)
    return math.log2(float(cell or 1)) if is_number else None


def _usual_sizes(rows: list[Row]) -> dict[int, float]:
    columns = (
        [s for s in map(_size, cells) if s is not None] for cells in zip(*rows, strict=False)
    )
    return {column: median(sizes) for column, sizes in enumerate(columns) if sizes}


def _is_shifted(row: Row, layout: Layout, sizes: dict[int, float]) -> bool:
    """Whether a cell has the look of a later column, or fits the next one twice as well."""
    for column, size in enumerate(map(_size, row)):
        own, next_one = sizes.get(column), sizes.get(column + 1)
        if size is None or own is None or next_one is None:
            continue
        if abs(size - next_one) < min(1, abs(size - own) - 1):
            return True
    return any(
        DATE.match(cell) or any(look.fullmatch(cell) for look in _FOREIGN[field])
        for field, column in layout.match.columns.items()
        if field in _FOREIGN and column < len(row) and (cell := row[column])
    )
