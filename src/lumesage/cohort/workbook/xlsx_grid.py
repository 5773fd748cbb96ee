"""Streams the sheets of an .xlsx file into grids."""

import re
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from lumesage.cohort.workbook.grid import (
    COMPOUND_FILE_SIGNATURE,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNZIPPED_BYTES,
    SUPERSCRIPTS,
    Cell,
    DateCell,
    Row,
    Sheet,
    UncomputedCell,
    cell_text,
    fill_merged,
    oversized,
)
from lumesage.cohort.workbook.number_formats import BUILT_IN_FORMATS, number_writer
from lumesage.core.errors import UserError

_VALUE, _FORMULA, _INLINE, _TEXT, _RUN, _STRING = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("v", "f", "is", "t", "r", "si")
)
_ROW, _MERGED = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "mergeCell"))
_LISTS = tuple(f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("sheetData", "mergeCells"))
_CHUNK_BYTES = 2**12
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_SUPERSCRIPT = f"{{{SHEET_MAIN_NS}}}rPr/{{{SHEET_MAIN_NS}}}vertAlign[@val='superscript']"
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
        if file.read(4) == COMPOUND_FILE_SIGNATURE:
            raise UserError(
                f"{path} is encrypted, or is an .xls file under another name. "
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
    with ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise oversized(path, f"{MAX_UNZIPPED_BYTES // 2**30} GiB once unzipped")
        if "_rels/.rels" in archive.namelist() and _STRICT.search(archive.read("_rels/.rels")):
            file = _transitional(archive)
    package: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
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
                sheet = _SheetParser(sheet, strings, writers, zero_is_stub).filled_sheet(source)
        sheets.append(sheet)
    if not sheets:
        raise ValueError("it lists no sheets")
    return sheets


def _transitional(strict: ZipFile) -> IO[bytes]:
    """A copy of a Strict Open XML workbook with the usual namespaces, which openpyxl needs."""
    copy = BytesIO()
    with ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in strict.namelist():
            with strict.open(name) as source, archive.open(name, "w") as target:
                start = source.read(2**20)
                target.write(_STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", start))
                copyfileobj(source, target)
    return copy


def _shared_strings(package: Any) -> list[Cell]:
    if not (part := package.package.find(SHARED_STRINGS)):
        return []
    with package.archive.open(part.PartName[1:]) as source:
        return [_string(element) for element in _items(source, (_STRING,))]


def _column(cell: Element) -> int | None:
    address = cell.get("r")
    return column_index_from_string(address.rstrip("0123456789")) if address else None


def _string(element: Element) -> Cell:
    text = element.findtext(_TEXT) or "".join(map(_run_text, element.findall(_RUN)))
    # Inline strings repeat, and one copy of each is enough.
    return sys.intern(cell_text(text) or "") or None


def _run_text(run: Element) -> str:
    # Without this, a 10⁹ made with the superscript button would read 109.
    text = run.findtext(_TEXT, "")
    return text if run.find(_SUPERSCRIPT) is None else text.translate(SUPERSCRIPTS)


def _number_writers(workbook: Any) -> list[Callable[[str], str]]:
    """For each cell style, a cached function that turns a stored number into cell text."""
    codes = {
        **BUILT_IN_FORMATS,
        **dict(enumerate(workbook._number_formats, BUILTIN_FORMATS_MAX_SIZE)),
    }
    used = [codes.get(style.numFmtId, "General") for style in workbook._cell_styles]
    writers = {code: lru_cache(2**16)(number_writer(code, workbook.epoch)) for code in set(used)}
    return [writers[code] for code in used]


def _items(source: IO[bytes], tags: tuple[str, ...]) -> Iterator[Element]:
    """Streams the rows or strings of an XML part, and frees each once it has been used.

    iterparse, which openpyxl's own parser uses, raises a Python event for every element, and
    that alone takes longer than all the rest. Here the tree grows in C and is pruned by the chunk.
    """
    builder = TreeBuilder()
    document = builder.start("document", {})
    parser = XMLParser(target=builder)
    while True:
        chunk = source.read(_CHUNK_BYTES)
        if chunk:
            parser.feed(chunk)
        else:
            parser.close()
        for root in document:
            for parent in (root, *(child for child in root if child.tag in _LISTS)):
                is_open = bool(chunk) and (parent is root or parent is root[-1])
                # The last child of an open element may be only half read.
                done = parent[:-1] if is_open else parent[:]
                yield from (child for child in done if child.tag in tags)
                del parent[: len(done)]
        if not chunk:
            return


class _SheetParser:
    """Fills a grid from a sheet's XML. Ignores the stated dimension, which WPS gets wrong."""

    def __init__(
        self,
        sheet: Sheet,
        strings: list[Cell],
        writers: list[Callable[[str], str]],
        zero_is_stub: bool,
    ) -> None:
        self._sheet = sheet
        self._strings = strings
        self._writers = writers
        self._zero_is_stub = zero_is_stub
        self._merged: set[tuple[int, int]] = set()

    def filled_sheet(self, source: IO[bytes]) -> Sheet:
        sheet, number = self._sheet, 0
        for element in _items(source, (_ROW, _MERGED)):
            if element.tag == _MERGED:
                self._fill_merged(element.attrib["ref"])
                continue
            number = int(float(element.get("r") or number + 1))
            if number > MAX_ROWS:
                raise oversized(sheet.place(), f"{MAX_ROWS:,} rows")
            row = self._row(element)
            if len(row) > MAX_COLUMNS:
                raise oversized(sheet.place(), f"{MAX_COLUMNS:,} columns")
            if row:
                sheet.rows.append(row)
                sheet.row_numbers.append(number)
        return sheet._replace(merged=self._merged)

    def _row(self, element: Element) -> Row:
        strings = self._strings
        row = [
            strings[int(index)]
            if cell.get("t") == "s" and len(cell) == 1 and (index := cell[0].text)
            else self._value(cell)
            for cell in element
        ]
        # Cells are stored in order, so if the last is in its place, none was left out.
        if row and _column(element[-1]) != len(row):
            values, row, column = row, [], 0
            for cell, value in zip(element, values, strict=True):
                column = _column(cell) or column + 1
                row.extend([None] * (column - len(row)))
                row[column - 1] = value
        while row and row[-1] is None:
            row.pop()
        return row

    def _value(self, cell: Element) -> Cell:
        kind = cell.get("t", "n")
        if kind == "inlineStr" and (inline := cell.find(_INLINE)) is not None:
            return _string(inline)
        stored = cell.findtext(_VALUE)
        if not stored or stored == "0":
            formula = cell.findtext(_FORMULA)
            is_unsaved = self._zero_is_stub if stored else (stored is None or kind != "str")
            if formula is not None and is_unsaved:
                return UncomputedCell(f"={formula}")
        if not stored:
            return None
        if kind == "n":
            return self._writers[int(cell.get("s", 0))](stored)
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return "FALSE" if stored == "0" else "TRUE"
        if kind == "d":
            return DateCell(stored)
        return cell_text(stored)

    def _fill_merged(self, area: str) -> None:
        left, first, _, last = (bound or 1 for bound in range_boundaries(area))
        self._merged.update(fill_merged(self._sheet, left - 1, first, last))
