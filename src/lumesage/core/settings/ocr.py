"""How pages are rendered and read, and where the text of track C comes from."""

import re
from typing import Literal, NamedTuple, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from lumesage.core.settings.base import Section
from lumesage.core.settings.systems import is_loopback

CPU = "CPUExecutionProvider"


class BuiltInEngine(NamedTuple):
    # The module or package that holds all of its code.
    code: str
    # Its class, as `module:name`. It is loaded only when a page has to be read.
    target: str
    # The distributions whose version can change what it reads.
    libraries: tuple[str, ...]
    # The engine that reads a page a second time, to confirm this one's reading.
    checked_by: str
    runs_only_on_cpu: bool = False


ENGINES = {
    "tuned": BuiltInEngine(
        "lumesage.pages.ocr.tuned",
        "lumesage.pages.ocr.tuned.engine:TunedEngine",
        ("onnxruntime",),
        checked_by="paddleocr",
    ),
    "paddleocr": BuiltInEngine(
        "lumesage.pages.ocr.paddle",
        "lumesage.pages.ocr.paddle:PaddleEngine",
        ("onnxruntime", "paddleocr", "paddlex"),
        checked_by="tuned",
        runs_only_on_cpu=True,
    ),
}


class OwnOcr(NamedTuple):
    """A study's own source of track C's text: either an `engine`, or a folder of `texts`."""

    engine: str | None
    options: dict[str, JsonValue]
    texts: str | None


class Ocr(Section):
    # One of ENGINES, or the study's own engine as `module:name`.
    engine: str = "tuned"

    # For the built-in engines.
    weights: Literal["official", "folder", "bundled"] = "official"
    folder: str | None = None
    detection_model: str = "PP-OCRv6_small_det"
    recognition_model: str = "PP-OCRv6_small_rec"
    detection_height: int = Field(10, ge=6, le=32)
    box_threshold: float = Field(0.5, gt=0, lt=1)
    int8: bool = True
    provider: str = CPU

    # Keyword arguments for the study's own engine.
    options: dict[str, JsonValue] = {}
    # A folder with one text file for each exported page.
    texts: str | None = Field(None, min_length=1)
    # Where the study's own engine runs, and so who gets the pages.
    host: str | None = Field(None, min_length=1)
    # What the report and the appendix call that engine. It is published.
    name: str | None = Field(None, min_length=1, max_length=80)

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @field_validator("engine")
    @classmethod
    def _is_built_in_or_a_target(cls, engine: str) -> str:
        if engine not in ENGINES and not re.fullmatch(r"[\w.]+(?<!\.py):\w+", engine):
            raise ValueError(
                f"'{engine}' is not {' or '.join(ENGINES)}. Name an engine of your own as Python "
                "imports it: the function `read` in engines/mine.py is engines.mine:read"
            )
        return engine

    @model_validator(mode="after")
    def _folder_goes_with_its_source(self) -> Self:
        if (self.weights == "folder") != (self.folder is not None):
            raise ValueError("set ocr.weights=folder and ocr.folder=PATH together")
        return self

    @model_validator(mode="after")
    def _provider_suits_the_engine(self) -> Self:
        if (
            not self.has_own_engine
            and ENGINES[self.engine].runs_only_on_cpu
            and self.provider != CPU
        ):
            able = (name for name, engine in ENGINES.items() if not engine.runs_only_on_cpu)
            raise ValueError(f"ocr.provider applies to ocr.engine={' or '.join(able)} only")
        return self

    @model_validator(mode="after")
    def _has_one_source_with_a_host(self) -> Self:
        if self.has_own_engine and self.texts:
            raise ValueError(
                "track C takes its text either from your engine or from files. Set "
                "ocr.texts=null, or ocr.engine=tuned"
            )
        if self.own and not self.host:
            raise ValueError(
                "say where your OCR engine gets the pages: ocr.host=localhost if they stay on this "
                "machine, or else the service's host, such as ocr.host=ocr.example.com"
            )
        return self

    @property
    def has_own_engine(self) -> bool:
        return self.engine not in ENGINES

    @property
    def own(self) -> OwnOcr | None:
        """The study's own source of track C's text, or None if a built-in engine makes it."""
        if self.has_own_engine:
            return OwnOcr(self.engine, self.options, None)
        return OwnOcr(None, {}, self.texts) if self.texts else None

    @property
    def built_in(self) -> "Ocr":
        """The settings by which pages are aligned, de-identified and checked for leaks.

        A study's own engine never does this work: what it failed to read would not be redacted.
        """
        of_own = {"options", "texts", "host", "name"}
        if self.has_own_engine:
            of_own.add("engine")
        return Ocr(**self.model_dump(exclude=of_own))

    @property
    def recipient(self) -> str | None:
        """The host beyond this machine that gets the pages, if any."""
        host = (self.host or "").lower()
        return host if self.own and not is_loopback(host) else None


class Rendering(Section):
    dpi: int = Field(150, ge=50, le=400)
