"""What calamine does not tell of an .xls file, read as [MS-CFB] and [MS-XLS] lay it out."""

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from lumesage.cohort.workbook.grid import UncomputedCell
from lumesage.cohort.workbook.number_formats import BUILT_IN_FORMATS

# Without it 45% would read 0.45, 00123 would read 123, 10⁹ would read 109 and #N/A would be empty.


LAST_ROW = 65_536
_LAST_COLUMN = 256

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
Place = tuple[int, int]


class LockedError(Exception):
    """The workbook needs a password."""


class SheetMarks(NamedTuple):
    # Of the numbers whose format is not General.
    formats: dict[Place, str]
    # Error codes and formulas without a value.
    faults: dict[Place, str]
    # The parts of a text that are set as superscript.
    raised: dict[Place, list[slice]]


class Marks:
    """Raises ValueError, LookupError or struct.error on a damaged stream."""

    def __init__(self, stream: bytes) -> None:
        if (stream[:2], stream[4:6]) != _EXCEL_97:
            raise ValueError("it does not start as a workbook does")
        self.epoch: datetime = WINDOWS_EPOCH
        # The cells of the rectangles that calamine will fill, empty ones included.
        self.area = 0
        self._stream = stream
        self._styles: list[str] = []
        self._raised: dict[int, list[slice]] = {}
        self._was_calculated = False
        self.sheets = [self._sheet(start) for start in self._read_globals()]

    def _read_globals(self) -> list[int]:
        """Returns where each sheet starts."""
        codes, styles, starts = dict(BUILT_IN_FORMATS), [], []
        raised_fonts: list[bool] = []
        strings: list[bytes] = []
        last = None
        for kind, body in _records(self._stream, 0):
            last = last if kind == _CONTINUE else kind
            if kind == _FILE_PASS:
                raise LockedError
            if last == _SST:
                strings.append(body)
            elif kind == _DATE_1904 and body[0]:
                self.epoch = MAC_EPOCH
            elif kind == _RECALC_ID:
                self._was_calculated = True
            elif kind == _FONT:
                raised_fonts.append(body[8] == 1)
            elif kind == _FORMAT:
                number, length, is_wide = unpack_from("<HHB", body)
                codes[number] = body[5:].decode("utf-16-le" if is_wide else "latin-1")[:length]
            elif kind == _XF:
                styles.append(unpack_from("<H", body, 2)[0])
            elif kind == _BOUND_SHEET:
                starts.append(unpack_from("<I", body)[0])
        self._styles = [codes.get(number, "General") for number in styles]
        # No font has the number 4.
        fonts = {place + (place >= 4) for place, is_raised in enumerate(raised_fonts) if is_raised}
        for index, runs in enumerate(_runs(strings)):
            ends = pairwise([*runs, (None, None)])
            if raised := [slice(start, end) for (start, font), (end, _) in ends if font in fonts]:
                self._raised[index] = raised
        return starts

    def _sheet(self, start: int) -> SheetMarks:
        marks, rows, columns = SheetMarks({}, {}, {}), 0, 0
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
                    marks.formats[row, each] = self._styles[style]
            if kind == _LABEL_SST and (raised := self._raised.get(unpack_from("<I", body, 6)[0])):
                marks.raised[place] = raised
            elif fault := self._fault(kind, body):
                marks.faults[place] = fault
            rows, columns = max(rows, row + 1), max(columns, column + (len(styles) or 1))
        _check_size(rows, columns)
        self.area += rows * columns
        return marks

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
    """Calamine reserves memory for any size that a damaged file states, and the process dies."""
    if rows > LAST_ROW or columns > _LAST_COLUMN:
        raise ValueError("a sheet is larger than the format allows")


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Of one sheet, or of the part before the sheets. Charts within a sheet are passed over."""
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


SIGNATURE = b"\xd0\xcf\x11\xe0"
_LAST_SECTOR = 0xFFFFFFFA
_ENTRY_BYTES = 128
_MINI_SECTOR_BYTES = 64


def read_stream(file: bytes, names: tuple[str, ...]) -> tuple[str, bytes]:
    """The first of the streams that the file has, with its name. `names` are in lower case."""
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
