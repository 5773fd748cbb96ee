"""Reads the sheets of an Excel 97-2003 file into the same grids as those of an .xlsx file."""

import struct
from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from openpyxl.utils.datetime import to_excel
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from lumesage.cohort.workbook.grid import (
    MAX_UNZIPPED_BYTES,
    SUPERSCRIPTS,
    Cell,
    Sheet,
    cell_text,
    fill_merged,
    oversized,
)
from lumesage.cohort.workbook.number_formats import number_writer
from lumesage.cohort.workbook.xls_records import (
    SIGNATURE,
    LockedError,
    Marks,
    Place,
    SheetMarks,
    read_stream,
)
from lumesage.cohort.workbook.xlsx_grid import read_xlsx
from lumesage.core.errors import UserError

_SAVE_AGAIN = "Open it in Excel or WPS and save it as .xlsx"
_TOO_OLD = f"is in the format of Excel 95 or earlier, which is not read. {_SAVE_AGAIN}."
# What calamine needs for each cell between a sheet's corners, filled or not.
_CELL_BYTES = 32
_DAMAGE = (CalamineError, struct.error, LookupError, OverflowError, ValueError)


def read_xls(path: Path) -> list[Sheet]:
    content = path.read_bytes()
    # Excel goes by a file's content, so hospital systems give this name to anything it opens.
    if content.startswith(b"PK"):
        return read_xlsx(path)
    if not content.startswith(SIGNATURE):
        raise UserError(f"{path} {_other_format(content)}")
    try:
        return _read_workbook(path, content)
    except LockedError:
        raise UserError(f"{path} is encrypted. {_SAVE_AGAIN} with no password.") from None
    except BaseException as error:
        # A panic in calamine's Rust code has no class that can be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            f"{path} is damaged or is not an .xls workbook ({error}). {_SAVE_AGAIN}."
        ) from None


def _other_format(content: bytes) -> str:
    if content.startswith((b"\x09\x00", b"\x09\x02", b"\x09\x04", b"\x09\x08")):
        return _TOO_OLD
    start = content[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").lower()
    if start.startswith((b"<", b"mime-version")) or b"<table" in start:
        return f"is a web page (HTML) or XML under the name .xls, not a workbook. {_SAVE_AGAIN}."
    if start and min(start) >= ord("\t") and any(mark in start for mark in b"\t,;|"):
        return (
            "is tab-separated or comma-separated text under the name .xls, not a workbook. "
            "Rename it to end in .tsv or .csv."
        )
    return "is empty, damaged or not a workbook. Export it again."


def _read_workbook(path: Path, content: bytes) -> list[Sheet]:
    name, stream = read_stream(content, ("encryptedpackage", "workbook", "book"))
    if name == "encryptedpackage":
        raise LockedError
    if name == "book":
        raise UserError(f"{path} {_TOO_OLD}")
    marks = Marks(stream)
    if marks.area * _CELL_BYTES > MAX_UNZIPPED_BYTES:
        raise oversized(path, f"{MAX_UNZIPPED_BYTES // 2**30} GiB in memory")
    if not marks.sheets:
        raise ValueError("it lists no sheets")
    with CalamineWorkbook.from_filelike(BytesIO(content)) as workbook:
        return [
            _sheet(path, workbook.get_sheet_by_name(name), of_sheet, marks.epoch)
            for name, of_sheet in zip(workbook.sheet_names, marks.sheets, strict=True)
        ]


def _sheet(path: Path, source: CalamineSheet, marks: SheetMarks, epoch: datetime) -> Sheet:
    @cache
    def writer(code: str) -> Callable[[str], str]:
        return lru_cache(2**16)(number_writer(code, epoch))

    def cell(value: object, place: Place) -> Cell:
        if place in marks.faults:
            return marks.faults[place]
        if isinstance(value, str):
            for part in marks.raised.get(place, ()):
                raised = value[part].translate(SUPERSCRIPTS)
                value = value[: part.start] + raised + value[part.start + len(raised) :]
            return cell_text(value)
        if isinstance(value, bool):
            return "TRUE" if value else "FALSE"
        # A date goes back to its number, so that one rule says what is a date in both formats.
        if not isinstance(value, int | float):
            value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        return writer(marks.formats.get(place, "General"))(repr(value))

    sheet = Sheet(path, source.name, [], [], epoch=epoch)
    for top, values in enumerate(source.to_python(skip_empty_area=False)):
        row = [cell(value, (top, left)) for left, value in enumerate(values)]
        while row and row[-1] is None:
            row.pop()
        if row:
            sheet.rows.append(row)
            sheet.row_numbers.append(top + 1)
    merged: set[tuple[int, int]] = set()
    for (top, left), (bottom, _) in source.merged_cell_ranges or ():
        merged.update(fill_merged(sheet, left, top + 1, bottom + 1))
    return sheet._replace(merged=merged)
