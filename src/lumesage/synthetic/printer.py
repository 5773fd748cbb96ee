"""Prints a laid-out report as pictures or an image-only PDF, and gives its truth."""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from lumesage.core import fonts
from lumesage.core.files import atomic
from lumesage.core.records.pages import PrintedField
from lumesage.synthetic.capture import Capture
from lumesage.synthetic.figures import FIGURES, Colour
from lumesage.synthetic.report_layout import LaidOut
from lumesage.synthetic.report_matter import Checkup
from lumesage.synthetic.typesetting import RAISED_SIZE, Sheet, Text, advance, font, glyphs

# Drawn finer than any scan, so that each glyph can stand on a whole pixel.
FINENESS = 2
_INK, _RULE, _SHADE = (20, 20, 20), (105, 105, 105), (228, 234, 241)
_INKS: dict[str, Colour] = {"red": (200, 20, 25), "signed": (25, 35, 100)}


@lru_cache(maxsize=8000)
def _glyph(face: Path, size: int, character: str, bold: bool) -> Image.Image:
    """A square mask, two sizes wide, with the baseline starting at (size / 2, 3 * size / 2)."""
    mask = Image.new("L", (2 * size, 2 * size))
    origin = size // 2, 3 * size // 2
    # Toner spreads a little; the serif's hairlines would otherwise vanish in a scan.
    spread = size / 45 if bold else 0.3 * (face == fonts.SERIF)
    ImageDraw.Draw(mask).text(origin, character, 255, font(face, size), "ls", stroke_width=spread)
    return mask


def _write(image: Image.Image, face: Path, text: Text) -> None:
    x, hand = text.x, random.Random(text.text)
    for character, raised in glyphs(text.text, text.style):
        size = text.size * (RAISED_SIZE if raised else 1)
        baseline = text.y + text.size * (0.64 if raised else 1)
        pixels = round(FINENESS * size)
        mask = _glyph(face, pixels, character, text.style == "bold")
        if text.style == "signed":
            mask = _glyph(fonts.SERIF, pixels, character, True)
            mask = mask.rotate(hand.uniform(4, 16), Image.Resampling.BILINEAR)
        corner = round(FINENESS * x) - pixels // 2, round(FINENESS * baseline) - 3 * pixels // 2
        image.paste(_INKS.get(text.style, _INK), corner, mask)
        x += size * advance(face, character)


def inked(sheet: Sheet, face: Path, paper: tuple[int, int]) -> Image.Image:
    image = Image.new("RGB", (FINENESS * paper[0], FINENESS * paper[1]), "white")
    pen = ImageDraw.Draw(image)
    for shade in sheet.shades:
        pen.rectangle([FINENESS * edge for edge in shade], _SHADE)
    for drawing in sheet.drawings:
        left, top, right, bottom = (round(FINENESS * edge) for edge in drawing.box)
        draw, colour = FIGURES[drawing.role]
        image.paste(colour, (left, top), draw(drawing.text, (right - left, bottom - top)))
    for rule in sheet.rules:
        pen.line([round(FINENESS * end) for end in rule], _RULE, FINENESS)
    for text in sheet.texts:
        _write(image, face, text)
    return image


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
