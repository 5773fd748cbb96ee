"""Measures how the lines of print rise and fall across a page."""

import cv2
import numpy as np
from numpy.polynomial import legendre

from lumesage.pages.tuned.detection import Lines
from lumesage.pages.tuned.shapes import morph, resized

# The page is looked at with text this many pixels high, in slabs one text height wide.
_HEIGHT = 8
# A tile's side, in text heights.
_TILE = 7
_SLOPES = np.linspace(-0.24, 0.24, 17)
# How the slope may vary across the page, and down it.
_DEGREES = [5, 3]


def _slabs(grey: np.ndarray, lines: Lines, turn: np.ndarray, half: np.ndarray) -> np.ndarray:
    """The edges of the print near detected text, on the page as turned, averaged over each slab."""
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
    # A bell, since straight interpolation would favour whole-pixel slopes.
    kernel = np.exp(-((rows - slope * _HEIGHT * offsets) ** 2) / 0.8)
    energy = cv2.filter2D(slabs, -1, (kernel / kernel.sum(axis=0)).astype(np.float32)) ** 2
    return resized(energy, 2 * slabs.shape[1] / _TILE, 2 * len(slabs) / _TILE / _HEIGHT)


def fit_slopes(grey: np.ndarray, lines: Lines, turn: np.ndarray, half: np.ndarray) -> np.ndarray:
    """A smooth surface of slopes, flat where there is no print, and deaf to outliers.

    It is a Legendre series in x and y, which run from -1 to 1 over the turned page.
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
        # A matrix product would wake BLAS's threads, which spin on cores that are not ours.
        weighted = terms.T * trust
        normal = np.einsum("ik,kj->ij", weighted, terms) + stiffness
        fitted = np.linalg.solve(normal, (weighted * slopes).sum(axis=1))
        trust = weights / (1 + ((slopes - (terms * fitted).sum(axis=1)) / 0.025) ** 2)
    return fitted.reshape(np.add(_DEGREES, 1))
