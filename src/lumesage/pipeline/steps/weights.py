"""Gets the OCR weights ready, once for all jobs, and records their digests."""

from importlib.metadata import version

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.settings.study import Study
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    libraries = {name: version(name) for name in ("paddleocr", "onnxruntime")}
    digests = page_reader(study.ocr).weights | page_reader(study.second_ocr).weights
    write_json(
        paths.WEIGHTS, {"format": 1, "source": study.ocr.weights, "sha256": digests, **libraries}
    )
    models = f"{study.ocr.detection_model} and {study.ocr.recognition_model}"
    say(f"weights: {models} ({study.ocr.weights})")


if __name__ == "__main__":
    run(main)
