"""Undoes a page's rotation, skew, perspective and curl, and groups its text boxes into lines.

Two polynomial corrections are fitted: one makes the boxes of a row level, and the other aligns the
cells of a column. Each starts from near neighbours and reaches further as it improves, so that it
does not slip by a row across a wide gap.

A quad is the four corners of a text box, clockwise from the top left of its text.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lumesage.core.records.pages import PageText

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# These lengths are in units of the page's median text height.
_NOISE = 0.1
_SAME_ROW = 0.45
_SAME_COLUMN = 0.7
_REACHES = (4, 8, 14, 24, 100, 100)
NEIGHBOURS = 32
_ASKEW = np.radians(12)
# The skews to try, up to about six degrees either way. The smallest comes first, to win a tie.
_SLOPES = sorted(np.linspace(-0.1, 0.1, 101), key=abs)
# Powers of the distance along the line or column, and of the distance across it.
_ROW_TERMS = list(product((1, 2, 3, 4, 5), (0, 1, 2)))
_COLUMN_TERMS = list(product((1, 2), (0, 1, 2)))

Box = tuple[float, float, float, float]
_SAME_LINE = 0.55


def text_direction(quads: Floats) -> tuple[float, NDArray[np.bool_]]:
    """The angle in radians at which most text runs, and a mask of the quads that run otherwise."""
    corners = quads[..., 0] + 1j * quads[..., 1]
    along = corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]
    down = corners[:, 3] - corners[:, 0] + corners[:, 2] - corners[:, 1]
    # A short box says little about its direction, and one long watermark must not outvote a table.
    weight = np.clip(np.abs(along) / np.maximum(np.abs(down), 1) - 1, 0.01, 4)
    degrees = np.round(np.angle(along, deg=True)).astype(int) % 360
    votes = np.bincount(degrees, weight, 360)
    rough = np.argmax(sum(np.roll(votes, shift) * (9 - abs(shift)) for shift in range(-8, 9)))
    off = np.angle(along * np.exp(-1j * np.radians(rough)))
    near = np.abs(off) < _ASKEW
    return float(np.radians(rough) + np.average(off[near], weights=weight[near])), ~near & (
        weight > 1
    )


def turn_upright(quads: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The quads rotated so that most text runs rightward, and a mask of those that do not."""
    angle, askew = text_direction(quads)
    turned = (quads[..., 0] + 1j * quads[..., 1]) * np.exp(-1j * angle)
    return np.stack([turned.real, turned.imag], axis=-1), askew


def _polynomial_terms(along: Floats, across: Floats, powers: Sequence[tuple[int, int]]) -> Floats:
    """The design matrix: one column for each pair of powers of the two coordinates."""
    # One scale for both, so that a few lines cannot bend as freely as a whole page.
    radius = max(np.ptp(along), np.ptp(across), 20) / 2
    a, b = ((z - (z.max() + z.min()) / 2) / radius for z in (along, across))
    terms = [radius * a**i * b**j / 1.6 ** (i + j - 1) for i, j in powers]
    return np.stack(terms, axis=-1)


def _robust_fit(terms: Floats, offsets: Floats, start: Floats) -> Floats:
    """Fits `offsets` by ridge regression, with Cauchy weights to discount wrongly paired boxes."""
    fitted = start
    for scale in (4 * _NOISE, 2 * _NOISE, _NOISE, _NOISE):
        weighted = terms.T / (1 + ((offsets - terms @ fitted) / scale) ** 2)
        normal = weighted @ terms + 2 * np.eye(len(start))
        fitted = np.linalg.solve(normal, weighted @ offsets).astype(float)
    return fitted


def _sharpness(levels: Floats) -> float:
    """How tightly the boxes gather into rows: the sum of squares of their projection profile."""
    counts = np.bincount(((levels - levels.min()) * 10).astype(int))
    return float((np.convolve(counts, [1, 2, 3, 2, 1]) ** 2).sum())


def _row_neighbours(ends: Floats, level: Floats, reach: float) -> tuple[Indices, Indices]:
    """Pairs each box with the nearest one to its right at about its level, as two index arrays."""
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


def flattened_levels(x: Floats, y: Floats, trusted: NDArray[np.bool_]) -> Floats:
    """The vertical position of each box on the flattened page.

    `x` and `y` hold each box's start, middle and end. `trusted` marks the boxes whose own slope can
    be believed.
    """
    terms = _polynomial_terms(x, y, _ROW_TERMS)
    own_terms, own_rise = (terms[:, 2] - terms[:, 0])[trusted], (y[:, 2] - y[:, 0])[trusted]
    middle, height = terms[:, 1], y[:, 1]

    def refined(fitted: Floats) -> Floats:
        for reach in _REACHES:
            first, second = _row_neighbours(x[:, ::2], height - middle @ fitted, reach)
            fitted = _robust_fit(
                np.concatenate([own_terms * 0.7, middle[second] - middle[first]]),
                np.concatenate([own_rise * 0.7, height[second] - height[first]]),
                fitted,
            )
        return height - middle @ fitted

    flat = np.zeros(len(_ROW_TERMS))
    by_boxes = refined(_robust_fit(own_terms, own_rise, flat))
    # Also start from the projection profile, as detectors draw level boxes around short text even
    # if it is slightly tilted.
    flat[0] = max(_SLOPES, key=lambda slope: _sharpness(height - slope * middle[:, 0]))
    by_projection = refined(flat)
    return by_projection if _sharpness(by_projection) > 1.1 * _sharpness(by_boxes) else by_boxes


def straighten_columns(x: Floats, level: Floats, lines: list[list[int]]) -> Floats:
    """`x`, corrected so that the cells of a column share their start, middle or end."""
    terms = _polynomial_terms(np.repeat(level[:, None], 3, axis=1), x, _COLUMN_TERMS)
    fitted = np.zeros(len(_COLUMN_TERMS))
    rows = [np.array(line) for line in lines if len(line) > 1]
    pairs: list[tuple[Indices, Indices]] = []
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
            fitted = _robust_fit(terms[b, edge] - terms[a, edge], x[b, edge] - x[a, edge], fitted)
    return x - terms @ fitted


class Word(NamedTuple):
    """One text box, which may hold several words or cells.

    `box` is its place on the page as scanned, and `index` its number in the page's texts.

    `left`, `right`, `level` (the vertical middle) and `height` are on the flattened page, in units
    of the page's median text height.
    """

    text: str
    left: float
    right: float
    box: Box
    confidence: float
    index: int  # type: ignore[assignment]  # hides tuple.index, which nothing calls
    level: float
    height: float
    # Where each character of `text` begins and the last ends, as fractions from left to right.
    edges: tuple[float, ...]
    # Whether it runs at an angle to the page's lines, as a stamp or a watermark does.
    askew: bool

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def part_box(page: PageText, index: int, start: float = 0, end: float = 1) -> Box:
    """The box around a stretch of one text, given as fractions of the way along it."""
    x0, y0, x1, y1, x2, y2, x3, y3 = page.quads[index]
    xs = [(a + (b - a) * t) / page.width for a, b in ((x0, x1), (x3, x2)) for t in (start, end)]
    ys = [(a + (b - a) * t) / page.height for a, b in ((y0, y1), (y3, y2)) for t in (start, end)]
    return min(xs), min(ys), max(xs), max(ys)


def enclosing(boxes: Iterable[Iterable[float]]) -> list[float]:
    """The smallest box around all of `boxes`, clipped to the page."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    edges = (min(lefts), min(tops), max(rights), max(bottoms))
    return [round(min(1.0, max(0.0, edge)), 4) for edge in edges]


def _lines(x: Floats, level: Floats, heights: Floats, askew: list[bool]) -> list[list[int]]:
    """Groups the boxes' indices into lines.

    The most nearly level boxes are joined first, and never two that stand one above the other.
    """
    spans, ys, sizes = x.tolist(), level.tolist(), heights.tolist()
    order = [place for place in np.argsort(level, kind="stable").tolist() if not askew[place]]
    links = sorted(
        (ys[b] - ys[a] + 0.004 * abs(spans[a][1] - spans[b][1]), a, b)
        for rank, a in enumerate(order)
        for b in order[rank + 1 : rank + NEIGHBOURS]
        if ys[b] - ys[a] < _SAME_LINE * max(1, min(sizes[a], sizes[b]))
    )

    def stacked(a: int, b: int) -> bool:
        overlap = min(spans[a][2], spans[b][2]) - spans[b][0]
        narrower = min(spans[a][2] - spans[a][0], spans[b][2] - spans[b][0])
        apart = abs(ys[a] - ys[b]) > 0.45 * max(sizes[a], sizes[b])
        return bool(apart and overlap > 0.6 * narrower)

    line_of = {place: [place] for place in range(len(ys))}
    for _, a, b in links:
        first, second = line_of[a], line_of[b]
        if first is second:
            continue
        upper, lower = (sum(ys[place] for place in line) / len(line) for line in (first, second))
        if abs(upper - lower) > _SAME_LINE * max(1, min(sizes[a], sizes[b])):
            continue
        joined = sorted(first + second, key=lambda place: spans[place][0])
        if not any(stacked(*pair) for pair in pairwise(joined)):
            line_of.update(dict.fromkeys(joined, joined))
    lines = [line for place, line in line_of.items() if line[0] == place]
    return sorted(lines, key=lambda line: sum(ys[place] for place in line) / len(line))


def group_lines(page: PageText) -> list[list[Word]]:
    """The page's text boxes as lines from the top, each from the left, once it is upright."""
    kept = [index for index, text in enumerate(page.texts) if text.strip()]
    if not kept:
        return []
    quads, askew = turn_upright(
        np.array([page.quads[i] for i in kept], dtype=float).reshape(-1, 4, 2)
    )
    heights = np.linalg.norm(quads[:, 3] - quads[:, 0], axis=1)
    text_height = max(1.0, float(np.median(heights)))
    quads, heights = quads / text_height, heights / text_height
    start, end = (quads[:, 0] + quads[:, 3]) / 2, (quads[:, 1] + quads[:, 2]) / 2
    points = np.stack([start, (start + end) / 2, end], axis=1)
    x, y = np.sort(points[..., 0], axis=1), points[..., 1]
    level = flattened_levels(x, y, ~askew & (x[:, 2] - x[:, 0] > 1.5 * heights))
    lines = _lines(x, level, heights, askew.tolist())
    x = straighten_columns(x, level, lines)

    def word(place: int) -> Word:
        index = kept[place]
        text = page.texts[index].strip()
        skipped = page.texts[index].index(text)
        return Word(
            text,
            float(x[place, 0]),
            float(x[place, 2]),
            part_box(page, index),
            page.confidences[index],
            index,
            float(level[place]),
            float(heights[place]),
            tuple(page.edges[index][skipped : skipped + len(text) + 1]),
            bool(askew[place]),
        )

    return [[word(place) for place in line] for line in lines]


def inside_quads(quads: list[list[int]], points: np.ndarray) -> np.ndarray:
    """For each point, given as x + yj, whether one of the convex quads holds it."""
    corners = np.array(quads, float).reshape(-1, 1, 4, 2) @ [1, 1j]
    turns = ((points[:, None] - corners) * np.conj(np.roll(corners, 1, axis=2) - corners)).imag
    return np.asarray(((turns > 0).all(axis=2) | (turns < 0).all(axis=2)).any(axis=0))
