"""Gets the OCR weights ready, once for all jobs, and records their digests."""

from importlib.metadata import version

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.settings.study import Study
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    libraries = {name: version(name) for name in ("paddleocr", "onnxruntime")}
    digests = page_reader(study.built_in_ocr).weights | page_reader(study.second_ocr).weights
    write_json(
        paths.WEIGHTS,
        {"format": 1, "source": study.built_in_ocr.weights, "sha256": digests, **libraries},
    )
    models = f"{study.built_in_ocr.detection_model} and {study.built_in_ocr.recognition_model}"
    say(f"weights: {models} ({study.built_in_ocr.weights})")


if __name__ == "__main__":
    run(main)
