"""One PP-OCR model folder: its weights on onnxruntime, and what its inference.yml says."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lumesage.pages.tuned.quantising import quantised
from lumesage.pages.weights import Model, keep_offline
from lumesage.records.errors import UserError


class Network:
    def __init__(self, model: Model, decoder: str, provider: str, quantise: bool = False) -> None:
        try:
            steps = model.description["PreProcess"]["transform_ops"]
            self.steps = {name: options or {} for step in steps for name, options in step.items()}
            self.decoding = model.description["PostProcess"]
            found = self.decoding["name"]
        except (KeyError, TypeError, AttributeError):
            raise UserError(
                f"The inference.yml beside {model.weights} is not PP-OCR's. Copy the folder again."
            ) from None
        if found != decoder:
            raise UserError(
                f"{model.weights} is a {found} model, where a {decoder} model is needed. Check "
                "ocr.detection_model and ocr.recognition_model."
            )
        self._session = _session(model.weights, provider, quantise)
        self._input = self._session.get_inputs()[0].name

    def run(self, images: np.ndarray, mean: ArrayLike, spread: ArrayLike) -> np.ndarray:
        """The outputs for grey images of one size. `mean` and `spread` are one a channel."""
        batch = np.repeat(images[:, np.newaxis], 3, axis=1).astype(np.float32)
        batch -= 255 * np.array(mean, np.float32).reshape(-1, 1, 1)
        batch /= 255 * np.array(spread, np.float32).reshape(-1, 1, 1)
        return np.asarray(self._session.run(None, {self._input: batch})[0])


def _session(weights: Path, provider: str, quantise: bool) -> Any:
    keep_offline()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Threads take an image each, so their number cannot change the order of a sum.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # A plan is kept for every input shape, and nearly every crop has its own.
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    try:
        model = quantised(weights.read_bytes()) if quantise else weights
        session = onnxruntime.InferenceSession(model, options, [provider], enable_fallback=False)
    except Exception as error:  # onnxruntime's errors share no other base
        raise UserError(f"{weights} does not load on {provider}: {error}") from None
    if provider not in session.get_providers():
        raise UserError(
            f"{provider} did not start. Check its drivers and libraries, or change ocr.provider."
        )
    return session
