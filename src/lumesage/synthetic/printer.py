"""Prints a laid-out report as pictures or an image-only PDF, and gives its truth."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from lumesage.records.files import atomic
from lumesage.records.pages import PrintedField
from lumesage.synthetic.capture import Capture
from lumesage.synthetic.inking import inked
from lumesage.synthetic.report_layout import LaidOut
from lumesage.synthetic.report_matter import Checkup

_FINE_JPEG = 95


class Printed(NamedTuple):
    """A piece of text or a figure. `box` and `quad` are in fractions of the picture.

    `quad` is four x, y corners, clockwise from the text's own top left.
    """

    page: int
    printed_page: int | None
    role: str
    text: str
    box: list[float]
    quad: list[float]
    field_id: str | None


def captures(document_id: str, report: LaidOut, turn: int | None = None) -> list[Capture]:
    pages = range(1, len(report.sheets) + 1)
    return [Capture(report.quality, report.paper, document_id, page, turn) for page in pages]


def truth(report: LaidOut, taken: list[Capture]) -> Iterator[Printed]:
    number = 0
    for page, (sheet, capture) in enumerate(zip(report.sheets, taken, strict=True), 1):
        number += sheet.numbered
        pieces = [(text.role, text.text, text.box, text.field_id) for text in sheet.texts]
        pieces += [(*drawing, None) for drawing in sheet.drawings]
        outlines = capture.outlines([box for _, _, box, _ in pieces]).round(4)
        lows, highs = outlines.min(axis=1).tolist(), outlines.max(axis=1).tolist()
        quads = outlines[:, [0, 4, 5, 9]].reshape(-1, 8).tolist()
        printed_page = number if sheet.numbered else None
        for at, (role, text, _, field_id) in enumerate(pieces):
            yield Printed(page, printed_page, role, text, lows[at] + highs[at], quads[at], field_id)


def pictures(report: LaidOut, taken: list[Capture]) -> Iterator[Image.Image]:
    for sheet, capture in zip(report.sheets, taken, strict=True):
        yield capture.picture(inked(sheet, report.face, report.paper))


def printed_fields(checkup: Checkup, report: LaidOut) -> Iterator[PrintedField]:
    whose = checkup.visit.patient_id, checkup.visit.visit_id, checkup.document_id
    for each in truth(report, captures(checkup.document_id, report)):
        place = each.page, each.printed_page
        yield PrintedField(*whose, *place, each.role, each.text, each.box, each.field_id, each.quad)


def write_pdf(path: Path, pages: Iterable[Image.Image], dpi: int, jpeg: int | None = None) -> None:
    first, *rest = pages
    # Pillow would otherwise record the time and the scratch file's name.
    undated = {"title": None, "creationDate": None, "modDate": None}
    options = {"resolution": dpi, "quality": jpeg or _FINE_JPEG, **undated}
    with atomic(path) as scratch:
        first.save(scratch, "PDF", save_all=True, append_images=rest, **options)


def print_pdf(path: Path, document_id: str, report: LaidOut) -> None:
    taken = captures(document_id, report)
    write_pdf(path, pictures(report, taken), taken[0].dpi, taken[0].jpeg)
