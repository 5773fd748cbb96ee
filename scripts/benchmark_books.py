"""Measures the reader on books and slips that share no code with LumeSage's printer.

Each HTML file under the given folders is printed by Chromium, and read as a text PDF, as a scan
and as photographs. Its JSON file is the truth, and stands in for the workbook. A row is right if
all five fields are, as in benchmark_reading.py. An exam is read if its name, finding and conclusion
each have a likeness of 90. It is placed if alignment finds it with no difference, on its own page.
"""

import argparse
import json
import pickle
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmark_reading import comparable, reader
from browser_books import QUALITIES, captured, print_to_pdf
from rapidfuzz import fuzz

from lumesage.cohort.facts.standardize import standardize
from lumesage.core.errors import UserError
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.core.records.pages import Document, PageText
from lumesage.core.settings.cohort import Reading
from lumesage.pages.align.exams import comparable_text
from lumesage.pages.align.visits import place_scanned
from lumesage.pages.extraction import printed_flag
from lumesage.pages.lines.exams import whole_exams
from lumesage.pages.lines.report import PageReading, read_pages
from lumesage.pages.rendering import page_sources

FIELDS = ("name", "value", "unit", "range")
COLUMNS = {
    "rows right": ("right", "rows"),
    "pages lost": ("defeated", None),
    "invented": ("invented", None),
    "confident": ("confident", "read"),
    "of them wrong": ("wrong", None),
    "rows placed": ("rows placed", "rows"),
    "exams read": ("exams read", "exams"),
    "exams placed": ("exams placed", "exams"),
    "vitals placed": ("vitals placed", "vitals"),
}


def pages_of(html: Path, quality: str, state: Path) -> list[PageText]:
    pdf, kept = state / f"{html.stem}.pdf", state / f"{html.stem}-{quality}.pickle"
    if not pdf.exists():
        print_to_pdf(html, pdf)
    if not kept.exists():
        pages = []
        for source in page_sources(pdf) if quality == "text" else captured(pdf, quality):
            if isinstance(source, UserError):
                raise source
            engine = reader("tuned", state)
            pages.append(source if isinstance(source, PageText) else engine.read_image(source))
        kept.write_bytes(pickle.dumps(pages))
    numbered = enumerate(pickle.loads(kept.read_bytes()), 1)
    return [page._replace(patient_id="P", document_id="P/a.pdf", page=n) for n, page in numbered]


def workbook_of(truth: dict[str, Any]) -> Cohort:
    day = datetime.fromisoformat(truth.get("date", "2024-01-01"))
    vitals: dict[str, Any] = {name: str(value) for name, value in truth.get("vitals", {}).items()}
    visit = Visit("P", "V", day, "visits", 2, summary=truth.get("summary"), **vitals)
    labs = [
        LabRow(str(n), "P", "V", "labs", n, 1, lab["name"], lab["value"])._replace(
            panel=lab["panel"] or None, unit_raw=lab["unit"] or None, range_raw=lab["range"] or None
        )
        for n, lab in enumerate(truth["labs"])
    ]
    exams = [
        ExamRow("P", "V", "exams", n, exam["exam"], exam["finding"], exam["conclusion"])
        for n, exam in enumerate(truth.get("exams", []))
    ]
    return Cohort([visit], labs, exams)


def _cell(text: str | None) -> str:
    """Authors differ on whether brackets round a whole cell are part of it."""
    return re.sub(r"^\(([^(),]+)\)$", r"\1", comparable(text))


def rows_read(truth: dict[str, Any], pages: list[PageReading], n: Counter[str]) -> Iterator[str]:
    wanted = Counter(
        (*(_cell(lab[field]) for field in FIELDS), lab["flag"] or None) for lab in truth["labs"]
    )
    rows = [line for page in pages for line in page.lines if line.part == "row"]
    rows = [row for row in rows if not row.exam_number]
    n.update(rows=wanted.total(), read=len(rows), invented=max(0, len(rows) - wanted.total()))
    for row in rows:
        read = (*(_cell(getattr(row, field)) for field in FIELDS), printed_flag(row.flag))
        right = wanted[read] > 0
        wanted[read] -= right
        n.update(right=right, confident=not row.doubt, wrong=not (right or row.doubt))
        if not right:
            yield f"read {read} [{row.doubt or 'confident'}]"
    yield from (f"missed {row}" for row in wanted.elements())


def exams_read(truth: dict[str, Any], pages: list[PageReading], n: Counter[str]) -> Iterator[str]:
    read = whole_exams(text for page in pages for text in page.exams)
    for exam in truth.get("exams", []):
        meant = [comparable_text(exam[part]) for part in ("exam", "finding", "conclusion")]
        likeness = {
            other: min(
                fuzz.ratio(a, comparable_text(b)) for a, b in zip(meant, other[:3], strict=True)
            )
            for other in read
        }
        is_read = max(likeness.values(), default=0) >= 90
        n.update({"exams": 1, "exams read": is_read})
        if not is_read:
            nearest = max(
                read, key=lambda o: fuzz.ratio(meant[1], comparable_text(o.finding)), default=None
            )
            yield f"missed {exam}\n    read {nearest}"


def placed(truth: dict[str, Any], pages: list[PageReading], n: Counter[str]) -> Iterator[str]:
    cohort, lines = workbook_of(truth), [line for page in pages for line in page.lines]
    facts = standardize(cohort.labs, cohort.visits, Reading())
    document = Document("P/a.pdf", "P", "V", "id", len(pages), 0)
    found = place_scanned(cohort, facts, [document], lines)
    n["rows placed"] += sum(
        at.basis == "aligned" and at.page == truth["labs"][int(at.field_id)]["page"]
        for at in found.locations
    )
    n["exams placed"] += sum(
        page == truth["exams"][exam.source_row]["page"] and agrees
        for exam, page, _, agrees in found.exams
    )
    n["vitals"] += len(truth.get("vitals", {}))
    n["vitals placed"] += sum(vital.agrees for vital in found.vitals)
    for row in found.discrepancies:
        if row.source_sheet and (row.subject != "result" or row.kind != "differs"):
            yield f"{row.kind}: {row.name}: {row.workbook_value} against {row.page_value}"


def summary(label: str, n: Counter[str]) -> str:
    cells = (f"{n[part]}/{n[whole]}" if whole else str(n[part]) for part, whole in COLUMNS.values())
    return f"{label:<30}" + "".join(f"{cell:>15}" for cell in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="such as tests/books/open")
    parser.add_argument("--quality", action="append", choices=QUALITIES)
    parser.add_argument("--misses", action="store_true", help="list all that is not right")
    parser.add_argument("--keep", type=Path, help="reuse OCR from this folder, even if stale")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as scratch:
        state = options.keep or Path(scratch)
        state.mkdir(exist_ok=True)
        for folder in options.folders:
            for quality in options.quality or QUALITIES:
                for html in sorted(folder.rglob("*.html")):
                    truth = json.loads(html.with_suffix(".json").read_bytes())
                    pages = list(read_pages(pages_of(html, quality, state)))
                    counts = totals[f"{folder.name}, {quality}"]
                    counts["defeated"] += sum(bool(page.problem) for page in pages)
                    misses = [
                        x for f in (rows_read, exams_read, placed) for x in f(truth, pages, counts)
                    ]
                    for miss in misses if options.misses else ():
                        print(f"{html.stem}, {quality}: {miss}")
    print(" " * 30 + "".join(f"{title:>15}" for title in COLUMNS))
    print(*(summary(label, counts) for label, counts in totals.items()), sep="\n")


if __name__ == "__main__":
    main()
