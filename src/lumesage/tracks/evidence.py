"""Gathers, for each visit, all that any track may show of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from lumesage.case.records import Case, CaseVisit
from lumesage.intake.dates import find_dates
from lumesage.records.cohort import ExamRow
from lumesage.records.edits import AddPage
from lumesage.records.facts import Fact
from lumesage.records.pages import Line
from lumesage.records.shown import ShownPage


class View(NamedTuple):
    """A report's pages as they are shown, edited or not, and the lines that OCR reads on them."""

    pages: list[ShownPage]
    lines: list[Line]


class Evidence(NamedTuple):
    visit: CaseVisit
    # Each with its page in the report, where that is known.
    facts: list[tuple[Fact, int | None]]
    exams: list[ExamRow]
    shows_date: bool
    pages: Sequence[ShownPage] = ()
    lines: Sequence[Line] = ()
    page_count: int = 0
    # By an exam's row in the workbook, where that is known.
    exam_pages: Mapping[int, int] = MappingProxyType({})
    # What an item's edits ask of the structured facts.
    added: Sequence[AddPage] = ()
    is_redated: bool = False
    is_reversed: bool = False
    is_reprinted: bool = False

    def with_pages(self, view: View, is_redated: bool) -> "Evidence":
        """A date that was redrawn or withheld counts as shown only if it can be read."""
        pages, lines = view
        day, shows_date = self.visit.registered_at.date(), self.shows_date
        if is_redated or any(page.problem for page in pages):
            shows_date = any(day in find_dates(line.text) for line in lines)
        return self._replace(pages=pages, lines=lines, shows_date=shows_date)


def evidence_of(case: Case) -> dict[str, Evidence]:
    """By visit."""
    page_of = {location.field_id: location.report_page for location in case.locations}
    facts, exams = defaultdict(list), defaultdict(list)
    for fact in case.results:
        facts[fact.visit_id].append((fact, page_of.get(fact.field_id)))
    for exam in case.exams:
        exams[exam.visit_id].append(exam)
    exam_pages: dict[str, dict[int, int]] = defaultdict(dict)
    for at in case.exam_locations:
        exam_pages[at.visit_id][at.source_row] = at.report_page
    return {
        visit.visit_id: Evidence(
            visit,
            facts[visit.visit_id],
            exams[visit.visit_id],
            visit.shows_date,
            page_count=visit.pages,
            exam_pages=exam_pages[visit.visit_id],
        )
        for visit in case.visits
    }
