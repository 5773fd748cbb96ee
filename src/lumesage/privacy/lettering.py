"""Takes the text off an exam's picture. OCR misses much of it, so it is found by its strokes."""

from collections.abc import Iterator

import cv2
import numpy as np

from lumesage.privacy.raster import Raster, outline, shapes_in
from lumesage.privacy.regions import Region

# In heights of the page's text.
_WIDEST_STROKE, _SMALLEST_TISSUE, _TALLEST_LINE = 0.5, 2.5, 1.5
# In grey levels above the ground.
_SPECKLE, _STROKE, _STROKE_ON_TISSUE = 12, 40, 90


def _tissue(raster: Raster, rise: np.ndarray) -> np.ndarray:
    """Speckle leaves no bare ground over a wide area. Text leaves some between its lines."""
    speckled = cv2.blur((rise > _SPECKLE).astype(np.float32), (raster.length(0.4),) * 2) > 0.4
    whole = cv2.medianBlur(speckled.view(np.uint8), raster.length(0.3))
    core = raster.morph(whole, cv2.MORPH_OPEN, 1)
    tissue = np.zeros_like(core)
    for shape in shapes_in(core):
        if min(raster.extent(shape)) > _SMALLEST_TISSUE:
            cv2.fillPoly(tissue, [shape], (1,))
    return raster.morph(tissue, cv2.MORPH_DILATE, 0.6) > 0


def _lines(raster: Raster, strokes: np.ndarray) -> Iterator[np.ndarray]:
    joined = raster.along(strokes.view(np.uint8), cv2.MORPH_CLOSE, 0.6)
    for shape in shapes_in(raster.morph(joined, cv2.MORPH_OPEN, 0.15)):
        width, height = raster.extent(shape)
        if 0.2 < height < _TALLEST_LINE and width > max(0.8, 1.5 * height):
            yield shape


def erase_lettering(
    raster: Raster, pixels: np.ndarray, picture: list[int], kept: np.ndarray
) -> list[Region]:
    """Changes `pixels`, and says where. `kept` is a mask of the text that stays."""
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
        for shape in _lines(raster, (rise > _STROKE_ON_TISSUE) & is_bright & tissue & is_free):
            cv2.fillConvexPoly(strokes, cv2.convexHull(shape), (1,))
    # With the blur around them, and the gaps that would show each letter's width.
    gone = raster.morph(raster.morph(strokes, cv2.MORPH_CLOSE, 0.5), cv2.MORPH_DILATE, 0.25)
    gone &= is_free
    ground = raster.morph(pixels[window], cv2.MORPH_OPEN, 2 * _WIDEST_STROKE)
    pixels[window][gone > 0] = ground[gone > 0]
    origin = np.array([window[1].start, window[0].start], np.int32)
    return [Region("ink", raster.quad_around(shape + origin)) for shape in shapes_in(gone)]
