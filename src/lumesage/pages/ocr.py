"""OCR through the store: an image is read once for given settings, weights and engine."""

from functools import cached_property
from pathlib import Path
from typing import Any

from lumesage.pages.paddle import PaddleEngine
from lumesage.pages.weights import weight_digests
from lumesage.records.files import digest, file_digest
from lumesage.records.fingerprint import own_fingerprint
from lumesage.records.pages import PageText
from lumesage.records.store import Store
from lumesage.settings.ocr import Ocr

_STORED_FIELDS = ("width", "height", "texts", "quads", "confidences", "edges")


def ocr_store(state: Path) -> Store:
    return Store(state / "store" / "ocr")


def stored_form(page: PageText) -> dict[str, Any]:
    return {name: getattr(page, name) for name in _STORED_FIELDS}


class PageReader:
    def __init__(self, settings: Ocr, state: Path) -> None:
        self._settings = settings
        self._weights_cache = state / "weights"
        self._store = ocr_store(state)
        self.pages_read = 0

    @cached_property
    def weights(self) -> dict[str, str]:
        return weight_digests(self._settings, self._weights_cache)

    @cached_property
    def identity(self) -> str:
        # Where the weights came from is left out: their digests say what they are.
        settings = self._settings.model_dump(exclude={"weights", "folder"})
        return digest(own_fingerprint(PaddleEngine.__module__), settings, self.weights)

    @cached_property
    def _engine(self) -> PaddleEngine:
        return PaddleEngine(self._settings, self._weights_cache)

    def read(
        self, image: Path, patient_id: str = "", document_id: str = "", page: int = 1
    ) -> PageText:
        key = digest(self.identity, file_digest(image))
        found = self._store.get(key)
        if found is None:
            found = self._engine.read(image)
            self._store.put(key, found)
            self.pages_read += 1
        return PageText(patient_id, document_id, page, key, **found)
