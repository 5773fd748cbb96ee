"""Turns a page into the one that a system may see."""

import hashlib
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from lumesage.facts.spelling import squeeze
from lumesage.pages.ocr import PageReader
from lumesage.privacy.burning import burn
from lumesage.privacy.codes import find_codes
from lumesage.privacy.dates import shifted_dates
from lumesage.privacy.identifiers import Known
from lumesage.privacy.page_text import find_on_page
from lumesage.privacy.regions import Region
from lumesage.records.files import atomic
from lumesage.records.pages import Location, PageText

# What one reading missed, the reading of the burnt page often finds.
_MOST_READINGS = 3


class Redacted(NamedTuple):
    image: Path
    sha256: str
    regions: list[Region]
    reading: PageText
    # Of the tries that still showed something.
    earlier_readings: tuple[PageText, ...] = ()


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
    masks: list[Region],
    known: Known,
    days: int,
    reader: PageReader,
    folder: Path,
) -> Redacted:
    dates = shifted_dates(text, days) if days else []
    regions = [*masks, *find_on_page(text, known), *find_codes(image, text), *dates]
    earlier: list[PageText] = []
    for readings in range(1, _MOST_READINGS + 1):
        path, sha256 = save_page(burn(image, regions), folder)
        reading = reader.read(path)
        left = [
            region
            for region in find_on_page(reading, known, is_burnt=True)
            if not _covered(_middle(region.quad), (r for r in regions if not r.replacement))
        ]
        if not left or readings == _MOST_READINGS:
            break
        regions += left
        earlier.append(reading)
    return Redacted(path, sha256, regions, reading, tuple(earlier))


def _middle(quad: list[int]) -> tuple[float, float]:
    x, y = np.reshape(quad, (4, 2)).mean(axis=0)
    return float(x), float(y)


def _covered(point: tuple[float, float], regions: Iterable[Region]) -> bool:
    outlines = (np.array(region.quad, np.int32).reshape(4, 2) for region in regions)
    return any(cv2.pointPolygonTest(outline, point, False) > 0 for outline in outlines)


def results_burnt(text: PageText, regions: list[Region], locations: Iterable[Location]) -> int:
    """How many of the results that should stay visible lie under a region."""
    lost = 0
    for at in locations:
        left, top, right, bottom = np.multiply(at.box, (text.width, text.height) * 2)
        value = squeeze(at.page_value or "")
        places = (
            _middle(quad)
            for read, quad in zip(text.texts, text.quads, strict=True)
            if value and value in squeeze(read)
        )
        in_row = [(x, y) for x, y in places if left <= x <= right and top <= y <= bottom]
        lost += bool(in_row) and all(_covered(place, regions) for place in in_row)
    return lost
