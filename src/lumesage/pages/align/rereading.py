"""Reads a disputed cell again with a second OCR engine, to see whether the first one misread it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageOps

from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import Line, PageText
from lumesage.pages.align.lab_results import contradicted_cells, same_cell
from lumesage.pages.deidentify.regions import Frame, Rectangle
from lumesage.pages.ocr.reader import PageReader

_HEIGHT = 48
# In heights of the text.
_MARGIN, _PAPER_AROUND = 0.1, 1


def _cut_out(page: Image.Image, quads: list[list[int]]) -> Image.Image:
    """Cuts the boxes out, upright and on blank paper, so that OCR reads no neighbouring text."""
    frame = Frame(quads[0])
    area = Rectangle(
        *np.add(frame.around(quads), np.array([-1, -1, 1, 1]) * _MARGIN * frame.height)
    )
    scale = _HEIGHT / frame.height
    size = round((area.right - area.left) * scale), round((area.bottom - area.top) * scale)
    corners = np.reshape(frame.quad(area), (4, 2))[[0, 3, 2, 1]].ravel().tolist()
    cell = page.convert("RGB").transform(
        size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC
    )
    paper = tuple(np.median(np.asarray(cell), axis=(0, 1)).astype(int).tolist())
    return ImageOps.expand(cell, _PAPER_AROUND * _HEIGHT, paper)


def _forms(texts: list[str]) -> Iterator[str]:
    """The texts that may be the cell: all that was read, each box, and each word."""
    yield "".join(texts)
    for text in texts:
        yield from (text, *text.split())


class Rereader:
    """Reads disputed cells again. `readings` collects the OCR output, for the study to store."""

    def __init__(self, reader: PageReader) -> None:
        self._reader = reader
        self.readings: list[PageText] = []

    def _read(self, image: Image.Image, line: Line) -> list[str]:
        with TemporaryDirectory() as scratch:
            image.save(path := Path(scratch, "cell"), "BMP")
            self.readings.append(reading := self._reader.read(path, *line[:3]))
        return reading.texts

    def _confirms(
        self, cell: str, fact: Fact, line: Line, first: PageText, page: Image.Image
    ) -> bool:
        misread = squeeze(getattr(line, f"raw_{cell}") or getattr(line, cell) or "")
        boxes = [box for box in line.words if misread and misread in squeeze(first.texts[box])]
        # A cell that is wrapped, or was not read at all, is sought in the whole row.
        texts = self._read(_cut_out(page, [first.quads[b] for b in boxes or line.words]), line)
        wanted = squeeze(getattr(as_printed(fact), cell) or "")
        as_meant = (squeeze(first.texts[box]).replace(misread, wanted, 1) for box in boxes)
        if squeeze("".join(texts)) in as_meant:
            return True
        is_wanted: Callable[[str], bool] = partial(same_cell, fact, cell)
        forms = list(_forms(texts))
        return any(map(is_wanted, forms)) and misread not in map(squeeze, forms)

    def confirms(self, fact: Fact, line: Line, first: PageText, page: Image.Image) -> bool:
        """Whether every cell that contradicted the workbook agrees with it when read again."""
        cells = contradicted_cells(fact, line)
        return all(self._confirms(cell, fact, line, first, page) for cell in cells)
