"""Measures how often two readings of a lab row agree, and how often they then are both wrong.

TRUTH is a tab-separated file with the columns file, name, value, unit, range and flag, and page
if a file has several. Files are named from its own folder. Only pages with a true row are read.
"""

import argparse
import csv
import re
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_reading import comparable

from lumesage.core.settings.ocr import Ocr, Rendering
from lumesage.pages.extraction import printed_flag
from lumesage.pages.lines.report import read_pages
from lumesage.pages.ocr.reader import ENLARGEMENT, PageReader, read_again
from lumesage.pages.rendering import render_pages
from lumesage.pages.transcribe.transcript import ReadDocument, transcribe

Fields = tuple[str | None, ...]


def fields(*cells: str | None) -> Fields:
    flag = cells[4] if cells[4] in ("high", "low", "abnormal") else printed_flag(cells[4] or None)
    # The reader gives a code after a name to a field of its own.
    name = re.sub(r"\([!-~]+\)$", "", comparable(cells[0]))
    return name, *map(comparable, cells[1:4]), flag


def true_rows(path: Path) -> dict[str, dict[int, list[Fields]]]:
    truth: dict[str, dict[int, list[Fields]]] = defaultdict(lambda: defaultdict(list))
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            cells = (row[name] for name in ("name", "value", "unit", "range", "flag"))
            truth[row["file"]][int(row.get("page") or 1)].append(fields(*cells))
    return truth


def read_twice(path: Path, pages: set[int], state: Path) -> ReadDocument:
    reader = PageReader(Ocr(weights="bundled"), state)
    other = PageReader(Ocr(weights="bundled", engine="paddleocr", int8=False), state)
    dpi, first, second = Rendering().dpi, [], []
    drawn = zip(render_pages(path, dpi), render_pages(path, round(dpi * ENLARGEMENT)), strict=True)
    with TemporaryDirectory() as scratch:
        for number, (usual, larger) in enumerate(drawn, 1):
            if number in pages:
                (image := Path(scratch, "page.jpg")).write_bytes(usual.jpeg)
                first.append(reader.read(image, page=number))
                second.append(read_again(larger.jpeg, first[-1], other))
    sources = {number: (path.name, number) for number in pages}
    return ReadDocument(list(read_pages(first)), list(read_pages(second)), sources, frozenset())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("truth", type=Path)
    parser.add_argument("--state", type=Path, default=Path(".lumesage"), help="keeps the readings")
    arguments = parser.parse_args()
    counts = Counter[str]()
    for name, pages in true_rows(arguments.truth).items():
        document = read_twice(arguments.truth.parent / name, set(pages), arguments.state)
        counts["true rows"] += sum(map(len, pages.values()))
        for row in transcribe("", "", None, [document]).labs:
            is_right = fields(*row.cells[1:]) in pages[row.page]
            counts[f"{row.support} and {'right' if is_right else 'wrong'}"] += 1
            if not is_right or row.to_check:
                print(
                    name, row.page, row.support, is_right, row.cells[1:], row.to_check, flush=True
                )
    for what, count in sorted(counts.items()):
        print(f"{what}: {count}")


if __name__ == "__main__":
    main()
