"""One PP-OCR model folder: its weights on onnxruntime, and what its inference.yml says."""

from pathlib import Path
from typing import Any

import numpy as np
import yaml

from lumesage.pages.weights import MODEL_FILES, keep_offline
from lumesage.records.errors import UserError


class Network:
    def __init__(self, folder: Path, provider: str, decoder: str) -> None:
        weights, description = (folder / name for name in MODEL_FILES)
        try:
            parsed = yaml.load(description.read_bytes(), yaml.CSafeLoader)
            steps = parsed["PreProcess"]["transform_ops"]
            self.steps = {name: options or {} for step in steps for name, options in step.items()}
            self.decoding = parsed["PostProcess"]
            found = self.decoding["name"]
        except (yaml.YAMLError, KeyError, TypeError, AttributeError):
            raise UserError(
                f"{description} does not describe a PP-OCR model. Copy the model's folder again."
            ) from None
        if found != decoder:
            raise UserError(
                f"{description} is for a {found} model, where a {decoder} model is needed. Check "
                "ocr.detection_model and ocr.recognition_model."
            )
        self._session = _session(weights, provider)
        self._input = self._session.get_inputs()[0].name
        self._reversed = self.steps.get("DecodeImage", {}).get("img_mode") == "BGR"

    def run(self, rgb: np.ndarray, scale: np.ndarray, offset: np.ndarray) -> np.ndarray:
        """The output for one image, whose channels are scaled and offset in the model's order."""
        planes = (rgb[:, :, ::-1] if self._reversed else rgb).transpose(2, 0, 1)
        batch = np.ascontiguousarray(planes, dtype=np.float32)[np.newaxis]
        batch *= scale.reshape(-1, 1, 1)
        batch += offset.reshape(-1, 1, 1)
        return np.asarray(self._session.run(None, {self._input: batch})[0][0])


def _session(weights: Path, provider: str) -> Any:
    keep_offline()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Threads take an image each, so their number cannot change the order of a sum.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # A plan is kept for every input shape, and nearly every crop has its own.
    options.enable_mem_pattern = False
    try:
        session = onnxruntime.InferenceSession(weights, options, [provider], enable_fallback=False)
    except Exception as error:  # onnxruntime's errors share no other base
        raise UserError(f"{weights} does not load on {provider}: {error}") from None
    if provider not in session.get_providers():
        raise UserError(
            f"{provider} did not start. Check its drivers and libraries, or change ocr.provider."
        )
    return session
