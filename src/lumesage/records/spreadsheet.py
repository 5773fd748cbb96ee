"""Writes xlsx files in which text stays text and the same cells give the same bytes."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.writer.excel import ExcelWriter

from lumesage.records.files import atomic

Cell = str | float | bool | datetime | None
Sheet = tuple[Sequence[str], Iterable[Sequence[Cell]]]

# What XML cannot hold, and the start of text that Excel would take for an escape.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(path: Path, sheets: Mapping[str, Sheet], title: str | None = None) -> None:
    book = Workbook(write_only=True)
    book.properties.title = title
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    for name, (headers, rows) in sheets.items():
        sheet = book.create_sheet(name)
        for row in chain([headers], rows):
            cells: list[object] = list(row)
            for column, value in enumerate(row):
                if not isinstance(value, str):
                    continue
                text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
                cells[column] = text
                if text.startswith(("=", "#")):
                    cells[column] = literal = WriteOnlyCell(sheet, text)
                    literal.data_type = "s"
            sheet.append(cells)
    # `Workbook.save` and the zip format would each stamp the file with the time.
    with tempfile.TemporaryFile() as stamped, atomic(path) as scratch:
        ExcelWriter(book, ZipFile(stamped, "w")).save()
        with ZipFile(stamped) as source, ZipFile(scratch, "w") as target:
            for member in source.namelist():
                undated = ZipInfo(member)
                undated.compress_type = ZIP_DEFLATED
                with source.open(member) as reader, target.open(undated, "w") as writer:
                    shutil.copyfileobj(reader, writer)
