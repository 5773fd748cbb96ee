"""Gathers, for each visit, all that any track may show of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from lumesage.evidence.cleaning import Cleaner
from lumesage.intake.dates import find_dates
from lumesage.records.cohort import Cohort, ExamRow, Visit
from lumesage.records.edits import AddPage
from lumesage.records.facts import Fact
from lumesage.records.pages import ExamLocation, Line, Location, Report
from lumesage.records.shown import ShownPage


class View(NamedTuple):
    """A report's pages as they are shown, edited or not, and the lines that OCR reads on them."""

    pages: list[ShownPage]
    lines: list[Line]


class Evidence(NamedTuple):
    visit: Visit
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
        assert self.visit.registered_at
        pages, lines = view
        day, shows_date = self.visit.registered_at.date(), self.shows_date
        if is_redated or any(page.problem for page in pages):
            shows_date = any(day in find_dates(line.text) for line in lines)
        return self._replace(pages=pages, lines=lines, shows_date=shows_date)

    def fit_to_show(self, cleaner: Cleaner, hides_summary: bool) -> "Evidence":
        return self._replace(
            visit=self.visit._replace(summary=None) if hides_summary else cleaner.visit(self.visit),
            facts=[(cleaner.fact(fact), page) for fact, page in self.facts],
            exams=list(map(cleaner.exam, self.exams)),
        )


def gather(
    cohort: Cohort,
    facts: Iterable[Fact],
    reports: Iterable[Report],
    locations: Iterable[Location],
    exam_locations: Iterable[ExamLocation] = (),
) -> dict[str, dict[str, Evidence]]:
    """By patient and visit. Only the rows of `cohort`, which is already cut off, get through."""
    shown = {row.field_id for row in cohort.labs}
    page_of = {location.field_id: location.report_page for location in locations}
    visit_facts, exams = defaultdict(list), defaultdict(list)
    for fact in facts:
        if fact.field_id in shown:
            visit_facts[fact.patient_id, fact.visit_id].append((fact, page_of.get(fact.field_id)))
    for exam in cohort.exams:
        exams[exam.patient_id, exam.visit_id].append(exam)
    exam_pages: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for at in exam_locations:
        exam_pages[at.patient_id, at.visit_id][at.source_row] = at.report_page
    report_of = {(report.patient_id, report.visit_id): report for report in reports}
    gathered: dict[str, dict[str, Evidence]] = defaultdict(dict)
    for visit in cohort.visits:
        key = visit.patient_id, visit.visit_id
        if report := report_of.get(key):
            evidence = Evidence(
                visit,
                visit_facts[key],
                exams[key],
                report.shows_date,
                page_count=report.pages,
                exam_pages=exam_pages[key],
            )
            gathered[visit.patient_id][visit.visit_id] = evidence
    return gathered
