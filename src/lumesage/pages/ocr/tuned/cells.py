"""Fits boxes to the ink, so that a box is one cell, and finds the cells that detection missed."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import chain
from typing import NamedTuple

import cv2
import numpy as np

from lumesage.pages.ocr.tuned.detection import text_height
from lumesage.pages.ocr.tuned.shapes import Box, blobs, bounds, morph, runs

# Gaps in text heights. The blank half of a Chinese comma or bracket is too narrow to part cells.
_BETWEEN_CELLS, _WITHIN_A_WORD = 1.25, 0.4


class Cell(NamedTuple):
    """A cell's ink. `box` is tight around it, and `detected` is false if the detector missed it."""

    box: Box
    detected: bool


def line_boxes(cores: np.ndarray, size: float) -> list[Box]:
    """A box, with a wide margin, around each detected line. `cores` is the detector's mask."""
    _, boxes, areas = blobs(cores)
    lines = []
    for box, area in zip(boxes, areas, strict=True):
        thickness = area / box.width
        margin = (1.45 * text_height(box.width, thickness) - thickness) / 2
        # A column of digits or arrows can pass for one line of upright writing.
        if thickness < size or thickness < 1.5 * box.width:
            lines.append(box.grown(margin, max(margin, (1.3 * size - box.height) / 2)))
    return lines


def _own_ink(ink: np.ndarray, line: Box, size: float) -> np.ndarray:
    """The ink in the line's box, without what reaches in from the lines above and below."""
    labels, parts, _ = blobs(np.ascontiguousarray(ink[line.window]))
    height = len(labels)
    inner = [part.bottom > 0.3 * height and part.top < 0.7 * height for part in parts]
    tops = [part.top for part, keep in zip(parts, inner, strict=True) if keep]
    bottoms = [part.bottom for part, keep in zip(parts, inner, strict=True) if keep]
    # The dot of an i, or a bar of a plus-minus sign, lies a little beyond the rest.
    top, bottom = min(tops, default=0) - size / 8, max(bottoms, default=0) + size / 8
    own = [top <= part.level <= bottom and part.top > 0 and part.bottom < height for part in parts]
    return np.asarray(np.append(False, np.logical_or(inner, own))[labels])


def _is_speck(box: Box, size: float) -> bool:
    return max(box.width, box.height) < 0.2 * size


def _cell_boxes(mask: np.ndarray, left: int, top: int, size: float) -> Iterator[Box]:
    """Splits a line's ink into rows, if several were detected as one, and then into cells."""
    rows = runs(mask.any(axis=1))
    if sum(stop - start > 0.55 * size for start, stop in rows) < 2:
        rows = runs(mask.any(axis=1), len(mask))
    for start, stop in rows:
        row = mask[start:stop]
        for begin, end in runs(row.any(axis=0), _BETWEEN_CELLS * max(size, stop - start)):
            pieces = [
                bounds(row[:, begin + a : begin + b], left + begin + a, top + start)
                for a, b in runs(row[:, begin:end].any(axis=0), 0.22 * size)
            ]
            # Dust at either end is left out.
            if solid := [piece for piece in pieces if not _is_speck(piece, size)]:
                yield reduce(Box.joined, solid)


def _undetected_boxes(rest: np.ndarray, size: float) -> Iterator[Box]:
    labels, groups, _ = blobs(morph(rest, cv2.MORPH_DILATE, 0.7 * size, 0.17 * size))
    for label, group in enumerate(groups, 1):
        mask = rest[group.window] & (labels[group.window] == label)
        for box in _cell_boxes(mask, group.left, group.top, size):
            is_rule = box.height < 0.45 * size and box.width > 2.3 * size
            if not is_rule and box.height < 1.5 * size:
                yield box


class _Neighbours:
    """An index of cells by their height on the page, for finding a cell's neighbours quickly."""

    def __init__(self, size: float) -> None:
        self._size = size
        self._bands: defaultdict[int, list[Cell]] = defaultdict(list)

    def _band(self, box: Box) -> int:
        return int(box.level / self._size)

    def add(self, cell: Cell) -> None:
        self._bands[self._band(cell.box)].append(cell)

    def remove(self, cell: Cell) -> None:
        self._bands[self._band(cell.box)].remove(cell)

    def beside(self, box: Box) -> Iterator[Cell]:
        for band in range(self._band(box) - 1, self._band(box) + 2):
            for cell in self._bands[band]:
                if abs(cell.box.level - box.level) < 0.6 * self._size:
                    yield cell

    def above_and_below(self, box: Box) -> Iterator[Cell]:
        for band in range(self._band(box) - 2, self._band(box) + 3):
            yield from (cell for cell in self._bands[band] if cell.box != box)

    def in_reading_order(self) -> list[Cell]:
        rows: list[list[Cell]] = []
        for cell in sorted(chain(*self._bands.values()), key=lambda cell: cell.box.level):
            if not rows or cell.box.level - rows[-1][0].box.level > 0.6 * self._size:
                rows.append([])
            rows[-1].append(cell)
        return [cell for row in rows for cell in sorted(row)]


def _is_in_a_row(cell: Cell, placed: _Neighbours, size: float) -> bool:
    """Whether a mark is level with the nearest text, as a dash is and an underline is not."""
    texts = [o.box for o in placed.beside(cell.box) if o.detected and o.box.height > 0.45 * size]
    texts = [box for box in texts if abs(box.level - cell.box.level) < 0.4 * size]
    nearest = sorted(
        texts, key=lambda box: max(box.left - cell.box.right, cell.box.left - box.right)
    )
    slack = 0.4 * size if cell.box.height > 0.45 * size else 0.36 * size
    return any(abs(box.level - cell.box.level) < slack for box in nearest[:2])


def _is_stacked(cell: Cell, placed: _Neighbours, size: float) -> bool:
    """Whether the cell is one character of a vertical title, with another above or below it."""

    def is_character(box: Box) -> bool:
        return all(0.7 * size < side < 1.35 * size for side in (box.width, box.height))

    return is_character(cell.box) and any(
        is_character(other.box) and abs(other.box.left - cell.box.left) < 0.3 * size
        for other in placed.above_and_below(cell.box)
    )


def _is_a_bar_of(bar: Box, sign: Box, size: float) -> bool:
    """Whether `bar` is the loose stroke of a sign such as ± or ≤."""
    gap = max(bar.top - sign.bottom, sign.top - bar.bottom)
    is_flush = max(abs(bar.left - sign.left), abs(bar.right - sign.right)) < 0.2 * size
    is_whole = bar.joined(sign).height < 1.1 * size
    return bar.height < 0.25 * size and gap < 0.25 * size and is_flush and is_whole


def _join(cells: list[Cell], size: float) -> list[Cell]:
    placed = _Neighbours(size)
    for cell in sorted(cells):
        for other in list(placed.beside(cell.box)):
            reach = _WITHIN_A_WORD * (0.6 if cell.detected and other.detected else 1.3) * size
            low, high = sorted((cell.box.height, other.box.height))
            is_level = abs(cell.box.level - other.box.level) < 0.4 * size
            follows = cell.box.left - other.box.right < reach and high < 1.6 * max(low, size)
            flatter, taller = sorted((cell.box, other.box), key=lambda box: box.height)
            if (is_level and follows) or _is_a_bar_of(flatter, taller, size):
                placed.remove(other)
                cell = Cell(cell.box.joined(other.box), cell.detected or other.detected)
        placed.add(cell)
    return [
        cell
        for cell in placed.in_reading_order()
        if (cell.detected and cell.box.height > 0.45 * size)
        or _is_in_a_row(cell, placed, size)
        or _is_stacked(cell, placed, size)
    ]


def print_size(ink: np.ndarray, lines: list[Box], guess: float) -> float:
    """The height of a Chinese character in the page's usual print."""
    sample = lines[:: len(lines) // 60 + 1]
    heights = [bounds(_own_ink(ink, line, guess)).height for line in sample]
    return float(np.clip(np.quantile(heights, 0.8) if heights else guess, 0.7 * guess, 1.1 * guess))


def find_cells(
    ink: np.ndarray, lines: list[Box], size: float, is_print: Callable[[Box], bool]
) -> list[Cell]:
    """The page's cells in reading order. `is_print` judges ink that no detected line covers."""
    cells, rest = [], ink.copy()
    for line in lines:
        for box in _cell_boxes(_own_ink(ink, line, size), line.left, line.top, size):
            cells.append(Cell(box, detected=True))
            rest[box.grown(1, 1).window] = False
    cells.extend(
        Cell(box, detected=False) for box in _undetected_boxes(rest, size) if is_print(box)
    )
    return _join(cells, size)
