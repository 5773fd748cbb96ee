"""One PP-OCR model folder: its weights on onnxruntime, and what its inference.yml says."""

from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from lumesage.core.errors import UserError
from lumesage.core.settings.ocr import CPU
from lumesage.pages.ocr.tuned.quantising import at_any_height, quantised
from lumesage.pages.ocr.tuned.shapes import resized
from lumesage.pages.ocr.weights import Model, keep_offline

# The share by which rewriting may change a network's output on the test line.
_TOLERANCE = 0.15


class Network:
    """One ONNX model, checked as it loads.

    With `int8`, a recogniser also has a rough form, whose large matrix products run in 8 bits.
    """

    def __init__(self, model: Model, decoder: str, provider: str, int8: bool = False) -> None:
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
        is_rewritten = decoder == "CTCLabelDecode" and provider == CPU
        exact, self._rough = (
            _rewritten(model.weights, self.height, int8) if is_rewritten else (None, None)
        )
        self.is_int8 = self._rough is not None
        try:
            self._session = exact or _session(model.weights, provider)
            self.outputs = _output_for_test_line(self._session, self.height).shape[-1]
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
            best = _output_for_test_line(self._session, height)[0].argmax(axis=1)
            # The first class is the blank, and the last the space.
            return [index for index, _ in groupby(best) if 0 < index < self.outputs - 1]

        try:
            return spelling(height) == spelling(self.height)
        except Exception:  # the graph is tied to one height
            return False

    def run(
        self, images: np.ndarray, mean: ArrayLike, spread: ArrayLike, roughly: bool = False
    ) -> np.ndarray:
        """The outputs for grey images of one size, normalised by each channel's mean and spread."""
        return _run(self._rough if roughly else self._session, images, mean, spread)


def _run(session: Any, images: np.ndarray, mean: ArrayLike, spread: ArrayLike) -> np.ndarray:
    batch = np.repeat(images[:, np.newaxis], 3, axis=1).astype(np.float32)
    batch -= 255 * np.array(mean, np.float32).reshape(-1, 1, 1)
    batch /= 255 * np.array(spread, np.float32).reshape(-1, 1, 1)
    return np.asarray(session.run(None, {session.get_inputs()[0].name: batch})[0])


def _output_for_test_line(session: Any, height: int) -> np.ndarray:
    line = np.full((48, 320), 255, np.uint8)
    cv2.putText(line, "HGB 1357.90 g/L", (8, 36), cv2.FONT_HERSHEY_SIMPLEX, 1, [0], 2, cv2.LINE_AA)
    return _run(session, resized(line, 320, height)[np.newaxis], 0.5, 0.5)


def _session(model: Path | bytes, provider: str, simplified: Path | None = None) -> Any:
    """An onnxruntime session. With `simplified`, it only folds constants, and saves the graph."""
    keep_offline()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread per call, so that the number of threads cannot change the order of a sum.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # onnxruntime would keep a memory plan for each input shape, and nearly every crop has its own.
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


def _rewritten(weights: Path, height: int, int8: bool) -> tuple[Any | None, Any | None]:
    """Two sessions of a recogniser that takes any height: one exact, and one in 8 bits.

    Each is None if the graph cannot be rewritten so, or then reads a test line differently.
    """
    exact = rough = None
    # Damaged weights fail again when they are loaded unchanged, and are reported then.
    with suppress(Exception), TemporaryDirectory() as scratch:
        # Exporters store weights and biases in several ways, which folding makes into one.
        simplified = Path(scratch, "simplified.onnx")
        expected = _output_for_test_line(_session(weights, CPU, simplified), height)

        def checked(graph: bytes) -> Any | None:
            session = _session(graph, CPU)
            change = abs(_output_for_test_line(session, height) - expected).sum()
            return session if change <= _TOLERANCE * abs(expected).sum() else None

        graph = at_any_height(simplified.read_bytes())
        exact = checked(graph)
        rough = checked(quantised(graph)) if int8 and exact else None
    return exact, rough
