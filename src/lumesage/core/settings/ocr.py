"""How pages are rendered and read."""

from typing import Literal, Self

from pydantic import Field, model_validator

from lumesage.core.settings.base import Section

CPU = "CPUExecutionProvider"


class Ocr(Section):
    engine: Literal["tuned", "paddleocr"] = "tuned"
    weights: Literal["official", "folder", "bundled"] = "official"
    folder: str | None = None
    detection_model: str = "PP-OCRv6_small_det"
    recognition_model: str = "PP-OCRv6_small_rec"
    detection_height: int = Field(10, ge=6, le=32)
    box_threshold: float = Field(0.5, gt=0, lt=1)
    int8: bool = True
    provider: str = CPU

    @model_validator(mode="after")
    def _folder_goes_with_its_source(self) -> Self:
        if (self.weights == "folder") != (self.folder is not None):
            raise ValueError("set ocr.weights=folder and ocr.folder=PATH together")
        return self

    @model_validator(mode="after")
    def _the_reference_stays_on_the_cpu(self) -> Self:
        if self.engine == "paddleocr" and self.provider != CPU:
            raise ValueError("ocr.provider applies to ocr.engine=tuned only")
        return self


class Rendering(Section):
    dpi: int = Field(150, ge=50, le=400)
