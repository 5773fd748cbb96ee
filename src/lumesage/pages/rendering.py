"""Draws a report's pages for the pipeline. OCR reads the very bytes that are stored."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pdfplumber.page import Page
from PIL import Image

from lumesage.pages.text_layer import text_layer
from lumesage.records.pages import PageText
from lumesage.records.pdf import each_page, open_pdf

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


def _draw(page: Page, dpi: int) -> Image.Image:
    inches = max(page.width, page.height) / _POINTS_PER_INCH
    is_paper = _SHORTEST_INCHES <= inches <= _LONGEST_INCHES
    resolution = dpi if is_paper else dpi * _LONGEST_INCHES / inches
    return page.to_image(resolution=resolution, antialias=True).original.convert("RGB")


def render_pages(path: Path, dpi: int) -> Iterator[Rendered]:
    """A page that cannot be drawn comes out blank, so that the others keep their numbers."""
    with open_pdf(path) as pdf:
        for page in each_page(pdf):
            try:
                image = _draw(page, dpi)
                text, problem = text_layer(page, image.width, image.height), None
            except Exception:  # the PDF parsers raise many kinds for a damaged page
                width, height = (round(side * dpi) for side in _A4_INCHES)
                image = Image.new("RGB", (width, height), "white")
                text, problem = None, "it is damaged"
            image.save(jpeg := io.BytesIO(), "JPEG", quality=85)
            yield Rendered(jpeg.getvalue(), image.width, image.height, text, problem)
