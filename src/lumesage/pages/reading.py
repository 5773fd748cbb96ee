"""Reads a report's pages, part by part, from their text boxes."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import groupby
from typing import NamedTuple

from lumesage.pages.exams import ExamReader, ExamText
from lumesage.pages.geometry import group_lines
from lumesage.pages.labelled_dates import LabelledDate, labelled_dates
from lumesage.pages.numbering import printed_page
from lumesage.pages.rows import RowReader
from lumesage.records.pages import Line, PageText


class PageReading(NamedTuple):
    page: int
    lines: list[Line]
    exams: list[ExamText]
    dates: list[LabelledDate]


class ReportReader:
    """Takes one file's pages in order. A shallow copy stays at the page where it was made."""

    def __init__(self) -> None:
        self._rows, self._exams = RowReader(), ExamReader()

    def read(self, page: PageText) -> PageReading:
        self._rows, self._exams = copy(self._rows), copy(self._exams)
        words = group_lines(page)
        placed, number = self._rows.read(page, words), printed_page(words)
        return PageReading(
            page.page,
            [line._replace(printed_page=number) for line, _ in placed],
            self._exams.read(placed),
            [date for _, own in placed for date in labelled_dates(own)],
        )


def read_pages(pages: Iterable[PageText]) -> Iterator[PageReading]:
    for _, of_one_file in groupby(pages, lambda page: page.document_id):
        yield from map(ReportReader().read, of_one_file)


Rebuild = Callable[[Iterable[PageText]], Iterator[Line]]


def rebuild_lines(pages: Iterable[PageText]) -> Iterator[Line]:
    """Every line of the pages, in reading order."""
    return (line for reading in read_pages(pages) for line in reading.lines)
