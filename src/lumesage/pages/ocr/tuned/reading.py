"""Reads every cell quickly, and again with care where the reading does not account for the ink."""

import re
from collections.abc import Callable
from itertools import pairwise
from statistics import median_high

import numpy as np

from lumesage.pages.ocr.tuned.lookalikes import (
    dashes,
    stars,
    told_apart,
    with_consistent_litres,
    with_consistent_script,
)
from lumesage.pages.ocr.tuned.patches import LEAD_IN, Patch, is_wide, spaced, usual_width
from lumesage.pages.ocr.tuned.recognition import (
    DOUBTFUL,
    SURE,
    Character,
    Recogniser,
    Strip,
    confidence_of,
    doubted,
    text_of,
)
from lumesage.pages.ocr.tuned.shapes import Box, bounds
from lumesage.pages.ocr.tuned.symbols import with_arrows, with_exponents, with_separators

Reading = list[Character]

# In text heights.
_WIDEST_DIGIT, _WIDEST_LETTER = 0.62, 0.85


def _are_one_character(first: Box, second: Box, text: str, patch: Patch) -> bool:
    """Whether two glyphs in a row can both be parts of this character."""
    size, foot = patch.size, max(first.bottom, second.bottom)
    is_letter = text.isalpha() or text in "↑↓#%"
    low = [part for part in (first, second) if part.height < 0.33 * size and part.width > 1]
    is_dash = any(part.width > 0.25 * size for part in low)
    # The tip of an L is like a point, but a point matters only among digits.
    is_point = not is_letter and len(low) == 1 and low[0].bottom > foot - 0.25 * size
    widest = _WIDEST_LETTER if is_letter else _WIDEST_DIGIT if text.isdigit() else usual_width(text)
    if is_dash or is_point:
        if not patch.ink[:, first.right : second.left].any(axis=0).all():
            return False
        widest -= 0.12
    return second.right - first.left < widest * size and second.left - first.right < 0.3 * size


def _joined_glyphs(reading: list[Character], patch: Patch) -> list[Box]:
    """The cell's glyphs, with the parts of a faded character, such as 0 or H, joined again."""
    glyphs = patch.glyphs[:1]
    printed = [character for character in reading if character.text != " "]
    for glyph in patch.glyphs[1:]:
        whole = glyphs[-1].joined(glyph)
        own = min(printed, key=lambda c: abs(c.x - (whole.left + whole.right) / 2))
        if _are_one_character(glyphs[-1], glyph, own.text, patch):
            glyphs[-1] = whole
        else:
            glyphs.append(glyph)
    return glyphs


def leaves_ink_unread(reading: list[Character], patch: Patch) -> bool:
    """Whether the cell has more glyphs than were read. A dropped character lowers no confidence."""
    if not reading:
        return bool(patch.glyphs)
    if re.search("[(（] ?[)）]", text_of(reading)):
        return True
    last = reading[-1]
    room = 0.33 + (0.5 if last.text in "%—Ⅲ" else usual_width(last.text) / 2)
    if bounds(patch.ink).right - last.x > room * patch.size:
        return True
    # A Chinese character can have several parts, so its stretch of the cell is not counted.
    wide = np.array([c.x for c in reading if is_wide(c.text) or c.text in '%"Ⅲ'])
    narrow = np.array([c.x for c in reading if c.text != " "])
    centres = np.array([(glyph.left + glyph.right) / 2 for glyph in _joined_glyphs(reading, patch)])

    def count(places: np.ndarray, reach: float) -> int:
        sides = [np.searchsorted(wide, places + side * reach * patch.size) for side in (-1, 1)]
        return int((sides[0] == sides[1]).sum())

    return count(centres, 0.65) > count(narrow, 0.4)


def crowded(reading: list[Character], patch: Patch) -> int:
    """How many characters overlap a neighbour, as when half of 酸 is also read as 酒."""
    gaps = [b.x - a.x for a, b in pairwise(reading) if all("一" <= c.text <= "鿿" for c in (a, b))]
    usual = median_high(gaps) if len(gaps) > 1 else patch.size
    chinese = sum(gap < 0.55 * min(usual, patch.size) for gap in gaps)
    # Also counts a letter read twice, as in mLL, and part of a character, as in >中 for 冲.
    letters = sum(
        b.x - a.x < (0.45 if is_wide(b.text) else 0.27) * patch.size
        for a, b in pairwise(reading)
        if (a.text.isupper() and b.text.isupper() and "I" not in a.text + b.text)
        or (a.text in "<>" and is_wide(b.text))
    )
    return chinese + letters


# Rounding to 8 bits sways a doubtful character, and differently on each kind of processor. So a
# rough reading is kept only if it is this sure, and any other is thrown away.
_BEYOND_ROUNDING = 0.97


def _is_short(patch: Patch) -> bool:
    return patch.box.width < 1.7 * patch.size


def _is_dust(patch: Patch) -> bool:
    ink = bounds(patch.ink)
    return max(ink.width, ink.height) < 0.36 * patch.size


def _spelling(reading: Reading) -> str:
    return text_of(reading).replace(" ", "")


def _best(looks: list[Reading], patch: Patch) -> Reading:
    """The best supported of a cell's readings.

    Its confidence is lowered if another one differs from it and is no shorter.
    """

    def length(reading: Reading) -> int:
        return len(_spelling(reading)) - 2 * crowded(reading, patch)

    def merit(reading: Reading) -> float:
        same = [look for look in looks if _spelling(look) == _spelling(reading)]
        support = sum(0.2 + confidence_of(look) for look in same)
        if len(same) < len(looks) and all(leaves_ink_unread(look, patch) for look in same):
            support *= 0.6
        # The network drops characters far more often than it makes them up.
        return support + 0.3 * max(map(length, same))

    chosen = max(reversed(looks), key=lambda look: (merit(look), confidence_of(look)))
    rivals = [
        confidence_of(look)
        for look in looks
        if _spelling(look) != _spelling(chosen) and length(look) >= length(chosen)
    ]
    trust = 1 - 0.3 * max(rivals, default=0)
    return [c._replace(confidence=c.confidence * trust) for c in chosen]


def _is_settled(looks: list[Reading], patch: Patch) -> bool:
    """Whether the best reading is sure enough and explains the ink, so needs no further look."""
    best = _best(looks, patch)
    agreed = sum(_spelling(look) == _spelling(best) for look in looks) > 1
    is_sure = confidence_of(best) >= (DOUBTFUL if agreed else SURE)
    return is_sure and (agreed or not crowded(best, patch)) and not leaves_ink_unread(best, patch)


def _quick_strip(patch: Patch) -> Strip:
    return patch.strip_after_number() if _is_short(patch) else patch.strip()


def _last_strip(patch: Patch) -> Strip:
    return patch.strip_after_number(1.4) if _is_short(patch) else patch.plain_strip()


class CellReader:
    def __init__(self, network: Recogniser) -> None:
        self._network = network

    def _look(
        self, patches: list[Patch], show: Callable[[Patch], Strip], roughly: bool = False
    ) -> list[Reading]:
        strips = [show(patch) for patch in patches]
        readings, seen = [], self._network.read(strips, roughly)
        for patch, strip, read in zip(patches, strips, seen, strict=True):
            if strip.start:
                read = read[len(LEAD_IN) :] if text_of(read).startswith(LEAD_IN) else []
            read = with_exponents(told_apart(spaced(read, patch), patch), patch, self._network)
            readings.append(with_arrows(with_separators(read, patch), patch))
        return readings

    def is_upside_down(self, patches: list[Patch]) -> bool:
        sample = sorted(patches, key=lambda patch: abs(patch.box.width / patch.size - 4.5))[:5]

        def legibility(shown: list[Patch]) -> float:
            return sum(map(confidence_of, self._look(shown, Patch.strip)))

        upright = legibility(sample)
        if upright > 0.95 * len(sample):
            return False
        return legibility([patch.turned() for patch in sample]) > upright + 0.1 * len(sample)

    def read(self, patches: list[Patch]) -> list[Reading]:
        readings = [dashes(patch) for patch in patches]
        looks: dict[int, list[Reading]] = {
            place: []
            for place, patch in enumerate(patches)
            if not readings[place] and not _is_dust(patch)
        }
        unsure = list(looks)
        if self._network.has_rough_form:
            seen = self._look([patches[place] for place in unsure], _quick_strip, roughly=True)
            for place, reading in zip(unsure, seen, strict=True):
                is_sure = confidence_of(reading) >= _BEYOND_ROUNDING
                if is_sure and _is_settled([reading], patches[place]):
                    readings[place] = reading
            unsure = [place for place in unsure if not readings[place]]
        for show in (_quick_strip, Patch.padded_strip, _last_strip):
            seen = self._look([patches[place] for place in unsure], show)
            for place, reading in zip(unsure, seen, strict=True):
                looks[place].append(reading)
                readings[place] = _best(looks[place], patches[place])
            unsure = [place for place in unsure if not _is_settled(looks[place], patches[place])]
        for place in unsure:
            if leaves_ink_unread(readings[place], patches[place]):
                readings[place] = doubted(readings[place])
        for place in looks:
            readings[place] = stars(readings[place], patches[place]) or readings[place]
        return with_consistent_litres(with_consistent_script(readings))
