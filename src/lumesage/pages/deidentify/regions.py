"""Regions of a page, measured along the text so that a turned or skewed page is no special case."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from lumesage.core.records.pages import PageText
from lumesage.pages.deidentify.vocabulary import Kind, is_han
from lumesage.pages.geometry import inside_quads

# In heights of the text box.
_END_MARGIN = 0.3
_SIDE_MARGIN = 0.12
_INNER_MARGIN = 0.04
_PUNCTUATION_MARGIN = 0.15


class Region(NamedTuple):
    """An area to burn.

    `quad` is four x, y corners in pixels, clockwise from the text's top left.
    """

    kind: Kind
    quad: list[int]
    replacement: str | None = None


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Frame:
    """Pixel coordinates whose origin is a quad's top left and whose x axis runs along its text."""

    def __init__(self, quad: Collection[float]) -> None:
        corners = np.array(quad, dtype=float).reshape(4, 2)
        along = corners[1] - corners[0] + corners[2] - corners[3]
        along = along / np.linalg.norm(along) if along.any() else np.array([1.0, 0.0])
        self._axes = np.array([along, [-along[1], along[0]]])
        self._origin = corners[0]
        self.own = Rectangle(*self.bounds([quad])[0])
        self.height = max(1.0, self.own.bottom - self.own.top)

    def bounds(self, quads: Collection[Collection[float]]) -> np.ndarray:
        """A row of left, top, right and bottom for each quad."""
        corners = (np.array(quads, dtype=float).reshape(-1, 4, 2) - self._origin) @ self._axes.T
        return np.hstack([corners.min(axis=1), corners.max(axis=1)])

    def around(self, quads: Collection[Collection[float]]) -> Rectangle:
        bounds = self.bounds(quads)
        return Rectangle(*bounds[:, :2].min(axis=0), *bounds[:, 2:].max(axis=0))

    def quad(self, rectangle: Rectangle) -> list[int]:
        left, top, right, bottom = rectangle
        corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        return [round(value) for value in (corners @ self._axes + self._origin).ravel()]


def middle(quad: Collection[float]) -> tuple[float, float]:
    x, y = np.array(quad, float).reshape(4, 2).mean(axis=0)
    return float(x), float(y)


def covers(quads: Iterable[list[int]], point: tuple[float, float]) -> bool:
    """Whether any of the convex quads holds the point."""
    return bool(inside_quads(list(quads), np.array([complex(*point)]))[0])


def grown(core: Rectangle, wanted: Rectangle, obstacles: np.ndarray) -> Rectangle:
    """`core` grown toward `wanted`, first along the text and then across, short of `obstacles`."""
    lefts, tops, rights, bottoms = obstacles.T
    # Text boxes are padded, so those of neighbouring lines overlap a little.
    slack = 0.25 * np.minimum(bottoms - tops, core.bottom - core.top)
    beside = (tops < core.bottom - slack) & (bottoms > core.top + slack)
    left = min(core.left, rights[beside & (lefts < core.left)].max(initial=wanted.left))
    right = max(core.right, lefts[beside & (rights > core.right)].min(initial=wanted.right))
    facing = (lefts < right) & (rights > left) & ~beside
    top = min(core.top, bottoms[facing & (tops < core.top)].max(initial=wanted.top))
    bottom = max(core.bottom, tops[facing & (bottoms > core.bottom)].min(initial=wanted.bottom))
    return Rectangle(left, top, right, bottom)


def position(page: PageText, index: int, frame: Frame, character: int) -> float:
    """The x at which a character of text box `index` begins, in the box's own frame."""
    return frame.own.left + page.edges[index][character] * (frame.own.right - frame.own.left)


def _margin(neighbour: str) -> float:
    if not neighbour.strip():
        return _END_MARGIN
    # Full-width punctuation is mostly blank.
    return _INNER_MARGIN if neighbour.isalnum() or neighbour.isascii() else _PUNCTUATION_MARGIN


def region_of(page: PageText, index: int, start: int, end: int, kind: Kind) -> Region:
    """Characters `start` to `end` of a text box, with a margin that stops at other boxes."""
    frame, text = Frame(page.quads[index]), page.texts[index]
    own, height = frame.own, frame.height
    left = position(page, index, frame, start) if text[:start].strip() else own.left
    right = position(page, index, frame, end) if text[end:].strip() else own.right
    # Where a space ends is only guessed, so it goes with what follows it.
    space = position(page, index, frame, len(text[:start].rstrip()))
    if end - start > 1 and all(map(is_han, text[start:end])):
        # Chinese characters have equal widths, so the others can correct the first one's edge.
        pitch = np.median(np.diff(page.edges[index][start + 1 : end + 1])) * (own.right - own.left)
        left = min(left, position(page, index, frame, start + 1) - min(float(pitch), height))
    wanted = Rectangle(
        min(space, left - height * _margin(text[start - 1 : start])),
        own.top - height * _SIDE_MARGIN,
        right + height * _margin(text[end : end + 1]),
        own.bottom + height * _SIDE_MARGIN,
    )
    others = np.delete(frame.bounds(page.quads), index, axis=0)
    core = Rectangle(left, own.top, right, own.bottom)
    return Region(kind, frame.quad(grown(core, wanted, others)))
