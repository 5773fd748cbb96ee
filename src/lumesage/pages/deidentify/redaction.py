"""Turns a page into the one that a system may see."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from lumesage.core.files import atomic
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.pages import Line, Location, PageText
from lumesage.pages.align.exams import letters_of
from lumesage.pages.deidentify.burning import burn
from lumesage.pages.deidentify.date_shift import shifted_dates
from lumesage.pages.deidentify.identifiers import Known, scrub
from lumesage.pages.deidentify.page import clear_page, left_over
from lumesage.pages.deidentify.page_lines import Piece
from lumesage.pages.deidentify.regions import Region, covers, middle, region_of
from lumesage.pages.ocr.reader import PageReader

# What one reading missed, the reading of the burnt page often finds.
_MOST_READINGS = 3
# Fewer letters than this may stand in an exam and elsewhere by chance.
_TELLING = 6


class Redacted(NamedTuple):
    image: Path
    sha256: str
    regions: list[Region]
    reading: PageText
    # Of the tries that still showed something.
    earlier_readings: tuple[PageText, ...] = ()
    # The text that was burnt, in the reading of the page as it came.
    burnt: tuple[Piece, ...] = ()


def save_page(image: Image.Image, folder: Path) -> tuple[Path, str]:
    image.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    sha256 = hashlib.sha256(jpeg.getvalue()).hexdigest()
    with atomic(path := folder / f"{sha256[:24]}.jpg") as scratch:
        scratch.write_bytes(jpeg.getvalue())
    return path, sha256


def withhold(size: tuple[int, int], reader: PageReader, folder: Path) -> Redacted:
    """A page that cannot be read cannot be de-identified, so a blank one stands in its place."""
    path, sha256 = save_page(Image.new("RGB", size, "white"), folder)
    return Redacted(path, sha256, [], reader.read(path))


def redact(
    image: Image.Image,
    text: PageText,
    lines: Sequence[Line],
    masks: list[Region],
    known: Known,
    days: int,
    reader: PageReader,
    folder: Path,
) -> Redacted:
    """`lines` are the reader's lines of `text`. `masks` are burnt whatever they cover."""
    cleared = clear_page(image, text, lines, known)
    dates = shifted_dates(text, days) if days else []
    regions = [*masks, *cleared.regions]
    regions += [date for date in dates if covers(cleared.kept, middle(date.quad))]
    earlier: list[PageText] = []
    for readings in range(1, _MOST_READINGS + 1):
        path, sha256 = save_page(burn(cleared.image, regions), folder)
        reading = reader.read(path)
        found = [
            *left_over(reading, cleared, known),
            *(shifted_dates(reading, days) if days else ()),
        ]
        done = [region.quad for region in regions]
        left = [region for region in found if not covers(done, middle(region.quad))]
        if not left or readings == _MOST_READINGS:
            break
        regions += left
        earlier.append(reading)
    return Redacted(path, sha256, regions + cleared.erased, reading, tuple(earlier), cleared.burnt)


def lost_results(text: PageText, done: Redacted, locations: Iterable[Location]) -> Iterator[str]:
    """The field id of each result that was read on the page, and is now burnt."""
    patches = [region.quad for region in done.regions if region.kind != "ink"]
    for at in locations:
        left, top, right, bottom = np.multiply(at.box, (text.width, text.height) * 2)
        value, are_lost = at.page_value or "", []
        for box, (read, quad) in enumerate(zip(text.texts, text.quads, strict=True)):
            x, y = middle(quad)
            if (
                value
                and left <= x <= right
                and top <= y <= bottom
                and (start := read.rfind(value)) >= 0
            ):
                place = middle(region_of(text, box, start, start + len(value), "other").quad)
                is_burnt = any(p.box == box and p.start <= start < p.end for p in done.burnt)
                are_lost.append(is_burnt or covers(patches, place))
        if are_lost and all(are_lost):
            yield at.field_id


def lost_exams(
    text: PageText, lines: Sequence[Line], done: Redacted, exams: Iterable[ExamRow], known: Known
) -> Iterator[str]:
    """The source row of each exam that lost words on the page which the workbook's copy keeps."""
    of_exams = {
        box for line in lines if line.part in ("finding", "conclusion") for box in line.words
    }
    pieces = ((box, letters_of(text.texts[box][start:end])) for box, start, end in done.burnt)
    burnt = [words for box, words in pieces if len(words) >= (2 if box in of_exams else _TELLING)]
    for exam in exams:
        for written in filter(None, (exam.finding, exam.conclusion)):
            gone = [words for words in burnt if words in letters_of(written)]
            if any(words in letters_of(scrub(written, known)) for words in gone):
                yield str(exam.source_row)
                break
