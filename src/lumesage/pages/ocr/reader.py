"""Runs OCR on a page's image, and stores the result so that no engine reads an image twice."""

import io
from collections import Counter
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from lumesage.core.files import digest, file_digest
from lumesage.core.records.pages import PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.core.store import Store
from lumesage.pages.ocr.engines import engine_digest, load_engine
from lumesage.pages.ocr.text_boxes import Engine
from lumesage.pages.ocr.weights import weight_digests
from lumesage.pages.pixels import open_image, visible_pixels
from lumesage.pages.thresholds import GRAPHICS

_STORED_FIELDS = (
    "width",
    "height",
    "texts",
    "quads",
    "confidences",
    "edges",
    "rules",
    "fills",
    "pictures",
)


def ocr_store(state: Path) -> Store:
    return Store(state / "store" / "ocr")


def stored_form(page: PageText) -> dict[str, Any]:
    return {name: getattr(page, name) for name in _STORED_FIELDS}


class PageReader:
    """Reads pages with the engine that `settings` name.

    `state` is the folder that holds the store of readings. `threads` changes only speed.
    """

    def __init__(self, settings: Ocr, state: Path, threads: int = 1) -> None:
        self._settings = settings
        self._store = ocr_store(state)
        self._threads = threads
        self.pages_read = 0

    @cached_property
    def weights(self) -> dict[str, str]:
        """The digest of each file of weights. Empty for a study's own engine."""
        return {} if self._settings.has_own_engine else weight_digests(self._settings)

    @cached_property
    def identity(self) -> str:
        """A digest of all that decides a reading, apart from the image."""
        if self._settings.has_own_engine:
            settings = self._settings.options
        else:
            # Where the weights came from is left out: their digests say what they are.
            settings = self._settings.built_in.model_dump(exclude={"weights", "folder"})
        return digest(engine_digest(self._settings), settings, self.weights, GRAPHICS)

    @cached_property
    def _engine(self) -> Engine:
        return load_engine(self._settings, self._threads)

    def _read_pixels(self, image: Image.Image) -> dict[str, Any]:
        # OpenCV is slow to load, and most users of this module only look into the store.
        from lumesage.pages.ocr.graphics import find_graphics

        boxes = list(self._engine.read(image))
        quads = [box.quad for box in boxes]
        self.pages_read += 1
        return {
            "width": image.width,
            "height": image.height,
            "texts": [box.text for box in boxes],
            "quads": quads,
            "confidences": [box.confidence for box in boxes],
            "edges": [box.edges for box in boxes],
            **find_graphics(image, quads),
        }

    def read(
        self, image: Path, patient_id: str = "", document_id: str = "", page: int = 1
    ) -> PageText:
        key = digest(self.identity, file_digest(image))
        found = self._store.get(key)
        if found is None:
            found = self._read_pixels(open_image(image))
            # A patient's images lie in a folder of their own.
            self._store.put(key, found, owner=patient_id or image.parent.name)
        return PageText(patient_id, document_id, page, key, **found)

    def read_image(self, image: Image.Image) -> PageText:
        """Runs OCR on the image without using the store, so the result has no key."""
        return PageText("", "", 1, "", **self._read_pixels(visible_pixels(image)))


# For a second reading the page is rendered this much larger, so that OCR sees different pixels.
ENLARGEMENT = 4 / 3


def _quarter_turns(first: PageText) -> int:
    """By how many quarter turns clockwise the page's text is turned."""
    turns = Counter[int]()
    for text, (left, top, right, bottom, *_) in zip(first.texts, first.quads, strict=True):
        across, down = right - left, bottom - top
        is_level = abs(across) >= abs(down)
        turns[(0 if across > 0 else 2) if is_level else (1 if down > 0 else 3)] += len(text)
    return max(turns, key=turns.__getitem__, default=0)


def read_again(jpeg: bytes, first: PageText, reader: PageReader) -> PageText:
    """A second reading of the page whose `first` reading is given.

    The stock engine reads only an upright page, so the image is turned upright first.
    """
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "page")
        if turns := _quarter_turns(first):
            Image.open(io.BytesIO(jpeg)).rotate(90 * turns, expand=True).save(path, "BMP")
        else:
            path.write_bytes(jpeg)
        return reader.read(path, first.patient_id, first.document_id, first.page)
