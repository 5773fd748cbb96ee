"""A field's moments, from one column or from a column of days and one of clock times."""

from datetime import datetime, time

from lumesage.intake.dates import DateError, read_clock, read_dates
from lumesage.intake.grid import MISSING
from lumesage.intake.headers import header_key
from lumesage.intake.table import Table

Times = list[datetime | None]


def read_times(table: Table, field: str) -> Times:
    unknown: Times = [None] * len(table.row_numbers)
    if field not in table.fields:
        return unknown
    columns = _columns_for(table, field)
    clocks = [column for column in columns if _holds_clocks(table, column)]
    day_column = next((column for column in columns if column not in clocks), None)
    if day_column is None:
        table.note(f"the column {table.header.titles[clocks[0]]} has times of day but no dates.")
        return unknown
    days = _dates(table, day_column)
    if not clocks:
        return days
    cells = table.cells(clocks[0])
    clock_of = {cell: read_clock(cell) for cell in set(cells) if cell}
    return [
        datetime.combine(day, clock)
        if day and cell and (clock := clock_of[cell]) and day.time() == time()
        else day
        for day, cell in zip(days, cells, strict=True)
    ]


def _columns_for(table: Table, field: str) -> list[int]:
    """The field's own column, then the free ones with another of its names: 采样日期, 采样时间."""
    own, vocabulary = table.fields[field], table.vocabulary
    return [own] + [
        column
        for column, title in enumerate(table.header.titles)
        if title and column not in table.fields.values()
        if field in vocabulary.ranks(title)
        or (column == own + 1 and header_key(title) in vocabulary.clocks)
    ]


def _holds_clocks(table: Table, column: int) -> bool:
    texts = {cell for cell in set(table.peek(column)) if cell and cell not in MISSING}
    return bool(texts) and all(read_clock(text) is not None for text in texts)


def _dates(table: Table, column: int) -> Times:
    cells = table.cells(column)
    try:
        dates = read_dates(filter(None, cells), table.reading.date_format, table.sheet.epoch)
    except DateError as error:
        raise table.fault_in_column(cells.index(error.text), column, str(error)) from None
    return [dates.get(cell) if cell else None for cell in cells]
