"""A page as lines of text, each of which knows the boxes that its characters came from."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lumesage.pages.geometry import group_lines
from lumesage.privacy.labels import Label, find_labels
from lumesage.privacy.regions import Frame
from lumesage.privacy.spans import FAR, NEAR
from lumesage.privacy.vocabulary import fold
from lumesage.records.pages import PageText

# In heights of the text.
_NEAR_GAP = 3.0
_REACH_BELOW = 2.2


class Piece(NamedTuple):
    """Characters `start` to `end` of the page's text box `index`."""

    box: int
    start: int
    end: int


class TextLine:
    def __init__(self, page: PageText, boxes: list[int]) -> None:
        self.boxes = boxes
        self.starts: list[int] = []
        self._lengths = [len(page.texts[box]) for box in boxes]
        parts: list[str] = []
        length = 0
        for place, box in enumerate(boxes):
            if place:
                parts.append(NEAR if _is_near(page, boxes[place - 1], box) else FAR)
                length += 1
            self.starts.append(length)
            parts.append(page.texts[box])
            length += len(page.texts[box])
        self.raw = "".join(parts)
        self.text = fold(self.raw)

    @cached_property
    def labels(self) -> list[Label]:
        return find_labels(self.text)

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        for place in range(
            bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1)
        ):
            offset = self.starts[place]
            first, last = max(0, start - offset), min(self._lengths[place], end - offset)
            if first < last:
                yield Piece(self.boxes[place], first, last)


def _is_near(page: PageText, before: int, after: int) -> bool:
    quad, following = page.quads[before], page.quads[after]
    height = np.hypot(quad[6] - quad[0], quad[7] - quad[1])
    return bool(np.hypot(following[0] - quad[2], following[1] - quad[3]) < _NEAR_GAP * height)


def text_lines(page: PageText) -> list[TextLine]:
    return [TextLine(page, [word.index for word in line]) for line in group_lines(page)]


def box_below(page: PageText, box: int, left: float, right: float) -> int | None:
    """The nearest box under the stretch from `left` to `right` of a box's own frame."""
    frame = Frame(page.quads[box])
    lefts, tops, rights, bottoms = frame.bounds(page.quads).T
    is_under = (
        ((tops + bottoms) / 2 > frame.own.bottom)
        & (tops < frame.own.bottom + _REACH_BELOW * frame.height)
        & (lefts < right)
        & (rights > left)
    )
    return int(np.where(is_under, tops, np.inf).argmin()) if is_under.any() else None


def box_beside(page: PageText, box: int) -> int | None:
    """The box that follows closely, even if it is written larger or a little off the line."""
    frame = Frame(page.quads[box])
    lefts, tops, _, bottoms = frame.bounds(page.quads).T
    shared = np.minimum(bottoms, frame.own.bottom) - np.maximum(tops, frame.own.top)
    gaps = (lefts - frame.own.right) / frame.height
    is_beside = (shared > 0.4 * frame.height) & (gaps > -1) & (gaps < _NEAR_GAP)
    is_beside[box] = False
    return int(np.where(is_beside, lefts, np.inf).argmin()) if is_beside.any() else None
