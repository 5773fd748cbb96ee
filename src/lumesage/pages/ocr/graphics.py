"""Finds what a page draws besides its text: rules, filled bands and pictures."""

from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np
from PIL import Image

from lumesage.pages.geometry import text_direction
from lumesage.pages.ocr.tuned.shapes import morph
from lumesage.pages.thresholds import GRAPHICS

# The page is rotated upright, and scaled so that its text is this many pixels high.
_SIZE = 12
_MOST_PIXELS, _LONGEST_SIDE = 2_000_000, 8000
# More shapes of one kind than this are a pattern or a photograph, and are all dropped.
_MOST_SHAPES = 600
# Brightness in hundredths of its logarithm, so that a step counts the same in a shadow.
_SHADES = (100 * np.log((np.arange(256) + 60) / 60)).round().astype(np.uint8)


def _level_edges(grey: np.ndarray, passed_over: np.ndarray) -> Iterator[np.ndarray]:
    """The two end points of each long, horizontal line or border between two shades."""
    shade = cv2.LUT(cv2.blur(grey, (5, 1)), _SHADES)
    above, below = np.vstack([shade[:1], shade[:-1]]), np.vstack([shade[1:], shade[-1:]])
    found = np.zeros(grey.shape, bool)
    for step in (cv2.subtract(above, below), cv2.subtract(below, above)):
        edge = morph((step >= 100 * GRAPHICS.faintest_rule) & ~passed_over, cv2.MORPH_DILATE, 3, 3)
        found |= morph(edge, cv2.MORPH_OPEN, 2 * _SIZE, 1)
    joined = morph(found, cv2.MORPH_CLOSE, _SIZE, 1).view(np.uint8)
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y = outline[:, 0].T
        if np.ptp(x) > GRAPHICS.shortest_rule * _SIZE:
            yield np.array([(end, y[x == end].mean()) for end in (x.min(), x.max())])


def _rectangles(mask: np.ndarray, height: float) -> Iterator[np.ndarray]:
    """The corners of each roughly rectangular area that is at least `height` text heights tall."""
    solid = morph(mask, cv2.MORPH_OPEN, 3 * _SIZE, height * _SIZE).view(np.uint8)
    for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        around = cv2.minAreaRect(outline)
        if cv2.contourArea(outline) > GRAPHICS.least_rectangular * np.prod(around[1]):
            yield cv2.boxPoints(around)


def _areas(ground: np.ndarray) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The corners of the fills and of the pictures. Shadows are too large or not rectangular."""
    smooth = cv2.blur(morph(ground, cv2.MORPH_CLOSE, 3, 3), (7, 1))
    paper = morph(smooth, cv2.MORPH_CLOSE, 1, GRAPHICS.tallest_picture * _SIZE)
    depth = 255 - cv2.divide(smooth, paper, scale=255)
    dark, pale = (depth > 255 * least for least in (GRAPHICS.dark_fill, GRAPHICS.palest_fill))
    bars = [*_rectangles(dark, 0.9), *_rectangles(pale & ~dark, 0.9)]
    fills = [bar for bar in bars if min(cv2.minAreaRect(bar)[1]) <= GRAPHICS.tallest_bar * _SIZE]
    return fills, list(_rectangles(dark, GRAPHICS.tallest_bar))


def _without_text(grey: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """The page with each text box painted over in the shade of its own rim."""
    ground, along = grey.copy(), np.linspace(0, 1, 12)[:, None, None, None]
    rims = (boxes + along * (np.roll(boxes, 1, axis=1) - boxes)).round().astype(int)
    x, y = np.moveaxis(rims.clip(0, np.array(grey.shape[::-1]) - 1), -1, 0)
    for box, shade in zip(boxes, np.median(grey[y, x], axis=(0, 2)), strict=True):
        cv2.fillConvexPoly(ground, box.round().astype(np.int32), [shade])
    return ground


def find_graphics(image: Image.Image, quads: Sequence[Sequence[int]]) -> dict[str, Any]:
    """The `rules`, `fills` and `pictures` of a `PageText` with these text boxes."""
    if not quads:
        return {"rules": [], "fills": [], "pictures": []}
    boxes = np.array(quads, float).reshape(-1, 4, 2)
    height = max(1.0, float(np.median(np.linalg.norm(boxes[:, 3] - boxes[:, 0], axis=1))))
    angle = text_direction(boxes)[0]
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * image.size @ turn.T
    extent = np.ptp(corners, axis=0)
    scale = min(_SIZE / height, (_MOST_PIXELS / extent.prod()) ** 0.5, _LONGEST_SIDE / extent.max())
    shift = -scale * corners.min(axis=0)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    grey = cv2.warpAffine(
        np.asarray(image.convert("L").resize(size, Image.Resampling.BOX)),
        np.column_stack([turn, shift]),
        np.ceil(extent * scale).astype(int).tolist(),
        borderMode=cv2.BORDER_REPLICATE,
    )
    boxes = boxes @ turn.T * scale + shift
    fills, pictures = _areas(_without_text(grey, boxes))
    covered = np.zeros(grey.shape, np.uint8)
    for shape in (*boxes, *pictures):
        cv2.fillConvexPoly(covered, shape.round().astype(np.int32), [1])
    upright = _level_edges(cv2.transpose(grey), cv2.transpose(covered).view(bool))
    # The top or the foot of a line of text can stand out of its box, and looks like a rule.
    by_text = morph(covered, cv2.MORPH_DILATE, _SIZE, 0.6 * _SIZE)
    level = (
        ends
        for ends in _level_edges(grey, covered.view(bool))
        if by_text[tuple(np.linspace(ends[0], ends[1], 20).astype(int).T[::-1])].mean() < 0.9
    )
    rules = [*level, *(ends[:, ::-1] for ends in upright)]

    def in_image(shapes: list[np.ndarray]) -> list[list[int]]:
        kept = shapes if len(shapes) <= _MOST_SHAPES else []
        return [((s - shift) / scale @ turn).round().astype(int).ravel().tolist() for s in kept]

    return {"rules": in_image(rules), "fills": in_image(fills), "pictures": in_image(pictures)}
