"""Writes xlsx files in which text stays text and the same cells give the same bytes."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from lumesage.core.files import atomic

Cell = str | float | bool | datetime | None
Sheet = tuple[Sequence[str], Iterable[Sequence[Cell]]]

# What XML cannot hold, and the start of text that Excel would take for an escape.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class FormLayout(NamedTuple):
    """The layout of a sheet that people fill in. `choices` are drop-down lists, by column index."""

    widths: Sequence[float]
    choices: Mapping[int, Sequence[str]] = {}


def _lay_out(sheet: Any, form: FormLayout) -> None:
    sheet.freeze_panes = "A2"
    for column, width in enumerate(form.widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    for column, choices in form.choices.items():
        listed = DataValidation("list", f'"{",".join(choices)}"', allow_blank=True)
        listed.add("{0}2:{0}1048576".format(get_column_letter(column + 1)))
        sheet.data_validations.append(listed)


def _style_as_text(cell: Any, is_header: bool) -> None:
    """Formats a cell so that it stays text when someone edits it, whatever it starts with."""
    cell.alignment, cell.font = Alignment(vertical="top", wrap_text=True), Font(bold=is_header)
    if cell.value:
        cell.quotePrefix = True
    else:
        cell.value, cell.number_format = None, "@"


def write_workbook(
    path: Path,
    sheets: Mapping[str, Sheet],
    title: str | None = None,
    forms: Mapping[str, FormLayout] | None = None,
) -> None:
    book = Workbook(write_only=True)
    book.properties.title = title
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    for name, (headers, rows) in sheets.items():
        sheet = book.create_sheet(name)
        if form := (forms or {}).get(name):
            _lay_out(sheet, form)
        for row in chain([headers], rows):
            cells: list[object] = list(row)
            for column, value in enumerate(row):
                if not isinstance(value, str):
                    continue
                text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
                cells[column] = text
                if form or text.startswith(("=", "#")):
                    cells[column] = literal = WriteOnlyCell(sheet, text)
                    literal.data_type = "s"
                    if form:
                        _style_as_text(literal, row is headers)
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
