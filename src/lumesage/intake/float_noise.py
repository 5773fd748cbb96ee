"""Takes off the digits that binary arithmetic adds: 5.300000190734863 was typed as 5.3."""

import re
import struct
from collections.abc import Iterable
from decimal import Decimal

from lumesage.intake.grid import Cell, Row

_LONG_NUMBER = re.compile(
    r"(?<![0-9.,])([0-9]{1,12})([.,])([0-9]{4,60})([Ee]-[0-9]{1,2})?(?![0-9])"
)
_FEWEST_DIGITS = 8
# Significant digits kept, and the relative error up to which the rest is noise. The first allows
# for a few steps of arithmetic in single precision, the second in double.
_ROUNDINGS = ((5, 3e-7), (9, 1e-12))
# What is left of a difference that should be zero.
_RESIDUE = 1e-12


def without_noise(cells: Iterable[Cell]) -> Row:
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
