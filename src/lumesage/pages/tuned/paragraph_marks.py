"""Finds the grey paragraph marks (↵) that end every line and cell in a screenshot of Word."""

import cv2
import numpy as np

from lumesage.pages.tuned.shapes import Box, blobs, morph

_FEWEST, _OF_THE_LINES = 4, 0.15
# A mark is at most this dark, as a share of the print.
_PALE = 0.75
_ALIKE = 0.8


def _is_a_hook(mark: np.ndarray) -> bool:
    """A stem at the top right, and a point at the lower left."""
    height, width = mark.shape
    top, left = mark[: max(1, height // 4)].sum(axis=0), mark[:, : max(1, width // 3)].sum(axis=1)
    stem = np.average(np.arange(width) + 0.5, weights=top + 1e-6) / width
    point = np.average(np.arange(height) + 0.5, weights=left + 1e-6) / height
    return bool(stem > 0.58 and point > 0.52)


def _ends_a_line(box: Box, ink: np.ndarray, size: float) -> bool:
    """With bare paper after it, above it and below it."""
    around = box.grown(0, 0.3 * size)._replace(left=box.left + box.width // 2)
    after = around._replace(left=box.right + 1, right=box.right + round(0.7 * size))
    above, below = around._replace(bottom=max(0, box.top - 2)), around._replace(top=box.bottom + 2)
    return not any(ink[side.window].any() for side in (after, above, below))


def paragraph_marks(dark: np.ndarray, ink: np.ndarray, size: float, lines: int) -> np.ndarray:
    """Their pixels. The marks that stand clear give the pattern for those that touch the print."""
    found = np.zeros(ink.shape, bool)
    _, boxes, _ = blobs(ink)
    peaks = [dark[box.window].max() for box in boxes if box.height > 0.6 * size]
    palest_print = _PALE * np.median(peaks or [0])
    hooks = [
        box
        for box in boxes
        if 0.25 * size < box.height < min(0.8 * size, 1.3 * box.width)
        and max(5, size / 3) < box.width < min(1.1 * size, 2.2 * box.height)
        and dark[box.window].max() < palest_print
        and _ends_a_line(box, ink, size)
        and _is_a_hook(dark[box.window])
    ]
    # The loose foot of an L is a pale hook too, but it does not end so many lines.
    if len(hooks) < max(_FEWEST, _OF_THE_LINES * lines):
        return found
    width, height = np.median([(box.width, box.height) for box in hooks], axis=0).astype(int)
    # With the paper above, below and after it. Its point may run into the print before it.
    shape = int(width) + 2, int(height) + 6
    middles = [(box.right + 2.5 - shape[0] / 2, box.level - 0.5) for box in hooks]
    pattern = np.median([cv2.getRectSubPix(dark, shape, middle) for middle in middles], axis=0)
    likeness = cv2.matchTemplate(dark, pattern.astype(np.uint8), cv2.TM_CCOEFF_NORMED)
    is_best = likeness >= cv2.dilate(likeness, np.ones((5, 5), np.uint8))
    for y, x in np.argwhere(is_best & (likeness > _ALIKE)).tolist():
        box = Box(x - 1, y + 3, x + width - 1, y + 3 + height)
        peak = dark[box._replace(left=box.left + width // 3).window].max()
        if 0.6 * pattern.max() < peak < palest_print and _ends_a_line(box, ink, size):
            found[box.grown(1, 2).window] = True
    return np.asarray(found & ~morph(dark > palest_print, cv2.MORPH_DILATE, 3, 3))
