"""Finds the lines of text on a page. The network marks a line's core: a thin band along it."""

from typing import NamedTuple

import numpy as np

from lumesage.pages.tuned.network import Network
from lumesage.pages.tuned.shapes import blobs, resized

_STRIDE = 32
# Text heights in the network's pixels: the least that it finds well, and what a second look takes.
_SMALLEST, _COMFORTABLE = 8, 11
# Bounds the network's memory.
_MOST_PIXELS = 1_700_000


class Lines(NamedTuple):
    """`cores` is a mask of the page at a smaller size. The rest is in the page's own pixels."""

    cores: np.ndarray
    # The x, y points of each core that is long enough to have a direction.
    traces: list[np.ndarray]
    # Of the text, in radians clockwise, give or take half a turn.
    angle: float
    text_height: float


def text_height(length: float, thickness: float) -> float:
    """The height of the line whose core has this size."""
    return 0.85 * thickness + length * thickness / (length + thickness)


def _measure(cores: np.ndarray, zoom: np.ndarray) -> Lines | None:
    labels, boxes, _ = blobs(cores)
    traces, directions, heights, elongation = [], [], [], []
    for label, box in enumerate(boxes, 1):
        points = (np.argwhere(labels[box.window] == label)[:, ::-1] + box[:2] + 0.5) * zoom
        variances, axes = np.linalg.eigh(np.cov(points.T) + np.diag(zoom**2 / 12))
        length = np.sqrt(12 * variances[1])
        thickness = len(points) * zoom.prod() / length
        heights.append(text_height(length, thickness))
        elongation.append(min(length / thickness, 12))
        if length > 2.5 * thickness:
            traces.append(points)
            directions.append(complex(*axes[:, 1]) ** 2 * elongation[-1] ** 2)
    if not heights:
        return None
    usual = np.quantile(heights, 0.5, weights=elongation, method="inverted_cdf")
    return Lines(cores, traces, float(np.angle(sum(directions)) / 2), float(usual))


class Detector:
    def __init__(self, network: Network, side: int, box_threshold: float) -> None:
        self._network = network
        self._side, self._box_threshold = side, box_threshold

    def _look(self, grey: np.ndarray, scale: float) -> Lines | None:
        scale = min(scale, (_MOST_PIXELS / grey.size) ** 0.5)
        small = resized(grey, grey.shape[1] * scale, grey.shape[0] * scale)
        height, width = small.shape
        padded = np.pad(small, [(0, -height % _STRIDE), (0, -width % _STRIDE)], "edge")
        normal = self._network.steps["NormalizeImage"]
        output = self._network.run(padded[np.newaxis], normal["mean"], normal["std"])
        chances = output[0, 0, :height, :width]
        labels, _, areas = blobs(chances > self._network.decoding.get("thresh", 0.3))
        totals = np.bincount(labels.ravel(), chances.ravel())[1:]
        kept = np.append(False, (totals > self._box_threshold * areas) & (areas >= 4))
        return _measure(kept[labels], np.divide(grey.shape, small.shape)[::-1])

    def find(self, grey: np.ndarray) -> Lines | None:
        """None for a page with no text."""
        scale = min(1.5, self._side / max(grey.shape))
        lines = self._look(grey, scale)
        if lines and lines.text_height * scale < _SMALLEST:
            return self._look(grey, _COMFORTABLE / lines.text_height)
        return lines
