"""Finds barcodes and QR codes by their look, so that those no decoder can read are found too."""

import re
from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from lumesage.privacy.date_spellings import date_at
from lumesage.privacy.faces import shows_face
from lumesage.privacy.regions import Frame, Rectangle, Region, grown, region_of
from lumesage.privacy.spans import Kind
from lumesage.records.pages import PageText

# Sizes below are in pixels of a page scaled to this length: A4 at 150 dpi.
_WORKING_LENGTH = 1754
_SHORTEST_BARS = 14
_NARROWEST_BARCODE = 50
_FEWEST_BARS = 10
_SMALLEST_SQUARE = 36
_SMALLEST_PICTURE = 60
_PORTRAIT_MARGIN = 0.3
_CAPTION_HEIGHT = 26
# Whatever holds more pieces of text than this is a part of the report.
_MOST_CAPTIONS = 2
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


def _share(half_size_mask: np.ndarray, corners: np.ndarray) -> float:
    return float(_upright(half_size_mask, corners / 2).mean())


def _halved(image: np.ndarray) -> np.ndarray:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _striped(ink: np.ndarray) -> Iterator[np.ndarray]:
    """At half size: where edges are dense and all run one way."""
    dx, dy = cv2.Scharr(ink, -1, 1, 0, scale=1 / 32), cv2.Scharr(ink, -1, 0, 1, scale=1 / 32)
    xx, yy, xy = (cv2.blur(_halved(part), (9, 9)) for part in (dx * dx, dy * dy, dx * dy))
    energy, direction = xx + yy, cv2.magnitude(xx - yy, 2 * xy)
    inked = (cv2.blur(_halved(ink), (7, 7)) > 0.12) & (energy > 0.0008)
    # The ends of short bars run the other way, so they need the second, looser test.
    for agreement, closing in ((0.8, 3), (0.55, 5)):
        mask = (inked & (direction > agreement * energy)).astype(np.uint8)
        closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _square(closing))
        # A rule has one direction too, but is thinner than this.
        yield cv2.morphologyEx(closed, cv2.MORPH_OPEN, _square(7))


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


def _is_stacked_code(patch: np.ndarray) -> bool:
    """PDF417: rows of short bars, between guard bars of the full height."""
    height, width = patch.shape
    if height < _SMALLEST_SQUARE or width < 1.45 * height:
        return False
    black = patch[height // 10 : -height // 10] > patch.mean()
    columns = black.mean(axis=0)
    ends = columns[: width // 8], columns[-width // 8 :]
    is_guarded = all((end > 0.95).mean() > 0.2 and (end < 0.05).mean() > 0.1 for end in ends)
    down, across = (np.diff(black, axis=axis).sum(axis=axis).mean() for axis in (0, 1))
    return bool(is_guarded and down > 1.5 and across > 25 and 0.35 < patch.mean() < 0.65)


def _surely_read(page: PageText) -> Iterator[np.ndarray]:
    for text, quad, confidence in zip(page.texts, page.quads, page.confidences, strict=True):
        # OCR may read bars as ones, and a QR code as a square character.
        if confidence > _SURELY_READ and len(set(text) - set("1Il|i! 回口品")) > 1:
            yield np.array(quad, float).reshape(4, 2)


def _is_within(corners: np.ndarray, other: np.ndarray, slack: float) -> bool:
    outline = other.astype(np.float32)
    return all(cv2.pointPolygonTest(outline, point, True) > -slack for point in corners.tolist())


def _with_surroundings(
    page: PageText, kind: Kind, corners: np.ndarray, unit: float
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
    for box in np.flatnonzero(is_close & ~is_inside):
        if _CAPTION.fullmatch(text := page.texts[box]) and len(text) > 4 and not date_at(text):
            is_inside[box] = True
            yield region_of(page, box, 0, len(text), kind)
    # Under the bars may stand digits that OCR did not see.
    along, across = 10 * unit, reach if kind == "barcode" else 10 * unit
    wanted = Rectangle(own.left - along, own.top - across, own.right + along, own.bottom + across)
    yield Region(kind, frame.quad(grown(own, wanted, bounds[~is_inside])))


def _solid(ink: np.ndarray, unread: np.ndarray) -> Iterator[np.ndarray]:
    dark = (_halved(ink) > 0.25).astype(np.uint8) & unread
    solid = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, _square(9))
    return _blobs(cv2.morphologyEx(solid, cv2.MORPH_OPEN, _square(13)), 2)


def _codes(ink: np.ndarray, unread: np.ndarray) -> Iterator[tuple[Kind, np.ndarray]]:
    """`unread` is half the size of `ink`."""
    for mask in _striped(ink):
        for corners in _blobs(mask & unread, 2):
            # The outline of a picture or a table is striped too, but hollow.
            if _share(mask, corners) > 0.5:
                patch = _upright(ink, corners)
                if _is_barcode(patch) or _is_barcode(patch.T):
                    yield "barcode", corners
    for corners in _solid(ink, unread):
        patch = _upright(ink, corners)
        if _is_square_code(patch):
            yield "qr_code", corners
        elif _is_stacked_code(patch):
            yield "barcode", corners


def _by_finder_patterns(grey: np.ndarray, unread: np.ndarray) -> Iterator[tuple[Kind, np.ndarray]]:
    """A QR code's texture may be uneven by chance, or light on dark. Its corners tell even then."""
    for pixels in (grey, 255 - grey):
        is_found, outlines = cv2.QRCodeDetectorAruco().detectMulti(pixels)
        for outline in outlines if is_found else ():
            corners = cv2.boxPoints(cv2.minAreaRect(outline))
            if cv2.contourArea(corners) > _SHORTEST_BARS**2 and _share(unread, corners) > 0.8:
                yield "qr_code", corners


def _portraits(ink: np.ndarray, unread: np.ndarray) -> Iterator[tuple[Kind, np.ndarray]]:
    for corners in _solid(ink, unread):
        patch = _upright(ink, corners)
        # The desk around a photographed page is dark too, but only as a frame.
        is_picture = min(patch.shape) >= _SMALLEST_PICTURE and (patch > 0.25).mean() > 0.4
        if not is_picture or _is_square_code(patch) or _is_barcode(patch):
            continue
        # A face is lighter than its hair and clothes, so it may lie outside the dark part.
        around = corners + _PORTRAIT_MARGIN * (corners - corners.mean(axis=0))
        if shows_face((255 * (1 - _upright(ink, around))).astype(np.uint8)):
            yield "face", corners


def find_codes(image: Image.Image, page: PageText) -> list[Region]:
    """Each code with its digits, and each portrait. `page` is what OCR read on `image`."""
    unit = max(image.size) / _WORKING_LENGTH
    size = max(64, round(image.width / unit)), max(64, round(image.height / unit))
    method = cv2.INTER_AREA if unit > 1.5 else cv2.INTER_LINEAR
    grey = cv2.resize(np.asarray(image.convert("L")), size, interpolation=method)
    ink = _ink(grey)
    read = list(_surely_read(page))
    found: list[tuple[Kind, np.ndarray]] = []
    # The modules of a large code form a texture only from further away.
    for scale in unit * np.array([1, 2, 4]):
        half = _halved(ink)
        unread = np.ones(half.shape, np.uint8)
        for box in read:
            cv2.fillConvexPoly(unread, (box / 2 / scale).round().astype(np.int32), (0,))
        candidates = list(_codes(ink, unread))
        if scale == unit:
            candidates += [*_by_finder_patterns(grey, unread), *_portraits(ink, unread)]
        for kind, corners in candidates:
            outline = corners * scale
            is_new = not any(_is_within(outline, other, 3 * scale) for _, other in found)
            if is_new and sum(_is_within(box, outline, 0) for box in read) <= _MOST_CAPTIONS:
                found.append((kind, outline))
        ink = half
    return [region for each in found for region in _with_surroundings(page, *each, unit)]
