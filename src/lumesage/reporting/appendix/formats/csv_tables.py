"""A table as CSV, with each number unrounded and in a column of its own."""

import csv
import io
import re

from lumesage.reporting.appendix.document import Cell, Table, Value

# What a spreadsheet would run. Numbers are not text here, so a negative one is left alone.
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")


def _fields(title: str, cell: Cell) -> dict[str, Value]:
    column = re.sub(r"\W+", "_", title.replace("%", "percent").lower()).strip("_")
    if cell.is_blank:
        return {column: None, f"{column}_state": "left blank"}
    values = cell.values or {"": cell.text} | ({"note": cell.aside} if cell.aside else {})
    return {"_".join(filter(None, (column, name))): value for name, value in values.items()}


def _inert(value: Value) -> Value:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def as_csv(table: Table) -> bytes:
    columns = [
        [_fields(title, cell) for cell in cells]
        for title, *cells in zip(table.header, *table.rows, strict=True)
    ]
    if table.marks:
        columns.append([{"marks": table.marks}] * len(table.rows))
    names = [list(dict.fromkeys(name for cell in column for name in cell)) for column in columns]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(name for own in names for name in own)
    for row in zip(*columns, strict=True):
        pairs = zip(row, names, strict=True)
        writer.writerow(_inert(cell.get(name)) for cell, own in pairs for name in own)
    # Without the byte order mark, Excel shows Chinese as nonsense.
    return text.getvalue().encode("utf-8-sig", "backslashreplace")
