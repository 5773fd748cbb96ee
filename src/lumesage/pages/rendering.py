"""Renders the pages of a PDF or an image file.

`render_pages` gives the JPEG files that a study stores and runs OCR on. `page_sources` gives each
page at its own resolution, for `lumesage extract`.
"""

import io
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from pdfplumber.page import Page
from PIL import Image

from lumesage.core.errors import UserError
from lumesage.core.messages import Message
from lumesage.core.pdf import each_page, open_pdf
from lumesage.core.records.pages import MAX_PAGES, MAX_PIXELS, PageText
from lumesage.pages.pixels import visible_pixels
from lumesage.pages.text_layer import shown_size, text_layer

PageSource = PageText | Image.Image | UserError

_FORMATS = ("JPEG", "PNG", "HEIF", "TIFF", "BMP", "WEBP")
_KINDS = "a PDF, JPEG, PNG, HEIC, TIFF, BMP or WebP file"
_TOO_LARGE = f"the limit is {MAX_PIXELS // 10**6} million pixels. Scale it down first."
# Pixels on a page's long side.
_LEAST_FOR_SCANS, _LEAST_FOR_TYPE, _MOST = 1000, 2200, 4200
# What Pillow and libheif raise for a file that is cut short or is something else.
_UNDECODED = OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError

_POINTS_PER_INCH = 72
_A4_INCHES = 8.27, 11.69
# Plausible lengths of a page's long side, up to A3. Scanners and phones may declare any size.
_SHORTEST_INCHES, _LONGEST_INCHES = 8.2, 16.6


class DrawnPage(NamedTuple):
    """A page's image. `text` is a PDF page's own text, or None if the page needs OCR."""

    image: Image.Image
    text: PageText | None


class DamagedPageError(UserError):
    def __init__(self, cause: Exception) -> None:
        super().__init__(f"It is damaged ({str(cause).strip()}). Scan or export it again.")


def _native_scale(page: Page) -> float:
    """The scale, in pixels per point, that keeps a scan's own resolution at any paper size."""
    width, height = shown_size(page)
    scales = [
        (_LEAST_FOR_TYPE if page.chars or page.curves else _LEAST_FOR_SCANS) / max(width, height)
    ]
    for picture in page.images:
        pixels, area = math.prod(picture["srcsize"]), picture["width"] * picture["height"]
        if pixels > MAX_PIXELS:
            raise UserError(f"Its picture is too large: {_TOO_LARGE}")
        if area > 0.02 * width * height:
            scales.append(math.sqrt(pixels / area))
    # Slightly reduced, since pdfium rounds the size up and one extra pixel blurs the whole scan.
    return min(max(scales), _MOST / max(width, height)) * (1 - 1e-6)


def _draw(path: Path, page: Page, scale: float) -> DrawnPage:
    # Opened for each page, because pdfium keeps every picture that it has drawn.
    with closing(pypdfium2.PdfDocument(path)) as document:
        document.init_forms()
        with closing(document[page.page_number - 1]) as shown:
            image = shown.render(scale=scale, prefer_bgrx=True).to_pil().convert("RGB")
            return DrawnPage(image, text_layer(page, shown, image))


def _pdf_pages(path: Path, scale_of: Callable[[Page], float]) -> Iterator[DrawnPage | UserError]:
    with open_pdf(path) as pdf:
        for page in each_page(pdf):
            drawn: DrawnPage | UserError
            try:
                drawn = _draw(path, page, scale_of(page))
            except UserError as error:
                drawn = error
            except Exception as error:  # the PDF parsers raise many kinds for a damaged page
                drawn = DamagedPageError(error)
            yield drawn


def _image_pages(path: Path) -> Iterator[DrawnPage | UserError]:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(path, formats=_FORMATS)
            # A phone's photograph may hold further frames, which are previews and not pages.
            frames = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    except Image.DecompressionBombError:
        raise UserError(f"{path} is too large: {_TOO_LARGE}") from None
    except _UNDECODED:
        raise UserError(f"{path} is damaged or is not {_KINDS}. Save it as one.") from None
    with image:
        if frames > MAX_PAGES:
            raise UserError(f"{path} has {frames} pages; a report has 1 to {MAX_PAGES}.")
        for frame in range(frames):
            drawn: DrawnPage | UserError
            try:
                with warnings.catch_warnings(action="ignore"):
                    if image.format == "TIFF":
                        image.seek(frame)
                    pixels = visible_pixels(image, "It")
                    # Copied, because seeking to the next frame overwrites `image`.
                    drawn = DrawnPage(pixels.copy() if pixels is image else pixels, None)
            except UserError as error:
                drawn = error
            except (*_UNDECODED, Image.DecompressionBombError) as error:
                drawn = DamagedPageError(error)
            yield drawn


def is_pdf(path: Path) -> bool:
    """Whether the file is a PDF, judged by its content and not by its name."""
    if not path.is_file():
        raise UserError(f"{path} is {'a folder' if path.is_dir() else 'not there'}. Name {_KINDS}.")
    try:
        with path.open("rb") as file:
            return b"%PDF-" in file.read(1024)
    except OSError as error:
        raise UserError(f"{path} cannot be opened: {error.strerror}.") from None


def drawn_pages(path: Path, scale_of: Callable[[Page], float]) -> Iterator[DrawnPage | UserError]:
    """Each page of the file, or the error of a page that cannot be drawn.

    A file that cannot be opened raises its error.

    `scale_of` gives a PDF page's scale in pixels per point. An image keeps its own size.
    """
    return _pdf_pages(path, scale_of) if is_pdf(path) else _image_pages(path)


def page_sources(path: Path) -> Iterator[PageSource]:
    """Each page's own text, or else its image with all the detail that the file holds."""
    pages = drawn_pages(path, _native_scale)
    return (page if isinstance(page, UserError) else page.text or page.image for page in pages)


class RenderedPage(NamedTuple):
    jpeg: bytes
    width: int
    height: int
    text: PageText | None
    problem: str | None


def _scale_for_dpi(page: Page, dpi: int) -> float:
    """The scale in pixels per point for `dpi`. An implausible paper size is taken to be A3."""
    inches = max(shown_size(page)) / _POINTS_PER_INCH
    is_paper = _SHORTEST_INCHES <= inches <= _LONGEST_INCHES
    return (dpi if is_paper else dpi * _LONGEST_INCHES / inches) / _POINTS_PER_INCH


def _resized_for_dpi(image: Image.Image, dpi: int) -> Image.Image:
    """An image file's page, resized to suit the study's resolution.

    A photograph keeps as many pixels as an A3 page, since its paper seldom fills the frame. A long
    screenshot stays as wide as A4. A small image is enlarged, or JPEG would blur its print.
    """
    width, height = (side * dpi for side in _A4_INCHES)
    as_a3 = math.sqrt(2 * width * height / (image.width * image.height))
    reduction = min(1, max(as_a3, width / min(image.size)))
    scale = reduction * math.ceil(round(width) / max(image.size))
    # JPEG limits each side to about 65,000 pixels.
    scale = min(scale, 65_000 / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.LANCZOS)


def render_pages(path: Path, dpi: int) -> Iterator[RenderedPage]:
    """Each page of a PDF or an image file as a JPEG.

    A page that cannot be drawn comes out blank, so that the others keep their numbers.
    """
    has_paper_size = is_pdf(path)
    for page in drawn_pages(path, partial(_scale_for_dpi, dpi=dpi)):
        if isinstance(page, UserError):
            width, height = (round(side * dpi) for side in _A4_INCHES)
            image, text = Image.new("RGB", (width, height), "white"), None
            problem = (
                Message("it is damaged")
                if isinstance(page, DamagedPageError)
                else Message("it is too large")
            )
        else:
            image = page.image if has_paper_size else _resized_for_dpi(page.image, dpi)
            text, problem = page.text, None
        # Pillow would copy a photograph's comment, which may name someone.
        image.info.clear()
        image.save(jpeg := io.BytesIO(), "JPEG", quality=85)
        yield RenderedPage(jpeg.getvalue(), image.width, image.height, text, problem)
