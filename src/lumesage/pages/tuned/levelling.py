"""Lays a turned, skewed or curved page out flat, so that its lines are level."""

import cv2
import numpy as np
from numpy.polynomial import legendre

from lumesage.pages.tuned.detection import Lines
from lumesage.pages.tuned.shapes import Box, resized
from lumesage.pages.tuned.slopes import fit_slopes

# The flat page keeps the image's own scale while its text is between these heights, in pixels.
_SMALLEST, _LARGEST = 19, 26
_MOST_PIXELS = 9_000_000
# OpenCV warps no image with a longer side.
LONGEST_SIDE = 32_000
_GRID = 16
# Around the detected text, in text heights: room for cells that detection missed.
_MARGIN = np.array([12, 2])


class Levelling:
    """Where each point of the flat page lies in the image. It may be upside down."""

    def __init__(self, grey: np.ndarray, lines: Lines) -> None:
        self._size = np.array(grey.shape[::-1])
        cos, sin = np.cos(lines.angle), np.sin(lines.angle)
        self._turn = np.array([[cos, -sin], [sin, cos]])
        self._half = self._size @ abs(self._turn) / 2 + lines.text_height
        slopes = fit_slopes(grey, lines, self._turn, self._half)
        self.is_warped = bool(abs(slopes.ravel()[1:]).max() > 0.005)
        self._sag = legendre.legint(slopes, scl=self._half[0])
        points = (lines.points - self._size / 2) @ self._turn
        points[:, 1] -= self._sag_at(points)
        margin = _MARGIN * lines.text_height
        self._corner, far = points.min(axis=0) - margin, points.max(axis=0) + margin
        self._corner[0], far[0] = max(self._corner[0], -self._half[0]), min(far[0], self._half[0])
        self._extent = far - self._corner
        wanted = np.clip(lines.text_height, _SMALLEST, _LARGEST) / lines.text_height
        most = (_MOST_PIXELS / self._extent.prod()) ** 0.5, LONGEST_SIDE / self._extent.max()
        self.scale = float(min(wanted, *most))

    def _sag_at(self, points: np.ndarray) -> np.ndarray:
        x, y = np.moveaxis(np.clip(points / self._half, -1, 1), -1, 0)
        across, down = (
            legendre.legvander(v, n - 1) for v, n in zip((x, y), self._sag.shape, strict=True)
        )
        return np.asarray(((across @ self._sag) * down).sum(axis=-1))

    def to_image(self, flat: np.ndarray) -> np.ndarray:
        """For an array whose last axis is x, y."""
        points = flat / self.scale + self._corner
        points[..., 1] += self._sag_at(points)
        return np.asarray(points @ self._turn.T + self._size / 2)

    def flatten(self, grey: np.ndarray, cores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        counts = np.ceil(self._extent * self.scale / _GRID).astype(int)
        # A cell beyond each edge, since resizing does not extrapolate.
        grid = np.meshgrid(*((np.arange(-1, count + 1) + 0.5) * _GRID for count in counts))
        places = self.to_image(np.stack(grid, axis=-1)) / self._size

        def warp(image: np.ndarray, interpolation: int, beyond: float) -> np.ndarray:
            coarse = (places * image.shape[::-1] - 0.5).astype(np.float32)
            x, y = (
                cv2.resize(axis, None, fx=_GRID, fy=_GRID)[_GRID:-_GRID, _GRID:-_GRID]
                for axis in cv2.split(coarse)
            )
            return cv2.remap(image, x, y, interpolation, borderValue=[beyond])

        if self.scale < 0.8:
            grey = resized(grey, *self._size * self.scale)
        paper = float(np.quantile(grey[::8, ::8], 0.6))
        flat_cores = warp(cores.view(np.uint8), cv2.INTER_NEAREST, 0).view(bool)
        return warp(grey, cv2.INTER_CUBIC, paper), flat_cores

    def quads(self, boxes: list[Box], upside_down: bool) -> np.ndarray:
        """Each clockwise from the text's top left, and tall enough to hold a line that curves."""
        left, top, right, bottom = np.array(boxes, float).reshape(-1, 4, 1).transpose(1, 0, 2)
        along = left + (right - left) * np.linspace(0, 1, 9)
        middle = self.to_image(np.stack(np.broadcast_arrays(along, (top + bottom) / 2), axis=-1))
        chord = middle[:, -1:] - middle[:, :1]
        down = chord[..., ::-1] * [-1, 1] / np.linalg.norm(chord, axis=-1, keepdims=True)
        bulge = ((middle - middle[:, :1]) * down).sum(axis=-1)
        half = (bottom - top)[:, 0] / 2 / self.scale
        above, below = bulge.min(axis=1) - half, bulge.max(axis=1) + half
        offsets = np.column_stack([above, above, below, below])[..., np.newaxis]
        return np.roll(middle[:, [0, -1, -1, 0]] + offsets * down, 2 * upside_down, axis=1)
