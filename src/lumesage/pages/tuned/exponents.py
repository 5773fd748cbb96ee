"""Reads the raised digits of a power of ten, and writes them after a caret."""

import re
from dataclasses import replace

import numpy as np

from lumesage.pages.tuned.patches import Patch
from lumesage.pages.tuned.recognition import DOUBTFUL, Character, Recogniser, doubted, text_of
from lumesage.pages.tuned.shapes import Box, resized, runs

# Whatever the raised digits were taken for stands between the ten and the rest of the unit.
_POWER = re.compile(r"10(?!\^\d)(?=[^/]{0,3}/|[^\w.]{1,2}[Ll]|\d{0,2}[⁰¹²³⁴-⁹°])")
# What follows the caret in 10^9/L, and cannot end a range such as 10~15/HP.
POWER_OF_A_UNIT = re.compile(r"[1-9] ?/|1[12] ?/ ?[Ll1I](?!P)")
_TAKEN_FOR_CARET = re.compile(rf"""(?<![\d.])10[~°℃"“”'‘’:`](?={POWER_OF_A_UNIT.pattern})""")


def _raised(patch: Patch, one: Character, zero: Character) -> tuple[Box, Box] | None:
    """The ten's ink, and the ink after it that stays well above the line."""
    ten = patch.ink_between(one.x - 0.1 * patch.size, max(zero.x, one.x + 0.4 * patch.size))
    solid = patch.ink & (patch.dark > 90)
    low = solid[round(ten.bottom - 0.26 * ten.height) :].any(axis=0)
    high = solid[: round(ten.top + 0.2 * ten.height)].any(axis=0)
    for start, stop in runs(~low):
        follows = one.x + 0.4 * ten.height < start < zero.x + 0.9 * ten.height
        if follows and high[start:stop].sum() >= 0.2 * ten.height:
            # The zero's own round side is not part of it.
            first = start + int(
                patch.dark[:, start : start + 1 + ten.height // 6].sum(axis=0).argmin()
            )
            top = replace(patch, ink=patch.ink[: round(ten.bottom - 0.26 * ten.height)])
            mark = top.ink_between(first, stop)
            if mark.height > 0.3 * ten.height and mark.width:
                return ten, mark
    return None


def _caret(x: float) -> Character:
    return Character("^", x, 1, {})


def with_exponents(reading: list[Character], patch: Patch, network: Recogniser) -> list[Character]:
    carets = {found.end() - 1 for found in _TAKEN_FOR_CARET.finditer(text_of(reading))}
    reading = [_caret(c.x) if place in carets else c for place, c in enumerate(reading)]
    for found in reversed(list(_POWER.finditer(text_of(reading)))):
        reading = _with_exponent(reading, found.start(), patch, network)
    return reading


def _with_exponent(
    reading: list[Character], place: int, patch: Patch, network: Recogniser
) -> list[Character]:
    """The raised mark is enlarged, set on the line, and read again between its neighbours."""
    found = _raised(patch, reading[place], reading[place + 1])
    if found is None:
        return reading
    ten, mark = found
    before, after = reading[: place + 2], reading[place + 2 :]
    slash = text_of(after[:4]).find("/")
    # The top of the slash in 10/09 or 10/HP is raised too.
    if slash == 0 and (text_of(after[1:2]).isdigit() or mark.left > after[0].x - 0.1 * ten.height):
        return reading
    on_the_line = [c for c in after[:slash] if c.text.isdigit() and c.x > mark.right]
    if slash > 0 and on_the_line and after[slash].x - mark.right > 0.6 * ten.height:
        # The mark is a sign, with the power written after it.
        is_star = after[0].text == "*" and after[0].confidence > DOUBTFUL
        rest = [*on_the_line, *after[slash:]]
        is_caret = not is_star and POWER_OF_A_UNIT.match(text_of(rest))
        return [*before, _caret(mark.left), *rest] if is_caret else reading
    zoom = ten.height / mark.height
    enlarged = resized(patch.dark[mark.window], mark.width * zoom, ten.height)
    middle = np.pad(
        enlarged, [(ten.top, len(patch.dark) - ten.bottom), (2, round(0.25 * patch.size))]
    )
    start, stop = max(0, round(ten.left - 0.4 * patch.size)), round(mark.right + 2 * patch.size)
    head = patch.dark[:, start : mark.left]
    dark = np.hstack([head, middle, patch.dark[:, mark.right : stop]])
    (again,) = network.read([replace(patch, dark=dark, ink=dark > 90).strip(1.4)])
    again = [character for character in again if character.text != " "]
    read = re.search(r"10(\d{1,2})(?!\d)(/?)", text_of(again))
    if read is None:
        return reading if "*" in text_of(after[:1]) else [*doubted(before), *after]
    step = mark.width / len(read[1])
    digits = [
        digit._replace(x=mark.left + (number + 0.5) * step)
        for number, digit in enumerate(again[read.start(1) : read.end(1)])
    ]
    if slash >= 0:
        rest = after[slash:]
    else:
        rest = [c for c in after if c.x > mark.right + 0.1 * patch.size and c.text != "%"]
        rest[:0] = [again[read.end(1)]._replace(x=mark.right + 1)] if read[2] else []
    # The ten was read twice, and the doubt in the first reading came from the exponent.
    tens = [
        old._replace(x=min(old.x, mark.left - 1), confidence=new.confidence)
        for old, new in zip(before[-2:], again[read.start() :], strict=False)
    ]
    return [*before[:-2], *tens, _caret(mark.left), *digits, *rest]
