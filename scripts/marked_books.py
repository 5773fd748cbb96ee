"""Burns an HTML book whose identifiers are marked, and measures the ink that is left or lost.

Each identifier is in an element of class `pii`, and each clinical text in one of class `keep`.
Printing the book with one class hidden gives that class's ink by difference. The JSON file beside
it lists the `identifiers`, each with its `page`, `kind` and `text`.
"""

import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from browser_books import captured, print_to_pdf
from PIL import Image

from lumesage.core.records.pages import PageText
from lumesage.pages.deidentify.identifiers import learn
from lumesage.pages.deidentify.redaction import redact
from lumesage.pages.deidentify.regions import Region
from lumesage.pages.lines.report import read_pages
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.rendering import render_pages

# Each page's label, burnt image and regions.
Sheet = list[tuple[str, Path, list[Region]]]
# In grey levels: more than grain and JPEG make, and less than a pale watermark does.
FAINTEST = 14
# Of a patch of ink. Specks at the edge of a burn stay below these.
MOST_LEFT, MOST_LOST = 0.15, 0.1


class Outcome(NamedTuple):
    """One thing that was checked. `fault` is None if it went well."""

    measure: str
    text: str
    fault: str | None


def printed(
    html: Path, hidden: str, quality: str, folder: Path
) -> list[tuple[Image.Image, PageText | None]]:
    """Each page, with its text layer if it has one. The grain is the same whatever is hidden."""
    source = html.read_text(encoding="utf-8")
    source += f"<style>.{hidden}, .{hidden} * {{visibility: hidden !important}}</style>"
    pdf = folder / "prints" / f"{zlib.crc32(source.encode()):08x}" / f"{html.stem}.pdf"
    if not pdf.exists():
        pdf.parent.mkdir(parents=True, exist_ok=True)
        pdf.with_suffix(".html").write_text(source, encoding="utf-8")
        print_to_pdf(pdf.with_suffix(".html"), pdf.resolve())
    if quality == "clean":
        return [(Image.open(io.BytesIO(page.jpeg)), page.text) for page in render_pages(pdf, 150)]
    return [(image, None) for image in captured(pdf, quality)]


def difference(first: Image.Image, second: Image.Image) -> np.ndarray:
    blurred = (cv2.blur(np.asarray(each), (2, 2)) for each in (first, second))
    return np.asarray(cv2.absdiff(*blurred).max(axis=2))


def ink_of(marked: np.ndarray) -> np.ndarray:
    """The cores of the strokes, without the blur around them."""
    return (marked > FAINTEST) & (marked > cv2.dilate(marked, np.ones((17, 17), np.uint8)) // 2)


def patches(
    measure: str, ink: np.ndarray, faulty: np.ndarray, most: float, fault: str
) -> Iterator[Outcome]:
    joined = cv2.dilate(ink.view(np.uint8), np.ones((3, 15), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
    whole, part = (np.bincount(labels[mask], minlength=count) for mask in (ink, ink & faulty))
    for label in np.flatnonzero(whole > 40):
        share, place = part[label] / whole[label], "at {}, {}, {} by {}".format(*stats[label])
        yield Outcome(measure, place, f"{share:.0%} {fault}" if share > most else None)


def covered(regions: list[Region], shape: tuple[int, ...]) -> np.ndarray:
    mask = np.zeros(shape, np.uint8)
    for region in regions:
        cv2.fillConvexPoly(mask, np.reshape(region.quad, (4, 2)).astype(np.int32), (1,))
    return mask > 0


def book_outcomes(
    html: Path, quality: str, days: int, reader: PageReader, folder: Path, sheet: Sheet
) -> Iterator[tuple[int, Outcome]]:
    """Nothing is known of the patient beforehand."""
    truth = json.loads(html.with_suffix(".json").read_text(encoding="utf-8"))
    whole, no_pii, no_keep = (printed(html, each, quality, folder) for each in ("_", "pii", "keep"))
    readings = []
    for number, (image, layer) in enumerate(whole, 1):
        image.save(given := folder / "given.png", compress_level=1)
        readings.append((layer or reader.read(given))._replace(page=number))
    given.unlink()
    known = learn(readings, [])
    pages = zip(whole, no_pii, no_keep, readings, read_pages(readings), strict=True)
    for (image, _), (without_pii, _), (without_keep, _), read, parts in pages:
        done = redact(image, read, parts.lines, [], known, days, reader, folder)
        sheet.append((f"{html.stem}, {quality}, page {read.page}", done.image, done.regions))
        changed = difference(image, Image.open(done.image))
        pii, keep = difference(image, without_pii), difference(image, without_keep)
        burnt = covered([each for each in done.regions if each.kind != "ink"], pii.shape)
        dates = covered([each for each in done.regions if each.kind == "date"], pii.shape)
        near_pii = cv2.dilate(pii, np.ones((3, 3), np.uint8)) > keep // 3
        after = re.sub(r"[^\w|]", "", "|".join(done.reading.texts)).lower()
        found = [
            *patches(
                "identifiers' ink left",
                ink_of(pii),
                (changed < pii // 2) & ~burnt,
                MOST_LEFT,
                "is left",
            ),
            *patches(
                "clinical ink lost",
                ink_of(keep) & ~near_pii & ~dates,
                changed > keep // 2,
                MOST_LOST,
                "is lost",
            ),
        ]
        for identifier in truth["identifiers"]:
            text = re.sub(r"\W", "", identifier["text"] or "").lower()
            if identifier["page"] == read.page and len(text) > 1:
                fault = "read again" if text in after else None
                found.append(Outcome("identifiers read again", identifier["text"], fault))
        yield from ((read.page, outcome) for outcome in found)
