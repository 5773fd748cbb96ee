"""Finds barcodes and QR codes by their texture, so that those no decoder can read are found too."""

import re
from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from lumesage.privacy.date_spellings import date_at
from lumesage.privacy.regions import Frame, Rectangle, Region, grown, region_of
from lumesage.privacy.spans import Kind
from lumesage.records.pages import PageText

# Sizes below are in pixels of a page scaled to this length: A4 at 150 dpi.
_WORKING_LENGTH = 1754
_SHORTEST_BARS = 14
_NARROWEST_BARCODE = 50
_FEWEST_BARS = 10
_SMALLEST_SQUARE = 36
_CAPTION_HEIGHT = 26
_SURELY_READ = 0.85
_CAPTION = re.compile(r"[A-Za-z\d*\s_-]*\d[A-Za-z\d*\s_-]*")


def _square(size: int) -> np.ndarray:
    return np.ones((size, size), np.uint8)


def _ink(grey: np.ndarray) -> np.ndarray:
    """From 0 for the paper, however it is shaded, to 1 for black."""
    small = cv2.resize(grey, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    lit = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, _square(35)), (5, 5))
    paper = cv2.resize(lit, grey.shape[::-1]).astype(np.float32)
    ink: np.ndarray = np.clip(1 - grey / np.maximum(paper, 1), 0, 1)
    return ink


def _blobs(mask: np.ndarray, scale: float) -> Iterator[np.ndarray]:
    """The smallest rectangle around each, clockwise, with a long side first."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in contours:
        corners = (cv2.boxPoints(cv2.minAreaRect(contour)) + 0.5) * scale
        first, second = np.linalg.norm(np.diff(corners[:3], axis=0), axis=1)
        if min(first, second) >= _SHORTEST_BARS and max(first, second) >= _SMALLEST_SQUARE:
            yield corners if first >= second else np.roll(corners, 1, axis=0)


def _upright(ink: np.ndarray, corners: np.ndarray) -> np.ndarray:
    width, height = (round(side) for side in np.linalg.norm(np.diff(corners[:3], axis=0), axis=1))
    target = np.array([[0, 0], [width, 0], [width, height]], np.float32)
    turn = cv2.getAffineTransform(corners[:3].astype(np.float32), target)
    return cv2.warpAffine(ink, turn, (width, height))


def _halved(image: np.ndarray) -> np.ndarray:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _striped(ink: np.ndarray) -> np.ndarray:
    """At half size: where edges are dense and all run one way."""
    dx, dy = cv2.Scharr(ink, -1, 1, 0, scale=1 / 32), cv2.Scharr(ink, -1, 0, 1, scale=1 / 32)
    xx, yy, xy = (cv2.blur(_halved(part), (9, 9)) for part in (dx * dx, dy * dy, dx * dy))
    energy, direction = xx + yy, cv2.magnitude(xx - yy, 2 * xy)
    mask = ((direction > 0.8 * energy) & (energy > 0.0008)).astype(np.uint8)
    inked = (cv2.blur(_halved(ink), (7, 7)) > 0.12).astype(np.uint8)
    # A rule has one direction too, but is thinner than this.
    closed = cv2.morphologyEx(mask & inked, cv2.MORPH_CLOSE, _square(3))
    return cv2.morphologyEx(closed, cv2.MORPH_OPEN, _square(7))


def _is_barcode(patch: np.ndarray) -> bool:
    """Many bars of one height and of uneven widths: no histogram, hatching or row of text."""
    height, width = patch.shape
    if width < _NARROWEST_BARCODE:
        return False
    trim = height // 5
    upper, lower = patch[trim : height // 2].mean(axis=0), patch[height // 2 : -trim].mean(axis=0)
    if min(upper.std(), lower.std()) < 0.03:
        return False
    # In a photograph the bars lean.
    reach = max(1, min(height, width) // 10)
    likeness = cv2.matchTemplate(upper[None], lower[None, reach:-reach], cv2.TM_CCOEFF_NORMED).max()
    rises = np.flatnonzero(np.diff((upper > upper.mean()).astype(int)) > 0)
    if likeness < 0.7 or len(rises) < _FEWEST_BARS:
        return False
    pitches = np.diff(rises)
    return bool(pitches.std() > 0.15 * pitches.mean() and upper.mean() > 0.15)


def _is_square_code(patch: np.ndarray) -> bool:
    """About half ink everywhere, broken up both ways, with no blank line through it."""
    height, width = patch.shape
    if height < _SMALLEST_SQUARE or width > 1.45 * height:
        return False
    light, dark = np.percentile(patch, (8, 92))
    if dark - light < 0.22 or light > 0.42:
        return False
    black = (patch > (light + dark) / 2).astype(np.float32)
    cells = cv2.resize(black, (4, 4), interpolation=cv2.INTER_AREA)
    cells[1:3, 1:3] = 0.5  # a logo may stand in the middle
    inner = black[height // 10 : -height // 10, width // 10 : -width // 10]
    changes = [np.abs(np.diff(inner, axis=axis)).sum(axis=axis).mean() for axis in (0, 1)]
    blank = max((inner.mean(axis=axis) < 0.04).mean() for axis in (0, 1))
    is_even = cells.min() > 0.15 and cells.max() < 0.9 and 0.33 < black.mean() < 0.7
    return bool(is_even and min(changes) > 3.5 and max(changes) < 2 * min(changes) and blank < 0.04)


def _read_text(page: PageText, shape: tuple[int, ...], scale: float) -> np.ndarray:
    mask = np.zeros(shape, np.uint8)
    for text, quad, confidence in zip(page.texts, page.quads, page.confidences, strict=True):
        # OCR may read bars as ones, and a QR code as a square character.
        if confidence > _SURELY_READ and len(set(text) - set("1Il|i! 回口品")) > 1:
            corners = np.array(quad).reshape(4, 2) * scale
            cv2.fillConvexPoly(mask, corners.round().astype(np.int32), (1,))
    return mask


def _with_surroundings(
    page: PageText, corners: np.ndarray, unit: float, is_bars: bool
) -> Iterator[Region]:
    frame = Frame(corners.ravel().tolist())
    own, bounds = frame.own, frame.bounds(page.quads)
    reach = _CAPTION_HEIGHT * unit
    x, y = (bounds[:, 0] + bounds[:, 2]) / 2, (bounds[:, 1] + bounds[:, 3]) / 2
    is_along = (x > own.left) & (x < own.right)
    is_inside = is_along & (y > own.top) & (y < own.bottom)
    is_close = (
        is_along & (bounds[:, 3] > own.top - reach / 2) & (bounds[:, 1] < own.bottom + reach / 2)
    )
    kind: Kind = "barcode" if is_bars else "qr_code"
    for box in np.flatnonzero(is_close & ~is_inside):
        if _CAPTION.fullmatch(text := page.texts[box]) and len(text) > 4 and not date_at(text):
            is_inside[box] = True
            yield region_of(page, box, 0, len(text), kind)
    # Under the bars may stand digits that OCR did not see.
    along, across = 10 * unit, reach if is_bars else 10 * unit
    wanted = Rectangle(own.left - along, own.top - across, own.right + along, own.bottom + across)
    yield Region(kind, frame.quad(grown(own, wanted, bounds[~is_inside])))


def find_codes(image: Image.Image, page: PageText) -> list[Region]:
    """Each code, and the digits printed with it. `page` is what OCR read on `image`."""
    unit = max(image.size) / _WORKING_LENGTH
    size = max(16, round(image.width / unit)), max(16, round(image.height / unit))
    method = cv2.INTER_AREA if unit > 1.5 else cv2.INTER_LINEAR
    ink = _ink(cv2.resize(np.asarray(image.convert("L")), size, interpolation=method))
    half = _halved(ink)
    unread = 1 - _read_text(page, half.shape, 0.5 / unit)
    regions: list[Region] = []
    for corners in _blobs(_striped(ink) & unread, 2):
        if any(_is_barcode(patch) for patch in (_upright(ink, corners), _upright(ink, corners).T)):
            regions += _with_surroundings(page, corners * unit, unit, is_bars=True)
    solid = cv2.morphologyEx((half > 0.25).astype(np.uint8) & unread, cv2.MORPH_CLOSE, _square(9))
    for corners in _blobs(cv2.morphologyEx(solid, cv2.MORPH_OPEN, _square(13)), 2):
        if _is_square_code(_upright(ink, corners)):
            regions += _with_surroundings(page, corners * unit, unit, is_bars=False)
    return regions
