"""Plants identifiers on synthetic pages, burns them, and looks for them again.

An identifier survives if its ink is still there, OCR reads it again, or a decoder decodes it.
OpenCV decodes QR codes but not Code 39, so a planted barcode is judged by its ink and its digits.
Given folders, it takes the marked books in them instead: see marked_books.py.
"""

import argparse
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from marked_books import Outcome, Sheet, book_outcomes
from PIL import Image

from lumesage.core.dates import find_dates
from lumesage.core.records.pages import PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.deidentify.contact_sheet import contact_sheet
from lumesage.pages.deidentify.identifiers import find_in_text, learn
from lumesage.pages.deidentify.known import KnownIdentifiers
from lumesage.pages.deidentify.redaction import redact
from lumesage.pages.deidentify.regions import Region
from lumesage.pages.geometry import group_lines
from lumesage.pages.lines.report import read_pages
from lumesage.pages.ocr.reader import PageReader
from lumesage.synthetic.layouts import held_out_layouts, open_layouts
from lumesage.synthetic.specimens import QUALITIES, Identifier, Specimen, specimen

# Longer than a report's dates lie apart, so that no moved date equals one that was printed.
SHIFT_DAYS = -137
# Of a text's ink. A rule or a neighbour's stroke that crosses its box stays below this.
INK_TOLERANCE = 0.05
LAB_ROLES = ("name", "value", "unit", "range", "flag")
CLINICAL_ROLES = ("panel", "header", "exam", "finding", "conclusion", "summary", "vital")
# A measure and a quality.
Cell = tuple[str, str]


class Burnt(NamedTuple):
    before: Image.Image
    after: Image.Image
    read_before: PageText
    read_after: PageText
    regions: list[Region]
    file: Path


def ink_changed(page: Burnt, quad: list[float]) -> float:
    """The share of the ink in a truth quad whose pixels were replaced."""
    corners = (np.array(quad).reshape(4, 2) * page.before.size).round().astype(np.int32)
    left, top, width, height = cv2.boundingRect(corners)
    box = left, top, left + width, top + height
    inside = (
        cv2.fillConvexPoly(np.zeros((height, width), np.uint8), corners - (left, top), (1,)) > 0
    )
    before, after = (np.asarray(image.crop(box))[inside] for image in (page.before, page.after))
    grey = before.mean(axis=1)
    low, high = np.percentile(grey, (1, 99))
    is_dark = grey < (low + high) / 2
    # Light text on a dark band is the smaller part of its box.
    ink = is_dark if is_dark.mean() < 0.7 else ~is_dark
    # Less than this is JPEG's doing.
    is_changed = abs(after.mean(axis=1) - grey) > (high - low) / 4
    return float(is_changed[ink].mean()) if ink.any() else 0.0


def compact(text: str) -> str:
    return re.sub(r"\W", "", text).lower()


def lines_of(page: PageText) -> list[str]:
    return [" ".join(word.text for word in line) for line in group_lines(page)]


def decoded(image: Image.Image) -> set[str]:
    pixels = np.asarray(image.convert("L"))
    decoders = cv2.QRCodeDetector(), cv2.barcode.BarcodeDetector()
    return {text for decoder in decoders for text in decoder.detectAndDecodeMulti(pixels)[1]}


def survivors(page: Burnt, planted: list[Identifier], kept_text: str) -> Iterator[Outcome]:
    read = "|".join(map(compact, lines_of(page.read_after)))
    has_codes = any(identifier.kind in ("barcode", "qr") for identifier in planted)
    codes = decoded(page.after) if has_codes else set()
    for identifier in planted:
        text, fault = compact(identifier.text), None
        if (left := 1 - ink_changed(page, identifier.quad)) > INK_TOLERANCE:
            fault = f"{left:.0%} of its ink is left"
        elif identifier.text in codes:
            fault = "decoded"
        # A bed number also occurs as a lab value: there only the ink can tell.
        elif text and text in read and text not in kept_text:
            fault = "read again"
        yield Outcome(f"survived: {identifier.kind}", identifier.text, fault)


def losses(page: Burnt, made: Specimen, number: int) -> Iterator[Outcome]:
    before, after = ("\n".join(lines_of(read)) for read in (page.read_before, page.read_after))
    for printed in made.texts:
        if printed.page != number or printed.role.startswith("id_") or not printed.text.strip():
            continue
        changed = ink_changed(page, printed.quad)
        fault = f"{changed:.0%} of its ink is burnt" if changed > INK_TOLERANCE else None
        if printed.role == "value":
            yield Outcome("lab values burnt", printed.text, fault)
            if printed.text in before:
                fault = None if printed.text in after else "read before, but not after"
                yield Outcome("lab values no longer read", printed.text, fault)
        elif printed.role in LAB_ROLES:
            yield Outcome("other lab cells burnt", printed.text, fault)
        elif printed.role in CLINICAL_ROLES and not re.search(r"(?:19|20)\d\d", printed.text):
            yield Outcome("other clinical text burnt", f"{printed.role} {printed.text}", fault)


def dates(page: Burnt, made: Specimen, number: int) -> Iterator[Outcome]:
    read = {day for line in lines_of(page.read_after) for day in find_dates(line)}
    for printed in made.texts:
        if printed.page == number and not printed.role.startswith("id_"):
            for day in find_dates(printed.text):
                is_left = day in read or ink_changed(page, printed.quad) < INK_TOLERANCE
                yield Outcome("dates left unshifted", printed.text, "left" if is_left else None)
                is_read = day + timedelta(SHIFT_DAYS) in read
                yield Outcome("shifted dates not read", printed.text, None if is_read else "unread")


def false_alarms(page: Burnt, known: KnownIdentifiers) -> Iterator[Outcome]:
    lines = [line for line in lines_of(page.read_after) if find_in_text(line, known)]
    yield Outcome(
        "burnt pages with a hit in their text", " | ".join(lines), "hit" if lines else None
    )


def burnt_pages(
    made: Specimen,
    readings: list[PageText],
    known: KnownIdentifiers,
    reader: PageReader,
    folder: Path,
) -> Iterator[Burnt]:
    for image, read, parts in zip(made.pages, readings, read_pages(readings), strict=True):
        done = redact(image, read, parts.lines, [], known, SHIFT_DAYS, reader, folder)
        after = Image.open(done.image).convert("RGB")
        yield Burnt(image, after, read, done.reading, done.regions, done.image)


def outcomes(
    made: Specimen, number: int, page: Burnt, known: KnownIdentifiers
) -> Iterator[Outcome]:
    planted = [identifier for identifier in made.identifiers if identifier.page == number]
    kept = (t.text for t in made.texts if t.page == number and not t.role.startswith("id_"))
    yield from survivors(page, planted, "".join(map(compact, kept)))
    yield from losses(page, made, number)
    yield from dates(page, made, number)
    yield from false_alarms(page, known)


def specimen_outcomes(
    layout: str, quality: str, seed: int, reader: PageReader, folder: Path, sheet: Sheet
) -> Iterator[tuple[int, Outcome]]:
    """Nothing is known of the patient beforehand."""
    made = specimen(layout, quality, seed, recaps=seed % 2 == 0)
    readings = [reader.read_image(image)._replace(page=n) for n, image in enumerate(made.pages, 1)]
    known = learn(readings, [])
    for number, page in enumerate(burnt_pages(made, readings, known, reader, folder), 1):
        sheet.append((f"{layout}, {quality}, seed {seed}, page {number}", page.file, page.regions))
        yield from ((number, outcome) for outcome in outcomes(made, number, page, known))


def print_table(checked: Counter[Cell], failed: Counter[Cell], qualities: list[str]) -> None:
    print(f"\n| | {' | '.join(qualities)} |\n|---|{'---|' * len(qualities)}")
    for measure in sorted({measure for measure, _ in checked}, reverse=True):
        cells = ((measure, quality) for quality in qualities)
        print(f"| {measure} | {' | '.join(f'{failed[c]} of {checked[c]}' for c in cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, nargs="*", help="folders of marked HTML books")
    parser.add_argument("--held-out", action="store_true", help="use only the held-out layouts")
    parser.add_argument("--quality", choices=QUALITIES, action="append", help="default: each")
    parser.add_argument("--reports", type=int, default=1, help="for each layout and quality")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--sheet", type=Path, help="a folder for the pages and a contact sheet")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    qualities = options.quality or list(QUALITIES)
    books = [html for folder in options.books for html in sorted(folder.rglob("*.html"))]
    layouts = list(held_out_layouts() if options.held_out else open_layouts()) * options.reports
    checked: Counter[Cell] = Counter()
    failed: Counter[Cell] = Counter()
    sheet: Sheet = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.sheet or Path(scratch)
        reader = PageReader(Ocr(weights="bundled"), folder)
        for seed, (report, quality) in enumerate(
            product(books or layouts, qualities), options.seed
        ):
            found = (
                book_outcomes(report, quality, SHIFT_DAYS, reader, folder, sheet)
                if isinstance(report, Path)
                else specimen_outcomes(report, quality, seed, reader, folder, sheet)
            )
            for number, (measure, text, fault) in found:
                total = ["survived: all"] if measure.startswith("survived") else []
                for name in (measure, *total):
                    checked[name, quality] += 1
                    failed[name, quality] += fault is not None
                if fault and not options.held_out:
                    label = f"{Path(report).stem}, {quality}, page {number}"
                    print(f"{label}: {measure}: {text} ({fault})", flush=True)
    print(f"\n{len(sheet)} pages")
    print_table(checked, failed, qualities)
    if options.sheet:
        (folder / "index.html").write_text(contact_sheet(sheet, folder), encoding="utf-8")


if __name__ == "__main__":
    main()
