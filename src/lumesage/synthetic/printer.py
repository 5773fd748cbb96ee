"""Draws a laid-out report as pictures or an image-only PDF, and gives the place of all its text."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from lumesage.core import fonts
from lumesage.core.files import atomic
from lumesage.core.records.pages import PrintedField
from lumesage.synthetic.capture import Capture
from lumesage.synthetic.report_content import Checkup
from lumesage.synthetic.report_layout import ReportPages
from lumesage.synthetic.typesetting import RAISED_SIZE, Sheet, Text, advance, font, glyphs

Size = tuple[int, int]
Colour = tuple[int, int, int]

# Code 39: five bars and the four spaces between them, 1 for wide.
_CODE_39 = {
    **{"0": "000110100", "1": "100100001", "2": "001100001", "3": "101100000"},
    **{"4": "000110001", "5": "100110000", "6": "001110000", "7": "000100101"},
    **{"8": "100100100", "9": "001100100", "*": "010010100"},
}

# Pages are drawn at a higher resolution than any scan, so each glyph can start on a whole pixel.
OVERSAMPLING = 2
_INK, _RULE, _SHADE = (20, 20, 20), (105, 105, 105), (228, 234, 241)
_INKS: dict[str, Colour] = {"red": (200, 20, 25), "signed": (25, 35, 100)}

_FINE_JPEG = 95


def _barcode(digits: str, size: Size) -> Image.Image:
    wide = "0".join(_CODE_39[character] for character in f"*{digits}*")
    modules = np.repeat(np.arange(len(wide)) % 2 == 0, [1 + 2 * int(each) for each in wide])
    return Image.fromarray(255 * modules[None].astype(np.uint8)).resize(size, Image.Resampling.BOX)


def _qr(text: str, size: Size) -> Image.Image:
    modules = ImageOps.invert(Image.fromarray(cv2.QRCodeEncoder.create().encode(text)))
    return modules.crop(modules.getbbox()).resize(size, Image.Resampling.NEAREST)


def _stamp(text: str, size: Size) -> Image.Image:
    """Draws a round stamp, with the text's first word round the rim and the rest under a star."""
    side, (rim, _, centre) = size[0], text.partition(" ")
    mask, type_ = Image.new("L", (side, side)), font(fonts.SERIF, side // 8)
    for character in rim:
        ImageDraw.Draw(mask).text(
            (side / 2, side * 0.14), character, 255, type_, "mm", stroke_width=1
        )
        mask = mask.rotate(220 / len(rim), Image.Resampling.BILINEAR)
    mask = mask.rotate(-110 - 110 / len(rim), Image.Resampling.BILINEAR)
    pen = ImageDraw.Draw(mask)
    pen.ellipse((2, 2, side - 3, side - 3), outline=255, width=side // 40)
    pen.text((side / 2, side * 0.47), "★", 255, font(fonts.SANS, side // 4), "mm")
    pen.text((side / 2, side * 0.73), centre, 255, type_, "mm", stroke_width=1)
    return mask.rotate(14, Image.Resampling.BILINEAR).resize(size)


def _watermark(text: str, size: Size) -> Image.Image:
    mask, (width, height) = Image.new("L", size), size
    type_ = font(fonts.SANS, int(0.95 * width / max(len(text), 4)))
    ImageDraw.Draw(mask).text((width / 2, height / 2), text, 255, type_, "mm")
    return mask.rotate(0.7 * math.degrees(math.atan2(height, width)), Image.Resampling.BILINEAR)


def _histogram(text: str, size: Size) -> Image.Image:
    mask, (width, height) = Image.new("L", size), size
    pen, peak = ImageDraw.Draw(mask), random.Random(text).uniform(0.25, 0.5)
    base, type_ = 0.8 * height, font(fonts.SANS, height // 7)
    curve = [
        (width * x, base * (1 - 0.85 * math.exp(-(math.log(x / peak) ** 2) / 0.15)))
        for x in np.linspace(0.02, 0.98, 80)
    ]
    pen.line(curve, 255, 3)
    pen.line([(2, 0), (2, base), (width, base)], 255, 2)
    pen.text((width - 2, 0), text, 255, type_, "ra")
    for step in range(4):
        pen.text((2 + step * width / 4, base + 4), str(50 * step), 255, type_, "lt")
    return mask


# By role: what draws its ink as a mask, and the ink's colour.
FIGURES: dict[str, tuple[Callable[[str, Size], Image.Image], Colour]] = {
    "id_barcode": (_barcode, (20, 20, 20)),
    "id_qr": (_qr, (20, 20, 20)),
    "stamp": (_stamp, (235, 105, 110)),
    "watermark": (_watermark, (222, 224, 228)),
    "histogram": (_histogram, (50, 50, 50)),
}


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
        pixels = round(OVERSAMPLING * size)
        mask = _glyph(face, pixels, character, text.style == "bold")
        if text.style == "signed":
            mask = _glyph(fonts.SERIF, pixels, character, True)
            mask = mask.rotate(hand.uniform(4, 16), Image.Resampling.BILINEAR)
        corner = (
            round(OVERSAMPLING * x) - pixels // 2,
            round(OVERSAMPLING * baseline) - 3 * pixels // 2,
        )
        image.paste(_INKS.get(text.style, _INK), corner, mask)
        x += size * advance(face, character)


def draw_sheet(sheet: Sheet, face: Path, paper: tuple[int, int]) -> Image.Image:
    image = Image.new("RGB", (OVERSAMPLING * paper[0], OVERSAMPLING * paper[1]), "white")
    pen = ImageDraw.Draw(image)
    for shade in sheet.shades:
        pen.rectangle([OVERSAMPLING * edge for edge in shade], _SHADE)
    for drawing in sheet.drawings:
        left, top, right, bottom = (round(OVERSAMPLING * edge) for edge in drawing.box)
        draw, colour = FIGURES[drawing.role]
        image.paste(colour, (left, top), draw(drawing.text, (right - left, bottom - top)))
    for rule in sheet.rules:
        pen.line([round(OVERSAMPLING * end) for end in rule], _RULE, OVERSAMPLING)
    for text in sheet.texts:
        _write(image, face, text)
    return image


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


def captures(document_id: str, report: ReportPages, turn: int | None = None) -> list[Capture]:
    """One simulated scan or photograph for each page."""
    pages = range(1, len(report.sheets) + 1)
    return [Capture(report.quality, report.paper, document_id, page, turn) for page in pages]


def truth(report: ReportPages, taken: list[Capture]) -> Iterator[Printed]:
    """Every text and figure of the report, with its place in the captured picture."""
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


def pictures(report: ReportPages, taken: list[Capture]) -> Iterator[Image.Image]:
    for sheet, capture in zip(report.sheets, taken, strict=True):
        yield capture.picture(draw_sheet(sheet, report.face, report.paper))


def printed_fields(checkup: Checkup, report: ReportPages) -> Iterator[PrintedField]:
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


def print_pdf(path: Path, document_id: str, report: ReportPages) -> None:
    taken = captures(document_id, report)
    write_pdf(path, pictures(report, taken), taken[0].dpi, taken[0].jpeg)
