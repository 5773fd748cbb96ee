"""Finds by their shape the arrows that the network dropped, or took for a 1 or a letter."""

import re

import numpy as np

from lumesage.pages.tuned.patches import Patch
from lumesage.pages.tuned.placing import is_wide, spaced
from lumesage.pages.tuned.recognition import SURE, Character, doubted, text_of
from lumesage.pages.tuned.shapes import Box

_UPRIGHT_STROKES = "1Il|!tf†个"


def _arrow(patch: Patch, glyph: Box, is_no_digit: bool) -> Character | None:
    """An upright stem with a head that spreads to both sides, a little short of one end."""
    mark = np.maximum(patch.dark[glyph.grown(1, 0).window].astype(float) - 30, 0)
    height = len(mark)
    tip, neck = round(0.08 * height), round(0.42 * height)
    for text, rows in (("↑", mark), ("↓", mark[::-1])):
        widths = rows.sum(axis=1) + 1
        head, tail = widths[tip:neck].mean(), widths[-neck : height - tip].mean()
        if head < (1.35 if is_no_digit else 1.55) * tail or widths[0] > 0.85 * widths.max():
            continue
        centres = rows @ np.arange(rows.shape[1]) / widths
        top, middle, foot = (
            np.average(centres[part], weights=widths[part])
            for part in (np.s_[tip:neck], np.s_[neck : -neck // 2], np.s_[-neck:])
        )
        # The flag of a 1 and the bar of a 7 lie to one side of the stem.
        aside = abs(top - middle - 1.2 * (middle - foot)), abs(top - middle) / 1.5
        leeway = (0.075 if is_no_digit or text == "↓" else 0.04) * height
        if min(aside) < leeway and abs(middle - foot) < 1.25 * leeway:
            sure = min(0.95, 0.35 + 0.25 * head / tail)
            return Character(text, (glyph.left + glyph.right) / 2, sure, {})
    return None


def _slim_and_apart(patch: Patch) -> list[Box]:
    """An arrow may follow a number closely, but nothing follows an arrow so closely."""
    glyphs, size = patch.glyphs, patch.size
    return [
        glyph
        for place, glyph in enumerate(glyphs)
        if glyph.height > max(1.35 * glyph.width, 0.5 * size, 6)
        and (place == 0 or glyph.left - glyphs[place - 1].right > 0.12 * size)
        and (place == len(glyphs) - 1 or glyphs[place + 1].left - glyph.right > 0.4 * size)
    ]


def _outgrows_digits(glyph: Box, patch: Patch) -> bool:
    others = [g.height for g in patch.glyphs if 0 < glyph.left - g.left < 3 * patch.size]
    return glyph.height > 1.15 * max(others, default=glyph.height)


def with_arrows(reading: list[Character], patch: Patch) -> list[Character]:
    for glyph in _slim_and_apart(patch):
        reach = glyph.grown(0.22 * patch.size, 0)
        before = [c for c in reading if c.x < reach.left]
        after = [c for c in reading if c.x > reach.right]
        on = reading[len(before) : len(reading) - len(after)]
        is_a_part = len(patch.glyphs) > 1 and any(
            is_wide(c.text) and abs(c.x - glyph.left) < 0.55 * patch.size for c in before[-1:] + on
        )
        is_read = any(
            c.text in "↑↓+±[]" or (c.confidence > SURE and c.text not in " " + _UPRIGHT_STROKES)
            for c in on
        )
        # The f of "Of" has a stem and a head too.
        is_a_part |= bool(re.fullmatch("[A-Za-z][ft] ?", text_of(before[-1:] + on)))
        # So may a faint bracket, and no arrow stands in the middle of a Chinese name.
        is_a_part |= bool(re.fullmatch("[一-鿿]{2}", text_of(before[-1:] + after[:1])))
        if is_a_part or is_read or text_of(before[-1:]) == ".":
            continue
        is_no_digit = text_of(before).strip()[-1:].isdigit() and _outgrows_digits(glyph, patch)
        if found := _arrow(patch, glyph, is_no_digit):
            reading = spaced([*before, found, *after], patch)
        elif is_no_digit:
            reading = [*before[:-1], *doubted([before[-1], *on]), *after]
    return reading
