"""Reads every cell quickly, and again with care where the reading or the ink raises a doubt."""

from collections.abc import Callable

import numpy as np

from lumesage.pages.tuned.exponents import with_exponents
from lumesage.pages.tuned.lookalikes import (
    arrow,
    dashes,
    in_the_pages_script,
    told_apart,
    with_double_hyphens,
)
from lumesage.pages.tuned.patches import LEAD_IN, Patch
from lumesage.pages.tuned.placing import is_wide, spaced
from lumesage.pages.tuned.recognition import (
    Character,
    Recogniser,
    Strip,
    confidence_of,
    doubted,
    text_of,
)
from lumesage.pages.tuned.shapes import Box, bounds

Reading = list[Character]
_SURE = 0.9
_ARROWS = "↑↓"


def _is_short(patch: Patch) -> bool:
    return patch.box.width < 1.7 * patch.size


def _is_dust(patch: Patch) -> bool:
    ink = bounds(patch.ink)
    return max(ink.width, ink.height) < 0.36 * patch.size


def _leaves_ink_unread(reading: Reading, patch: Patch) -> bool:
    """A dropped character lowers no confidence, but it leaves more glyphs than were read."""
    # A Chinese character can have several parts, so its stretch of the cell is not counted.
    wide = np.array([c.x for c in reading if is_wide(c.text) or c.text in '%"'])
    narrow = np.array([c.x for c in reading if c.text != " "])
    centres = np.array([(glyph.left + glyph.right) / 2 for glyph in patch.glyphs()])

    def count(places: np.ndarray, reach: float) -> int:
        sides = [np.searchsorted(wide, places + side * reach * patch.size) for side in (-1, 1)]
        return int((sides[0] == sides[1]).sum())

    return count(centres, 0.65) > count(narrow, 0.4)


def _better(first: Reading, second: Reading) -> Reading:
    texts = [text_of(reading).replace(" ", "") for reading in (first, second)]
    # The network drops characters far more often than it makes them up.
    merit = [confidence_of(r) + 0.3 * len(t) for r, t in zip((first, second), texts, strict=True)]
    chosen, other = (second, first) if merit[1] > merit[0] else (first, second)
    if texts[0] == texts[1] or len(chosen) > len(other):
        return chosen
    doubt = 1 - 0.3 * confidence_of(other)
    return [c._replace(confidence=c.confidence * doubt) for c in chosen]


def _tall_last_glyph(reading: Reading, patch: Patch) -> Box | None:
    """An arrow stuck to a number may have been dropped, or taken for a 1."""
    glyphs = patch.glyphs()
    if not glyphs or not reading or reading[-1].text in _ARROWS + ")）]】":
        return None
    last, digits = glyphs[-1], [c for c in reading[-5:] if c.text.isdigit()]
    if len(glyphs) == 1:
        return (
            last
            if confidence_of(reading) < _SURE
            and last.height > max(1.5 * last.width, 0.6 * patch.size)
            else None
        )
    others = [glyph for glyph in glyphs[-5:-1] if glyph.height > 0.5 * patch.size]
    unread = reading[-1].x < last.left - 0.15 * patch.size and not is_wide(reading[-1].text)
    taller = bool(digits and others) and last.height > 1.12 * np.median([g.height for g in others])
    narrow = last.width < 0.7 * last.height and last.height > 0.55 * patch.size
    return last if narrow and (unread or (taller and reading[-1].text in "1Il|!tfT47")) else None


class CellReader:
    def __init__(self, network: Recogniser) -> None:
        self._network = network

    def _look(self, patches: list[Patch], show: Callable[[Patch], Strip]) -> list[Reading]:
        strips = [show(patch) for patch in patches]
        readings = []
        for patch, strip, read in zip(patches, strips, self._network.read(strips), strict=True):
            if strip.start:
                read = read[len(LEAD_IN) :] if text_of(read).startswith(LEAD_IN) else []
            readings.append(with_double_hyphens(told_apart(spaced(read, patch), patch), patch))
        return readings

    def is_upside_down(self, patches: list[Patch]) -> bool:
        sample = sorted(patches, key=lambda patch: abs(patch.box.width / patch.size - 4.5))[:6]

        def legibility(shown: list[Patch]) -> float:
            return sum(map(confidence_of, self._look(shown, Patch.strip)))

        upright = legibility(sample)
        if upright > 0.95 * len(sample):
            return False
        return legibility([patch.turned() for patch in sample]) > upright + 0.1 * len(sample)

    def _with_arrow(self, reading: Reading, patch: Patch) -> Reading:
        glyph = _tall_last_glyph(reading, patch)
        if glyph is None:
            return reading
        margin = [(0, 0), (round(0.15 * patch.size), 0)]
        dark, ink = (np.pad(image[:, glyph.left :], margin) for image in (patch.dark, patch.ink))
        (alone,) = self._look([patch._replace(dark=dark, ink=ink)], Patch.led_strip)
        if text_of(alone) in tuple(_ARROWS):
            found: Character | None = alone[0]._replace(x=(glyph.left + glyph.right) / 2)
        else:
            found = arrow(patch, glyph)
        if found is None:
            return [*reading[:-1], *doubted(reading[-1:])]
        covered = reading[-1].x >= glyph.left - 0.15 * patch.size
        return spaced([*(reading[:-1] if covered else reading), found], patch)

    def read(self, patches: list[Patch]) -> list[Reading]:
        readings = [dashes(patch) for patch in patches]
        unread = [
            place
            for place, reading in enumerate(readings)
            if not reading and not _is_dust(patches[place])
        ]
        quick = self._look(
            [patches[place] for place in unread],
            lambda patch: patch.led_strip() if _is_short(patch) else patch.strip(),
        )
        unsure = []
        for place, reading in zip(unread, quick, strict=True):
            patch = patches[place]
            readings[place] = reading = with_exponents(reading, patch, self._network)
            if confidence_of(reading) < _SURE or _leaves_ink_unread(reading, patch):
                unsure.append(place)
        careful = self._look([patches[place] for place in unsure], Patch.padded_strip)
        for place, reading in zip(unsure, careful, strict=True):
            reading = with_exponents(reading, patches[place], self._network)
            readings[place] = _better(readings[place], reading)
        readings = list(map(self._with_arrow, readings, patches))
        for place in unsure:
            if _leaves_ink_unread(readings[place], patches[place]):
                readings[place] = doubted(readings[place])
        return in_the_pages_script(readings)
