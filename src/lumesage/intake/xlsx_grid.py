"""Streams the sheets of an .xlsx file into grids."""

import warnings
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser  # type: ignore[import-not-found]
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from lumesage.intake.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNZIPPED_BYTES,
    Cell,
    DateCell,
    Row,
    Sheet,
    UncomputedCell,
    oversized,
)
from lumesage.intake.number_formats import number_writer
from lumesage.records.errors import UserError

_VALUE, _FORMULA, _INLINE, _TEXT, _RUN, _STRING = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("v", "f", "is", "t", "r", "si")
)
_RAISED = f"{{{SHEET_MAIN_NS}}}rPr/{{{SHEET_MAIN_NS}}}vertAlign[@val='superscript']"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Built-in formats of Chinese Excel, such as 1月2日, which openpyxl takes for plain numbers.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
# What zipfile, the XML parser and openpyxl raise on a damaged file.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def read_xlsx(path: Path) -> list[Sheet]:
    with path.open("rb") as file, warnings.catch_warnings():
        # openpyxl warns of styles and extensions that it would lose on saving.
        warnings.simplefilter("ignore")
        if file.read(4) == _OLE_SIGNATURE:
            raise UserError(
                f"{path} is encrypted or in the old .xls format. "
                "Save it from Excel or WPS as .xlsx with no password."
            )
        try:
            return _read_package(path, file)
        except _DAMAGE as error:
            raise UserError(
                f"{path} is damaged or is not an .xlsx workbook ({error}). "
                "Open it in Excel or WPS and save it again as .xlsx."
            ) from None


def _read_package(path: Path, file: IO[bytes]) -> list[Sheet]:
    # The steps of load_workbook, less a whole pass over each sheet that states no dimension.
    package: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    if sum(part.file_size for part in package.archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise oversized(path, f"{MAX_UNZIPPED_BYTES // 2**30} GiB once unzipped")
    package.read_manifest()
    package.read_workbook()
    apply_stylesheet(package.archive, package.wb)
    strings = _shared_strings(package)
    writers = _number_writers(package.wb)
    # Libraries that cannot calculate store 0 for each formula and ask Excel to recalculate.
    zero_is_stub = b'fullCalcOnLoad="1"' in package.archive.read(package.parser.workbook_part_name)
    sheets = []
    for entry, relation in package.parser.find_sheets():
        sheet = Sheet(path, entry.name, [], [], epoch=package.wb.epoch)
        if "chartsheet" not in relation.Type:
            with package.archive.open(relation.target) as source:
                _SheetParser(source, sheet, strings, writers, zero_is_stub).fill_sheet()
        sheets.append(sheet)
    return sheets


def _shared_strings(package: Any) -> list[Cell]:
    strings = []
    if part := package.package.find(SHARED_STRINGS):
        with package.archive.open(part.PartName[1:]) as source:
            for _, element in iterparse(source):
                if element.tag == _STRING:
                    strings.append(_string(element))
                    element.clear()
    return strings


def _string(element: Element) -> Cell:
    text = element.findtext(_TEXT) or "".join(map(_run_text, element.findall(_RUN)))
    return (unescape(text) if "_x" in text else text).strip() or None


def _run_text(run: Element) -> str:
    # Without this, a 10⁹ made with the superscript button would read 109.
    text = run.findtext(_TEXT, "")
    return text if run.find(_RAISED) is None else text.translate(_SUPERSCRIPTS)


def _number_writers(workbook: Any) -> list[Callable[[str], str]]:
    """One for each cell style. Repeated values share one cell, which saves time and memory."""
    codes = {
        **BUILTIN_FORMATS,
        **dict.fromkeys(_EAST_ASIAN_DATES, "yyyy-mm-dd"),
        **dict(enumerate(workbook._number_formats, BUILTIN_FORMATS_MAX_SIZE)),
    }
    used = [codes.get(style.numFmtId, "General") for style in workbook._cell_styles]
    writers = {code: lru_cache(2**16)(number_writer(code, workbook.epoch)) for code in set(used)}
    return [writers[code] for code in used]


class _SheetParser(WorkSheetParser):  # type: ignore[misc]
    """Ignores the stated dimension, which WPS gets wrong, and builds no object per cell."""

    def __init__(
        self,
        source: IO[bytes],
        sheet: Sheet,
        strings: list[Cell],
        writers: list[Callable[[str], str]],
        zero_is_stub: bool,
    ) -> None:
        super().__init__(source, strings, data_only=True)
        self._sheet = sheet
        self._writers = writers
        self._zero_is_stub = zero_is_stub
        self._row_number = 0

    def fill_sheet(self) -> None:
        sheet = self._sheet
        for row in self.parse():
            if self._row_number > MAX_ROWS:
                raise oversized(sheet.place(), f"{MAX_ROWS:,} rows")
            if len(row) > MAX_COLUMNS:
                raise oversized(sheet.place(), f"{MAX_COLUMNS:,} columns")
            if row:
                sheet.rows.append(row)
                sheet.row_numbers.append(self._row_number)
        for merged in self.merged_cells.mergeCell if self.merged_cells else ():
            self._fill_merged(merged.min_row, merged.max_row, merged.min_col - 1)

    def parse_row(self, element: Element) -> Row:
        self._row_number = int(float(element.get("r") or self._row_number + 1))
        strings, writers = self.shared_strings, self._writers
        row: Row = []
        column = 0
        for cell in element:
            address = cell.get("r")
            column = (
                column_index_from_string(address.rstrip("0123456789")) if address else column + 1
            )
            kind, stored = cell.get("t", "n"), cell.findtext(_VALUE)
            if kind == "s" and stored:
                value = strings[int(stored)]
            elif kind == "n" and stored and stored != "0":
                value = writers[int(cell.get("s", 0))](stored)
            elif (inline := cell.find(_INLINE)) is not None:
                value = _string(inline)
            else:
                value = self._rare_value(cell, kind, stored)
            if value is None:
                continue
            if column == len(row) + 1:
                row.append(value)
            else:
                row.extend([None] * (column - len(row)))
                row[column - 1] = value
        return row

    def _rare_value(self, cell: Element, kind: str, stored: str | None) -> Cell:
        formula = cell.findtext(_FORMULA)
        is_stub = stored == "0" and self._zero_is_stub
        is_unsaved = stored is None or (not stored and kind != "str")
        if formula is not None and (is_stub or is_unsaved):
            return UncomputedCell(f"={formula}")
        if not stored:
            return None
        if kind == "n":
            return self._writers[int(cell.get("s", 0))](stored)
        if kind == "b":
            return "FALSE" if stored == "0" else "TRUE"
        if kind == "d":
            return DateCell(stored)
        return stored.strip() or None

    def _fill_merged(self, first: int, last: int, column: int) -> None:
        """Down only: across, one value would become several fields."""
        rows, numbers = self._sheet.rows, self._sheet.row_numbers
        top = bisect_left(numbers, first)
        if numbers[top : top + 1] == [first] and column < len(rows[top]):
            for row in rows[top + 1 : bisect_right(numbers, last)]:
                row.extend([None] * (column + 1 - len(row)))
                row[column] = rows[top][column]
