"""Measures how many lab rows are read wholly right, on synthetic pages with exact truth.

A row is right if its name, value, unit, range and flag all are. The comparison forgives white
space, character width, the two code points for micro, and raised digits against ^9: nothing else.
"""

import argparse
import os
import pickle
import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from pathlib import Path

from lumesage.core.records.pages import Line, PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.extraction import printed_flag
from lumesage.pages.lines.report import rebuild_lines
from lumesage.pages.ocr.reader import PageReader
from lumesage.synthetic.layouts import held_out_layouts, open_layouts
from lumesage.synthetic.specimens import QUALITIES, Row, specimen

Case = tuple[str, str, int]
Fields = tuple[str | None, ...]


def comparable(text: str | None) -> str:
    marked = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text or "")
    return "".join(unicodedata.normalize("NFKC", marked).split())


def fields(row: Row | Line) -> Fields:
    flag = row.flag if isinstance(row, Row) else printed_flag(row.flag)
    return (*map(comparable, (row.name, row.value, row.unit, row.range)), flag)


def overlap(truth: Row, line: Line) -> float:
    (a, b, c, d), (e, f, g, h) = truth.box, line.box
    shared = max(0, min(c, g) - max(a, e)) * max(0, min(d, h) - max(b, f))
    return shared / ((c - a) * (d - b) + (g - e) * (h - f) - shared) * (truth.page == line.page)


def paired(truth: list[Row], lines: list[Line]) -> Iterator[tuple[Row | None, Line | None]]:
    """By place on the page, and among rows that overlap there, by name first."""
    options = sorted(
        (-share - (fields(row)[0] == fields(line)[0]), t, r)
        for (t, row), (r, line) in product(enumerate(truth), enumerate(lines))
        if (share := overlap(row, line)) > 0.15
    )
    rows, read = dict(enumerate(truth)), dict(enumerate(lines))
    for _, t, r in options:
        if t in rows and r in read:
            yield rows.pop(t), read.pop(r)
    yield from ((row, None) for row in rows.values())
    yield from ((None, line) for line in read.values())


@cache
def reader(engine: str, state: Path) -> PageReader:
    return PageReader(Ocr.model_validate({"weights": "bundled", "engine": engine}), state)


def read(case: Case, engine: str, state: Path) -> tuple[list[Row], list[PageText]]:
    kept = state / f"{engine}-{'-'.join(map(str, case))}.pickle"
    if not kept.exists():
        made = specimen(*case)
        pages = [
            reader(engine, state).read_image(image)._replace(page=number)
            for number, image in enumerate(made.pages, 1)
        ]
        kept.write_bytes(pickle.dumps((made.rows, pages)))
    truth, pages = pickle.loads(kept.read_bytes())
    return truth, pages


def score(case: Case, engine: str, state: Path) -> tuple[Counter[str], list[str]]:
    truth, pages = read(case, engine, state)
    counts, misses = Counter(pages=len(pages)), []
    # The truth lists lab rows only.
    lines = [line for line in rebuild_lines(pages) if line.name and line.part != "vital"]
    for row, line in paired(truth, lines):
        right = bool(row and line and fields(row) == fields(line))
        confident = bool(line and not line.doubt)
        counts.update(
            rows=bool(row), read=bool(line), right=right, spurious=not row, confident=confident
        )
        counts.update(wrong=confident and not right)
        if not right and (placed := row or line):
            found = line and f"{fields(line)} [{line.doubt or 'confident'}]"
            misses.append(f"{case} page {placed.page}: {row and fields(row)} read {found}")
    return counts, misses


def summary(label: str, quality: str, n: Counter[str]) -> str:
    return (
        f"{label:<15}{quality:<14}{n['pages']:>6}{n['rows']:>7}{n['right'] / n['rows']:>9.1%}"
        f"{n['spurious']:>10}{n['confident'] / max(1, n['read']):>11.1%}"
        f"{n['wrong']:>8} ({n['wrong'] / max(1, n['confident']):.2%})"
    )


def report(title: str, layouts: list[str], options: argparse.Namespace, state: Path) -> None:
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    cases = list(product(layouts, options.quality or QUALITIES, seeds))
    with ProcessPoolExecutor(options.workers) as pool:
        scores = list(pool.map(partial(score, engine=options.engine, state=state), cases))
    print(f"\n{title:<29} pages   rows    right  spurious  confident  wrong if confident")
    for label in (*layouts, "all"):
        for quality in options.quality or QUALITIES:
            chosen = [
                counts
                for case, (counts, _) in zip(cases, scores, strict=True)
                if case[1] == quality and label in (case[0], "all")
            ]
            print(summary(label, quality, sum(chosen, Counter())))
    if options.misses:
        print(*(miss for _, misses in scores for miss in misses), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2, help="reports for each layout and quality")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--layout", action="append", choices=list(open_layouts()))
    parser.add_argument("--quality", action="append", choices=QUALITIES)
    parser.add_argument("--held-out", action="store_true", help="add the held-out layouts, apart")
    parser.add_argument("--engine", default="tuned", choices=("tuned", "paddleocr"))
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--misses", action="store_true", help="list each row that is not right")
    parser.add_argument("--keep", type=Path, help="reuse OCR from this folder, even if stale")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        state = options.keep or Path(scratch)
        state.mkdir(exist_ok=True)
        report("Open layouts", options.layout or list(open_layouts()), options, state)
        if options.held_out:
            report("Held-out layouts", list(held_out_layouts()), options, state)


if __name__ == "__main__":
    main()
