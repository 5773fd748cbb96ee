"""Opens report PDFs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pdfplumber
from pdfplumber.page import Page
from pdfplumber.pdf import PDF

from lumesage.core.errors import UserError
from lumesage.core.records.pages import MAX_BYTES, MAX_PAGES


@contextmanager
def open_pdf(path: Path) -> Iterator[PDF]:
    """Opens a PDF. Any error in opening or reading it becomes a `UserError` that names the file."""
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


def each_page(pdf: PDF) -> Iterator[Page]:
    """The pages, one in memory at a time. By itself, pdfminer would keep every page's pictures."""
    for page in pdf.pages:
        yield page
        page.close()
        pdf.doc._cached_objs.clear()
        page.page_obj.contents = []
