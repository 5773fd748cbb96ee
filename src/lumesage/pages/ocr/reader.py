"""OCR through the store: an image is read once for given settings, weights and engine."""

from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from PIL import Image

from lumesage.core.errors import UserError
from lumesage.core.files import digest, file_digest
from lumesage.core.fingerprint import own_fingerprint
from lumesage.core.records.pages import PageText
from lumesage.core.settings.ocr import CPU, Ocr
from lumesage.core.store import Store
from lumesage.pages.ocr.paddle import PaddleEngine
from lumesage.pages.ocr.weights import keep_offline, weight_digests
from lumesage.pages.pixels import open_image, visible_pixels
from lumesage.pages.thresholds import GRAPHICS


def check_provider(provider: str) -> None:
    keep_offline()
    import onnxruntime

    available = onnxruntime.get_available_providers()
    if provider not in available:
        raise UserError(
            f"ocr.provider is {provider}, but this onnxruntime has only {', '.join(available)}. "
            f"Install a build that has it, such as onnxruntime-gpu, or set ocr.provider={CPU}."
        )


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


def _reading_modules(settings: Ocr) -> list[str]:
    """The code between an image file and its reading."""
    tuned = sorted(f"tuned.{path.stem}" for path in Path(__file__).with_name("tuned").glob("*.py"))
    engine = tuned if settings.engine == "tuned" else ["paddle"]
    return ["lumesage.pages.pixels", *(f"{__package__}.{name}" for name in ("graphics", *engine))]


class Engine(Protocol):
    def read(self, image: Image.Image) -> dict[str, Any]:
        """The texts, quads, confidences and edges on an RGB image."""


class PageReader:
    """`state` holds the store of readings. `threads` changes only speed."""

    def __init__(self, settings: Ocr, state: Path, threads: int = 1) -> None:
        self._settings = settings
        self._store = ocr_store(state)
        self._threads = threads
        self.pages_read = 0

    @cached_property
    def weights(self) -> dict[str, str]:
        return weight_digests(self._settings)

    @cached_property
    def identity(self) -> str:
        # Where the weights came from is left out: their digests say what they are.
        settings = self._settings.model_dump(exclude={"weights", "folder"})
        code = [own_fingerprint(module) for module in _reading_modules(self._settings)]
        return digest(code, settings, self.weights, GRAPHICS)

    @cached_property
    def _engine(self) -> Engine:
        check_provider(self._settings.provider)
        if self._settings.engine == "paddleocr":
            return PaddleEngine(self._settings, self._threads)
        # OpenCV is slow to load, and most users of this module only look into the store.
        from lumesage.pages.ocr.tuned.engine import TunedEngine

        return TunedEngine(self._settings, self._threads)

    def _read_pixels(self, image: Image.Image) -> dict[str, Any]:
        from lumesage.pages.ocr.graphics import find_graphics  # needs OpenCV, as the engines do

        found = self._engine.read(image)
        found |= find_graphics(image, found["quads"])
        self.pages_read += 1
        return {"width": image.width, "height": image.height, **found}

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
        """Reads afresh and keeps nothing of the page, so the result has no key."""
        return PageText("", "", 1, "", **self._read_pixels(visible_pixels(image)))
