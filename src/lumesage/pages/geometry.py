"""Groups a page's text boxes into lines, however the page lies."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lumesage.pages.flattening import NEIGHBOURS, Floats, levels, plumb, upright
from lumesage.records.pages import PageText

Box = tuple[float, float, float, float]
_SAME_LINE = 0.55


class Word(NamedTuple):
    """A text box. `box` is on the page as it is, and `index` is its place in the page's texts.

    `left`, `right`, `level` and `height` are on the flattened page, in its usual text height.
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
    # Runs across the page's lines, as a stamp or a watermark does.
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
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    edges = (min(lefts), min(tops), max(rights), max(bottoms))
    return [round(min(1.0, max(0.0, edge)), 4) for edge in edges]


def _lines(x: Floats, level: Floats, heights: Floats, askew: list[bool]) -> list[list[int]]:
    """Joins the most nearly level boxes first, and never two that stand one above the other."""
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
    """From the top down, each from the left, as a reader would hold the page."""
    kept = [index for index, text in enumerate(page.texts) if text.strip()]
    if not kept:
        return []
    quads, askew = upright(np.array([page.quads[i] for i in kept], dtype=float).reshape(-1, 4, 2))
    heights = np.linalg.norm(quads[:, 3] - quads[:, 0], axis=1)
    text_height = max(1.0, float(np.median(heights)))
    quads, heights = quads / text_height, heights / text_height
    start, end = (quads[:, 0] + quads[:, 3]) / 2, (quads[:, 1] + quads[:, 2]) / 2
    points = np.stack([start, (start + end) / 2, end], axis=1)
    x, y = np.sort(points[..., 0], axis=1), points[..., 1]
    level = levels(x, y, ~askew & (x[:, 2] - x[:, 0] > 1.5 * heights))
    lines = _lines(x, level, heights, askew.tolist())
    x = plumb(x, level, lines)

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
