"""Lays a turned, skewed or curved page out flat, so that its lines are level."""

import cv2
import numpy as np
from numpy.polynomial import legendre

from lumesage.pages.tuned.detection import Lines
from lumesage.pages.tuned.shapes import Box, resized

# The flat page keeps the image's own scale while its text is between these heights, in pixels.
_SMALLEST, _LARGEST = 19, 30
_MOST_PIXELS = 12_000_000
# How the slope of the lines may vary across the page, and down it.
_DEGREES = [4, 2]
_GRID = 16


def _slope_samples(traces: list[np.ndarray], text_height: float) -> np.ndarray:
    """The x, y, slope and weight of each short stretch of a line."""
    samples = []
    for points in traces:
        ordered = points[np.argsort(points[:, 0], kind="stable")]
        stretches = max(1, round(np.ptp(points[:, 0]) / text_height / 5))
        for stretch in np.array_split(ordered, min(stretches, len(points))):
            middle = stretch.mean(axis=0)
            x, y = (stretch - middle).T
            if x @ x > 6 * (y @ y):
                samples.append([*middle, x @ y / (x @ x), x.var() / text_height**2])
    return np.array(samples).reshape(-1, 4)


def _fit_slopes(places: np.ndarray, slopes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A smooth surface through the slopes, flat where it has no evidence, deaf to outliers."""
    terms = legendre.legvander2d(places[:, 0], places[:, 1], _DEGREES)
    order = np.add.outer(*(np.arange(degree + 1) for degree in _DEGREES)).ravel()
    stiffness, trust = np.diag(0.05 + 0.03 * order**2), weights
    for _ in range(4):
        fitted = np.linalg.solve((terms.T * trust) @ terms + stiffness, terms.T @ (trust * slopes))
        trust = weights / (1 + ((slopes - terms @ fitted) / 0.03) ** 2)
    return fitted.reshape(np.add(_DEGREES, 1))


class Levelling:
    """Where each point of the flat page lies in the image. It may be upside down."""

    def __init__(self, lines: Lines, shape: tuple[int, ...]) -> None:
        self._size = np.array(shape[1::-1])
        cos, sin = np.cos(lines.angle), np.sin(lines.angle)
        self._turn = np.array([[cos, -sin], [sin, cos]])
        self._half = self._size @ abs(self._turn) / 2 + lines.text_height
        traces = [(points - self._size / 2) @ self._turn for points in lines.traces]
        samples = _slope_samples(traces, lines.text_height)
        slopes = _fit_slopes(samples[:, :2] / self._half, samples[:, 2], samples[:, 3])
        self._sag = legendre.legint(slopes, scl=self._half[0])
        steps = np.linspace(-1, 1, 9)
        self._reach = self._half + np.array(
            [0, abs(legendre.leggrid2d(steps, steps, self._sag)).max()]
        )
        wanted = np.clip(lines.text_height, _SMALLEST, _LARGEST) / lines.text_height
        self.scale = float(min(wanted, (_MOST_PIXELS / 4 / self._reach.prod()) ** 0.5))

    def to_image(self, flat: np.ndarray) -> np.ndarray:
        """For an array whose last axis is x, y."""
        points = flat / self.scale - self._reach
        x, y = np.moveaxis(np.clip(points / self._half, -1, 1), -1, 0)
        points[..., 1] += legendre.legval2d(x, y, self._sag)
        return np.asarray(points @ self._turn.T + self._size / 2)

    def flatten(self, grey: np.ndarray, cores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        counts = np.ceil(2 * self._reach * self.scale / _GRID).astype(int)
        # A cell beyond each edge, since resizing does not extrapolate.
        grid = np.meshgrid(*((np.arange(-1, count + 1) + 0.5) * _GRID for count in counts))
        places = self.to_image(np.stack(grid, axis=-1)) / self._size

        def warp(image: np.ndarray, interpolation: int, border: int) -> np.ndarray:
            coarse = (places * image.shape[::-1] - 0.5).astype(np.float32)
            fine = cv2.resize(coarse, None, fx=_GRID, fy=_GRID)[_GRID:-_GRID, _GRID:-_GRID]
            return cv2.remap(image, fine, None, interpolation, borderMode=border)  # type: ignore

        if self.scale < 0.8:
            grey = resized(grey, *self._size * self.scale)
        flat_cores = warp(cores * np.uint8(255), cv2.INTER_LINEAR, cv2.BORDER_CONSTANT) > 127
        return warp(grey, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE), flat_cores

    def quad(self, box: Box, upside_down: bool) -> np.ndarray:
        """Clockwise from the text's top left, and tall enough to hold a line that curves."""
        along = np.linspace(box.left, box.right, 9)
        middle = self.to_image(np.column_stack([along, np.full(9, box.level)]))
        chord = middle[-1] - middle[0]
        down = np.array([-chord[1], chord[0]]) / np.hypot(*chord)
        bulge, half = (middle - middle[0]) @ down, box.height / 2 / self.scale
        offsets = np.repeat([bulge.min() - half, bulge.max() + half], 2)
        corners = middle[[0, -1, -1, 0]] + np.outer(offsets, down)
        return np.roll(corners, 2 * upside_down, axis=0)
