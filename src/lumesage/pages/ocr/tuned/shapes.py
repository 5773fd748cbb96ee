"""Upright boxes, and the few measures of a black-and-white image that the steps share."""

import re
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def level(self) -> float:
        """The y of its middle."""
        return (self.top + self.bottom) / 2

    @property
    def window(self) -> tuple[slice, slice]:
        """Its pixels, as an index into an image."""
        return np.s_[max(0, self.top) : self.bottom, max(0, self.left) : self.right]

    def grown(self, sideways: float, upright: float) -> "Box":
        x, y = round(sideways), round(upright)
        return Box(max(0, self.left - x), max(0, self.top - y), self.right + x, self.bottom + y)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def blobs(mask: np.ndarray) -> tuple[np.ndarray, list[Box], np.ndarray]:
    """The connected components: an image of their labels from 1, and each one's box and area."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    boxes = [Box(x, y, x + width, y + height) for x, y, width, height in stats[1:, :4].tolist()]
    return labels, boxes, stats[1:, 4]


def runs(filled: ArrayLike, bridge: float = 0) -> list[tuple[int, int]]:
    """Where each stretch of true values starts and stops. Gaps up to `bridge` do not count."""
    # On rows this short, a regular expression is several times quicker than array arithmetic.
    pattern = rb"\x01+(?:\x00{1,%d}\x01+)*" % bridge if bridge >= 1 else rb"\x01+"
    return [found.span() for found in re.finditer(pattern, np.asarray(filled, bool).tobytes())]


def bounds(mask: np.ndarray, left: int = 0, top: int = 0) -> Box:
    """The box around the true pixels of a mask whose corner is at `left`, `top`."""
    x, y, width, height = cv2.boundingRect(np.ascontiguousarray(mask).view(np.uint8))
    return Box(left + x, top + y, left + x + width, top + y + height)


def morph(image: np.ndarray, operation: int, width: float, height: float) -> np.ndarray:
    # An even kernel would shift the image.
    kernel = np.ones((int(height) | 1, int(width) | 1), np.uint8)
    return cv2.morphologyEx(image.view(np.uint8), operation, kernel).view(image.dtype)


def resized(image: np.ndarray, width: float, height: float) -> np.ndarray:
    size = max(1, round(width)), max(1, round(height))
    shrinks = size[0] < image.shape[1] and size[1] < image.shape[0]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)
