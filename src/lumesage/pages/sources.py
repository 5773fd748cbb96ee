"""A file's pages one at a time: as text where a PDF has it, and else as an image to be read."""

import math
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2
from pdfplumber.page import Page
from PIL import Image

from lumesage.pages.glyphs import shown_size
from lumesage.pages.pixels import visible_pixels
from lumesage.pages.text_layer import text_layer
from lumesage.records.errors import UserError
from lumesage.records.limits import MAX_PAGES, MAX_PIXELS
from lumesage.records.pages import PageText
from lumesage.records.pdf import each_page, open_pdf

Source = PageText | Image.Image | UserError

_FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP")
_KINDS = "a PDF, JPEG, PNG, TIFF, BMP or WebP file"
_TOO_LARGE = f"the limit is {MAX_PIXELS // 10**6} million pixels. Scale it down first."
# Pixels on a page's long side.
_LEAST_FOR_SCANS, _LEAST_FOR_TYPE, _MOST = 1000, 2200, 4200


def _render(page: Page, document: pypdfium2.PdfDocument) -> Image.Image:
    """At the resolution of the scan inside, since a PDF may claim any size of paper for it."""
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
    # A hair less, since pdfium rounds up and one pixel too many blurs the whole scan.
    scale = min(max(scales), _MOST / max(width, height)) * (1 - 1e-6)
    with closing(document[page.page_number - 1]) as drawn:
        image: Image.Image = drawn.render(scale=scale).to_pil().convert("RGB")
    return image


def _pdf_pages(path: Path) -> Iterator[Source]:
    with open_pdf(path) as pdf:
        for page in each_page(pdf):
            source: Source
            try:
                width, height = shown_size(page)
                scale = _MOST / max(width, height)
                if text := text_layer(page, round(width * scale), round(height * scale)):
                    source = text
                else:
                    # Opened for each page, because pdfium keeps every picture that it has drawn.
                    with closing(pypdfium2.PdfDocument(path)) as document:
                        document.init_forms()
                        source = _render(page, document)
            except UserError as error:
                source = error
            except Exception as error:  # the PDF parsers raise many kinds for a damaged page
                source = UserError(f"It is damaged ({error}). Scan or export it again.")
            yield source


def _image_pages(path: Path) -> Iterator[Source]:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(path, formats=_FORMATS)
            # A phone's JPEG may hold further frames, which are previews and not pages.
            frames = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    except Image.DecompressionBombError:
        raise UserError(f"{path} is too large: {_TOO_LARGE}") from None
    except (OSError, SyntaxError, ValueError, TypeError):
        raise UserError(f"{path} is damaged or is not {_KINDS}. Save it as one.") from None
    with image:
        if frames > MAX_PAGES:
            raise UserError(f"{path} has {frames} pages; a report has 1 to {MAX_PAGES}.")
        for frame in range(frames):
            source: Source
            try:
                with warnings.catch_warnings(action="ignore"):
                    image.seek(frame)
                    source = visible_pixels(image, "It")
            except UserError as error:
                source = error
            except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
                source = UserError(f"It is damaged ({error}). Scan or export it again.")
            yield source


def page_sources(path: Path) -> Iterator[Source]:
    """A page that cannot be read is given as its error. A file that cannot be opened raises one."""
    if not path.is_file():
        raise UserError(f"{path} is {'a folder' if path.is_dir() else 'not there'}. Name {_KINDS}.")
    try:
        with path.open("rb") as file:
            is_pdf = b"%PDF-" in file.read(1024)
    except OSError as error:
        raise UserError(f"{path} cannot be opened: {error.strerror}.") from None
    return _pdf_pages(path) if is_pdf else _image_pages(path)
