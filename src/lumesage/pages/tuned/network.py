"""One PP-OCR model folder: its weights on onnxruntime, and what its inference.yml says."""

from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from lumesage.pages.tuned.quantising import quantised
from lumesage.pages.tuned.shapes import resized
from lumesage.pages.weights import Model, keep_offline
from lumesage.records.errors import UserError
from lumesage.settings.ocr import CPU

# The share by which 8-bit arithmetic may change a network's output on the test line.
_TOLERANCE = 0.15


class Network:
    def __init__(self, model: Model, decoder: str, provider: str, int8: bool) -> None:
        self.weights = model.weights
        try:
            steps = model.description["PreProcess"]["transform_ops"]
            self.steps = {name: options or {} for step in steps for name, options in step.items()}
            self.decoding = model.description["PostProcess"]
            found = self.decoding["name"]
            # A detector takes any height.
            shape = self.steps["RecResizeImg"]["image_shape"] if found == "CTCLabelDecode" else None
            self.height = int(shape[1]) if shape else 64
        except (LookupError, TypeError, AttributeError, ValueError):
            raise UserError(
                f"The inference.yml beside {model.weights} is not PP-OCR's. Copy the folder again."
            ) from None
        if found != decoder:
            raise UserError(
                f"{model.weights} is a {found} model, where a {decoder} model is needed. Check "
                "ocr.detection_model and ocr.recognition_model."
            )
        # Only the CPU provider has the integer operator.
        fast = _in_integers(model.weights, self.height) if int8 and provider == CPU else None
        self.is_int8 = fast is not None
        try:
            self._session = fast or _session(model.weights, provider)
            self.outputs = _tried(self._session, self.height).shape[-1]
        except Exception as error:  # onnxruntime's errors share no other base
            raise UserError(f"{model.weights} does not run on {provider}: {error}") from None
        if provider not in self._session.get_providers():
            raise UserError(
                f"{provider} did not start. Check its drivers and libraries, or change "
                "ocr.provider."
            )

    def reads_as_well_at(self, height: int) -> bool:
        """Whether a recogniser takes strips of this height, and spells a test line the same."""

        def spelling(height: int) -> list[int]:
            best = _tried(self._session, height)[0].argmax(axis=1)
            # The first class is the blank, and the last the space.
            return [index for index, _ in groupby(best) if 0 < index < self.outputs - 1]

        try:
            return spelling(height) == spelling(self.height)
        except Exception:  # the graph is tied to one height
            return False

    def run(self, images: np.ndarray, mean: ArrayLike, spread: ArrayLike) -> np.ndarray:
        """The outputs for grey images of one size. `mean` and `spread` are one a channel."""
        return _run(self._session, images, mean, spread)


def _run(session: Any, images: np.ndarray, mean: ArrayLike, spread: ArrayLike) -> np.ndarray:
    batch = np.repeat(images[:, np.newaxis], 3, axis=1).astype(np.float32)
    batch -= 255 * np.array(mean, np.float32).reshape(-1, 1, 1)
    batch /= 255 * np.array(spread, np.float32).reshape(-1, 1, 1)
    return np.asarray(session.run(None, {session.get_inputs()[0].name: batch})[0])


def _tried(session: Any, height: int) -> np.ndarray:
    line = np.full((48, 320), 255, np.uint8)
    cv2.putText(line, "HGB 1357.90 g/L", (8, 36), cv2.FONT_HERSHEY_SIMPLEX, 1, [0], 2, cv2.LINE_AA)
    return _run(session, resized(line, 320, height)[np.newaxis], 0.5, 0.5)


def _session(model: Path | bytes, provider: str, simplified: Path | None = None) -> Any:
    """With `simplified`, only constants are folded, and the graph is saved there."""
    keep_offline()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Threads take an image each, so their number cannot change the order of a sum.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # A plan is kept for every input shape, and nearly every crop has its own.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    if simplified:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(simplified)
    return onnxruntime.InferenceSession(
        model,
        options,
        [provider],
        enable_fallback=False,
        disabled_optimizers=["MatMulAddFusion"] if simplified else [],
    )


def _in_integers(weights: Path, height: int) -> Any | None:
    """None if the graph cannot be rewritten, or then reads a test line differently."""
    try:
        with TemporaryDirectory() as scratch:
            # Exporters store weights and biases in several ways, which folding makes into one.
            simplified = Path(scratch, "simplified.onnx")
            exact = _tried(_session(weights, CPU, simplified), height)
            session = _session(quantised(simplified.read_bytes()), CPU)
        change = abs(_tried(session, height) - exact).sum()
    except Exception:  # weights that are at fault fail again, with a message, as they are
        return None
    return session if change <= _TOLERANCE * abs(exact).sum() else None
