"""Plants identifiers on synthetic pages, burns them, and looks for them again.

An identifier survives if its ink is still there, OCR reads it again, or a decoder decodes it.
OpenCV decodes QR codes but not Code 39, so a planted barcode is judged by its ink and its digits.
"""

import argparse
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from lumesage.evidence.redaction import redact
from lumesage.intake.dates import find_dates
from lumesage.pages.geometry import group_lines
from lumesage.pages.ocr import PageReader
from lumesage.privacy.burning import burn
from lumesage.privacy.contact_sheet import contact_sheet
from lumesage.privacy.identifiers import Known, find_in_text, learn
from lumesage.privacy.regions import Region
from lumesage.records.pages import PageText
from lumesage.settings.ocr import Ocr
from lumesage.synthetic.layouts import held_out_layouts, open_layouts
from lumesage.synthetic.specimens import QUALITIES, Identifier, Specimen, specimen

# Longer than a report's dates lie apart, so that no moved date equals one that was printed.
SHIFT_DAYS = -137
# Of a text's ink. A rule or a neighbour's stroke that crosses its box stays below this.
INK_TOLERANCE = 0.05
LAB_ROLES = ("name", "value", "unit", "range", "flag")
# These lie across other things, identifiers too.
OVERPRINTS = ("stamp", "watermark")
# The kinds of identifier that the de-identifier is told beforehand.
WORKBOOKS = {"nothing known": (), "name and ids known": ("name", "record_number", "visit_number")}
# A workbook, a measure and a quality.
Cell = tuple[str, str, str]


class Outcome(NamedTuple):
    """One thing that was checked. `fault` is None if it went well."""

    measure: str
    text: str
    fault: str | None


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
    return float((before != after).any(axis=1)[ink].mean()) if ink.any() else 0.0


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
        elif printed.role not in OVERPRINTS and not re.search(r"(?:19|20)\d\d", printed.text):
            yield Outcome("other text burnt", f"{printed.role} {printed.text}", fault)


def dates(page: Burnt, made: Specimen, number: int) -> Iterator[Outcome]:
    read = {day for line in lines_of(page.read_after) for day in find_dates(line)}
    for printed in made.texts:
        if printed.page == number and not printed.role.startswith("id_"):
            for day in find_dates(printed.text):
                is_left = day in read or ink_changed(page, printed.quad) < INK_TOLERANCE
                yield Outcome("dates left unshifted", printed.text, "left" if is_left else None)
                is_read = day + timedelta(SHIFT_DAYS) in read
                yield Outcome("shifted dates not read", printed.text, None if is_read else "unread")


def false_alarms(page: Burnt, known: Known) -> Iterator[Outcome]:
    lines = [line for line in lines_of(page.read_after) if find_in_text(line, known)]
    yield Outcome(
        "burnt pages with a hit in their text", " | ".join(lines), "hit" if lines else None
    )


def burnt_pages(
    made: Specimen, readings: list[PageText], known: Known, reader: PageReader, folder: Path
) -> Iterator[Burnt]:
    for image, read in zip(made.pages, readings, strict=True):
        done = redact(image, read, [], known, SHIFT_DAYS, reader, folder)
        # Burnt once more without JPEG, so that every other pixel is as it was.
        yield Burnt(image, burn(image, done.regions), read, done.reading, done.regions, done.image)


def outcomes(made: Specimen, number: int, page: Burnt, known: Known) -> Iterator[Outcome]:
    planted = [identifier for identifier in made.identifiers if identifier.page == number]
    kept = (t.text for t in made.texts if t.page == number and not t.role.startswith("id_"))
    yield from survivors(page, planted, "".join(map(compact, kept)))
    yield from losses(page, made, number)
    yield from dates(page, made, number)
    yield from false_alarms(page, known)


def print_table(checked: Counter[Cell], failed: Counter[Cell], workbook: str) -> None:
    print(f"\n| {workbook} | {' | '.join(QUALITIES)} |\n|---|{'---|' * len(QUALITIES)}")
    for measure in sorted({measure for _, measure, _ in checked}, reverse=True):
        cells = ((workbook, measure, quality) for quality in QUALITIES)
        print(f"| {measure} | {' | '.join(f'{failed[c]} of {checked[c]}' for c in cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="use only the held-out layouts")
    parser.add_argument("--reports", type=int, default=1, help="for each layout and quality")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--sheet", type=Path, help="a folder for the pages and a contact sheet")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    layouts = held_out_layouts() if options.held_out else open_layouts()
    runs = [(name, q) for _ in range(options.reports) for name in layouts for q in QUALITIES]
    checked: Counter[Cell] = Counter()
    failed: Counter[Cell] = Counter()
    sheet, page_count = [], 0
    with tempfile.TemporaryDirectory() as state:
        reader, folder = (
            PageReader(Ocr(weights="bundled"), Path(state)),
            options.sheet or Path(state),
        )
        for seed, (layout, quality) in enumerate(runs, options.seed):
            made = specimen(layout, quality, seed, recaps=seed % 2 == 0)
            readings = [reader.read_image(image) for image in made.pages]
            page_count += len(readings)
            for workbook, kinds in WORKBOOKS.items():
                known = learn(readings, (i.text for i in made.identifiers if i.kind in kinds))
                for number, page in enumerate(
                    burnt_pages(made, readings, known, reader, folder), 1
                ):
                    label = f"{layout}, {quality}, seed {seed}, page {number}, {workbook}"
                    sheet.append((label, page.file, page.regions))
                    for measure, text, fault in outcomes(made, number, page, known):
                        total = ["survived: all"] if measure.startswith("survived") else []
                        for name in (measure, *total):
                            checked[workbook, name, quality] += 1
                            failed[workbook, name, quality] += fault is not None
                        if fault and not options.held_out:
                            print(f"{label}: {measure}: {text} ({fault})", flush=True)
    print(f"\n{len(runs)} reports, {page_count} pages")
    for workbook in WORKBOOKS:
        print_table(checked, failed, workbook)
    if options.sheet:
        (folder / "index.html").write_text(contact_sheet(sheet, folder), encoding="utf-8")


if __name__ == "__main__":
    main()
