"""Draws a report's pages for the pipeline. OCR reads the very bytes that are stored."""

import io
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pdfplumber.page import Page
from PIL import Image

from lumesage.pages.glyphs import shown_size
from lumesage.pages.sources import DamagedPageError, drawn_pages, is_pdf
from lumesage.records.errors import UserError
from lumesage.records.pages import PageText

_POINTS_PER_INCH = 72
_A4_INCHES = 8.27, 11.69
# Scanners and phones write any page size, such as one point a pixel. No report is over A3.
_SHORTEST_INCHES, _LONGEST_INCHES = 8.2, 16.6


class Rendered(NamedTuple):
    jpeg: bytes
    width: int
    height: int
    text: PageText | None
    problem: str | None


def _scale(page: Page, dpi: int) -> float:
    inches = max(shown_size(page)) / _POINTS_PER_INCH
    is_paper = _SHORTEST_INCHES <= inches <= _LONGEST_INCHES
    return (dpi if is_paper else dpi * _LONGEST_INCHES / inches) / _POINTS_PER_INCH


def _fitted(image: Image.Image, dpi: int) -> Image.Image:
    """A photograph keeps the pixels of an A3 page, since its paper seldom fills the frame.

    A long screenshot stays as wide as A4. A small image is enlarged, or JPEG would blur its print.
    """
    width, height = (side * dpi for side in _A4_INCHES)
    as_a3 = math.sqrt(2 * width * height / (image.width * image.height))
    reduction = min(1, max(as_a3, width / min(image.size)))
    scale = reduction * math.ceil(round(width) / max(image.size))
    # JPEG holds no longer side.
    scale = min(scale, 65_000 / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.LANCZOS)


def render_pages(path: Path, dpi: int) -> Iterator[Rendered]:
    """Of a PDF or an image file.

    A page that cannot be drawn comes out blank, so that the others keep their numbers.
    """
    has_paper_size = is_pdf(path)
    for page in drawn_pages(path, partial(_scale, dpi=dpi)):
        if isinstance(page, UserError):
            width, height = (round(side * dpi) for side in _A4_INCHES)
            image, text = Image.new("RGB", (width, height), "white"), None
            problem = "it is damaged" if isinstance(page, DamagedPageError) else "it is too large"
        else:
            image = page.image if has_paper_size else _fitted(page.image, dpi)
            text, problem = page.text, None
        # Pillow would copy a photograph's comment, which may name someone.
        image.info.clear()
        image.save(jpeg := io.BytesIO(), "JPEG", quality=85)
        yield Rendered(jpeg.getvalue(), image.width, image.height, text, problem)
