"""Measures how a page's lines slope, and lays a turned, skewed or curved page out flat."""

import cv2
import numpy as np
from numpy.polynomial import legendre

from lumesage.pages.ocr.tuned.detection import Lines
from lumesage.pages.ocr.tuned.shapes import Box, morph, resized

# The page is scaled so that text is this many pixels high, and cut into vertical slabs as wide.
_HEIGHT = 8
# A tile's side, in text heights.
_TILE = 7
_SLOPES = np.linspace(-0.24, 0.24, 17)
# The degrees of the polynomial for the slope: across the page, and down it.
_DEGREES = [5, 3]


def _slabs(grey: np.ndarray, lines: Lines, turn: np.ndarray, half: np.ndarray) -> np.ndarray:
    """The print's horizontal edges near detected text, averaged per slab of the turned page."""
    size = np.array(grey.shape[::-1])
    small = resized(grey, *size * _HEIGHT / lines.text_height)
    near = cv2.resize(lines.cores.view(np.uint8), small.shape[::-1])
    near = morph(near, cv2.MORPH_DILATE, 2 * _HEIGHT, 2 * _HEIGHT)
    ink = morph(small, cv2.MORPH_BLACKHAT, _HEIGHT, _HEIGHT) * near
    slabs, rows = np.ceil(2 * half / lines.text_height * [1, _HEIGHT]).astype(int).tolist()
    step = 2 * half / [slabs * _HEIGHT, rows]
    to_small = np.column_stack([turn * step, size / 2 - turn @ half])
    to_small *= (small.shape[::-1] / size)[:, np.newaxis]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    turned = cv2.warpAffine(ink, to_small, (slabs * _HEIGHT, rows), flags=flags)
    profiles = turned.reshape(rows, slabs, _HEIGHT).mean(axis=2, dtype=np.float32)
    return np.asarray(cv2.Sobel(profiles, -1, 0, 1))


def _sharpness(slabs: np.ndarray, slope: float) -> np.ndarray:
    """For each tile, how well the edges line up along this slope."""
    offsets = np.arange(_TILE) - _TILE // 2
    rows = np.arange(-_HEIGHT - 2, _HEIGHT + 3)[:, np.newaxis]
    # A Gaussian kernel, since linear interpolation would favour whole-pixel slopes.
    kernel = np.exp(-((rows - slope * _HEIGHT * offsets) ** 2) / 0.8)
    energy = cv2.filter2D(slabs, -1, (kernel / kernel.sum(axis=0)).astype(np.float32)) ** 2
    return resized(energy, 2 * slabs.shape[1] / _TILE, 2 * len(slabs) / _TILE / _HEIGHT)


def fit_slopes(grey: np.ndarray, lines: Lines, turn: np.ndarray, half: np.ndarray) -> np.ndarray:
    """How the lines slope across the turned page, as a smooth surface fitted robustly.

    It is a Legendre series in x and y, which run from -1 to 1. It is flat where there is no print.
    """
    slabs = _slabs(grey, lines, turn, half)
    sharpness = np.array([_sharpness(slabs, slope) for slope in _SLOPES], float)
    best = sharpness.argmax(axis=0).clip(1, len(_SLOPES) - 2)
    below, peak, above = (np.take_along_axis(sharpness, best[None] + k, 0)[0] for k in (-1, 0, 1))
    bend = np.maximum(2 * peak - below - above, 0)
    between = np.clip((above - below) / (2 * bend + 1e-9), -1, 1)
    slopes = (_SLOPES[best] + between * (_SLOPES[1] - _SLOPES[0])).ravel()
    weights = np.minimum(bend / (np.quantile(bend, 0.9) + 1e-9), 1).ravel()
    y, x = ((np.indices(best.shape).reshape(2, -1).T + 0.5) / best.shape * 2 - 1).T
    terms = legendre.legvander2d(x, y, _DEGREES)
    order = np.add.outer(*(np.arange(degree + 1) for degree in _DEGREES)).ravel()
    stiffness, trust = np.diag(0.05 + 0.02 * order**2), weights
    for _ in range(5):
        # No matrix product here: it would start BLAS's threads, which busy-wait on other jobs'
        # cores.
        weighted = terms.T * trust
        normal = np.einsum("ik,kj->ij", weighted, terms) + stiffness
        fitted = np.linalg.solve(normal, (weighted * slopes).sum(axis=1))
        trust = weights / (1 + ((slopes - (terms * fitted).sum(axis=1)) / 0.025) ** 2)
    return fitted.reshape(np.add(_DEGREES, 1))


# The flat page keeps the image's own scale while its text is between these heights, in pixels.
_SMALLEST, _LARGEST = 19, 26
_MOST_PIXELS = 9_000_000
# OpenCV cannot warp an image with a side much longer than this.
LONGEST_SIDE = 32_000
_GRID = 16
# Around the detected text, in text heights: room for cells that detection missed.
_MARGIN = np.array([12, 2])


class Levelling:
    """Maps each point of the flattened page to the image. The flat page may be upside down."""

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
        """Where points of the flat page lie in the image. The array's last axis is x, y."""
        points = flat / self.scale + self._corner
        points[..., 1] += self._sag_at(points)
        return np.asarray(points @ self._turn.T + self._size / 2)

    def flatten(self, grey: np.ndarray, cores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        counts = np.ceil(self._extent * self.scale / _GRID).astype(int)
        # The grid reaches one step beyond each edge, since resizing does not extrapolate.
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
        """Each box's corners in the image, clockwise from its top left, with room for a curve."""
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
