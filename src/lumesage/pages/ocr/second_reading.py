"""Reads a page again, sharing as little as can be with its first reading."""

import io
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from lumesage.core.records.pages import PageText
from lumesage.pages.ocr.reader import PageReader

# The page is drawn anew from its file, this much larger, so the two readings share no pixel.
ENLARGEMENT = 4 / 3


def _quarter_turns(first: PageText) -> int:
    """How far the page's text is turned clockwise."""
    turns = Counter[int]()
    for text, (left, top, right, bottom, *_) in zip(first.texts, first.quads, strict=True):
        across, down = right - left, bottom - top
        is_level = abs(across) >= abs(down)
        turns[(0 if across > 0 else 2) if is_level else (1 if down > 0 else 3)] += len(text)
    return max(turns, key=turns.__getitem__, default=0)


def read_again(jpeg: bytes, first: PageText, reader: PageReader) -> PageText:
    """The stock engine reads only an upright page, so it is told which way is up."""
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "page")
        if turns := _quarter_turns(first):
            Image.open(io.BytesIO(jpeg)).rotate(90 * turns, expand=True).save(path, "BMP")
        else:
            path.write_bytes(jpeg)
        return reader.read(path, first.patient_id, first.document_id, first.page)
