"""A page's pixels as paper and ink. Every size is given in heights of the page's text."""

from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np
from PIL import Image

from lumesage.core.records.pages import PageText
from lumesage.pages.geometry import text_direction

# The text height assumed for a page on which nothing was read, as a share of its long side.
_USUAL_TEXT = 1 / 73
_THICKEST_STROKE = 0.8
# As a share of the paper's brightness. On a darker background, text may be light on dark.
_DARK_GROUND = 0.62
# In grey levels.
_FAINTEST_INK, _EDGE = 7, 90
# A pixel and those that touch it.
NEIGHBOURS = np.ones((3, 3), np.uint8)


def outline(quad: Sequence[float] | np.ndarray) -> np.ndarray:
    return np.reshape(quad, (-1, 2)).round().astype(np.int32)


def shapes_in(mask: np.ndarray) -> Iterator[np.ndarray]:
    """The outline of each separate shape, including shapes inside another's hole."""
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return (contour for n, contour in enumerate(contours) if tree[0, n, 3] < 0)


def _without_text(grey: np.ndarray, quads: np.ndarray) -> np.ndarray:
    """The page with each text box in its median shade, so that white text does not cut its bar."""
    bare = grey.copy()
    for corners in map(outline, quads):
        left, top, width, height = cv2.boundingRect(corners.clip(0))
        if (own := grey[top : top + height : 2, left : left + width : 2]).size:
            cv2.fillConvexPoly(bare, corners, (float(np.median(own)),))
    return bare


class Raster:
    """A page's pixels, with maps of the same size.

    Masks are arrays of 0 and 1.

    `paper` is the brightness of bare paper, `depth` each pixel's contrast with its background, and
    `ink` a mask of the strokes. `on_dark` masks dark backgrounds, and `on_edge` their edges.
    `grain` is the noise.
    """

    def __init__(self, image: Image.Image, page: PageText) -> None:
        self.pixels = np.asarray(image.convert("RGB"))
        quads = np.array(page.quads, float).reshape(-1, 4, 2)
        heights = np.linalg.norm(quads[:, 3] - quads[:, 0], axis=1)
        height = np.median(heights) if len(quads) else max(image.size) * _USUAL_TEXT
        self.height = max(8.0, float(height))
        self.angle = float(text_direction(quads)[0]) if len(quads) else 0.0
        # Ink of any colour is dark in one channel.
        red, green, blue = cv2.split(self.pixels)
        self.grey = cv2.GaussianBlur(cv2.min(cv2.min(red, green), blue), (3, 3), 0)
        self.lightest = self.morph(self.grey, cv2.MORPH_CLOSE, _THICKEST_STROKE)
        self.darkest = self.morph(self.grey, cv2.MORPH_OPEN, _THICKEST_STROKE)
        size = self.grey.shape[::-1]
        coarse = [max(1, round(6 * side / self.height)) for side in size]
        bare = cv2.resize(_without_text(self.grey, quads), coarse, interpolation=cv2.INTER_AREA)
        usual = cv2.medianBlur(bare, 9)
        lit = cv2.morphologyEx(usual, cv2.MORPH_CLOSE, np.ones((181, 181), np.uint8))
        lit = np.maximum(lit, np.uint8(0.6 * np.percentile(usual, 95) + 1))
        self.paper = cv2.resize(lit, size)
        is_dark = (usual < _DARK_GROUND * lit).astype(np.uint8)
        self.on_dark = cv2.resize(is_dark, size, interpolation=cv2.INTER_NEAREST)
        # At the edge of a shaded area there are two backgrounds. A pixel like either is not ink.
        low, high = (
            cv2.resize(way(usual, np.ones((5, 5), np.uint8)), size, interpolation=cv2.INTER_NEAREST)
            for way in (cv2.erode, cv2.dilate)
        )
        self.on_edge = cv2.subtract(high, low) > _EDGE
        darker = cv2.subtract(self.lightest, self.grey)
        self.grain = float(np.median(darker[::5, ::5]))
        darker = cv2.min(darker, cv2.subtract(low, self.grey))
        lighter = cv2.min(cv2.subtract(self.grey, self.darkest), cv2.subtract(self.grey, high))
        self.depth = cv2.max(darker, lighter * self.on_dark)
        # A threshold of half a stroke's own contrast gives its true width, however blurred it is.
        half = self.morph(self.depth, cv2.MORPH_DILATE, 0.25) // 2
        least = np.uint8(min(255, max(_FAINTEST_INK, 2.2 * self.grain + 3)))
        self.ink = (self.depth > np.maximum(half, least)).view(np.uint8)

    def length(self, heights: float) -> int:
        """Converts a length in text heights to an odd number of pixels."""
        return round(heights * self.height) | 1

    def morph(self, mask: np.ndarray, operation: int, side: float) -> np.ndarray:
        """Applies a morphological operation with a square kernel."""
        return cv2.morphologyEx(mask, operation, np.ones((self.length(side),) * 2, np.uint8))

    def along(self, mask: np.ndarray, operation: int, length: float, turn: int = 0) -> np.ndarray:
        """Applies a morphological operation along a line `turn` right angles from the text."""
        angle, reach = self.angle + turn * np.pi / 2, self.length(length) // 2
        x, y = round(reach * np.cos(angle)), round(reach * np.sin(angle))
        line = np.zeros((2 * abs(y) + 1, 2 * abs(x) + 1), np.uint8)
        cv2.line(line, (abs(x) - x, abs(y) - y), (abs(x) + x, abs(y) + y), (1,))
        return cv2.morphologyEx(mask, operation, np.maximum(line, line[::-1, ::-1]))

    def mask(self, quads: Iterable[Sequence[float] | np.ndarray]) -> np.ndarray:
        mask = np.zeros_like(self.grey)
        for quad in quads:
            cv2.fillConvexPoly(mask, outline(quad), (1,))
        return mask

    def window(self, corners: np.ndarray, margin: float = 0) -> tuple[slice, slice]:
        """The slices of the box around an outline."""
        left, top, width, height = cv2.boundingRect(corners)
        more = round(margin * self.height)
        return np.s_[
            max(0, top - more) : max(0, top + height + more),
            max(0, left - more) : max(0, left + width + more),
        ]

    def inside(self, corners: np.ndarray, window: tuple[slice, slice]) -> np.ndarray:
        """A mask of the window's pixels that lie inside the outline."""
        mask = np.zeros_like(self.grey[window])
        if mask.size:
            cv2.fillPoly(mask, [corners], (1,), offset=(-window[1].start, -window[0].start))
        return mask > 0

    def extent(self, corners: np.ndarray) -> tuple[float, float]:
        """An outline's size along the text and across it, in text heights."""
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        along, across = np.ptp(corners.reshape(-1, 2) @ [[cos, -sin], [sin, cos]], axis=0) + 1
        return along / self.height, across / self.height

    def quad_around(self, corners: np.ndarray, margin: float = 0) -> list[int]:
        middle, sides, angle = cv2.minAreaRect(corners)
        grown = [side + 2 * margin * self.height for side in sides]
        return [round(at) for at in cv2.boxPoints((middle, grown, angle)).ravel()]
