"""The study's page reader."""

from lumesage.core import paths
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import input_path, workspace
from lumesage.pages.ocr.reader import PageReader


def located(settings: Ocr) -> Ocr:
    folder = settings.folder and str(input_path(settings.folder))
    return settings.model_copy(update={"folder": folder})


def page_reader(settings: Ocr, threads: int = 1) -> PageReader:
    """The study's page reader, always with a built-in OCR engine.

    A study's own engine is not used, since the readings decide what is redacted and asked.
    """
    return PageReader(located(settings.built_in), workspace() / paths.STATE, threads)
