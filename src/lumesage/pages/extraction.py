"""Reads files page by page into lab rows, exam texts and dates, for `lumesage extract`.

No page image is written to disk.
"""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from itertools import chain, islice
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from lumesage.cohort.facts.vocabulary import parse_flag
from lumesage.core.errors import UserError
from lumesage.core.records.pages import Line, PageText
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.lines.exams import ExamText
from lumesage.pages.lines.labelled_dates import LabelledDate
from lumesage.pages.lines.other_results import ComparedResult
from lumesage.pages.lines.report import PageReading, ReportReader
from lumesage.pages.lines.vitals import Vital, vitals_in
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.rendering import PageSource, page_sources
from lumesage.pages.text_layer import KEY

# Each worker holds its own copy of the networks.
_MOST_WORKERS = 8


class ExtractedPage(NamedTuple):
    """What was read on one page. `source` is "text" for a PDF's own text, and else "ocr"."""

    file: Path
    page: int
    printed_page: int | None
    source: str
    has_text: bool
    rows: list[Line]
    exams: list[ExamText]
    dates: list[LabelledDate]
    vitals: dict[str, Vital]
    comparisons: list[ComparedResult]
    summary: str
    reading: PageReading


class UnreadPage(NamedTuple):
    """A page that could not be read, or a whole file if `page` is None. `problem` says why."""

    file: Path
    page: int | None
    problem: str


class _Job(NamedTuple):
    """One page to read. `page` is None for a file that could not be opened."""

    file: Path
    page: int | None
    source: PageSource | Future[PageText]


def printed_flag(mark: str | None) -> str | None:
    """What a printed mark such as ↑ means: high, low or abnormal. None if it flags nothing."""
    flag = parse_flag(mark)
    return None if flag == "normal" else flag


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _reader(settings: Ocr, state: Path, threads: int) -> PageReader:
    return PageReader(settings, state, threads)


def _recognise(image: Image.Image, settings: Ocr, state: Path, threads: int) -> PageText:
    return _reader(settings, state, threads).read_image(image)


def _jobs(files: Iterable[Path]) -> Iterator[_Job]:
    for file in files:
        try:
            for number, source in enumerate(page_sources(file), 1):
                yield _Job(file, number, source)
        except UserError as error:
            yield _Job(file, None, error)


def _with_weights(jobs: Iterable[_Job], reader: PageReader) -> Iterator[_Job]:
    """The jobs, with an error in place of each page that needs OCR if there are no weights.

    The weights are looked for only when a page needs them.
    """
    missing = False
    for job in jobs:
        if isinstance(job.source, Image.Image):
            try:
                if missing:
                    raise UserError("It needs OCR, and there are no weights.")
                reader.weights  # noqa: B018
            except UserError as error:
                advice = "" if missing else " For this command, put --set before each setting."
                missing, job = True, job._replace(source=UserError(f"{error}{advice}"))
        yield job


def _with_ocr_started(
    jobs: Iterator[_Job], settings: Ocr, state: Path, cores: int
) -> Iterator[_Job]:
    """The jobs in order, while worker processes run OCR on the next few."""
    first = list(islice(jobs, 2))
    workers = min(cores, _MOST_WORKERS)
    if len(first) < 2 or workers == 1:
        yield from chain(first, jobs)
        return
    waiting: deque[_Job] = deque()
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        for job in chain(first, jobs):
            if isinstance(job.source, Image.Image):
                job = job._replace(source=pool.submit(_recognise, job.source, settings, state, 1))
            waiting.append(job)
            if len(waiting) > workers + 1:
                yield waiting.popleft()
        yield from waiting


def _text_of(job: _Job, settings: Ocr, state: Path, cores: int) -> PageText:
    if isinstance(job.source, UserError):
        raise job.source
    if isinstance(job.source, Image.Image):
        return _recognise(job.source, settings, state, cores)
    return job.source.result() if isinstance(job.source, Future) else job.source


def extract(
    files: Iterable[Path], settings: Ocr, state: Path, cores: int
) -> Iterator[ExtractedPage | UnreadPage]:
    """Each page of the files in order, or the reason why it could not be read.

    `state` is the folder that holds the OCR weights.
    """
    jobs = _with_weights(_jobs(files), _reader(settings, state, cores))
    reader, follows = ReportReader(), None
    for job in _with_ocr_started(jobs, settings, state, cores):
        try:
            text = _text_of(job, settings, state, cores)
        except UserError as error:
            place = f"{job.file}, page {job.page}: " if job.page else ""
            yield UnreadPage(job.file, job.page, f"{place}{error}")
            continue
        assert job.page
        # A table's columns and title do not carry over to another file, or past an unread page.
        if follows != (job.file, job.page):
            reader = ReportReader()
        follows = (job.file, job.page + 1)
        reading = reader.read(text._replace(page=job.page))
        if reading.problem:
            yield UnreadPage(job.file, job.page, f"{job.file}, page {job.page}: {reading.problem}.")
            continue
        lines = reading.lines
        yield ExtractedPage(
            job.file,
            job.page,
            lines[0].printed_page if lines else None,
            "text" if text.key == KEY else "ocr",
            bool(lines),
            [line for line in lines if line.part in ("row", "vital")],
            reading.exams,
            reading.dates,
            vitals_in(lines),
            reading.comparisons,
            reading.summary,
            reading,
        )
