"""PaddleOCR on onnxruntime. An edit here voids stored readings, so nothing else belongs here."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from lumesage.pages.spacing import even_edges
from lumesage.pages.weights import keep_offline, model_folder
from lumesage.settings.ocr import Ocr


class PaddleEngine:
    def __init__(self, settings: Ocr, weights_cache: Path) -> None:
        keep_offline()
        from paddleocr import PaddleOCR

        detection, recognition = settings.detection_model, settings.recognition_model
        self._pipeline = PaddleOCR(
            engine="onnxruntime",
            device="cpu",
            # One thread a job: Snakemake runs a job per core, which is faster than sharing them.
            engine_config={"intra_op_num_threads": 1, "inter_op_num_threads": 1},
            text_detection_model_name=detection,
            text_detection_model_dir=str(model_folder(settings, detection, weights_cache)),
            text_recognition_model_name=recognition,
            text_recognition_model_dir=str(model_folder(settings, recognition, weights_cache)),
            use_doc_orientation_classify=False,
            use_doc_unwarping=False,
            # The classifier turns short numbers upside down.
            use_textline_orientation=False,
            text_det_limit_type="max",
            text_det_limit_side_len=settings.detection_side,
            text_det_box_thresh=settings.box_threshold,
            text_recognition_batch_size=1,
        )

    def read(self, image: Path) -> dict[str, Any]:
        with Image.open(image) as opened:
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
        paper = Image.new("RGBA", upright.size, "white")
        rgb = np.asarray(Image.alpha_composite(paper, upright).convert("RGB"))
        (found,) = self._pipeline.predict(np.ascontiguousarray(rgb[:, :, ::-1]))
        return {
            "width": upright.width,
            "height": upright.height,
            "texts": list(found["rec_texts"]),
            "quads": [[int(value) for value in quad.ravel()] for quad in found["rec_polys"]],
            "confidences": [round(float(score), 4) for score in found["rec_scores"]],
            "edges": [even_edges(text) for text in found["rec_texts"]],
        }
