"""Finds the OCR weights: from PaddleOCR's hub, from a folder, or the demo's bundled copy."""

import os
import shutil
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from lumesage.core.content import YAML_LOADER
from lumesage.core.errors import UserError
from lumesage.core.files import digest, file_digest, write_text
from lumesage.core.settings.ocr import CPU, Ocr

MODEL_FILES = ("inference.onnx", "inference.yml")
_BUNDLED = {
    "PP-OCRv6_small_det": "rapidocr/models/PP-OCRv6_det_small.onnx",
    "PP-OCRv6_small_rec": "rapidocr/models/PP-OCRv6_rec_small.onnx",
}
_DECODE = {"DecodeImage": {"channel_first": False, "img_mode": "BGR"}}
IMAGENET: dict[str, Any] = {
    "mean": [0.485, 0.456, 0.406],
    "std": [0.229, 0.224, 0.225],
    "order": "hwc",
}


def keep_offline() -> None:
    """Turns off the OCR libraries' telemetry and hub checks. Call it before importing them."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ["PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK"] = "True"


class Model(NamedTuple):
    weights: Path
    # What its inference.yml says.
    description: Any


def _bundled_weights(model: str) -> Path:
    return Path(str(distribution("rapidocr").locate_file(_BUNDLED[model])))


@cache
def _bundled_description(model: str) -> dict[str, Any]:
    """The inference.yml that the bundle lacks."""
    steps: list[dict[str, Any]]
    if model.endswith("_det"):
        steps = [{"DetResizeForTest": None}, {"NormalizeImage": IMAGENET}, {"ToCHWImage": None}]
        decoding: dict[str, Any] = {"name": "DBPostProcess", "max_candidates": 3000}
    else:
        keep_offline()
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(_bundled_weights(model), options, [CPU])
        metadata = session.get_modelmeta().custom_metadata_map
        steps = [{"RecResizeImg": {"image_shape": [3, 48, 320]}}]
        characters = [character for character in metadata["character"].split("\n") if character]
        decoding = {"name": "CTCLabelDecode", "character_dict": characters}
    return {
        "Global": {"model_name": model},
        "PreProcess": {"transform_ops": [_DECODE, *steps]},
        "PostProcess": decoding,
    }


@cache
def _fetch_official(model: str) -> Path:
    keep_offline()
    from paddlex.inference.utils.official_models import official_models

    try:
        return Path(official_models.get_model_path(model, model_formats=["onnx"]))
    except Exception as error:  # PaddleX raises a bare Exception
        raise UserError(
            f"Could not fetch {model} from PaddleOCR's model hub ({error}). On a closed network, "
            "set ocr.weights=folder and ocr.folder=PATH. For a trial, ocr=bundled works offline."
        ) from None


def check_weights(settings: Ocr) -> None:
    """Refuses a model that the bundled copy lacks. Other faults show only on loading."""
    for model in (settings.detection_model, settings.recognition_model):
        if settings.weights == "bundled" and model not in _BUNDLED:
            raise UserError(f"ocr.weights=bundled has {' and '.join(_BUNDLED)}, not {model}.")


def _own_folder(settings: Ocr, model: str) -> Path:
    folder = Path(settings.folder, model) if settings.folder else _fetch_official(model)
    for name in MODEL_FILES:
        if not (folder / name).is_file():
            raise UserError(
                f"{folder / name} is missing. ocr.folder must hold a folder for each model, with "
                f"{' and '.join(MODEL_FILES)} in it."
            )
    return folder


def model_files(settings: Ocr, model: str) -> Model:
    if settings.weights == "bundled":
        check_weights(settings)
        return Model(_bundled_weights(model), _bundled_description(model))
    weights, description = (_own_folder(settings, model) / name for name in MODEL_FILES)
    try:
        return Model(weights, yaml.load(description.read_bytes(), YAML_LOADER))
    except yaml.YAMLError:
        raise UserError(f"{description} is not valid YAML. Copy the folder again.") from None


def model_folder(settings: Ocr, model: str, scratch: Path) -> Path:
    """A model's folder as PaddleOCR loads it. The bundled copy is laid out under `scratch`."""
    if settings.weights != "bundled":
        return _own_folder(settings, model)
    files, folder = model_files(settings, model), scratch / model
    folder.mkdir(parents=True)
    shutil.copyfile(files.weights, folder / MODEL_FILES[0])
    write_text(folder / MODEL_FILES[1], yaml.safe_dump(files.description))
    return folder


def weight_digests(settings: Ocr) -> dict[str, str]:
    """The digest of each model file. The comments and layout of inference.yml do not count."""
    digests = {}
    for model in (settings.detection_model, settings.recognition_model):
        files = model_files(settings, model)
        digests[f"{model}/{MODEL_FILES[0]}"] = file_digest(files.weights)
        digests[f"{model}/{MODEL_FILES[1]}"] = digest(files.description)
    return digests
