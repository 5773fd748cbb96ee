"""Outlines on a page as it was shown. Where the place is not certain, there is none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from math import atan2, pi
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.pages import Location, Place
from lumesage.pages.align.text_matching import letters_of, printed_name_key
from lumesage.pages.deidentify.regions import Frame, Rectangle
from lumesage.pages.geometry import Word, group_lines
from lumesage.reporting.items.subject import Leaf

Quad = Sequence[float]
# In heights of the text.
_MARGIN = 0.15
_MOST_EXCESS = 1.25
# The letters of a label or a date, between the parts of a passage.
_LONGEST_GAP = 24
# A name, its code, a value, a flag, a unit and a range.
_MOST_CELLS = 6


class Outline(NamedTuple):
    """`corners` are x, y, x, y in pixels. The text is turned clockwise by `quarters`."""

    corners: tuple[int, ...]
    quarters: int


def _cell(text: str) -> str:
    return squeeze(text).strip("↑↓")


def _around(quads: Sequence[Quad], is_block: bool = False) -> Outline:
    """A row's hull if a rectangle is much larger: on a curled page that takes in other rows."""
    frames = list(map(Frame, quads))
    margins = np.multiply((-2, -1, 2, 1), _MARGIN)
    padded = [own.quad(Rectangle(*(own.own + margins * own.height))) for own in frames]
    # The longest text tells best how the page is turned.
    longest = max(frames, key=lambda own: own.own.right - own.own.left)
    bounds = longest.bounds(padded)
    corners = longest.quad(Rectangle(*bounds[:, :2].min(axis=0), *bounds[:, 2:].max(axis=0)))
    quarters = round(atan2(corners[3] - corners[1], corners[2] - corners[0]) / (pi / 2))
    hull, rectangle = (
        cv2.convexHull(np.array(own, np.int32).reshape(-1, 2)) for own in (padded, corners)
    )
    if not is_block and cv2.contourArea(rectangle) > _MOST_EXCESS * cv2.contourArea(hull):
        corners = list(map(int, hull.ravel()))
    return Outline(tuple(corners), quarters)


class Sheet:
    def __init__(self, leaf: Leaf) -> None:
        self.page, self._reading = leaf
        self.size = leaf.reading.width, leaf.reading.height

    @cached_property
    def _lines(self) -> list[list[Word]]:
        return group_lines(self._reading)

    def _of_words(self, words: Sequence[Word], is_block: bool = False) -> Outline:
        return _around([self._reading.quads[word.index] for word in words], is_block)

    def _in_pixels(self, fractions: Quad) -> Quad:
        return [at * self.size[n % 2] for n, at in enumerate(fractions)]

    def _read_over(self, quad: Quad) -> Iterator[Quad]:
        frame, read = Frame(quad), self._reading.quads
        for other, (left, top, right, bottom) in zip(read, frame.bounds(read), strict=True):
            is_level = frame.own.top < (top + bottom) / 2 < frame.own.bottom
            if is_level and left < frame.own.right + frame.height and right > frame.own.left:
                yield other

    def placed(self, places: Sequence[Place], is_retyped: bool) -> Outline:
        """Burning and retyping move nothing, but a new text may be longer than the old."""
        quads = [self._in_pixels(place.quad) for place in places]
        retyped = [other for quad in quads if is_retyped for other in self._read_over(quad)]
        return _around(quads + retyped)

    def located(self, location: Location) -> Outline | None:
        """Its box is upright, and on a skewed page holds other rows too. One has its value."""
        left, top, right, bottom = location.box

        def is_inside(word: Word) -> bool:
            x, y = np.add(word.box[:2], word.box[2:]) / 2
            return bool(left <= x <= right and top <= y <= bottom)

        lines = (list(filter(is_inside, line)) for line in self._lines)
        value = _cell(location.page_value or "")
        found = [line for line in lines if value and any(_cell(w.text) == value for w in line)]
        return self._of_words(found[0]) if len(found) == 1 else None

    def rows(self, name: str, value: str | None, others: Iterable[str | None]) -> list[Outline]:
        """Of each line on which OCR reads this name and then this value, with the other cells."""
        found, cells = [], set(map(_cell, filter(None, others)))
        for line in self._lines:
            for start in (
                n
                for n, word in enumerate(line)
                if printed_name_key(word.text) == printed_name_key(name)
            ):
                row = line[start : start + _MOST_CELLS]
                read = [_cell(word.text) for word in row]
                if value and _cell(value) in read:
                    end = read.index(_cell(value)) + 1
                    end += len(list(takewhile(lambda cell: not cell or cell in cells, read[end:])))
                    found.append(self._of_words(row[:end]))
        return found

    def passage(self, *parts: str | None) -> Outline | None:
        """Of the texts in which OCR reads these parts letter for letter, if it does so once."""
        spelt = [re.escape(own) for part in parts if (own := letters_of(part or ""))]
        words = [word for line in self._lines for word in line if not word.askew]
        letters = [(n, letter) for n, word in enumerate(words) for letter in letters_of(word.text)]
        pattern = f".{{0,{_LONGEST_GAP}}}?".join(spelt)
        found = list(re.finditer(pattern, "".join(letter for _, letter in letters)))
        if not spelt or len(found) != 1:
            return None
        first, last = letters[found[0].start()][0], letters[found[0].end() - 1][0]
        return self._of_words(words[first : last + 1], is_block=True)
