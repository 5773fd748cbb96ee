"""The study's page reader."""

from lumesage.pages.ocr import PageReader
from lumesage.records import layout
from lumesage.settings.ocr import Ocr
from lumesage.settings.study import input_path, workspace


def located(settings: Ocr) -> Ocr:
    folder = settings.folder and str(input_path(settings.folder))
    return settings.model_copy(update={"folder": folder})


def page_reader(settings: Ocr, threads: int = 1) -> PageReader:
    return PageReader(located(settings), workspace() / layout.STATE, threads)
