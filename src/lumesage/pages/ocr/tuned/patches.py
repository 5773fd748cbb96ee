"""Cuts out one cell's pixels for the recogniser, and locates each character that was read."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from unicodedata import category, east_asian_width

import cv2
import numpy as np

from lumesage.pages.ocr.tuned.recognition import Character, Strip
from lumesage.pages.ocr.tuned.shapes import Box, bounds, morph, resized, runs

# A strip's width in pixels: per text height for Chinese and for mixed text, and the least per
# glyph. The network was trained on about 35 per Chinese character, but reads as well with fewer.
_COLUMNS_IF_CHINESE, _COLUMNS_IF_MIXED, _COLUMNS_A_GLYPH = 20, 25, 15
LEAD_IN = "6.5"


@cache
def _lead_in() -> np.ndarray:
    image = np.zeros((48, 68), np.uint8)
    return cv2.putText(
        image, LEAD_IN, (3, 38), cv2.FONT_HERSHEY_SIMPLEX, 1.15, [235], 2, cv2.LINE_AA
    )


@dataclass(frozen=True)
class Patch:
    """One cell's pixels.

    `dark` and `ink` cover `box` on the flat page, with a thin margin. `grey` is the same area, a
    little taller, before rules and shadows were removed.
    """

    box: Box
    dark: np.ndarray
    ink: np.ndarray
    grey: np.ndarray
    # The height of a Chinese character in this print, whether or not the cell has one.
    size: float
    usual_size: float

    @cached_property
    def glyphs(self) -> list[Box]:
        """The boxes of the ink between blank columns: characters, parts of one, or several."""
        peaks = morph(self.dark.max(axis=0, keepdims=True), cv2.MORPH_DILATE, self.size / 4, 1)
        solid = self.ink & (self.dark > np.maximum(0.55 * peaks, 80))
        return [bounds(self.ink[:, a:b], a) for a, b in runs(solid.any(axis=0))]

    def ink_between(self, left: float, right: float) -> Box:
        start = max(0, round(left))
        return bounds(self.ink[:, start : max(start + 1, round(right))], start)

    def turned(self) -> "Patch":
        return replace(
            self, dark=self.dark[::-1, ::-1], ink=self.ink[::-1, ::-1], grey=self.grey[::-1, ::-1]
        )

    def _framed(self) -> np.ndarray:
        margin = round(0.1 * self.size)
        return cv2.copyMakeBorder(self.dark, margin, margin, 0, 0, cv2.BORDER_CONSTANT, value=[0])

    def _is_all_tall(self) -> bool:
        """Whether the ink is full height all along, as in Chinese with no digits or letters."""
        reach = morph(self.ink, cv2.MORPH_DILATE, self.size, 1)
        heights = len(reach) - reach.argmax(axis=0) - reach[::-1].argmax(axis=0)
        margin = round(0.5 * self.size)
        return bool((heights[margin:-margin] > 0.87 * self.usual_size).all())

    def strip(self, stretch: float = 1) -> Strip:
        """The cell as the recogniser's input, at a width that suits its kind of characters."""
        length = self.dark.shape[1] / self.size
        if self._is_all_tall():
            columns = length * _COLUMNS_IF_CHINESE
        else:
            columns = max(length * _COLUMNS_IF_MIXED, _COLUMNS_A_GLYPH * len(self.glyphs))
        return Strip(255 - self._framed(), stretch * columns, is_low=True)

    def strip_after_number(self, stretch: float = 1) -> Strip:
        """The cell with the number `LEAD_IN` drawn before it, as context.

        On its own, the network would take an arrow or a sign for a Chinese character.
        """
        framed = self._framed()
        height, width = _lead_in().shape
        lead = resized(_lead_in(), width * len(framed) / height, len(framed))
        pixels = 255 - np.hstack([lead, framed])
        return Strip(
            pixels, pixels.shape[1] / self.size * 28 * stretch, lead.shape[1], is_low=stretch == 1
        )

    def padded_strip(self) -> Strip:
        """The cell at its natural width and followed by grey, as in the network's training."""
        pixels, columns, *_ = self.strip(1.6)
        extra = 64 if self.dark.shape[1] < 2 * self.size else 16
        grey = round(extra * pixels.shape[1] / columns)
        return Strip(np.pad(pixels, [(0, 0), (0, grey)], constant_values=127), columns + extra)

    def plain_strip(self) -> Strip:
        """The cell as it was photographed, in case the cleaning removed a faint stroke."""
        darkest, lightest = int(self.grey.min()), int(self.grey.max())
        pixels = cv2.convertScaleAbs(self.grey - darkest, alpha=255 / max(1, lightest - darkest))
        return Strip(pixels, 48 * pixels.shape[1] / len(pixels))


def cut_out(
    grey: np.ndarray, dark: np.ndarray, ink: np.ndarray, cell: Box, usual_size: float
) -> Patch:
    size = max(cell.height, 0.85 * usual_size)
    side, above = round(0.15 * size) + 1, max(1, round((size - cell.height) / 2))
    box = Box(cell.left - side, cell.top - above, cell.right + side, cell.bottom + above)

    def framed(image: np.ndarray, seen: Box) -> np.ndarray:
        frame, part = np.zeros((box.height, box.width), image.dtype), image[seen.window]
        left, top = seen.left - box.left, seen.top - box.top
        frame[top : top + part.shape[0], left : left + part.shape[1]] = part
        return frame

    inked = np.sort(dark[cell.window][ink[cell.window]])
    strongest = float(inked[len(inked) * 19 // 20])
    stretched = cv2.convertScaleAbs(framed(dark, cell.grown(2, 1)), alpha=235 / strongest)
    rows = np.arange(box.top - round(0.1 * size), box.bottom + round(0.1 * size))
    columns = np.arange(box.left, box.right)
    plain = grey[np.ix_(rows.clip(0, len(grey) - 1), columns.clip(0, grey.shape[1] - 1))]
    return Patch(box, stretched, framed(ink, cell), plain, size, max(usual_size, cell.height))


# A gap of more text heights than this is a space. No gap inside a number is as wide.
_SPACE = 0.55


def is_wide(text: str) -> bool:
    return east_asian_width(text) in "WF"


def usual_width(text: str) -> float:
    """A character's usual width, in text heights."""
    return 1 if is_wide(text) else 0.3 if text in ".,:;-()/Ilijft" else 0.55


def _boundary(before: Character, after: Character, profile: list[float], size: float) -> float:
    """The x between two characters: the palest column near where they should meet."""
    share = usual_width(before.text) / (usual_width(before.text) + usual_width(after.text))
    expected = before.x + share * (after.x - before.x)
    columns = range(max(0, int(before.x + 0.5)), min(int(after.x + 0.5), len(profile)))
    costs = [(profile[x] + 0.5 * abs(x + 0.5 - expected) / size, x + 0.5) for x in columns]
    return min(costs, default=(0, expected))[1]


def edges(reading: list[Character], patch: Patch) -> list[float]:
    """The x at which each character begins and the last one ends. A space spans its gap."""
    profile = np.minimum(patch.dark.mean(axis=0) / 120, 0.5).tolist()
    whole, blank = bounds(patch.ink), runs(~patch.ink.any(axis=0))
    printed = [(place, c) for place, c in enumerate(reading) if c.text != " "]
    found = [float(whole.left)]
    for (first, before), (second, after) in pairwise(printed):
        boundary = _boundary(before, after, profile, patch.size)
        if second == first + 1:
            found.append(boundary)
        else:
            gaps = [gap for gap in blank if before.x < sum(gap) / 2 < after.x]
            found.extend(max(gaps, key=lambda gap: gap[1] - gap[0], default=(boundary, boundary)))
    return [*np.maximum.accumulate([*found, whole.right]).clip(0, patch.box.width).tolist()]


def spaced(reading: list[Character], patch: Patch) -> list[Character]:
    """The reading with one space at each wide gap, where the network often leaves it out."""
    blank = runs(~patch.ink.any(axis=0))
    gaps = np.array([(a + b) / 2 for a, b in blank if b - a > _SPACE * patch.size])
    printed = [(place, c) for place, c in enumerate(reading) if not c.text.isspace()]
    result = [character for _, character in printed[:1]]
    for (first, before), (second, after) in pairwise(printed):
        # Punctuation leaves a gap of its own.
        plain = category(before.text) not in ("Po", "Ps", "Pe") or before.text in "%#"
        plain &= category(after.text) not in ("Ps", "Pe") and after.text not in ".,，。：、"
        if second > first + 1 or (plain and ((before.x < gaps) & (gaps < after.x)).any()):
            result.append(Character(" ", (before.x + after.x) / 2, 1, {}))
        result.append(after)
    return result
