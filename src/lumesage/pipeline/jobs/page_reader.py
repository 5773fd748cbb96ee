"""The study's page reader."""

from lumesage.core import paths
from lumesage.core.fingerprint import load_parse_cache
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import input_path, workspace
from lumesage.pages.ocr.reader import PageReader


def located(settings: Ocr) -> Ocr:
    folder = settings.folder and str(input_path(settings.folder))
    return settings.model_copy(update={"folder": folder})


def page_reader(settings: Ocr, threads: int = 1) -> PageReader:
    load_parse_cache(state := workspace() / paths.STATE)  # a reading goes by a digest of the code
    return PageReader(located(settings), state, threads)
