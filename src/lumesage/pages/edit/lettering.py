"""Wipes a piece of print from a page, and draws other text there in the same font and ink."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from lumesage.core import fonts
from lumesage.pages.deidentify.regions import Frame, Rectangle
from lumesage.synthetic.typesetting import font

Array = NDArray[Any]

_DRAWN_SIZE = 64
# As shares of the piece's height: the sizes of type that are tried, and the margins that are wiped.
_SIZES = np.geomspace(0.5, 1.1, 24)
_USUAL_SIZE, _END_MARGIN, _SIDE_MARGIN = 0.8, 0.06, 0.04
_LEAST_LIKENESS = 0.5
_SAMPLE_LETTERS = 6
# Print is at least this much darker than its paper, and a watermark is not.
_INK_CONTRAST = 0.25
_PAGE_MARGIN = 0.04
# Text narrowed to less than this share of its width is no longer print that a person can read.
_NARROWEST = 0.5


class _Typeface(NamedTuple):
    """A font and size, and the position of the text's top left corner in the straightened line."""

    face: Path
    size: float
    left: float
    top: float


class DrawnText(NamedTuple):
    """Where new text was drawn, and whether it fits there without being narrowed too far."""

    quad: list[int]
    fits: bool


@lru_cache(maxsize=256)
def _drawn(text: str, face: Path) -> Array:
    """The text as ink coverage from 0 to 1, with its baseline `_DRAWN_SIZE` pixels down."""
    drawn = font(face, _DRAWN_SIZE)
    sheet = Image.new("L", (max(1, round(drawn.getlength(text))), _DRAWN_SIZE * 5 // 4))
    ImageDraw.Draw(sheet).text((0, _DRAWN_SIZE), text, 255, drawn, "ls", stroke_width=0.5)
    return np.asarray(sheet, np.float32) / 255


def _coverage(text: str, face: Path, size: float, widest: float = np.inf) -> Array:
    drawn, scale = _drawn(text, face), size / _DRAWN_SIZE
    width, height = min(drawn.shape[1] * scale, widest), drawn.shape[0] * scale
    shape = max(1, round(width)), max(1, round(height))
    return cv2.resize(drawn, shape, interpolation=cv2.INTER_AREA)


class PrintedLine:
    """A straightened copy of the unedited line through a quad, used to wipe and redraw its text."""

    def __init__(self, pixels: Array, quad: list[float], text: str) -> None:
        self._frame, self._text = Frame(quad), text
        height, width = pixels.shape[:2]
        own, self._height = self._frame.own, self._frame.height
        page = self._frame.bounds([[0, 0, width, 0, width, height, 0, height]])[0]
        margin = _PAGE_MARGIN * (page[2] - page[0])
        left, right = min(own.left - 2, page[0] + margin), max(own.right + 2, page[2] - margin)
        self._origin = np.array([left, own.top - self._height / 2])
        self._size = round(right - left), round(2 * self._height)
        self._own = Rectangle(*(np.reshape(own, (2, 2)) - self._origin).ravel())
        # Corners are rounded to pixels, so the axes are measured on a very large square.
        corner, along, _, down = np.reshape(
            self._frame.quad(Rectangle(*self._origin, *(self._origin + 10_000))), (4, 2)
        )
        self._to_page = np.c_[(along - corner) / 10_000, (down - corner) / 10_000, corner]
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        self._pixels = cv2.warpAffine(
            pixels, self._to_page, self._size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        ).astype(np.float32)
        self._contrast = self._against_paper(self._pixels.mean(axis=2))
        self._typeface = self._closest_typeface()

    def _window(self, area: Rectangle) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, round(edge)) for edge in area)
        return np.s_[top : max(bottom, top + 1), left : max(right, left + 1)]

    def _against_paper(self, grey: Array) -> Array:
        """Each pixel's darkness from 0 for paper to 1 for black, allowing for shadows."""
        rows, columns = self._window(self._own)
        if np.percentile(grey[rows, columns], 95) > 2.5 * np.median(grey[rows, columns]):
            grey = 255 - grey  # light print on a dark ground
        usual = np.percentile(grey[rows], 75, axis=0, keepdims=True).astype(np.float32)
        paper = cv2.morphologyEx(
            usual, cv2.MORPH_CLOSE, np.ones((1, round(self._height)), np.uint8)
        )
        return np.asarray((1 - grey / np.maximum(paper, 1)).clip(0, 1))

    def _closest_typeface(self) -> _Typeface:
        own, height, sample = self._own, self._height, self._text[:_SAMPLE_LETTERS]
        left = max(0, round(own.left - height / 2))
        searched = self._contrast[:, left : round(own.right + height / 2)].astype(np.float32)
        best = _LEAST_LIKENESS, _Typeface(fonts.SANS, _USUAL_SIZE * height, own.left, own.top - 1)
        for face in (fonts.SANS, fonts.SERIF, fonts.MONO):
            for size in _SIZES * height:
                drawn = cv2.GaussianBlur(_coverage(sample, face, size), (0, 0), 0.5)
                if drawn.shape[0] <= searched.shape[0] and drawn.shape[1] <= searched.shape[1]:
                    # The text starts where the piece does.
                    start = searched[:, : drawn.shape[1] + round(1.2 * height)]
                    likeness = cv2.matchTemplate(start, drawn, cv2.TM_CCOEFF_NORMED)
                    _, most, _, (x, y) = cv2.minMaxLoc(likeness)
                    if most > best[0]:
                        best = most, _Typeface(face, size, left + x, y)
        return best[1]

    def _wiped_area(self) -> Rectangle:
        end, side = _END_MARGIN * self._height, _SIDE_MARGIN * self._height
        return Rectangle(*np.add(self._own, (-end, -side, end, side)))

    def _free_span(self) -> tuple[float, float]:
        """The leftmost and rightmost x that new text may reach without touching its neighbours."""
        own, wiped, gap = self._own, self._wiped_area(), 0.4 * self._height
        band = self._contrast[round(own.top + gap / 2) : round(own.bottom - gap / 2) + 1]
        inked = np.flatnonzero((band > _INK_CONTRAST).any(axis=0))
        left = inked[inked < wiped.left - 1].max(initial=-gap) + gap
        right = inked[inked > wiped.right + 1].min(initial=self._size[0] + gap) - gap
        return min(left, own.left), max(right, own.right)

    def _paper(self, window: tuple[slice, slice]) -> Array:
        """Blank paper for the window: its own shade and grain, with no trace of a letter."""
        near_ink = cv2.dilate((self._contrast > 0.1).astype(np.uint8), np.ones((3, 3), np.uint8))
        pixels, is_bare = self._pixels[window], near_ink[window] == 0
        if not is_bare.any():
            return np.broadcast_to(np.percentile(pixels, 90, axis=(0, 1)), pixels.shape).copy()
        weights = np.repeat(is_bare[..., None], 3, axis=2).astype(np.float32)
        bare, amount = (
            cv2.GaussianBlur(part.sum(axis=0, keepdims=True), (0, 1), self._height)
            for part in (pixels * weights, weights)
        )
        # Where a stretch has no bare paper, the shade of the rest is used.
        smooth = (bare + 0.01 * np.median(pixels[is_bare], axis=0)) / (amount + 0.01)
        grain = np.median(np.abs(pixels - smooth)[is_bare]) * 1.5
        return np.asarray(smooth + np.random.default_rng(0).normal(0, grain, (*is_bare.shape, 1)))

    @property
    def ink(self) -> Array:
        window = self._window(self._own)
        contrast = self._contrast[window]
        return np.asarray(
            np.median(self._pixels[window][contrast >= np.percentile(contrast, 99)], 0)
        )

    def _paste(self, page: Array, window: tuple[slice, slice], colour: Array, share: Array) -> None:
        """Blends `colour` into the page with opacity `share`, at `window` of this line."""
        to_page = self._to_page.copy()
        to_page[:, 2] += to_page[:, :2] @ (window[1].start, window[0].start)
        height, width = share.shape
        corners = to_page @ [[0, width, width, 0], [0, 0, height, height], [1, 1, 1, 1]]
        low = np.clip(corners.min(axis=1) - 1, 0, page.shape[1::-1]).astype(int)
        high = np.clip(corners.max(axis=1) + 2, 0, page.shape[1::-1]).astype(int)
        patch = page[low[1] : high[1], low[0] : high[0]]
        if patch.size:
            to_page[:, 2] -= low
            size, edge = patch.shape[1::-1], cv2.BORDER_REPLICATE
            cover = cv2.warpAffine(share, to_page, size, flags=cv2.INTER_CUBIC).clip(0, 1)[
                ..., None
            ]
            paint = cv2.warpAffine(colour.astype(np.float32), to_page, size, borderMode=edge)
            patch[:] = (patch + (paint - patch) * cover).round().clip(0, 255)

    def wipe(self, page: Array) -> None:
        window = self._window(self._wiped_area())
        paper = self._paper(window)
        self._paste(page, window, paper, np.ones(paper.shape[:2], np.float32))

    def draw(self, page: Array, text: str, anchor: float, ink: Array) -> DrawnText:
        """Draws `text` where the old text stood. `anchor` is 0 to keep its left end, 1 its right.

        A longer text takes the bare paper beside it, and is narrowed only if that is too little.
        """
        face, size, left, top = self._typeface
        first, last = self._free_span()
        coverage = _coverage(text, face, size, last - first)
        old = min(_coverage(self._text, face, size).shape[1], self._own.right - left)
        height, width = coverage.shape
        left = max(first, min(left + anchor * (old - width), last - width))
        taken = Rectangle(left, top, left + width, top + height)
        self._paste(page, self._window(taken), np.tile(ink, (height, width, 1)), coverage)
        quad = self._frame.quad(Rectangle(*(np.reshape(taken, (2, 2)) + self._origin).ravel()))
        return DrawnText(quad, width >= _NARROWEST * _coverage(text, face, size).shape[1])
