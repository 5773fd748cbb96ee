"""Erases ink that is not kept text, a rule, a flag or a chart, whether or not OCR read it.

Such "foreign" ink is handwriting, signatures, stamps, watermarks and small codes. Where it crosses
kept text, it is told from the print by its colour or its paleness.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.pages.deidentify.raster import NEIGHBOURS, Raster, outline, shapes_in
from lumesage.pages.deidentify.regions import Region

# In heights of the text.
_SHORTEST_RULE, _WIDEST_ARC, _SHORTEST_CURVE = 3.0, 7.0, 6.5
_SPECK, _THIN = 0.4, 0.3
_MARK_HEIGHT, _MARK_WIDTH, _ARROW_WIDTH = 1.1, 2.2, 0.55
_STAMP_GAP = 1.2
# As shares of the printed text's contrast.
_FAINT, _TRACE = 0.4, 0.7
# Ink is coloured if its density differs by this much between colour channels.
_COLOURED = 0.12


class KeptText(NamedTuple):
    quad: list[int]
    # The quad of each of its characters.
    letters: list[list[int]]


class InkMasks(NamedTuple):
    """Masks of what is already known about a page's areas."""

    # Areas to leave alone: pictures that are kept, and regions that are burnt whole.
    settled: np.ndarray
    # The lines of results and findings, on which a small mark is a flag or a part of the text.
    clinical: np.ndarray
    # Areas where even a small mark is erased: beside a signer's label, or on text to be burnt.
    suspect: np.ndarray


def _rules(raster: Raster) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the straight or dashed rules, and of graph paper, which has rules both ways."""
    found, long = [], np.zeros_like(raster.ink)
    sparse = cv2.blur(raster.ink * 255, (raster.length(1),) * 2) < 50
    for turn in (0, 1):
        # Widened, so that a line may lean a little.
        wide = raster.along(raster.ink, cv2.MORPH_DILATE, 0.1, 1 - turn)
        dashed = raster.along(wide, cv2.MORPH_CLOSE, 0.3, turn) & sparse
        found.append(raster.along(wide | dashed, cv2.MORPH_OPEN, _SHORTEST_RULE, turn))
        long |= raster.along(found[-1], cv2.MORPH_OPEN, _WIDEST_ARC, turn)
    level, upright = (raster.along(found[n], cv2.MORPH_CLOSE, 1.4, 1 - n) for n in (0, 1))
    # A trace hides the grid along its way.
    squared = raster.morph(level & upright, cv2.MORPH_OPEN, 1)
    for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN):
        squared = raster.morph(squared, way, _SHORTEST_RULE)
    # Letters and bars are denser than any grid, and may form straight runs by chance.
    dense = cv2.blur(raster.ink * 255, (raster.length(0.7),) * 2) > 100
    # A stretch of a stamp's rim is nearly straight too.
    coloured = cv2.dilate(cv2.subtract(raster.pixels[..., 0], raster.grey), NEIGHBOURS) > 50
    rules = (((found[0] | found[1]) & ~coloured) | long) & ~dense
    return rules, raster.morph(squared, cv2.MORPH_DILATE, 1)


def _curves(raster: Raster, ink: np.ndarray, unexplained: np.ndarray) -> np.ndarray:
    """A mask of tracings and plotted lines. Unlike writing, they cross each vertical about once."""
    curves = np.zeros_like(unexplained)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    is_turned = abs(np.sin(raster.angle)) > 0.7
    widths = stats[:, cv2.CC_STAT_HEIGHT if is_turned else cv2.CC_STAT_WIDTH]
    for label in np.flatnonzero(widths[1:] > _SHORTEST_CURVE * raster.height) + 1:
        left, top, width, height, area = stats[label]
        window = np.s_[top : top + height, left : left + width]
        own = labels[window] == label
        upright = own.T if is_turned else own
        crossings = (upright[1:] > upright[:-1]).sum(axis=0) + upright[0]
        busiest = np.convolve(crossings, np.ones(size := raster.length(1.5)) / size).max()
        if crossings.mean() < 1.8 and busiest < 2.5 and unexplained[window][~own].sum() < area / 3:
            curves[window] |= own
    return curves


def _foreign_shapes(
    raster: Raster, unexplained: np.ndarray, masks: InkMasks, depth: float
) -> Iterator[np.ndarray]:
    """The outline of each patch of unexplained ink to erase. `depth` is the print's contrast."""
    harmless, near = [], np.zeros_like(unexplained)
    for shape in shapes_in(raster.morph(unexplained, cv2.MORPH_CLOSE, 0.45)):
        width, height = raster.extent(shape)
        if max(width, height) < _SPECK / 2:
            continue
        window = raster.window(shape)
        own = raster.inside(shape, window) & (unexplained[window] > 0)
        if not own.any() or raster.on_edge[window][own].mean() > 0.7:
            continue
        is_faint = np.percentile(raster.depth[window][own], 80) < _FAINT * depth
        is_slight = (
            max(width, height) < _SPECK or min(cv2.minAreaRect(shape)[1]) < _THIN * raster.height
        )
        is_mark = width < _MARK_WIDTH and height < _MARK_HEIGHT and not is_faint
        is_flag = is_mark and masks.clinical[window][own].any()
        if masks.suspect[window][own].any() or not (is_slight or is_flag):
            if max(width, height) > _MARK_HEIGHT:
                cv2.drawContours(near, [shape], 0, (1,), raster.length(2 * _STAMP_GAP))
            yield shape
        elif not (is_flag and width < _ARROW_WIDTH and height > _SPECK):
            harmless.append(shape)
    # A stamp or a watermark falls into pieces, some of which are as small as a flag.
    yield from (shape for shape in harmless if near[shape[:, 0, 1], shape[:, 0, 0]].mean() > 0.4)


def _background(raster: Raster, window: tuple[slice, slice]) -> np.ndarray:
    """The window's pixels with thin strokes removed, as an estimate of the background."""
    smooth = cv2.blur(raster.pixels[window], (3, 3))
    light, dark = (raster.morph(smooth, way, 0.9) for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN))
    grain = np.full_like(smooth, round(0.7 * raster.grain))
    lowered, raised = cv2.subtract(light, grain), cv2.add(dark, grain)
    return np.where(raster.on_dark[window][..., None] > 0, raised, lowered)


def _erase_over_text(
    raster: Raster, pixels: np.ndarray, text: KeptText, density: np.ndarray
) -> None:
    """Erases foreign ink that crosses kept text. Print that looks like that ink stays.

    `density` is the foreign ink's darkness in each colour channel.
    """
    corners = outline(text.quad)
    window = raster.window(corners, 0.5)
    is_coloured = np.ptp(density) > _COLOURED
    floor = 1.25 * density.min() + 0.08
    if floor > 0.55 or raster.on_dark[window].mean() > 0.3:
        return
    background = _background(raster, window)
    passed = np.minimum(pixels[window] / np.maximum(background, 1), 1)
    # Coloured ink hardly shows in its own channel, and black print does.
    seen = passed[..., density.argmin()] if is_coloured else passed.min(axis=2)
    printed = 1 - seen > floor
    letters = raster.inside(corners, window)
    for quad in text.letters:
        own = raster.inside(outline(quad), window)
        if printed[own].sum() < 0.1 * (1 - passed.min(axis=2)[own] > floor).sum() + 1:
            letters &= ~own
    near = cv2.dilate(printed.view(np.uint8), NEIGHBOURS) > 0
    print_only = background * seen[..., None] if is_coloured else pixels[window]
    pixels[window][letters] = np.where(near[..., None], print_only, background)[letters]


def erase_ink(
    raster: Raster, kept: list[KeptText], masks: InkMasks
) -> tuple[np.ndarray, list[Region]]:
    """The page's pixels without foreign ink, and the regions where it was."""
    spared = raster.mask(text.quad for text in kept)
    printed = raster.depth[(raster.ink & spared) > 0]
    depth = float(np.median(printed)) if printed.size else 0.0
    rules, squared = _rules(raster)
    rules = cv2.dilate(rules, NEIGHBOURS)
    unexplained = raster.ink & (1 - (spared | rules | masks.settled))
    # A trace is darker than the grid that it touches.
    strong = raster.ink & (raster.depth > _TRACE * depth)
    curves = _curves(raster, raster.ink, unexplained) | _curves(
        raster, strong, unexplained & strong
    )
    charts = squared | raster.morph(curves, cv2.MORPH_DILATE, 0.2)
    unexplained &= 1 - (charts & (1 - masks.suspect))
    pixels, regions = raster.pixels.copy(), []
    crossing: dict[int, tuple[int, np.ndarray]] = {}
    bounds = np.array([cv2.boundingRect(outline(text.quad)) for text in kept]).reshape(-1, 4)
    for shape in _foreign_shapes(raster, unexplained, masks, depth):
        window = raster.window(shape, 1)
        inside, background = raster.inside(shape, window), _background(raster, window)
        own = inside & (unexplained[window] > 0)
        # Where a kept mark lies in a stamp's ring, only the ring and what is near it go.
        wide = raster.morph(
            raster.morph(own.view(np.uint8), cv2.MORPH_CLOSE, 0.6), cv2.MORPH_DILATE, 0.3
        )
        wide &= 1 - (spared[window] | rules[window])
        wide &= ~raster.on_edge[window] | (cv2.dilate(own.view(np.uint8), NEIGHBOURS) > 0)
        pixels[window][wide > 0] = background[wide > 0]
        regions.append(Region("ink", raster.quad_around(shape)))
        density = np.percentile(
            1 - raster.pixels[window][own] / np.maximum(background[own], 1), 70, axis=0
        )
        rows, columns = window
        is_near = (bounds[:, 0] < columns.stop) & (bounds[:, 0] + bounds[:, 2] > columns.start)
        is_near &= (bounds[:, 1] < rows.stop) & (bounds[:, 1] + bounds[:, 3] > rows.start)
        for number in np.flatnonzero(is_near):
            if own.sum() > crossing.get(number, (raster.height,))[0]:
                crossing[number] = own.sum(), density
    for number, (_, density) in crossing.items():
        _erase_over_text(raster, pixels, kept[number], density)
    return pixels, regions
