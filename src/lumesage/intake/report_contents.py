"""What a report file holds, without drawing a page."""

import hashlib
import math
from pathlib import Path

from pdfplumber.page import Page

from lumesage.records.errors import UserError
from lumesage.records.limits import MAX_PIXELS
from lumesage.records.pdf import each_page, open_pdf


def _contents(path: Path, page: Page) -> tuple[str, list[bytes]]:
    text = page.extract_text().strip()
    shown = [f"{text}\0{len(page.curves)}\0".encode()]
    for image in page.images:
        if math.prod(image["srcsize"]) > MAX_PIXELS:
            raise UserError(
                f"{path}, page {page.page_number}, holds a picture over the limit of "
                f"{MAX_PIXELS // 10**6} million pixels. Scan it at 600 dpi or less."
            )
        shown.append(image["stream"].get_rawdata() or image["stream"].get_data())
    return text, shown


def survey(path: Path) -> tuple[list[str], str]:
    """Each page's text, and a digest of all that the pages show.

    A damaged page counts as empty here. It is reported when it is drawn.
    """
    content, texts, damage = hashlib.sha256(), [], []
    with open_pdf(path) as pdf:
        for page in each_page(pdf):
            try:
                text, shown = _contents(path, page)
            except UserError:
                raise
            except Exception as error:  # the PDF parsers raise many kinds for a damaged page
                text, shown = "", []
                damage.append(error)
            texts.append(text)
            content.update(b"".join(shown))
        if len(damage) == len(texts):
            raise damage[0]
    return texts, content.hexdigest()
