"""Reads a report's text boxes into labelled lines, caches them, and names pages too poor to use."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import accumulate, groupby
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from lumesage.core.files import digest
from lumesage.core.fingerprint import fingerprint
from lumesage.core.messages import Message
from lumesage.core.records.pages import Line, Page, PageText
from lumesage.core.store import Store
from lumesage.pages.geometry import enclosing, group_lines, part_box
from lumesage.pages.layout.flat_page import FlatPage
from lumesage.pages.layout.non_body_text import split_shared_lines
from lumesage.pages.layout.segmentation import PageSegmenter
from lumesage.pages.layout.titles import printed_page
from lumesage.pages.lines.exams import ExamReader, ExamText, exam_texts
from lumesage.pages.lines.lab_rows import RowReader
from lumesage.pages.lines.labelled_dates import LabelledDate, labelled_dates
from lumesage.pages.lines.other_results import ComparedResult
from lumesage.pages.lines.parts import PartReader

DEFEATED = Message("its layout defeated the reader")

Rebuild = Callable[[Iterable[PageText]], Iterator[Line]]

_LEAST_USUAL_CONFIDENCE = 0.5

_RECENT_PAGES_KEPT = 64
# A page's lines as they are cached: each without its patient, file and page.
_Lines = list[tuple[Any, ...]]


class PageReading(NamedTuple):
    """All that was read on a page. With a `problem`, `lines` are just the raw text boxes."""

    page: int
    lines: list[Line]
    exams: list[ExamText]
    dates: list[LabelledDate]
    summary: str
    comparisons: list[ComparedResult]
    problem: str | None = None


def _raw_lines(page: PageText) -> Iterator[Line]:
    for index, (text, sure) in enumerate(zip(page.texts, page.confidences, strict=True)):
        if text.strip():
            box = enclosing([part_box(page, index)])
            yield Line(*page[:3], text.strip(), box, sure, words=[index], part="unread")


class ReportReader:
    """Reads one file's pages, given in order. A shallow copy remembers its place in the file."""

    def __init__(self) -> None:
        self._readers = PageSegmenter(), RowReader(), ExamReader()

    def read(self, page: PageText) -> PageReading:
        try:
            return self.read_or_raise(page)
        except Exception:  # a fault of the reader must cost one page, and not the run
            self._readers = PageSegmenter(), RowReader(), self._readers[2]
            return PageReading(page.page, list(_raw_lines(page)), [], [], "", [], DEFEATED)

    def read_or_raise(self, page: PageText) -> PageReading:
        segmenter, rows, exams = self._readers
        segmenter, rows, exams = self._readers = copy(segmenter), copy(rows), copy(exams)
        flat_page = FlatPage(page, split_shared_lines(group_lines(page)))
        parts, number = PartReader(flat_page, rows, exams), printed_page(flat_page.lines)
        lines = [
            line._replace(printed_page=number) for line in parts.lines(segmenter.divide(flat_page))
        ]
        dates = [date for words in flat_page.lines for date in labelled_dates(words)]
        summary = "\n".join(parts.summary)
        return PageReading(
            page.page, lines, list(exam_texts(lines)), dates, summary, parts.comparisons
        )


def read_pages(pages: Iterable[PageText]) -> Iterator[PageReading]:
    for _, of_one_file in groupby(pages, lambda page: page.document_id):
        yield from map(ReportReader().read, of_one_file)


def rebuild_lines(pages: Iterable[PageText]) -> Iterator[Line]:
    """Every line of the pages, in reading order."""
    return (line for reading in read_pages(pages) for line in reading.lines)


def problem_with(page: Page, text: PageText) -> str | None:
    """Why the page cannot be used, or None if it can."""
    if page.problem:
        return page.problem
    if not text.texts:
        return Message("no text was found on it")
    return (
        Message("it is illegible") if median(text.confidences) < _LEAST_USUAL_CONFIDENCE else None
    )


class LineStore:
    """A cache of pages' lines on disk.

    A page's key covers the reader's code, the page's boxes, and the pages before it in its file.
    """

    def __init__(self, state: Path) -> None:
        self._store = Store(state / "store" / "lines")
        # Kept in memory, because the edited versions of a report start with the same pages.
        self._recent_pages: dict[str, tuple[_Lines, ReportReader]] = {}

    @cached_property
    def _code(self) -> str:
        return fingerprint(__name__)

    def _read(self, pages: list[PageText], keys: list[str]) -> Iterator[_Lines]:
        reader = ReportReader()
        for page, key in zip(pages, keys, strict=True):
            if known := self._recent_pages.pop(key, None):
                lines, reader = known
            else:
                reader = copy(reader)
                lines = [line[3:] for line in reader.read(page).lines]
            self._recent_pages[key] = lines, reader
            if len(self._recent_pages) > _RECENT_PAGES_KEPT:
                del self._recent_pages[next(iter(self._recent_pages))]
            yield lines

    def rebuild_lines(self, pages: Iterable[PageText]) -> Iterator[Line]:
        """Every line of the pages in reading order, from the cache where possible."""
        for _, of_one_file in groupby(pages, lambda page: page.document_id):
            own = list(of_one_file)
            _, *keys = accumulate(own, lambda key, page: digest(key, page[4:]), initial=self._code)
            if (found := self._store.get(keys[-1])) is None:
                found = list(self._read(own, keys))
                self._store.put(keys[-1], found, durable=False)
            for page, lines in zip(own, found, strict=True):
                yield from (Line(*page[:3], *line) for line in lines)
