"""Reads level strips of text, and says where each character stands and how sure it is."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, starmap
from typing import NamedTuple

import numpy as np

from lumesage.core.errors import UserError
from lumesage.pages.ocr.tuned.network import Network
from lumesage.pages.ocr.tuned.shapes import resized

# The network gives one output for this many columns of pixels.
_STEP = 8
_LOW_HEIGHT = 32
_BATCH_COLUMNS = 640
# These bound memory. A longer line is squeezed.
_MOST_COLUMNS, _MOST_THREADS = 4000, 8
_NEGLIGIBLE = 0.003
# The most confidence that a reading keeps when it does not match the ink.
DOUBTFUL = 0.6
# A cell that is read with less confidence than this is read again.
SURE = 0.9
# Look-alikes whose difference the weights cannot tell, and no reader of a report cares about.
_ALIKE = (
    ":：",
    ",，",
    ";；",
    "(（",
    ")）",
    "~～",
    "<＜",
    ">＞",
    "-–—－−",
    "%％",
    "+＋",
    "μµ",
    "/／",
)


class Strip(NamedTuple):
    """Dark print on white, to be squeezed or stretched to `columns` at the network's height."""

    pixels: np.ndarray
    columns: float
    # Where the text of interest begins, in pixels.
    start: int = 0
    # Whether to use a lower input height if the network allows: quicker, and less distorted.
    is_low: bool = False


class Character(NamedTuple):
    text: str
    # In pixels from the strip's start.
    x: float
    confidence: float
    # What else it might be, with the probability of each.
    rivals: dict[str, float]


def text_of(reading: list[Character]) -> str:
    return "".join(character.text for character in reading)


def doubted(reading: list[Character]) -> list[Character]:
    return [c._replace(confidence=min(c.confidence, DOUBTFUL)) for c in reading]


def confidence_of(reading: list[Character]) -> float:
    """The confidence of the least sure character, since one wrong digit spoils a cell."""
    return min((character.confidence for character in reading), default=0)


class Recogniser:
    def __init__(self, network: Network, threads: int) -> None:
        self._network = network
        self._alphabet = ["", *map(str, network.decoding.get("character_dict") or ()), " "]
        # With another model's alphabet, every reading would be wrong and yet confident.
        if network.outputs != len(self._alphabet):
            raise UserError(
                f"The characters in the inference.yml beside {network.weights} are not this "
                "model's. Copy the folder again."
            )
        low = _LOW_HEIGHT if network.reads_as_well_at(_LOW_HEIGHT) else network.height
        self._heights = {True: low, False: network.height}
        self.has_rough_form = network.is_int8
        self._threads = min(threads, _MOST_THREADS)

    def _candidates(self, probabilities: np.ndarray, best: int) -> dict[str, float]:
        open_question = _NEGLIGIBLE < probabilities[best] < 1 - _NEGLIGIBLE
        indices = np.flatnonzero(probabilities > _NEGLIGIBLE).tolist() if open_question else [best]
        return {self._alphabet[index]: float(probabilities[index]) for index in indices}

    def _decode(self, probabilities: np.ndarray, strip: Strip) -> list[Character]:
        best = probabilities.argmax(axis=1).tolist()
        starts = [step for step, top in enumerate(best) if not step or top != best[step - 1]]
        stops = [*starts[1:], len(best)]
        steps = [self._candidates(row, top) for row, top in zip(probabilities, best, strict=True)]
        spans = [(start, stop) for start, stop in zip(starts, stops, strict=True) if best[start]]
        characters = []
        for number, (start, stop) in enumerate(spans):
            text = self._alphabet[best[start]]
            alike = next((group for group in _ALIKE if text in group), text)
            peak = max(steps[start:stop], key=lambda step: step[text])
            sure = sum(peak.get(same, 0) for same in alike)
            # If another character was nearly read beside this one, this one's confidence drops.
            before = spans[number - 1][1] if number else 0
            around = {
                self._alphabet[best[other]] for other, _ in spans[max(0, number - 1) : number + 2]
            }
            harmless = {"", " ", *alike, *around}
            after = stop if number + 1 < len(spans) else len(steps)
            for step in steps[before:start] + steps[stop:after]:
                sure = min(sure, 1 - sum(step[other] for other in sorted(step.keys() - harmless)))
            x = (start + stop) / 2 * strip.pixels.shape[1] / len(steps) - strip.start
            characters.append(Character(text, float(x), 1 if text == " " else min(sure, 1), peak))
        return characters

    def read(self, strips: Sequence[Strip], roughly: bool = False) -> list[list[Character]]:
        """Each strip's characters. `roughly` uses the 8-bit network.

        Strips are batched only with others of their own size, so none is padded.
        """
        by_size = defaultdict(list)
        for index, strip in enumerate(strips):
            steps = max(2, round(min(strip.columns, _MOST_COLUMNS) / _STEP))
            by_size[steps * _STEP, self._heights[strip.is_low]].append(index)
        batches = [
            (width, height, indices[start : start + count])
            for (width, height), indices in by_size.items()
            for count in [max(1, _BATCH_COLUMNS // width)]
            for start in range(0, len(indices), count)
        ]

        def read_batch(
            width: int, height: int, indices: list[int]
        ) -> list[tuple[int, list[Character]]]:
            images = [resized(strips[index].pixels, width, height) for index in indices]
            outputs = self._network.run(np.stack(images), 0.5, 0.5, roughly)
            return [
                (index, self._decode(probabilities, strips[index]))
                for index, probabilities in zip(indices, outputs, strict=True)
            ]

        # The longest lines are read one at a time, since each needs much memory.
        long = [batch for batch in batches if batch[0] > 2 * _BATCH_COLUMNS]
        short = [batch for batch in batches if batch[0] <= 2 * _BATCH_COLUMNS]
        with ThreadPoolExecutor(self._threads) as pool:
            done = chain(
                pool.map(lambda batch: read_batch(*batch), short), starmap(read_batch, long)
            )
            found = dict(chain.from_iterable(done))
        return [found[index] for index in range(len(strips))]
