"""Runs the tuned engine's steps in order, from a page's pixels to its text boxes."""

import math
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np
from PIL import Image

from lumesage.core.settings.ocr import Ocr
from lumesage.pages.ocr.text_boxes import TextBox
from lumesage.pages.ocr.tuned.cells import Cell, find_cells, line_boxes, print_size
from lumesage.pages.ocr.tuned.detection import Detector, Lines
from lumesage.pages.ocr.tuned.ink import (
    darkness,
    ink_mask,
    stands_alone,
    strength,
    without_rules,
    without_stamps,
    without_watermarks,
)
from lumesage.pages.ocr.tuned.levelling import LONGEST_SIDE, Levelling
from lumesage.pages.ocr.tuned.network import Network
from lumesage.pages.ocr.tuned.patches import Patch, cut_out, edges
from lumesage.pages.ocr.tuned.reading import CellReader
from lumesage.pages.ocr.tuned.recognition import DOUBTFUL, Recogniser, confidence_of, text_of
from lumesage.pages.ocr.tuned.symbols import paragraph_marks
from lumesage.pages.ocr.weights import model_files

# Ink that the detector missed is reported only if it is read with more confidence than this.
_CLEARLY_TEXT = 0.6
# A larger image is reduced first, which bounds memory.
_MOST_PIXELS = 17_000_000


def _cut_into_cells(grey: np.ndarray, found: Lines, page: Levelling) -> list[tuple[Cell, Patch]]:
    flat, cores = page.flatten(grey, found.cores)
    size = found.text_height * page.scale
    lines = line_boxes(cores, size)
    if not lines:
        return []
    ruled = darkness(flat, lines, size)
    lines = without_watermarks(lines, ruled, cores, size)
    dark = without_rules(ruled, cores, lines, size, page.is_warped)
    ink = ink_mask(dark, cores, size)
    size = print_size(ink, lines, size)
    marks = paragraph_marks(dark, ink, size, len(lines))
    dark[marks], ink[marks] = 0, False
    cells = find_cells(
        ink, lines, size, partial(stands_alone, flat, ruled, strength(dark, cores), size)
    )
    return [(cell, cut_out(flat, dark, ink, cell.box, size)) for cell in cells]


class TunedEngine:
    def __init__(self, settings: Ocr, threads: int) -> None:
        detection = model_files(settings, settings.detection_model)
        recognition = model_files(settings, settings.recognition_model)
        self._detector = Detector(
            # The detector is never quantised: rounding would move every box, and change every cell.
            Network(detection, "DBPostProcess", settings.provider),
            settings.detection_height,
            settings.box_threshold,
        )
        network = Network(recognition, "CTCLabelDecode", settings.provider, settings.int8)
        self._reader = CellReader(Recogniser(network, threads))
        cv2.setNumThreads(1)

    def read(self, image: Image.Image) -> Iterator[TextBox]:
        excess = (image.width * image.height / _MOST_PIXELS) ** 0.5, max(image.size) / LONGEST_SIDE
        step = math.ceil(max(excess))
        grey, stamps = without_stamps(np.asarray(image.reduce(step) if step > 1 else image))
        found = self._detector.find(grey)
        if found is None:
            return
        page = Levelling(grey, found)
        cells = _cut_into_cells(grey, found, page)
        upside_down = self._reader.is_upside_down([patch for cell, patch in cells if cell.detected])
        if upside_down:
            cells = [(cell, patch.turned()) for cell, patch in reversed(cells)]
        readings = self._reader.read([patch for _, patch in cells])
        quads = page.quads([patch.box for _, patch in cells], upside_down)
        for (cell, patch), reading, quad in zip(cells, readings, quads, strict=True):
            confidence = confidence_of(reading)
            # The image's edge can be read as a 1, so undetected ink that touches it is dropped.
            is_inside = (quad > 0).all() and (quad < grey.shape[::-1]).all()
            if reading and (cell.detected or (confidence > _CLEARLY_TEXT and is_inside)):
                # Red print may have been erased along with the stamp.
                if any(stamp.holds(*corner) for stamp in stamps for corner in quad):
                    confidence = min(confidence, DOUBTFUL)
                yield TextBox(
                    text_of(reading),
                    [round(value * step) for value in quad.ravel()],
                    round(confidence, 4),
                    [round(edge / patch.box.width, 4) for edge in edges(reading, patch)],
                )
