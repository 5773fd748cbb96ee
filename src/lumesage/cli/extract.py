"""`lumesage extract`: prints what is read from report files, or writes it as a workbook."""

import gc
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from lumesage.core import paths
from lumesage.core.content import study_root
from lumesage.core.errors import UserError
from lumesage.core.records.pages import Line
from lumesage.core.settings.base import validate
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import input_path, load_current_study
from lumesage.pages.extraction import ExtractedPage, UnreadPage, extract, printed_flag, usable_cores
from lumesage.pages.ocr.engines import check_engine
from lumesage.pages.table.fields import FIELDS
from lumesage.pages.transcribe.files import read_clues
from lumesage.pages.transcribe.grouping import date_of
from lumesage.pages.transcribe.transcript import ReadDocument, Transcript, transcribe
from lumesage.pages.transcribe.workbook import write_results, write_transcript
from lumesage.reporting.terminal import aligned


def transcript_writer(path: Path) -> Callable[[Path, Sequence[Transcript]], None]:
    writers = {".xlsx": write_transcript, ".csv": write_results}
    if path.suffix.lower() not in writers:
        raise UserError(f"--out {path} must end in .xlsx or .csv.")
    if path.exists():
        raise UserError(f"--out {path} exists and may hold your corrections. Name a new file.")
    return writers[path.suffix.lower()]


def transcripts(pages: Iterable[ExtractedPage | UnreadPage]) -> Iterator[Transcript]:
    """Transcribes each file as one visit, with its folder's name as the patient's id."""
    for file, of_file in groupby(pages, lambda page: page.file):
        own = list(of_file)
        if read := [page for page in own if isinstance(page, ExtractedPage)]:
            readings, name = [page.reading for page in read], file.as_posix()
            document = ReadDocument(
                readings,
                None,
                {page.page: (name, page.page) for page in own if page.page},
                frozenset(page.page for page in read if page.source == "text"),
            )
            day = date_of([read_clues(name, readings)])
            place = file.absolute().parent.name or "patient", file.name
            if isinstance(day, date):
                yield transcribe(*place, day, [document])
            else:
                undated = transcribe(*place, None, [document])
                yield undated._replace(to_check=[day.reason, *undated.to_check])


def _settings(overrides: list[str]) -> tuple[Ocr, Path]:
    """The OCR settings, and the folder that weights are kept in."""
    root = study_root()
    given = (load_current_study(root).ocr if root else Ocr()).model_dump()
    if root and given["folder"]:
        given["folder"] = str(input_path(given["folder"], root))
    given["texts"] = None
    for override in overrides:
        key, equals, value = override.partition("=")
        if not equals or key.partition(".")[0] != "ocr":
            raise UserError(
                f"--set {override}: expected ocr.KEY=VALUE, such as ocr.weights=bundled."
            )
        # As in `lumesage configure`, ocr=bundled chooses the weights.
        name = key.partition(".")[2] or "weights"
        if name.startswith("options."):
            given["options"][name.removeprefix("options.")] = yaml.safe_load(value)
            continue
        if name == "weights" and value != "folder":
            given["folder"] = None
        given[name] = os.path.expanduser(value) if name == "folder" else value  # noqa: PTH111
    settings = validate(Ocr, given, "--set")
    if settings.has_own_engine and settings.recipient:
        raise UserError(
            "`extract` reads files as they are, names and all, so it does not give them to an "
            f"engine at {settings.recipient} (ocr.host). Add --set ocr.engine=tuned."
        )
    check_engine(settings)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lumesage"
    return settings, root / paths.STATE if root else cache


def _row_record(file: Path, row: Line) -> dict[str, Any]:
    return {
        "file": str(file),
        "page": row.page,
        "name": row.name,
        "value": row.value,
        "unit": row.unit,
        "range": row.range,
        "flag": printed_flag(row.flag),
        "box": row.box,
        "confidence": row.confidence,
        "confident": row.doubt is None,
        "doubt": row.doubt,
        "printed_page": row.printed_page,
        "panel": row.panel,
        "code": row.code,
        "raw": {name: getattr(row, f"raw_{name}") or getattr(row, name) for name in FIELDS},
    }


def _page_record(page: ExtractedPage | UnreadPage) -> dict[str, Any]:
    place = {"file": str(page.file), "page": page.page}
    if isinstance(page, UnreadPage):
        unknown: dict[str, Any]
        unknown = {"printed_page": None, "source": None, "rows": [], "exams": [], "dates": []}
        unknown |= {"vitals": {}, "comparisons": [], "summary": None}
        return place | {"problem": page.problem} | unknown
    return place | {
        "problem": None,
        "printed_page": page.printed_page,
        "source": page.source,
        "rows": [_row_record(page.file, row) for row in page.rows],
        "exams": [exam._asdict() for exam in page.exams],
        "dates": [date._asdict() for date in page.dates],
        "vitals": {kind: vital.value for kind, vital in page.vitals.items()},
        "comparisons": [result._asdict() for result in page.comparisons],
        "summary": page.summary or None,
    }


def _print_json(records: Iterable[dict[str, Any]]) -> None:
    separator = "["
    for record in records:
        print(f"{separator}\n{json.dumps(record, ensure_ascii=False)}", end="", flush=True)
        separator = ","
    print("[]" if separator == "[" else "\n]")


def _table(rows: list[Line]) -> Iterator[str]:
    cells = ([getattr(row, name) or "" for name in (*FIELDS, "doubt")] for row in rows)
    header, *lines = aligned([*FIELDS, "check"], cells)
    yield header
    for panel, group in groupby(zip(rows, lines, strict=True), lambda pair: pair[0].panel):
        if panel:
            yield f"[{panel}]"
        yield from (line for _, line in group)


def _print_page(page: ExtractedPage, everything: bool) -> None:
    lines = list(_table(page.rows)) if page.rows else []
    if everything:
        lines += [f"{date.label}: {date.text}" for date in page.dates]
        lines += [f"[{exam.exam or 'exam'}] {exam.part}: {exam.text}" for exam in page.exams]
        lines += [f"[{old.when}] {old.name}: {old.value}" for old in page.comparisons]
        lines += [f"[summary] {page.summary}"] if page.summary else []
    if lines:
        printed = f" (printed {page.printed_page})" if page.printed_page else ""
        print(f"{page.file}, page {page.page}{printed}", *lines, "", sep="\n", flush=True)


def print_extracted(
    files: list[Path],
    as_json: bool,
    everything: bool,
    out: Path | None,
    cores: int | None,
    overrides: list[str],
) -> bool:
    """Prints what is read from `files`, or writes it to `out`. Returns whether all was readable."""
    # Parsing a PDF leaves reference cycles behind, which would pile up over a long file.
    gc.enable()
    if out and as_json:
        raise UserError("--out and --json do not go together.")
    write = out and transcript_writer(out)
    settings, state = _settings(overrides)
    failures = rows = 0

    def pages() -> Iterator[ExtractedPage | UnreadPage]:
        nonlocal failures, rows
        for page in extract(files, settings, state, cores or usable_cores()):
            if isinstance(page, UnreadPage):
                failures += 1
                print(f"error: {page.problem}", file=sys.stderr)
            elif not page.has_text:
                print(f"note: {page.file}, page {page.page}: no text found.", file=sys.stderr)
            else:
                rows += len(page.rows)
            yield page

    read = (page for page in pages() if isinstance(page, ExtractedPage))
    try:
        if out and write:
            if visits := list(transcripts(pages())):
                write(out, visits)
                print(f"{sum(len(visit.labs) for visit in visits):,} lab rows written to {out}")
        elif as_json and everything:
            _print_json(map(_page_record, pages()))
        elif as_json:
            _print_json(_row_record(page.file, row) for page in read for row in page.rows)
        else:
            for page in read:
                _print_page(page, everything)
    except BrokenExecutor:
        raise UserError("An OCR process died, perhaps for lack of memory. Try --cores 1.") from None
    if not (rows or failures or everything or out):
        print("note: no lab rows found. --all also gives exam findings and dates.", file=sys.stderr)
    return not failures
