"""Replaces the pixels of regions."""

from collections.abc import Iterable
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lumesage.core.fonts import SANS
from lumesage.pages.deidentify.regions import Frame, Region

# A little darker than the paper: a person sees the patch, and OCR sees no stroke in its edge.
_SHADE = 0.88
_DRAWN_SIZE = 96
# The size of the type, as a share of the region's height.
_TYPE_SHARE = 0.66
_DARK_PAPER = 100


@cache
def _font() -> ImageFont.FreeTypeFont:
    # The other engine is used only where it is installed, so pixels would differ by machine.
    return ImageFont.truetype(SANS, _DRAWN_SIZE, layout_engine=ImageFont.Layout.BASIC)


def _lettering(text: str, width: int, height: int) -> np.ndarray:
    """Coverage from 0 to 255. Text that is too long for its place is narrowed."""
    tall = round(_DRAWN_SIZE / _TYPE_SHARE)
    side = _DRAWN_SIZE // 8
    wide = max(round(_font().getlength(text)) + 2 * side, round(tall * width / height))
    sheet = Image.new("L", (wide, tall))
    ImageDraw.Draw(sheet).text((wide / 2, tall * 0.48), text, 255, _font(), anchor="mm")
    return np.asarray(sheet.resize((width, height), Image.Resampling.LANCZOS))


def _burn_one(pixels: np.ndarray, original: np.ndarray, region: Region) -> None:
    corners = np.array(region.quad, dtype=np.int32).reshape(4, 2)
    size = pixels.shape[1::-1]
    low, high = np.clip(corners.min(axis=0) - 3, 0, size), np.clip(corners.max(axis=0) + 4, 0, size)
    if (high <= low).any():
        return
    window = np.s_[low[1] : high[1], low[0] : high[0]]
    patch, corners = pixels[window], corners - low
    inside = np.zeros(patch.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, corners, (1,))
    # The paper is judged from around the region, so the fill holds nothing of what it covers.
    rim = cv2.dilate(inside, np.ones((7, 7), np.uint8)) > inside
    paper = np.percentile(original[window][rim], 65, axis=0) if rim.any() else np.full(3, 255.0)
    if region.replacement is None:
        patch[inside > 0] = (paper * _SHADE).round()
        return
    own = Frame(region.quad).own
    width, height = max(1, round(own.right - own.left)), max(1, round(own.bottom - own.top))
    upright = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    turn = cv2.getPerspectiveTransform(upright, corners.astype(np.float32))
    lettering = _lettering(region.replacement, width, height)
    coverage = cv2.warpPerspective(lettering, turn, inside.shape[::-1], flags=cv2.INTER_CUBIC)
    ink = 255 if paper.mean() < _DARK_PAPER else 0
    patch[inside > 0] = (paper + (ink - paper) * coverage[inside > 0, None] / 255).round()


def burn(image: Image.Image, regions: Iterable[Region]) -> Image.Image:
    """A new RGB image, with no metadata."""
    original = np.asarray(image.convert("RGB"))
    pixels = original.copy()
    # Replacements first: a date that is part of an identifier must end up burnt.
    for region in sorted(regions, key=lambda region: region.replacement is None):
        _burn_one(pixels, original, region)
    return Image.fromarray(pixels)
