"""Reads the sheets of an Excel 97-2003 file into the same grids as those of an .xlsx file.

Calamine gives the values, but not number formats, superscripts or error codes. Without those,
45% would read 0.45, 00123 would read 123, 10⁹ would read 109 and #N/A would be empty. So they
are read here from the file's records, as Microsoft's [MS-CFB] and [MS-XLS] lay them out.
"""

import struct
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, lru_cache
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, to_excel
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from lumesage.cohort.workbook.grid import (
    COMPOUND_FILE_SIGNATURE,
    MAX_UNZIPPED_BYTES,
    SUPERSCRIPTS,
    Cell,
    Sheet,
    UncomputedCell,
    cell_text,
    fill_merged,
    oversized,
)
from lumesage.cohort.workbook.number_formats import BUILT_IN_FORMATS, number_writer
from lumesage.cohort.workbook.xlsx_grid import read_xlsx
from lumesage.core.errors import UserError

_SAVE_AGAIN = "Open it in Excel or WPS and save it as .xlsx"
_TOO_OLD = f"is in the format of Excel 95 or earlier, which is not read. {_SAVE_AGAIN}."
# What calamine needs for each cell between a sheet's corners, filled or not.
_CELL_BYTES = 32
_DAMAGE = (CalamineError, struct.error, LookupError, OverflowError, ValueError)
_LAST_SECTOR = 0xFFFFFFFA
_ENTRY_BYTES = 128
_MINI_SECTOR_BYTES = 64
LAST_ROW = 65_536
_LAST_COLUMN = 256

# Record types, by their names in [MS-XLS].
_BOF, _EOF, _CONTINUE, _FILE_PASS, _DATE_1904, _RECALC_ID = 0x809, 0xA, 0x3C, 0x2F, 0x22, 0x1C1
_FONT, _FORMAT, _XF, _BOUND_SHEET, _SST, _DIMENSIONS = 0x31, 0x41E, 0xE0, 0x85, 0xFC, 0x200
_NUMBER, _RK, _MUL_RK, _FORMULA, _BOOL_ERR = 0x203, 0x27E, 0xBD, 0x6, 0x205
_LABEL, _LABEL_SST = 0x204, 0xFD
_CELLS = {_NUMBER, _RK, _MUL_RK, _FORMULA, _BOOL_ERR, _LABEL, _LABEL_SST}
_EXCEL_97 = b"\x09\x08", b"\x00\x06"
_ERRORS = {
    0x00: "#NULL!",
    0x07: "#DIV/0!",
    0x0F: "#VALUE!",
    0x17: "#REF!",
    0x1D: "#NAME?",
    0x24: "#NUM!",
    0x2A: "#N/A",
}
# A formula's saved value, if it is zero or empty text.
_STUBS = (bytes(8), b"\x03\0\0\0\0\0\xff\xff")

# A 0-based row and column.
_Place = tuple[int, int]


class _EncryptedError(Exception):
    """The workbook needs a password."""


class _SheetExtras(NamedTuple):
    # The format code of each number whose format is not General.
    formats: dict[_Place, str]
    # Error codes and formulas without a value.
    faults: dict[_Place, str]
    # The parts of a text that are set as superscript.
    superscripts: dict[_Place, list[slice]]


def read_xls(path: Path) -> list[Sheet]:
    content = path.read_bytes()
    # Excel goes by a file's content, so hospital systems give this name to anything it opens.
    if content.startswith(b"PK"):
        return read_xlsx(path)
    if not content.startswith(COMPOUND_FILE_SIGNATURE):
        raise UserError(f"{path} {_other_format(content)}")
    try:
        return _read_workbook(path, content)
    except _EncryptedError:
        raise UserError(f"{path} is encrypted. {_SAVE_AGAIN} with no password.") from None
    except BaseException as error:
        # A panic in calamine's Rust code has no class that can be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            f"{path} is damaged or is not an .xls workbook ({error}). {_SAVE_AGAIN}."
        ) from None


def _other_format(content: bytes) -> str:
    """Says what a file that is misnamed .xls really is, as the end of an error message."""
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
    name, stream = _read_stream(content, ("encryptedpackage", "workbook", "book"))
    if name == "encryptedpackage":
        raise _EncryptedError
    if name == "book":
        raise UserError(f"{path} {_TOO_OLD}")
    extras = _WorkbookExtras(stream)
    if extras.area * _CELL_BYTES > MAX_UNZIPPED_BYTES:
        raise oversized(path, f"{MAX_UNZIPPED_BYTES // 2**30} GiB in memory")
    if not extras.sheets:
        raise ValueError("it lists no sheets")
    with CalamineWorkbook.from_filelike(BytesIO(content)) as workbook:
        return [
            _sheet(path, workbook.get_sheet_by_name(name), of_sheet, extras.epoch)
            for name, of_sheet in zip(workbook.sheet_names, extras.sheets, strict=True)
        ]


def _sheet(path: Path, source: CalamineSheet, extras: _SheetExtras, epoch: datetime) -> Sheet:
    @cache
    def writer(code: str) -> Callable[[str], str]:
        return lru_cache(2**16)(number_writer(code, epoch))

    def cell(value: object, place: _Place) -> Cell:
        if place in extras.faults:
            return extras.faults[place]
        if isinstance(value, str):
            for part in extras.superscripts.get(place, ()):
                raised = value[part].translate(SUPERSCRIPTS)
                value = value[: part.start] + raised + value[part.start + len(raised) :]
            return cell_text(value)
        if isinstance(value, bool):
            return "TRUE" if value else "FALSE"
        # A date goes back to its number, so that one rule says what is a date in both formats.
        if not isinstance(value, int | float):
            value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        return writer(extras.formats.get(place, "General"))(repr(value))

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


class _WorkbookExtras:
    """What calamine leaves out, for each sheet.

    Raises ValueError, LookupError or struct.error on a damaged stream.
    """

    def __init__(self, stream: bytes) -> None:
        if (stream[:2], stream[4:6]) != _EXCEL_97:
            raise ValueError("it does not start as a workbook does")
        self.epoch: datetime = WINDOWS_EPOCH
        # The cells of the rectangles that calamine will fill, empty ones included.
        self.area = 0
        self._stream = stream
        self._styles: list[str] = []
        self._superscripts: dict[int, list[slice]] = {}
        self._was_calculated = False
        self.sheets = [self._sheet(start) for start in self._read_globals()]

    def _read_globals(self) -> list[int]:
        """Returns where each sheet starts."""
        codes, styles, starts = dict(BUILT_IN_FORMATS), [], []
        superscript_fonts: list[bool] = []
        strings: list[bytes] = []
        last = None
        for kind, body in _records(self._stream, 0):
            last = last if kind == _CONTINUE else kind
            if kind == _FILE_PASS:
                raise _EncryptedError
            if last == _SST:
                strings.append(body)
            elif kind == _DATE_1904 and body[0]:
                self.epoch = MAC_EPOCH
            elif kind == _RECALC_ID:
                self._was_calculated = True
            elif kind == _FONT:
                superscript_fonts.append(body[8] == 1)
            elif kind == _FORMAT:
                number, length, is_wide = unpack_from("<HHB", body)
                codes[number] = body[5:].decode("utf-16-le" if is_wide else "latin-1")[:length]
            elif kind == _XF:
                styles.append(unpack_from("<H", body, 2)[0])
            elif kind == _BOUND_SHEET:
                starts.append(unpack_from("<I", body)[0])
        self._styles = [codes.get(number, "General") for number in styles]
        # No font has the number 4.
        fonts = {
            place + (place >= 4)
            for place, is_superscript in enumerate(superscript_fonts)
            if is_superscript
        }
        for index, runs in enumerate(_runs(strings)):
            ends = pairwise([*runs, (None, None)])
            if superscripts := [
                slice(start, end) for (start, font), (end, _) in ends if font in fonts
            ]:
                self._superscripts[index] = superscripts
        return starts

    def _sheet(self, start: int) -> _SheetExtras:
        extras, rows, columns = _SheetExtras({}, {}, {}), 0, 0
        for kind, body in _records(self._stream, start):
            if kind == _DIMENSIONS:
                top, bottom, left, right = unpack_from("<IIHH", body)
                _check_size(max(top, bottom) - 1, max(left, right) - 1)
            if kind not in _CELLS:
                continue
            row, column, style = unpack_from("<HHH", body)
            place = row, column
            styles = [style] if kind in (_NUMBER, _RK, _FORMULA) else []
            if kind == _MUL_RK:
                styles = [style for style, _ in iter_unpack("<HI", body[4:-2])]
            for each, style in enumerate(styles, column):
                if style < len(self._styles) and self._styles[style] != "General":
                    extras.formats[row, each] = self._styles[style]
            if kind == _LABEL_SST and (
                superscripts := self._superscripts.get(unpack_from("<I", body, 6)[0])
            ):
                extras.superscripts[place] = superscripts
            elif fault := self._fault(kind, body):
                extras.faults[place] = fault
            rows, columns = max(rows, row + 1), max(columns, column + (len(styles) or 1))
        _check_size(rows, columns)
        self.area += rows * columns
        return extras

    def _fault(self, kind: int, body: bytes) -> str | None:
        if kind == _BOOL_ERR and body[7]:
            return _ERRORS.get(body[6], "#N/A")
        if kind != _FORMULA:
            return None
        saved = body[6:14]
        if saved[0] == 2 and saved.endswith(b"\xff\xff"):
            return _ERRORS.get(saved[2], "#N/A")
        # Libraries that cannot calculate store a stub, and leave no mark of a calculation.
        return UncomputedCell("=") if saved in _STUBS and not self._was_calculated else None


def _check_size(rows: int, columns: int) -> None:
    """Refuses an impossible size: calamine would reserve memory for it until the process dies."""
    if rows > LAST_ROW or columns > _LAST_COLUMN:
        raise ValueError("a sheet is larger than the format allows")


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """The type and body of each record from `at` to the end of its sheet, without charts."""
    if unpack_from("<H", stream, at)[0] != _BOF:
        raise ValueError("a sheet is not where it is listed")
    depth = 0
    while True:
        kind, length = unpack_from("<HH", stream, at)
        at += 4 + length
        depth += (kind == _BOF) - (kind == _EOF)
        if not depth:
            return
        if depth == 1:
            yield kind, stream[at - length : at]


def _runs(parts: list[bytes]) -> Iterator[list[tuple[int, int]]]:
    """For each shared string, the characters at which its font changes, each with the new font."""
    if not parts:
        return
    table, at = b"".join(parts), 8
    later = [len(part) for part in reversed(parts)]
    end = later.pop()
    for _ in range(unpack_from("<I", table, 4)[0]):
        characters, flags = unpack_from("<HB", table, at)
        has_runs, has_phonetics = bool(flags & 8), bool(flags & 4)
        runs = unpack_from("<H", table, at + 3)[0] if has_runs else 0
        at += 3 + 2 * has_runs
        phonetics = unpack_from("<I", table, at)[0] if has_phonetics else 0
        at += 4 * has_phonetics
        while at > end:
            end += later.pop()
        # Characters that run on into the next record state their width again.
        while characters > (fitting := (end - at) >> (flags & 1)):
            characters, flags, at = characters - fitting, table[end], end + 1
            end += later.pop()
        at += characters << (flags & 1)
        yield list(iter_unpack("<HH", table[at : at + 4 * runs]))
        at += 4 * runs + phonetics


def _read_stream(file: bytes, names: tuple[str, ...]) -> tuple[str, bytes]:
    """The name and bytes of the first of `names` (in lower case) that the compound file holds."""
    (shift,) = unpack_from("<H", file, 30)
    if shift not in (9, 12):
        raise ValueError("its sectors have no valid size")
    size = 2**shift
    _, directory, _, cutoff, mini_table, _, more, _ = unpack_from("<8I", file, 44)
    sectors = memoryview(file)[size:]
    table_sectors, seen = _numbers(file[76:512]), set()
    while more < _LAST_SECTOR and more not in seen:
        seen.add(more)
        *listed, more = _numbers(_joined(sectors, size, [more]))
        table_sectors += listed
    table = _numbers(_joined(sectors, size, [n for n in table_sectors if n < _LAST_SECTOR]))

    def stream(start: int) -> bytes:
        return _joined(sectors, size, _chain(table, start))

    entries = stream(directory)
    places: dict[str, tuple[int, int]] = {}
    for at in range(0, len(entries), _ENTRY_BYTES):
        name = entries[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0]
        places.setdefault(name.lower(), unpack_from("<II", entries, at + 116))
    for name in filter(places.__contains__, names):
        start, length = places[name]
        if length >= cutoff:
            content = stream(start)
        else:
            # Short streams lie in smaller sectors, inside the stream of the first entry.
            small = memoryview(stream(unpack_from("<I", entries, 116)[0]))
            content = _joined(
                small, _MINI_SECTOR_BYTES, _chain(_numbers(stream(mini_table)), start)
            )
        if len(content) < length:
            raise ValueError("it is cut short")
        return name, content[:length]
    raise ValueError("it holds no workbook")


def _numbers(content: bytes) -> list[int]:
    return [number for (number,) in iter_unpack("<I", content)]


def _chain(table: list[int], sector: int) -> list[int]:
    chain: list[int] = []
    while sector < _LAST_SECTOR:
        if sector >= len(table) or len(chain) > len(table):
            raise ValueError("its sectors are out of order or missing")
        chain.append(sector)
        sector = table[sector]
    return chain


def _joined(sectors: memoryview, size: int, chosen: list[int]) -> bytes:
    return b"".join(sectors[sector * size : (sector + 1) * size] for sector in chosen)
