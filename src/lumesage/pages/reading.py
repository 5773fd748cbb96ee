"""Reads a report's pages from their text boxes: each is divided into parts, then each part read."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import groupby
from typing import NamedTuple

from lumesage.pages.comparisons import Compared
from lumesage.pages.exam_reader import ExamReader
from lumesage.pages.exams import ExamText, exam_texts
from lumesage.pages.geometry import enclosing, group_lines, part_box
from lumesage.pages.labelled_dates import LabelledDate, labelled_dates
from lumesage.pages.layout.division import Divider
from lumesage.pages.layout.sheet import Sheet
from lumesage.pages.numbering import printed_page
from lumesage.pages.part_reader import PartReader
from lumesage.pages.rows import RowReader
from lumesage.records.pages import Line, PageText

DEFEATED = "its layout defeated the reader"


class PageReading(NamedTuple):
    """With a `problem`, `lines` are the text boxes as they came, and nothing else is read."""

    page: int
    lines: list[Line]
    exams: list[ExamText]
    dates: list[LabelledDate]
    summary: str
    comparisons: list[Compared]
    problem: str | None = None


def _as_it_came(page: PageText) -> Iterator[Line]:
    for index, (text, sure) in enumerate(zip(page.texts, page.confidences, strict=True)):
        if text.strip():
            box = enclosing([part_box(page, index)])
            yield Line(*page[:3], text.strip(), box, sure, words=[index], part="unread")


class ReportReader:
    """Takes one file's pages in order. A shallow copy stays at the page where it was made."""

    def __init__(self) -> None:
        self._readers = Divider(), RowReader(), ExamReader()

    def read(self, page: PageText) -> PageReading:
        try:
            return self.read_or_raise(page)
        except Exception:  # a fault of the reader must cost one page, and not the run
            self._readers = Divider(), RowReader(), self._readers[2]
            return PageReading(page.page, list(_as_it_came(page)), [], [], "", [], DEFEATED)

    def read_or_raise(self, page: PageText) -> PageReading:
        divider, rows, exams = self._readers
        divider, rows, exams = self._readers = copy(divider), copy(rows), copy(exams)
        sheet = Sheet(page, group_lines(page))
        parts, number = PartReader(sheet, rows, exams), printed_page(sheet.lines)
        lines = [line._replace(printed_page=number) for line in parts.lines(divider.divide(sheet))]
        dates = [date for words in sheet.lines for date in labelled_dates(words)]
        summary = "\n".join(parts.summary)
        return PageReading(
            page.page, lines, list(exam_texts(lines)), dates, summary, parts.comparisons
        )


def read_pages(pages: Iterable[PageText]) -> Iterator[PageReading]:
    for _, of_one_file in groupby(pages, lambda page: page.document_id):
        yield from map(ReportReader().read, of_one_file)


Rebuild = Callable[[Iterable[PageText]], Iterator[Line]]


def rebuild_lines(pages: Iterable[PageText]) -> Iterator[Line]:
    """Every line of the pages, in reading order."""
    return (line for reading in read_pages(pages) for line in reading.lines)
