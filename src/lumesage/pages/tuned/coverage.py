"""Whether a reading accounts for a cell's ink: no character dropped, and none made up."""

import re
from itertools import pairwise
from statistics import median_high

import numpy as np

from lumesage.pages.tuned.patches import Patch
from lumesage.pages.tuned.placing import is_wide, usual_width
from lumesage.pages.tuned.recognition import Character, text_of
from lumesage.pages.tuned.shapes import Box, bounds

# In text heights.
_WIDEST_DIGIT, _WIDEST_LETTER = 0.62, 0.85


def _are_one(first: Box, second: Box, text: str, patch: Patch) -> bool:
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


def _unbroken(reading: list[Character], patch: Patch) -> list[Box]:
    """The cell's glyphs. Thin strokes fade, which leaves a 0 or an H in several parts."""
    glyphs = patch.glyphs[:1]
    printed = [character for character in reading if character.text != " "]
    for glyph in patch.glyphs[1:]:
        whole = glyphs[-1].joined(glyph)
        own = min(printed, key=lambda c: abs(c.x - (whole.left + whole.right) / 2))
        if _are_one(glyphs[-1], glyph, own.text, patch):
            glyphs[-1] = whole
        else:
            glyphs.append(glyph)
    return glyphs


def leaves_ink_unread(reading: list[Character], patch: Patch) -> bool:
    """A dropped character lowers no confidence, but it leaves more glyphs than were read."""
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
    centres = np.array([(glyph.left + glyph.right) / 2 for glyph in _unbroken(reading, patch)])

    def count(places: np.ndarray, reach: float) -> int:
        sides = [np.searchsorted(wide, places + side * reach * patch.size) for side in (-1, 1)]
        return int((sides[0] == sides[1]).sum())

    return count(centres, 0.65) > count(narrow, 0.4)


def crowded(reading: list[Character], patch: Patch) -> int:
    """How many characters have no room of their own: half of 酸 can pass for 酒."""
    gaps = [b.x - a.x for a, b in pairwise(reading) if all("一" <= c.text <= "鿿" for c in (a, b))]
    usual = median_high(gaps) if len(gaps) > 1 else patch.size
    chinese = sum(gap < 0.55 * min(usual, patch.size) for gap in gaps)
    # Or a letter is read twice, as in mLL, or as part of a Chinese character, as in >中 for 冲.
    letters = sum(
        b.x - a.x < (0.45 if is_wide(b.text) else 0.27) * patch.size
        for a, b in pairwise(reading)
        if (a.text.isupper() and b.text.isupper() and "I" not in a.text + b.text)
        or (a.text in "<>" and is_wide(b.text))
    )
    return chinese + letters
