"""Undoes a page's turn, skew, perspective and curl, from its text boxes alone.

Two smooth corrections are fitted: one makes neighbours in a row level, the other makes the edges
of cells in a column plumb. Each starts from near neighbours and reaches further as it improves,
so that it does not slip by a row across a wide gap.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

# Lengths are in text heights.
_NOISE = 0.1
_SAME_ROW = 0.45
_SAME_COLUMN = 0.7
_REACHES = (4, 8, 14, 24, 100, 100)
NEIGHBOURS = 32
_ASKEW = np.radians(12)
# About six degrees either way, gentlest first so that a tie leaves the page as it is.
_SLOPES = sorted(np.linspace(-0.1, 0.1, 101), key=abs)
# Powers of the distance along the line or column, and of the distance across it.
_ROW_TERMS = list(product((1, 2, 3, 4, 5), (0, 1, 2)))
_COLUMN_TERMS = list(product((1, 2), (0, 1, 2)))


def direction(quads: Floats) -> tuple[float, NDArray[np.bool_]]:
    """The angle at which most text runs, and which quads run across it."""
    corners = quads[..., 0] + 1j * quads[..., 1]
    along = corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]
    down = corners[:, 3] - corners[:, 0] + corners[:, 2] - corners[:, 1]
    # A short box says little about its direction, and one long watermark must not outvote a table.
    say = np.clip(np.abs(along) / np.maximum(np.abs(down), 1) - 1, 0.01, 4)
    degrees = np.round(np.angle(along, deg=True)).astype(int) % 360
    votes = np.bincount(degrees, say, 360)
    rough = np.argmax(sum(np.roll(votes, shift) * (9 - abs(shift)) for shift in range(-8, 9)))
    off = np.angle(along * np.exp(-1j * np.radians(rough)))
    near = np.abs(off) < _ASKEW
    return float(np.radians(rough) + np.average(off[near], weights=say[near])), ~near & (say > 1)


def upright(quads: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The quads turned so that most text runs rightward, and which of them still does not."""
    angle, askew = direction(quads)
    turned = (quads[..., 0] + 1j * quads[..., 1]) * np.exp(-1j * angle)
    return np.stack([turned.real, turned.imag], axis=-1), askew


def _terms(along: Floats, across: Floats, powers: Sequence[tuple[int, int]]) -> Floats:
    # One scale for both, so that a few lines cannot bend as freely as a whole page.
    radius = max(np.ptp(along), np.ptp(across), 20) / 2
    a, b = ((z - (z.max() + z.min()) / 2) / radius for z in (along, across))
    terms = [radius * a**i * b**j / 1.6 ** (i + j - 1) for i, j in powers]
    return np.stack(terms, axis=-1)


def _fit(terms: Floats, offsets: Floats, start: Floats) -> Floats:
    """Ridge regression with Cauchy weights, since some pairs are not neighbours at all."""
    fitted = start
    for scale in (4 * _NOISE, 2 * _NOISE, _NOISE, _NOISE):
        weighted = terms.T / (1 + ((offsets - terms @ fitted) / scale) ** 2)
        normal = weighted @ terms + 2 * np.eye(len(start))
        fitted = np.linalg.solve(normal, weighted @ offsets).astype(float)
    return fitted


def _sharpness(levels: Floats) -> float:
    counts = np.bincount(((levels - levels.min()) * 10).astype(int))
    return float((np.convolve(counts, [1, 2, 3, 2, 1]) ** 2).sum())


def _row_neighbours(ends: Floats, level: Floats, reach: float) -> tuple[Places, Places]:
    """Each box with the nearest one to its right at about its level."""
    order = np.argsort(level, kind="stable")
    window = np.arange(len(order))[:, None] + np.arange(-NEIGHBOURS, NEIGHBOURS + 1)
    others = order[np.clip(window, 0, len(order) - 1)]
    gap = ends[others, 0] - ends[order, 1][:, None]
    step = np.abs(level[others] - level[order][:, None])
    possible = (gap > -0.6) & (gap < reach) & (step < _SAME_ROW) & (others != order[:, None])
    best = np.argmin(np.where(possible, gap + 4 * step, np.inf), axis=1)
    rows = np.arange(len(order))
    found = possible[rows, best]
    return order[found], others[rows, best][found]


def levels(x: Floats, y: Floats, trusted: NDArray[np.bool_]) -> Floats:
    """How far down the flat page each box is. `x` and `y` hold its start, middle and end."""
    terms = _terms(x, y, _ROW_TERMS)
    own_terms, own_rise = (terms[:, 2] - terms[:, 0])[trusted], (y[:, 2] - y[:, 0])[trusted]
    middle, height = terms[:, 1], y[:, 1]

    def refined(fitted: Floats) -> Floats:
        for reach in _REACHES:
            first, second = _row_neighbours(x[:, ::2], height - middle @ fitted, reach)
            fitted = _fit(
                np.concatenate([own_terms * 0.7, middle[second] - middle[first]]),
                np.concatenate([own_rise * 0.7, height[second] - height[first]]),
                fitted,
            )
        return height - middle @ fitted

    flat = np.zeros(len(_ROW_TERMS))
    by_boxes = refined(_fit(own_terms, own_rise, flat))
    # Detectors draw level boxes around short, slightly tilted text.
    flat[0] = max(_SLOPES, key=lambda slope: _sharpness(height - slope * middle[:, 0]))
    by_piling = refined(flat)
    return by_piling if _sharpness(by_piling) > 1.1 * _sharpness(by_boxes) else by_boxes


def plumb(x: Floats, level: Floats, lines: list[list[int]]) -> Floats:
    """`x`, corrected so that the cells of a column share their start, middle or end."""
    terms = _terms(np.repeat(level[:, None], 3, axis=1), x, _COLUMN_TERMS)
    fitted = np.zeros(len(_COLUMN_TERMS))
    rows = [np.array(line) for line in lines if len(line) > 1]
    pairs: list[tuple[Places, Places]] = []
    for apart in (1, 2, 4, 8):
        across = x - terms @ fitted
        for above, below in zip(rows, rows[apart:], strict=False):
            places = np.interp(across[above, 1], across[below, 1], np.arange(len(below)))
            pairs.append((above, below[np.round(places).astype(int)]))
        if not pairs:
            break
        first, second = (np.concatenate(side) for side in zip(*pairs, strict=True))
        for _ in range(3):
            across = x - terms @ fitted
            misses = np.abs(across[second] - across[first])
            close = misses.min(axis=1) < _SAME_COLUMN
            a, b, edge = first[close], second[close], misses.argmin(axis=1)[close]
            fitted = _fit(terms[b, edge] - terms[a, edge], x[b, edge] - x[a, edge], fitted)
    return x - terms @ fitted
