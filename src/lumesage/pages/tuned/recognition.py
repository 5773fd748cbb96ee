"""Reads one level strip of text."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lumesage.pages.tuned.network import Network

_SCALE, _OFFSET = np.array([2 / 255], np.float32), np.array([-1], np.float32)


class Reading(NamedTuple):
    text: str
    confidence: float
    edges: list[float]


class Recogniser:
    def __init__(self, folder: Path, provider: str) -> None:
        self._network = Network(folder, provider, "CTCLabelDecode")
        self._alphabet = ["", *map(str, self._network.decoding["character_dict"]), " "]
        self.height: int = self._network.steps["RecResizeImg"]["image_shape"][1]

    def read(self, strip: np.ndarray) -> Reading:
        chances = self._network.run(strip, _SCALE, _OFFSET)
        best = chances.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        sure = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
        middles = (starts + np.append(starts[1:], len(best))) / 2 / len(best)
        kept = best[starts] > 0
        text = "".join(self._alphabet[index] for index in best[starts])
        between = (middles[kept][1:] + middles[kept][:-1]) / 2
        edges = [0.0, *(round(float(edge), 4) for edge in between), 1.0]
        return Reading(text, float(sure[kept].min(initial=1)), edges)
