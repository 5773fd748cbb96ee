"""The reference engine: stock PaddleOCR on onnxruntime, with its own detection and batching."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from lumesage.core.settings.ocr import Ocr
from lumesage.pages.ocr.text_boxes import TextBox, even_edges
from lumesage.pages.ocr.weights import keep_offline, model_folder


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

    def read(self, image: Image.Image) -> Iterator[TextBox]:
        (found,) = self._pipeline.predict(np.ascontiguousarray(np.asarray(image)[:, :, ::-1]))
        columns = found["rec_texts"], found["rec_polys"], found["rec_scores"]
        for text, corners, score in zip(*columns, strict=True):
            quad = [int(value) for value in corners.ravel()]
            yield TextBox(text, quad, round(float(score), 4), even_edges(text))
