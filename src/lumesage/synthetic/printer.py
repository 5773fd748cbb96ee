"""Prints a laid-out report as an image-only PDF that looks scanned, and gives its truth."""

import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from lumesage.records.files import atomic, digest
from lumesage.records.pages import PrintedField
from lumesage.synthetic.report_layout import Checkup, LaidOut
from lumesage.synthetic.typesetting import DPI, HEIGHT, LEFT, RIGHT, WIDTH, Sheet, Text, font

_MAX_SKEW_DEGREES = 0.8
_PAPER, _INK = 248, 35


def _skew(document_id: str, page: int) -> float:
    return random.Random(f"{document_id}/{page}").uniform(-_MAX_SKEW_DEGREES, _MAX_SKEW_DEGREES)


def _box_after_skew(text: Text, degrees: float) -> list[float]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    offsets = [(x - WIDTH / 2, y - HEIGHT / 2) for x, y in text.corners]
    xs = [0.5 + (x * cos + y * sin) / WIDTH for x, y in offsets]
    ys = [0.5 + (y * cos - x * sin) / HEIGHT for x, y in offsets]
    return [round(edge, 4) for edge in (min(xs), min(ys), max(xs), max(ys))]


def printed_fields(checkup: Checkup, report: LaidOut) -> Iterator[PrintedField]:
    number = 0
    for page, sheet in enumerate(report.sheets, 1):
        number += sheet.numbered
        degrees = _skew(checkup.document_id, page)
        for text in sheet.texts:
            yield PrintedField(
                checkup.visit.patient_id,
                checkup.visit.visit_id,
                checkup.document_id,
                page,
                number if sheet.numbered else None,
                text.role,
                text.text,
                _box_after_skew(text, degrees),
                text.field_id,
            )


def _scan(sheet: Sheet, face: Path, document_id: str, page: int) -> Image.Image:
    image = Image.new("L", (WIDTH, HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    for y in sheet.rules:
        pen.line([(LEFT, y), (RIGHT, y)], fill=120)
    for text in sheet.texts:
        pen.text((text.x, text.y + text.size), text.text, _INK, font(face, text.size), anchor="ls")
    image = image.rotate(_skew(document_id, page), Image.Resampling.BICUBIC, fillcolor=_PAPER)
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.5)), dtype=np.float32)
    grain = np.random.default_rng(int(digest(document_id, page)[:8], 16))
    pixels += 3 * grain.standard_normal(pixels.shape, dtype=np.float32)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def print_pdf(path: Path, document_id: str, report: LaidOut) -> None:
    first, *rest = (
        _scan(sheet, report.face, document_id, page) for page, sheet in enumerate(report.sheets, 1)
    )
    with atomic(path) as scratch:
        # Pillow would otherwise record the time and the scratch file's name.
        undated = {"title": None, "creationDate": None, "modDate": None}
        first.save(
            scratch, "PDF", save_all=True, append_images=rest, resolution=DPI, quality=80, **undated
        )
