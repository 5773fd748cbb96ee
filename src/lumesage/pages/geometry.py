"""Straightens a page's text boxes and groups them into lines."""

from statistics import median
from typing import NamedTuple

import numpy as np

from lumesage.records.pages import PageText

# About six degrees either way, gentlest first so that a tie leaves the page as it is.
_SLOPES = sorted(np.linspace(-0.1, 0.1, 101), key=abs)


class Word(NamedTuple):
    """A text box. `left` and `right` are on the straightened page, `box` on the page as it is."""

    text: str
    left: float
    right: float
    box: tuple[float, float, float, float]
    confidence: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def _slope(x: np.ndarray, y: np.ndarray, text_height: float) -> float:
    """The slope along which the boxes' centres pile up most sharply."""

    def sharpness(slope: float) -> float:
        levels = y - slope * x
        counts = np.bincount(((levels - levels.min()) * 10 / text_height).astype(int))
        return float((np.convolve(counts, [1, 2, 3, 2, 1]) ** 2).sum())

    return float(max(_SLOPES, key=sharpness))


def group_lines(page: PageText) -> list[list[Word]]:
    """From the top down, each from the left."""
    kept = [index for index, text in enumerate(page.texts) if text.strip()]
    if not kept:
        return []
    quads = np.array([page.quads[index] for index in kept], dtype=float).reshape(-1, 4, 2)
    x, y = quads.mean(axis=1).T
    text_height = max(1.0, median(np.linalg.norm(quads[:, 3] - quads[:, 0], axis=1)))
    slope = _slope(x, y, text_height)
    levels = y - slope * x
    lines: list[list[Word]] = []
    line_levels: list[float] = []
    for place in np.argsort(levels, kind="stable"):
        corners, index = quads[place], kept[place]
        across = corners[:, 0] + slope * corners[:, 1]
        left, top = corners.min(axis=0) / (page.width, page.height)
        right, bottom = corners.max(axis=0) / (page.width, page.height)
        box = (float(left), float(top), float(right), float(bottom))
        text, confidence = page.texts[index].strip(), page.confidences[index]
        if not lines or levels[place] - median(line_levels) > text_height / 2:
            lines.append([])
            line_levels = []
        lines[-1].append(Word(text, float(across.min()), float(across.max()), box, confidence))
        line_levels.append(levels[place])
    return [sorted(line, key=lambda word: word.left) for line in lines]
