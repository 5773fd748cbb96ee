"""Finds the OCR weights: from PaddleOCR's hub, from a folder, or the demo's bundled copy."""

import os
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import yaml

from lumesage.records.errors import UserError
from lumesage.records.files import atomic, file_digest, write_text
from lumesage.settings.ocr import Ocr

MODEL_FILES = ("inference.onnx", "inference.yml")
_BUNDLED = {
    "PP-OCRv6_small_det": "rapidocr/models/PP-OCRv6_det_small.onnx",
    "PP-OCRv6_small_rec": "rapidocr/models/PP-OCRv6_rec_small.onnx",
}
_DECODE = {"DecodeImage": {"channel_first": False, "img_mode": "BGR"}}
_IMAGENET = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225], "order": "hwc"}


def keep_offline() -> None:
    """Call before importing the OCR libraries, which otherwise report home or probe their hubs."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ["PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK"] = "True"


def _description(model: str, weights: Path) -> dict[str, Any]:
    """The inference.yml that PaddleOCR needs beside the weights, and that the bundle lacks."""
    steps: list[dict[str, Any]]
    if model.endswith("_det"):
        steps = [{"DetResizeForTest": None}, {"NormalizeImage": _IMAGENET}, {"ToCHWImage": None}]
        decoding: dict[str, Any] = {"name": "DBPostProcess", "max_candidates": 3000}
    else:
        keep_offline()
        import onnxruntime

        metadata = onnxruntime.InferenceSession(str(weights)).get_modelmeta().custom_metadata_map
        steps = [{"RecResizeImg": {"image_shape": [3, 48, 320]}}]
        characters = [character for character in metadata["character"].split("\n") if character]
        decoding = {"name": "CTCLabelDecode", "character_dict": characters}
    return {
        "Global": {"model_name": model},
        "PreProcess": {"transform_ops": [_DECODE, *steps]},
        "PostProcess": decoding,
    }


def _unpack_bundled(model: str, cache: Path) -> Path:
    package = distribution("rapidocr")
    folder = cache / f"rapidocr-{package.version}" / model
    weights, description = (folder / name for name in MODEL_FILES)
    if not (weights.is_file() and description.is_file()):
        with atomic(weights) as scratch:
            shutil.copyfile(str(package.locate_file(_BUNDLED[model])), scratch)
        write_text(description, yaml.safe_dump(_description(model, weights)))
    return folder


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
    """Refuses at once what can be known without a download."""
    for model in (settings.detection_model, settings.recognition_model):
        if settings.weights == "bundled" and model not in _BUNDLED:
            raise UserError(f"ocr.weights=bundled has {' and '.join(_BUNDLED)}, not {model}.")


def model_folder(settings: Ocr, model: str, cache: Path) -> Path:
    if settings.weights == "bundled":
        return _unpack_bundled(model, cache)
    return Path(settings.folder, model) if settings.folder else _fetch_official(model)


def weight_digests(settings: Ocr, cache: Path) -> dict[str, str]:
    return {
        f"{model}/{name}": file_digest(model_folder(settings, model, cache) / name)
        for model in (settings.detection_model, settings.recognition_model)
        for name in MODEL_FILES
    }
