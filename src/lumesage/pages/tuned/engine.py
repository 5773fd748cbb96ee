"""From a page's pixels to its text boxes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image

from lumesage.pages.tuned.cells import Cell, find_cells, line_boxes
from lumesage.pages.tuned.detection import Detector, Lines
from lumesage.pages.tuned.ink import darkness, erase_rules, ink_mask, without_stamps
from lumesage.pages.tuned.levelling import Levelling
from lumesage.pages.tuned.network import Network
from lumesage.pages.tuned.patches import Patch, cut_out
from lumesage.pages.tuned.placing import edges
from lumesage.pages.tuned.reading import CellReader
from lumesage.pages.tuned.recognition import Recogniser, confidence_of, text_of
from lumesage.pages.weights import model_files
from lumesage.settings.ocr import CPU, Ocr

# Ink that detection passed over is reported only if it reads this well.
_CLEARLY_TEXT = 0.6


class _Text(NamedTuple):
    text: str
    quad: list[int]
    confidence: float
    edges: list[float]


def _cut_into_cells(grey: np.ndarray, found: Lines, page: Levelling) -> list[tuple[Cell, Patch]]:
    flat, cores = page.flatten(grey, found.cores)
    size = found.text_height * page.scale
    lines = line_boxes(cores, size)
    if not lines:
        return []
    dark = darkness(flat, lines, size)
    erase_rules(dark, cores, lines, size)
    ink = ink_mask(dark, cores, size)
    cells = find_cells(dark, ink, lines, size)
    if heights := [cell.box.height for cell in cells if cell.detected]:
        size = float(np.quantile(heights, 0.8))
    return [(cell, cut_out(dark, ink, cell.box, size)) for cell in cells]


class TunedEngine:
    def __init__(self, settings: Ocr, threads: int) -> None:
        provider = settings.provider
        detection = model_files(settings, settings.detection_model)
        recognition = model_files(settings, settings.recognition_model)
        self._detector = Detector(
            Network(detection, "DBPostProcess", provider),
            settings.detection_side,
            settings.box_threshold,
        )
        # Only the CPU provider has the integer operator.
        network = Network(
            recognition, "CTCLabelDecode", provider, settings.int8 and provider == CPU
        )
        self._reader = CellReader(Recogniser(network, threads))
        cv2.setNumThreads(1)

    def _texts(self, grey: np.ndarray) -> Iterator[_Text]:
        found = self._detector.find(grey)
        if found is None:
            return
        page = Levelling(found, grey.shape)
        cells = _cut_into_cells(grey, found, page)
        upside_down = self._reader.is_upside_down([patch for cell, patch in cells if cell.detected])
        if upside_down:
            cells = [(cell, patch.turned()) for cell, patch in reversed(cells)]
        readings = self._reader.read([patch for _, patch in cells])
        for (cell, patch), reading in zip(cells, readings, strict=True):
            confidence = confidence_of(reading)
            if reading and (cell.detected or confidence > _CLEARLY_TEXT):
                yield _Text(
                    text_of(reading),
                    [round(value) for value in page.quad(patch.box, upside_down).ravel()],
                    round(confidence, 4),
                    [round(edge / patch.box.width, 4) for edge in edges(reading, patch)],
                )

    def read(self, image: Image.Image) -> dict[str, Any]:
        texts = list(self._texts(without_stamps(np.asarray(image))))
        return {
            "texts": [text.text for text in texts],
            "quads": [text.quad for text in texts],
            "confidences": [text.confidence for text in texts],
            "edges": [text.edges for text in texts],
        }
