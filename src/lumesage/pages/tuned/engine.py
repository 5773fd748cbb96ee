"""From a page's pixels to its text boxes."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from lumesage.pages.tuned.detection import Detector
from lumesage.pages.tuned.recognition import Reading, Recogniser
from lumesage.pages.weights import model_folder
from lumesage.settings.ocr import Ocr


class TunedEngine:
    def __init__(self, settings: Ocr, weights_cache: Path, threads: int) -> None:
        detection = model_folder(settings, settings.detection_model, weights_cache)
        recognition = model_folder(settings, settings.recognition_model, weights_cache)
        self._detector = Detector(
            detection, settings.provider, settings.detection_side, settings.box_threshold
        )
        self._recogniser = Recogniser(recognition, settings.provider)
        self._threads = threads
        cv2.setNumThreads(1)

    def _read_quad(self, rgb: np.ndarray, quad: np.ndarray) -> Reading:
        along, down = quad[1] - quad[0], quad[3] - quad[0]
        height = self._recogniser.height
        width = max(2, round(height * np.hypot(*along) / np.hypot(*down) / 8)) * 8
        to_page = np.column_stack([along / width, down / height, quad[0] - 0.5])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        strip = cv2.warpAffine(
            rgb, to_page, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return self._recogniser.read(strip)

    def read(self, image: Image.Image) -> dict[str, Any]:
        rgb = np.asarray(image)
        quads = self._detector.quads(rgb)
        with ThreadPoolExecutor(self._threads) as pool:
            readings = list(pool.map(lambda quad: self._read_quad(rgb, quad), quads))
        found = [pair for pair in zip(quads, readings, strict=True) if pair[1].text.strip()]
        return {
            "texts": [reading.text for _, reading in found],
            "quads": [[round(value) for value in quad.ravel()] for quad, _ in found],
            "confidences": [round(reading.confidence, 4) for _, reading in found],
            "edges": [reading.edges for _, reading in found],
        }
