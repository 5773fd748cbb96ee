"""Refuses separated text in which a stray or missing separator has moved cells sideways."""

import re

from lumesage.intake.grid import Row
from lumesage.intake.header_rows import DATE, NUMBER
from lumesage.intake.table_kinds import Layout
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
    short = []
    for row, number in zip(rows, numbers, strict=True):
        is_short = len(row) < titled
        is_long = len(row) > width and (not is_uniform or any(row[width:]))
        if is_long or (is_short and _is_shifted(row, layout)):
            raise UserError(
                f"{layout.sheet.place(number)}: {len(row)} cells under a header of {width}, so "
                "values may be in the wrong columns. Put quotes around any cell that holds "
                f"{layout.sheet.separator!r}, and keep a separator for each empty cell."
            )
        if is_short:
            short.append(number)
    return short


def _is_shifted(row: Row, layout: Layout) -> bool:
    """Whether a cell has the look of a later column."""
    return any(
        DATE.match(cell) or any(look.fullmatch(cell) for look in _FOREIGN[field])
        for field, column in layout.match.columns.items()
        if field in _FOREIGN and column < len(row) and (cell := row[column])
    )
