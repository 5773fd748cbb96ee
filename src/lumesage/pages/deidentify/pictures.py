"""Keeps an exam's pictures, without the text on them, and burns codes, portraits and logos."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.pages.deidentify.raster import Raster, outline, shapes_in
from lumesage.pages.deidentify.regions import Region
from lumesage.pages.deidentify.vocabulary import Kind

# The detector is slow on large pictures, and a portrait's face fills much of its own.
_LONGEST_SIDE = 240
_SMALLEST_SHARE = 0.18
_AGREEING_WINDOWS = 5

# In heights of the page's text.
_WIDEST_STROKE, _SMALLEST_TISSUE, _TALLEST_LINE = 0.5, 2.5, 1.5
# In grey levels above the background.
_SPECKLE, _STROKE, _STROKE_ON_TISSUE = 12, 40, 90

# For each kind of picture: its lightest shade, as a share of the paper's brightness, and its widest
# gap, in heights of the text.
_CODE, _SCAN, _FACE = (0.6, 1.5), (0.6, 0.1), (0.87, 0.5)
# In heights of the text.
_THINNEST_MARGIN, _LOWEST_CODE = 0.15, 1.2
_SMALLEST_SOLID, _SMALLEST_SCAN, _WIDEST_PORTRAIT = 1.8, 3.5, 10
# Areas of kept text, in square text heights. A shape with more than a caption is no picture.
_SLIVER, _MOST_CAPTION = 0.3, 8


@cache
def _detector() -> cv2.CascadeClassifier:
    return cv2.CascadeClassifier(str(files("cv2") / "data" / "haarcascade_frontalface_alt2.xml"))


def shows_face(picture: np.ndarray) -> bool:
    """Whether a grey picture shows a face, in any of its four rotations."""
    scale = _LONGEST_SIDE / max(picture.shape)
    if min(picture.shape) * scale < _LONGEST_SIDE / 3:
        return False
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    least = round(_SMALLEST_SHARE * min(small.shape))
    return any(
        len(
            _detector().detectMultiScale(
                np.rot90(small, turn).copy(), 1.1, _AGREEING_WINDOWS, minSize=(least, least)
            )
        )
        for turn in range(4)
    )


def _tissue(raster: Raster, rise: np.ndarray) -> np.ndarray:
    """A mask of ultrasound tissue: a wide area of speckle, without the gaps that text has."""
    speckled = cv2.blur((rise > _SPECKLE).astype(np.float32), (raster.length(0.4),) * 2) > 0.4
    whole = cv2.medianBlur(speckled.view(np.uint8), raster.length(0.3))
    core = raster.morph(whole, cv2.MORPH_OPEN, 1)
    tissue = np.zeros_like(core)
    for shape in shapes_in(core):
        if min(raster.extent(shape)) > _SMALLEST_TISSUE:
            cv2.fillPoly(tissue, [shape], (1,))
    return raster.morph(tissue, cv2.MORPH_DILATE, 0.6) > 0


def _text_lines(raster: Raster, strokes: np.ndarray) -> Iterator[np.ndarray]:
    joined = raster.along(strokes.view(np.uint8), cv2.MORPH_CLOSE, 0.6)
    for shape in shapes_in(raster.morph(joined, cv2.MORPH_OPEN, 0.15)):
        width, height = raster.extent(shape)
        if 0.2 < height < _TALLEST_LINE and width > max(0.8, 1.5 * height):
            yield shape


def erase_lettering(
    raster: Raster, pixels: np.ndarray, picture: list[int], kept: np.ndarray
) -> list[Region]:
    """Erases the text on a picture from `pixels`, and gives its regions.

    `kept` masks text to keep.
    """
    window = raster.window(corners := outline(picture), 1)
    # The outline takes in a little paper.
    inner = raster.morph(raster.inside(corners, window).view(np.uint8), cv2.MORPH_ERODE, 0.25)
    is_free = (inner > 0) & (kept[window] == 0)
    grey = cv2.cvtColor(raster.pixels[window], cv2.COLOR_RGB2GRAY)
    rise = raster.morph(grey, cv2.MORPH_TOPHAT, _WIDEST_STROKE)
    tissue = _tissue(raster, rise)
    strokes = ((rise > _STROKE) & ~tissue & is_free).view(np.uint8)
    if tissue.any():
        # On tissue, only a line that is brighter than the speckle can be told from it.
        is_bright = grey > max(190, np.percentile(grey[tissue], 90) + 45)
        for shape in _text_lines(raster, (rise > _STROKE_ON_TISSUE) & is_bright & tissue & is_free):
            cv2.fillConvexPoly(strokes, cv2.convexHull(shape), (1,))
    # Also erase the blur around the strokes, and the gaps that would show each letter's width.
    gone = raster.morph(raster.morph(strokes, cv2.MORPH_CLOSE, 0.5), cv2.MORPH_DILATE, 0.25)
    gone &= is_free
    ground = raster.morph(pixels[window], cv2.MORPH_OPEN, 2 * _WIDEST_STROKE)
    pixels[window][gone > 0] = ground[gone > 0]
    origin = np.array([window[1].start, window[0].start], np.int32)
    return [Region("ink", raster.quad_around(shape + origin)) for shape in shapes_in(gone)]


class TextMasks(NamedTuple):
    """Masks of the text that was read, the text that is kept, and the lines of patient details.

    `is_of_exam` says that the page may show an exam's pictures.
    """

    read: np.ndarray
    kept: np.ndarray
    patient_details: np.ndarray
    is_of_exam: bool


class Pictures(NamedTuple):
    kept: list[list[int]]
    burnt: list[Region]


def _darker(raster: Raster, shade: float) -> np.ndarray:
    return (raster.grey < cv2.convertScaleAbs(raster.paper, alpha=shade)).view(np.uint8)


def _screens(raster: Raster, around: TextMasks) -> Iterator[np.ndarray]:
    """The outlines of scan images: areas within a dark margin, however light the tissue."""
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


def _picture_candidates(raster: Raster, around: TextMasks) -> Iterator[np.ndarray]:
    """The outlines of solid shapes that may be scans, codes, portraits or logos."""
    yield from _screens(raster, around)
    # Text is left out, since its lines would merge into a shape, unless it is on a dark background.
    free = ((1 - around.read) | raster.on_dark) & (1 - around.kept)
    for shade, gap in (_CODE, _SCAN, _FACE):
        dark = _darker(raster, shade)
        broad = raster.morph(dark & free, cv2.MORPH_CLOSE, gap) & (1 - around.kept)
        seeks_codes = (shade, gap) == _CODE
        least = _LOWEST_CODE if seeks_codes else _SMALLEST_SOLID
        for shape in shapes_in(raster.morph(broad, cv2.MORPH_OPEN, least)):
            # Wide gaps would join a picture to its neighbours.
            if not seeks_codes or _is_code(raster, shape):
                yield shape


def _is_plain(raster: Raster, shape: np.ndarray, read: np.ndarray) -> bool:
    """Whether the shape is only a fill or a shadow. Anything written on it is ordinary ink."""
    window = raster.window(shape, 0.5)
    inner = raster.morph(raster.inside(shape, window).view(np.uint8), cv2.MORPH_ERODE, 0.4)
    relief = raster.morph(raster.grey[window], cv2.MORPH_GRADIENT, 0.15)
    unread = relief[(inner > 0) & (read[window] == 0)]
    return not unread.size or bool((unread > 15 + 2 * raster.grain).mean() < 0.04)


def _is_code(raster: Raster, corners: np.ndarray) -> bool:
    """Whether the shape is a barcode or QR code: half black and half white, with sharp edges."""
    inside = raster.inside(corners, window := raster.window(corners))
    shades = raster.grey[window][inside] / np.maximum(raster.paper[window][inside], 1)
    is_two_toned = (shades > 0.7).mean() > 0.2 and (shades < 0.55).mean() > 0.25
    contrast = raster.lightest[window][inside].astype(int) - raster.darkest[window][inside]
    return bool(is_two_toned and (contrast > 100).mean() > 0.4)


def _why_burnt(raster: Raster, corners: np.ndarray, around: TextMasks) -> Kind | None:
    """The kind of picture that is to be burnt, or None for an exam's picture, which is kept."""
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
    is_personal = around.patient_details[window][inside].any() and width < 1.5 * _WIDEST_PORTRAIT
    # The detector sees faces in the speckle of an ultrasound image.
    may_be_face = is_upright or not is_scan
    if (
        is_personal
        or (is_upright and not is_scan)
        or (may_be_face and shows_face(raster.grey[raster.window(corners, 1)]))
    ):
        return "face"
    return None


def sort_pictures(raster: Raster, around: TextMasks) -> Pictures:
    """Finds the page's pictures, and divides them into those to keep and those to burn."""
    found = Pictures([], [])
    done = np.zeros_like(raster.grey)
    for shape in _picture_candidates(raster, around):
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
