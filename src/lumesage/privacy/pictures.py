"""Keeps an exam's pictures, and burns every other: codes, portraits, logos."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.privacy.faces import shows_face
from lumesage.privacy.raster import Raster, outline, shapes_in
from lumesage.privacy.regions import Region
from lumesage.privacy.spans import Kind

# How dark, as a share of the paper's brightness, and with how wide gaps, in heights of the text.
_CODE, _SCAN, _FACE = (0.6, 1.5), (0.6, 0.1), (0.87, 0.5)
# In heights of the text.
_THINNEST_MARGIN, _LOWEST_CODE = 0.15, 1.2
_SMALLEST_SOLID, _SMALLEST_SCAN, _WIDEST_PORTRAIT = 1.8, 3.5, 10
# In squares of that height. What holds more kept text is a panel of the report.
_SLIVER, _MOST_CAPTION = 0.3, 8


class Surroundings(NamedTuple):
    """Masks of a page's text: what was read, what is kept, and the lines of the particulars."""

    read: np.ndarray
    kept: np.ndarray
    particulars: np.ndarray
    is_of_exam: bool


class Pictures(NamedTuple):
    kept: list[list[int]]
    burnt: list[Region]


def _darker(raster: Raster, shade: float) -> np.ndarray:
    return (raster.grey < cv2.convertScaleAbs(raster.paper, alpha=shade)).view(np.uint8)


def _screens(raster: Raster, around: Surroundings) -> Iterator[np.ndarray]:
    """What a dark margin encloses, however thin the margin and however light the tissue."""
    dark, filled = _darker(raster, _SCAN[0]), np.zeros_like(raster.grey)
    for shape in shapes_in(raster.morph(dark, cv2.MORPH_OPEN, _THINNEST_MARGIN)):
        if cv2.contourArea(shape) > (_SMALLEST_SCAN * raster.height) ** 2:
            window = raster.window(shape)
            inside = raster.inside(shape, window)
            texts = around.kept[window][inside].sum() / raster.height**2
            if dark[window][inside].mean() > 0.3 and texts <= _MOST_CAPTION:
                filled[window][inside] = 1
    for shape in shapes_in(raster.morph(filled, cv2.MORPH_OPEN, _SMALLEST_SOLID)):
        if min(raster.extent(shape)) > _SMALLEST_SCAN and not _is_code(raster, shape):
            yield shape


def _solids(raster: Raster, around: Surroundings) -> Iterator[np.ndarray]:
    yield from _screens(raster, around)
    # Lines of text would run together, but a picture's ground goes on under its text.
    free = ((1 - around.read) | raster.on_dark) & (1 - around.kept)
    for shade, gap in (_CODE, _SCAN, _FACE):
        dark = _darker(raster, shade)
        broad = raster.morph(dark & free, cv2.MORPH_CLOSE, gap) & (1 - around.kept)
        is_of_codes = (shade, gap) == _CODE
        least = _LOWEST_CODE if is_of_codes else _SMALLEST_SOLID
        for shape in shapes_in(raster.morph(broad, cv2.MORPH_OPEN, least)):
            # Wide gaps would join a picture to its neighbours.
            if not is_of_codes or _is_code(raster, shape):
                yield shape


def _is_plain(raster: Raster, shape: np.ndarray, read: np.ndarray) -> bool:
    """A fill or a shadow. Whatever is written on it is ink like any other."""
    window = raster.window(shape, 0.5)
    inner = raster.morph(raster.inside(shape, window).view(np.uint8), cv2.MORPH_ERODE, 0.4)
    relief = raster.morph(raster.grey[window], cv2.MORPH_GRADIENT, 0.15)
    unread = relief[(inner > 0) & (read[window] == 0)]
    return not unread.size or bool((unread > 15 + 2 * raster.grain).mean() < 0.04)


def _is_code(raster: Raster, corners: np.ndarray) -> bool:
    """About half black and half white, in modules."""
    inside = raster.inside(corners, window := raster.window(corners))
    shades = raster.grey[window][inside] / np.maximum(raster.paper[window][inside], 1)
    is_two_toned = (shades > 0.7).mean() > 0.2 and (shades < 0.55).mean() > 0.25
    contrast = raster.lightest[window][inside].astype(int) - raster.darkest[window][inside]
    return bool(is_two_toned and (contrast > 100).mean() > 0.4)


def _why_burnt(raster: Raster, corners: np.ndarray, around: Surroundings) -> Kind | None:
    window = raster.window(corners)
    inside = raster.inside(corners, window)
    if _is_code(raster, corners):
        return "barcode"
    width, height = raster.extent(corners)
    colours = raster.pixels[window][inside][::7]
    is_grey = np.ptp(colours, axis=1).mean() < 25
    is_scan = is_grey and (colours.max(axis=1) < 70).mean() > 0.2
    is_upright = height > 1.1 * width and width < _WIDEST_PORTRAIT
    if min(width, height) < _SMALLEST_SCAN or not (
        around.is_of_exam or (is_scan and width > _WIDEST_PORTRAIT)
    ):
        return "picture"
    is_personal = around.particulars[window][inside].any() and width < 1.5 * _WIDEST_PORTRAIT
    # The detector sees faces in the speckle of an ultrasound image.
    may_be_face = is_upright or not is_scan
    if (
        is_personal
        or (is_upright and not is_scan)
        or (may_be_face and shows_face(raster.grey[raster.window(corners, 1)]))
    ):
        return "face"
    return None


def sort_pictures(raster: Raster, around: Surroundings) -> Pictures:
    found = Pictures([], [])
    done = np.zeros_like(raster.grey)
    for shape in _solids(raster, around):
        corners = outline(raster.quad_around(shape))
        window = raster.window(corners)
        inside = raster.inside(corners, window)
        # The desk around a photographed page is dark too, but only as a frame.
        is_frame = cv2.contourArea(shape) < 0.45 * inside.sum() or inside.sum() > done.size / 2
        if not inside.any() or is_frame or done[window][inside].mean() > 0.7:
            continue
        texts = around.kept[window][inside].sum() / raster.height**2
        if texts > _MOST_CAPTION or _is_plain(raster, shape, around.read):
            continue
        kind = _why_burnt(raster, corners, around)
        # The strokes of a stamp or a signature run together too, but paper shows between them.
        shaded = raster.grey[window][inside] < 0.95 * raster.paper[window][inside]
        if kind != "barcode" and shaded.mean() < 0.75:
            continue
        if kind is None:
            found.kept.append(raster.quad_around(shape, 0.1))
        elif texts < _SLIVER:
            found.burnt.append(Region(kind, raster.quad_around(shape, 0.15)))
        else:
            continue
        done[window][inside] = 1
    return found
