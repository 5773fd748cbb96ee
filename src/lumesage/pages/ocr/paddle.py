"""Stock PaddleOCR on onnxruntime, with its own detection and batching settings: the reference."""

from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from PIL import Image

from lumesage.core.settings.ocr import Ocr
from lumesage.pages.ocr.weights import keep_offline, model_folder


def even_edges(text: str) -> list[float]:
    widths = [2 if east_asian_width(character) in "WF" else 1 for character in text]
    total = sum(widths) or 1
    return [round(edge / total, 4) for edge in accumulate(widths, initial=0)]


class PaddleEngine:
    def __init__(self, settings: Ocr, threads: int) -> None:
        keep_offline()
        from paddleocr import PaddleOCR

        detection, recognition = settings.detection_model, settings.recognition_model
        with TemporaryDirectory() as scratch:
            self._pipeline = PaddleOCR(
                engine="onnxruntime",
                device="cpu",
                engine_config={"intra_op_num_threads": threads, "inter_op_num_threads": 1},
                text_detection_model_name=detection,
                text_detection_model_dir=str(model_folder(settings, detection, Path(scratch))),
                text_recognition_model_name=recognition,
                text_recognition_model_dir=str(model_folder(settings, recognition, Path(scratch))),
                use_doc_orientation_classify=False,
                use_doc_unwarping=False,
                # The classifier turns short numbers upside down.
                use_textline_orientation=False,
            )

    def read(self, image: Image.Image) -> dict[str, Any]:
        (found,) = self._pipeline.predict(np.ascontiguousarray(np.asarray(image)[:, :, ::-1]))
        return {
            "texts": list(found["rec_texts"]),
            "quads": [[int(value) for value in quad.ravel()] for quad in found["rec_polys"]],
            "confidences": [round(float(score), 4) for score in found["rec_scores"]],
            "edges": [even_edges(text) for text in found["rec_texts"]],
        }
