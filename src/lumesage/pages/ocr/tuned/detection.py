"""Finds a page's lines of text, after scaling it to suit its print and removing blank parts."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.pages.ocr.tuned.network import Network
from lumesage.pages.ocr.tuned.shapes import blobs, morph, resized
from lumesage.pages.ocr.weights import IMAGENET

_PIXELS = 1_200_000
_FEWEST_MARKS = 30


class Survey(NamedTuple):
    """A quick measure of a page. `rows` and `columns` are reduced masks of where there is ink."""

    rows: np.ndarray
    columns: np.ndarray
    # A rough figure, in the page's pixels. None if there are too few marks to tell.
    text_height: float | None


def survey(grey: np.ndarray) -> Survey:
    step = math.ceil((grey.size / _PIXELS) ** 0.5)
    small = resized(grey, grey.shape[1] / step, grey.shape[0] / step)
    dark = morph(small, cv2.MORPH_BLACKHAT, 11, 11)
    threshold, marks = cv2.threshold(dark, 0, 1, cv2.THRESH_OTSU)
    sides = cv2.connectedComponentsWithStats(marks)[2][1:, 2:4]
    # Whichever way the page is turned, the longer side of a character is about its height.
    longer = sides.max(axis=1)[sides.min(axis=1) >= 3]
    height = float(np.quantile(longer, 0.7)) if len(longer) >= _FEWEST_MARKS else None
    margin = 1.2 * (height or 30)
    ink = dark > max(15, 0.5 * threshold)
    rows = morph(ink.max(axis=1, keepdims=True), cv2.MORPH_DILATE, 1, margin)
    columns = morph(ink.max(axis=0, keepdims=True), cv2.MORPH_DILATE, 2 * margin, 1)
    return Survey(rows.ravel(), columns.ravel(), height and height * step)


_STRIDE = 32
# If the scaled text is under this share of the target height, detection is run again at a larger
# scale.
_SMALLEST = 0.75
# The least and most pixels that the whole page is scaled to for the first pass.
_FIRST_PIXELS = 185_000, 890_000
# The first bounds the time a page takes, and the second the network's memory.
_MOST_PIXELS, _BAND_PIXELS = 4_000_000, 700_000


class Lines(NamedTuple):
    """The detected lines. `cores` is a mask at a smaller size; the rest is in the page's pixels."""

    cores: np.ndarray
    # The x, y of each core's two ends.
    points: np.ndarray
    # The text's angle in radians clockwise. It may be out by half a turn.
    angle: float
    text_height: float


def text_height(length: float, thickness: float) -> float:
    """The height of the line whose core has this size."""
    return 0.85 * thickness + length * thickness / (length + thickness)


def _measure(cores: np.ndarray, zoom: np.ndarray) -> Lines | None:
    """The ends, direction and text height of the lines. `zoom` turns `cores` into page pixels."""
    count, labels = cv2.connectedComponents(cores.view(np.uint8))
    if count == 1:
        return None
    rows, columns = np.nonzero(cores)
    owners = labels[rows, columns].astype(int) - 1
    areas = np.bincount(owners)

    def means(values: np.ndarray) -> np.ndarray:
        return np.bincount(owners, values) / areas

    x, y = (columns + 0.5) * zoom[0], (rows + 0.5) * zoom[1]
    middles = means(x) + 1j * means(y)
    offsets = x + 1j * y - middles[owners]
    # The mean square of the offsets points along twice a core's angle, and grows with its length.
    stretch = means((offsets**2).real) + 1j * means((offsets**2).imag)
    lengths = np.sqrt(6 * (means(abs(offsets) ** 2) + abs(stretch)) + zoom.prod())
    thicknesses = areas * zoom.prod() / lengths
    elongation = np.minimum(lengths / thicknesses, 12)
    doubled = np.angle(stretch)
    angle = np.angle((np.exp(1j * doubled) * elongation**2)[elongation > 2.5].sum()) / 2
    reach = lengths / 2 * np.exp(0.5j * doubled)
    ends = np.concatenate([middles - reach, middles + reach])
    heights = [text_height(*size) for size in zip(lengths, thicknesses, strict=True)]
    usual = np.quantile(heights, 0.5, weights=elongation, method="inverted_cdf")
    return Lines(cores, np.column_stack([ends.real, ends.imag]), float(angle), float(usual))


def _inked_indices(marks: np.ndarray, count: int) -> np.ndarray:
    return np.flatnonzero(marks[((np.arange(count) + 0.5) * len(marks) / count).astype(int)])


class Detector:
    def __init__(self, network: Network, height: int, box_threshold: float) -> None:
        self._network = network
        self._height, self._box_threshold = height, box_threshold

    def _core_probabilities(self, seen: np.ndarray) -> np.ndarray:
        """The probability that each pixel is in a core. A large page is run in bands."""
        padded = np.pad(seen, [(0, -side % _STRIDE) for side in seen.shape], "edge")
        normal = IMAGENET | self._network.steps.get("NormalizeImage", {})
        axis = int(np.argmax(padded.shape))
        count = -(-padded.size // _BAND_PIXELS)
        places = np.arange(padded.shape[axis])
        step, bands = -(-len(places) // count // _STRIDE) * _STRIDE, []
        for start in range(0, len(places), step):
            shown = places[max(0, start - _STRIDE) : start + step + _STRIDE]
            band = padded.take(shown, axis)[np.newaxis]
            output = self._network.run(band, normal["mean"], normal["std"])[0, 0]
            bands.append(output.take(places[start : start + step] - shown[0], axis))
        return np.asarray(np.concatenate(bands, axis)[: len(seen), : seen.shape[1]])

    def _detect_at(self, grey: np.ndarray, page: Survey, scale: float) -> Lines | None:
        """Runs the network on the page at `scale`, with its blank rows and columns left out."""
        used = grey.size * page.rows.mean() * page.columns.mean()
        scale = min(scale, 2, (_MOST_PIXELS / used) ** 0.5)
        small = resized(grey, grey.shape[1] * scale, grey.shape[0] * scale)
        kept = np.ix_(
            _inked_indices(page.rows, len(small)), _inked_indices(page.columns, small.shape[1])
        )
        if not (seen := small[kept]).size:
            return None
        probabilities = self._core_probabilities(seen)
        labels, _, areas = blobs(probabilities > self._network.decoding.get("thresh", 0.3))
        totals = np.bincount(labels[labels > 0], probabilities[labels > 0])[1:]
        cores = np.zeros(small.shape, bool)
        cores[kept] = np.append(False, (totals > self._box_threshold * areas) & (areas >= 4))[
            labels
        ]
        return _measure(cores, np.divide(grey.shape, small.shape)[::-1])

    def find(self, grey: np.ndarray) -> Lines | None:
        """The page's lines of text, also if it is on its side. None for a page with no text."""
        lines = self._find_without_turning(grey)
        if lines is None or abs(lines.angle) < np.pi / 4:
            return lines
        # On a sideways page a column of short cells passes for a line, so turn it and detect again.
        turned = self._find_without_turning(np.ascontiguousarray(np.rot90(grey)))
        if turned is None or abs(turned.angle) > np.pi / 4:
            return lines
        x, y = turned.points.T
        return Lines(
            np.ascontiguousarray(np.rot90(turned.cores, -1)),
            np.column_stack([grey.shape[1] - y, x]),
            turned.angle + np.pi / 2,
            turned.text_height,
        )

    def _find_without_turning(self, grey: np.ndarray) -> Lines | None:
        page = survey(grey)
        if not page.rows.any():
            return None
        # The survey can be fooled by a picture or a patterned desk, so the scale is bounded.
        least, most = ((pixels / grey.size) ** 0.5 for pixels in _FIRST_PIXELS)
        scale = float(
            np.clip(self._height / page.text_height if page.text_height else most, least, most)
        )
        lines = self._detect_at(grey, page, scale)
        if lines and lines.text_height * scale < _SMALLEST * self._height:
            return self._detect_at(grey, page, self._height / lines.text_height)
        return lines
