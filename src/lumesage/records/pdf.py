"""Opens report PDFs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pdfplumber
from pdfplumber.pdf import PDF

from lumesage.records.errors import UserError

MAX_BYTES = 500_000_000
MAX_PAGES = 500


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
