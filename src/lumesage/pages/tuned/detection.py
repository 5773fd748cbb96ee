"""Finds the lines of text on a page."""

from pathlib import Path

import cv2
import numpy as np

from lumesage.pages.tuned.network import Network

_STRIDE = 32


class Detector:
    def __init__(self, folder: Path, provider: str, side: int, box_threshold: float) -> None:
        self._network = Network(folder, provider, "DBPostProcess")
        self._side, self._box_threshold = side, box_threshold
        normalising = self._network.steps["NormalizeImage"]
        mean, spread = np.array([normalising["mean"], normalising["std"]], np.float32)
        self._scale, self._offset = 1 / 255 / spread, -mean / spread

    def quads(self, rgb: np.ndarray) -> list[np.ndarray]:
        size = np.array(rgb.shape[1::-1])
        shrunk = np.maximum(1, np.rint(size * min(1, self._side / size.max()) / _STRIDE)) * _STRIDE
        small = cv2.resize(rgb, shrunk.astype(int).tolist(), interpolation=cv2.INTER_AREA)
        chances = self._network.run(small, self._scale, self._offset)[0]
        cores = (chances > self._network.decoding.get("thresh", 0.3)).astype(np.uint8)
        found = []
        for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            centre, (width, height), degrees = cv2.minAreaRect(outline)
            left, top, wide, high = cv2.boundingRect(outline)
            window = np.s_[top : top + high, left : left + wide]
            score = chances[window][cores[window] > 0].mean()
            if min(width, height) < 2 or score < self._box_threshold:
                continue
            if degrees > 45:
                width, height, degrees = height, width, degrees - 90
            margin = 1.5 * width * height / (width + height)
            corners = cv2.boxPoints((centre, (width + margin, height + margin), degrees))
            found.append(np.roll(corners + 0.5, -1, axis=0) * size / shrunk)
        return sorted(found, key=lambda quad: (quad[0, 1], quad[0, 0]))
