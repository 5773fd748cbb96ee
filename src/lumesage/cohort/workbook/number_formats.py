"""Turns Excel's stored numbers into text, by their formats and without floating-point noise."""

import re
import struct
from collections.abc import Callable, Iterable
from datetime import datetime, time
from decimal import Decimal
from functools import partial

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel

from lumesage.cohort.workbook.grid import Cell, DateCell, NumberCell, Row

# Built-in formats of Chinese Excel, such as 1月2日, which openpyxl takes for plain numbers.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
BUILT_IN_FORMATS = {**BUILTIN_FORMATS, **dict.fromkeys(_EAST_ASIAN_DATES, "yyyy-mm-dd")}
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|([<>≤≥+↑↓])')
_LAYOUT = re.compile(r"\[[^\]]*\]|[_*].")
_DIGITS = re.compile(r'(?:"[^"]*"|\\.|[^0#?"\\])*+([0#?][0#?,.]*(?:[Ee][+-]0+)?)')
_LONG_NUMBER = re.compile(
    r"(?<![0-9.,])([0-9]{1,12})([.,])([0-9]{4,60})([Ee]-[0-9]{1,2})?(?![0-9])"
)
_FEWEST_DIGITS = 8
# Significant digits kept, and the relative error up to which the rest is noise. The first allows
# for a few steps of arithmetic in single precision, the second in double.
_ROUNDINGS = ((5, 3e-7), (9, 1e-12))
# What is left of a difference that should be zero.
_RESIDUE = 1e-12


def number_writer(code: str, epoch: datetime) -> Callable[[str], str]:
    """Returns a function that turns a stored number into cell text, by the format `code`.

    The format's rounding is not applied, since that would lose digits.
    """
    if is_date_format(code):
        return partial(_date_cell, epoch=epoch, is_duration=is_timedelta_format(code))
    positive, *other_sections = _LAYOUT.sub("", code).replace("General", "0").split(";")
    digits = _DIGITS.match(positive)
    if not digits:
        return _number_cell
    prefix, suffix = positive[: digits.start(1)], positive[digits.end(1) :]
    # With several sections, the words of the first hold only for some values.
    keeps_words = not other_sections
    return partial(
        _number_cell,
        width=len(digits[1]) if set(digits[1]) == {"0"} else 0,
        is_percent="%" in _LITERAL.sub("", positive),
        prefix=_words(prefix) if keeps_words else "",
        suffix=_words(suffix) if keeps_words else "",
    )


def _words(code: str) -> str:
    return "".join("".join(groups) for groups in _LITERAL.findall(code))


def _number_cell(
    stored: str, width: int = 0, is_percent: bool = False, prefix: str = "", suffix: str = ""
) -> str:
    text = f"{float(stored) * (100 if is_percent else 1):.15g}"
    if "e" in text:
        text = f"{Decimal(text):f}"
    if text.isdigit():
        text = text.zfill(width)
    return NumberCell(f"{prefix}{text}{'%' if is_percent else ''}{suffix}".strip())


def _date_cell(stored: str, epoch: datetime, is_duration: bool) -> str:
    try:
        moment = from_excel(float(stored), epoch, timedelta=is_duration)
    except (OverflowError, ValueError):
        # Such as 20240305 typed into a cell that is formatted as a date.
        return _number_cell(stored)
    if isinstance(moment, datetime) and moment.time() == time():
        return DateCell(moment.date())
    return DateCell(moment)


def without_float_noise(cells: Iterable[Cell]) -> Row:
    """The cells with numbers as they were typed: 5.199999809265137 becomes 5.2."""
    cells = list(cells)
    clean = {cell: _LONG_NUMBER.sub(_as_typed, str(cell)) for cell in set(cells) if cell}
    return [clean.get(cell or "") for cell in cells]


def _as_typed(number: re.Match[str]) -> str:
    whole, mark, fraction, exponent = number.groups("")
    digits = len((whole + fraction).strip("0"))
    if digits < _FEWEST_DIGITS:
        return number[0]
    value = float(f"{whole}.{fraction}{exponent}")
    if value < _RESIDUE:
        return "0"
    typed = [
        short
        for kept, error in _ROUNDINGS
        if abs(float(short := f"{value:.{kept}g}") - value) <= error * value
    ]
    # Six digits are too many to go by nearness, but the stored number can be rebuilt exactly.
    (single,) = struct.unpack("f", struct.pack("f", float(short := f"{value:.6g}")))
    if digits > _FEWEST_DIGITS and f"{single:.{min(digits, 15)}g}" == f"{value:.15g}":
        typed.insert(0, short)
    return f"{Decimal(typed[0]):f}".replace(".", mark) if typed else number[0]
