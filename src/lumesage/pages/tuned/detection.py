"""Finds the lines of text on a page. The network marks a line's core: a thin band along it."""

from typing import NamedTuple

import numpy as np

from lumesage.pages.tuned.network import Network
from lumesage.pages.tuned.shapes import blobs, resized
from lumesage.pages.tuned.survey import Survey, survey

_STRIDE = 32
# The least height of text that the network finds well, as a share of the height that it is given.
_SMALLEST = 0.75
# The page's long side at the first look.
_FIRST_SIDES = 512, 1120
# Bounds the network's memory.
_MOST_PIXELS = 1_700_000


class Lines(NamedTuple):
    """`cores` is a mask of the page at a smaller size. The rest is in the page's own pixels."""

    cores: np.ndarray
    # The x, y of each core's two ends.
    points: np.ndarray
    # Of the text, in radians clockwise, give or take half a turn.
    angle: float
    text_height: float


def text_height(length: float, thickness: float) -> float:
    """The height of the line whose core has this size."""
    return 0.85 * thickness + length * thickness / (length + thickness)


def _measure(cores: np.ndarray, zoom: np.ndarray) -> Lines | None:
    labels, boxes, _ = blobs(cores)
    ends, directions, heights, elongation = [], [], [], []
    for label, box in enumerate(boxes, 1):
        points = (np.argwhere(labels[box.window] == label)[:, ::-1] + box[:2] + 0.5) * zoom
        variances, axes = np.linalg.eigh(np.cov(points.T) + np.diag(zoom**2 / 12))
        length = np.sqrt(12 * variances[1])
        thickness = len(points) * zoom.prod() / length
        heights.append(text_height(length, thickness))
        elongation.append(min(length / thickness, 12))
        along = points @ axes[:, 1]
        ends.extend(points[[along.argmin(), along.argmax()]])
        if length > 2.5 * thickness:
            directions.append(complex(*axes[:, 1]) ** 2 * elongation[-1] ** 2)
    if not heights:
        return None
    usual = np.quantile(heights, 0.5, weights=elongation, method="inverted_cdf")
    return Lines(cores, np.array(ends), float(np.angle(sum(directions)) / 2), float(usual))


def _kept(marks: np.ndarray, count: int) -> np.ndarray:
    return np.flatnonzero(marks[((np.arange(count) + 0.5) * len(marks) / count).astype(int)])


class Detector:
    def __init__(self, network: Network, height: int, box_threshold: float) -> None:
        self._network = network
        self._height, self._box_threshold = height, box_threshold

    def _look(self, grey: np.ndarray, page: Survey, scale: float) -> Lines | None:
        """The network sees the page at `scale`, with its blank rows and columns left out."""
        used = grey.size * page.rows.mean() * page.columns.mean()
        scale = min(scale, 2, (_MOST_PIXELS / used) ** 0.5)
        small = resized(grey, grey.shape[1] * scale, grey.shape[0] * scale)
        kept = np.ix_(_kept(page.rows, len(small)), _kept(page.columns, small.shape[1]))
        height, width = (seen := small[kept]).shape
        if not seen.size:
            return None
        padded = np.pad(seen, [(0, -height % _STRIDE), (0, -width % _STRIDE)], "edge")
        normal = self._network.steps["NormalizeImage"]
        output = self._network.run(padded[np.newaxis], normal["mean"], normal["std"])
        chances = output[0, 0, :height, :width]
        labels, _, areas = blobs(chances > self._network.decoding.get("thresh", 0.3))
        totals = np.bincount(labels.ravel(), chances.ravel())[1:]
        cores = np.zeros(small.shape, bool)
        cores[kept] = np.append(False, (totals > self._box_threshold * areas) & (areas >= 4))[
            labels
        ]
        return _measure(cores, np.divide(grey.shape, small.shape)[::-1])

    def find(self, grey: np.ndarray) -> Lines | None:
        """None for a page with no text."""
        page = survey(grey)
        if not page.rows.any():
            return None
        # The survey can be fooled by a picture or a patterned desk, so its say is limited.
        least, most = (side / max(grey.shape) for side in _FIRST_SIDES)
        scale = float(
            np.clip(self._height / page.text_height if page.text_height else most, least, most)
        )
        lines = self._look(grey, page, scale)
        if lines and lines.text_height * scale < _SMALLEST * self._height:
            return self._look(grey, page, self._height / lines.text_height)
        return lines
