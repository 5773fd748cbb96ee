"""A second engine says whether a page contradicts the workbook, or was only misread."""

from pathlib import Path

import pytest
from printed_reports import PrintedReport, small_checkup

from lumesage.core.settings.ocr import Ocr
from lumesage.pages.align.rereading import Rereader
from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.pixels import open_image

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("rereading")]


@pytest.fixture(scope="module")
def confirms(tmp_path_factory):
    """The page lies on its side, and says 血红蛋白 142 g/L 130-175."""
    folder = tmp_path_factory.mktemp("rereading")
    first = PageReader(Ocr(weights="bundled"), folder)
    second = PageReader(Ocr(weights="bundled", engine="paddleocr", int8=False), folder)
    report = PrintedReport(small_checkup(), turn=90, reader=first, folder=folder)
    page, reading = report.leaves[0]
    (row,) = (line for line in rebuild_lines([reading]) if line.name == "血红蛋白")

    def confirms(cell, first_read, in_workbook):
        texts = [text.replace(getattr(row, cell), first_read) for text in reading.texts]
        line = row._replace(**{cell: first_read, f"raw_{cell}": None})
        fact = report.facts[1]._replace(
            **{{"value": "raw_value"}.get(cell, f"{cell}_raw"): in_workbook}
        )
        image = open_image(Path(page.image))
        return Rereader(second).confirms(fact, line, reading._replace(texts=texts), image)

    return confirms


@pytest.mark.parametrize(
    ("cell", "first_read", "in_workbook", "is_confirmed"),
    [
        ("value", "147", "142", True),
        ("range", "130-176", "130-175", True),
        ("unit", "g/dL", "g/L", True),
        ("value", "142", "147", False),
        ("value", "148", "147", False),
    ],
)
def test_the_workbook_is_confirmed_only_if_the_page_bears_it_out(
    confirms, cell, first_read, in_workbook, is_confirmed
):
    assert confirms(cell, first_read, in_workbook) == is_confirmed
