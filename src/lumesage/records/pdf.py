"""Opens report PDFs and renders their pages."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pdfplumber
from pdfplumber.pdf import PDF

from lumesage.records.errors import UserError

MAX_BYTES = 500_000_000
MAX_PAGES = 500
MAX_PIXELS = 60_000_000
_POINTS_PER_INCH = 72


@contextmanager
def open_pdf(path: Path) -> Iterator[PDF]:
    """Whatever goes wrong with the file, inside the block too, is refused by its name."""
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for one report.")
    try:
        with pdfplumber.open(path) as pdf:
            if not 0 < len(pdf.pages) <= MAX_PAGES:
                raise UserError(
                    f"{path} has {len(pdf.pages)} pages; a report has 1 to {MAX_PAGES}."
                )
            yield pdf
    except UserError:
        raise
    except Exception as error:  # the PDF parsers raise many kinds for a damaged file
        if "Password" in repr(error) or "Encrypt" in repr(error):
            raise UserError(f"{path} is encrypted. Save a copy without the password.") from None
        raise UserError(f"{path} is damaged or is not a PDF ({error}).") from None


def render_pages(path: Path, dpi: int) -> Iterator[tuple[bytes, int, int]]:
    """Each page as a JPEG with its width and height. OCR reads the very bytes a model is shown."""
    with open_pdf(path) as pdf:
        for page in pdf.pages:
            if page.width * page.height * (dpi / _POINTS_PER_INCH) ** 2 > MAX_PIXELS:
                raise UserError(
                    f"{path}, page {page.page_number}, would be over {MAX_PIXELS // 10**6} million "
                    f"pixels at {dpi} dpi. Lower rendering.dpi."
                )
            image = page.to_image(resolution=dpi, antialias=True).original.convert("RGB")
            jpeg = io.BytesIO()
            image.save(jpeg, "JPEG", quality=85)
            page.close()
            yield jpeg.getvalue(), image.width, image.height
