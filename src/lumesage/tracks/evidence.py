"""Gathers what the tracks may show of a visit, and lists it for checking a reply's numbers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from lumesage.case.records import Case, CaseVisit
from lumesage.cohort.facts.printed import as_printed
from lumesage.core.dates import find_dates
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.facts import Fact
from lumesage.core.records.items import AddPage
from lumesage.core.records.pages import Ground, Line, ShownPage


class ShownReport(NamedTuple):
    """A report's pages as they are shown, edited or not, and the lines that OCR reads on them."""

    pages: list[ShownPage]
    lines: list[Line]


class OwnText(NamedTuple):
    """What the study's own OCR gave for one patient's or scenario's reports, by view id."""

    # The lines rebuilt from an engine's boxes, or parsed from the text files.
    lines: Mapping[str, list[Line]]
    # Each page's text file, by its number. None if the text came from an engine.
    files: Mapping[str, dict[int, str]] | None


class Evidence(NamedTuple):
    """All that any track may show of one visit: its facts, its pages, and their text."""

    visit: CaseVisit
    # Each with its page in the report, where that is known.
    facts: list[tuple[Fact, int | None]]
    exams: list[ExamRow]
    shows_date: bool
    pages: Sequence[ShownPage] = ()
    lines: Sequence[Line] = ()
    page_count: int = 0
    # The page of each exam whose page is known, by the exam's row in the workbook.
    exam_pages: Mapping[int, int] = MappingProxyType({})
    # Set by an item's edits.
    added: Sequence[AddPage] = ()
    is_redated: bool = False
    is_reversed: bool = False
    is_reprinted: bool = False

    def with_pages(self, view: ShownReport, is_redated: bool) -> "Evidence":
        """Adds the shown pages and their lines.

        If the date was redrawn or a page withheld, the date counts as shown only if OCR reads it.
        """
        pages, lines = view
        day, shows_date = self.visit.registered_at.date(), self.shows_date
        if is_redated or any(page.problem for page in pages):
            shows_date = any(day in find_dates(line.text) for line in lines)
        return self._replace(pages=pages, lines=lines, shows_date=shows_date)


def evidence_of(case: Case) -> dict[str, Evidence]:
    """The facts of each of the case's visits, by visit id. Pages are added by `with_pages`."""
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


def grounds_in(patient_id: str, view_id: str, report: Evidence) -> Iterator[Ground]:
    """The results and text that a report shows, against which a reply's numbers are checked.

    They include what OCR read: a system that repeats a misreading has not invented it.
    """
    visit = report.visit
    place = patient_id, view_id, visit.registered_at.date()
    concept_of = {fact.raw_name: fact.concept_id for fact, _ in report.facts}
    for fact, _ in report.facts:
        yield Ground(*place, *as_printed(fact), fact.raw_name or "", fact.concept_id, fact.field_id)
    rows = [row[1:5] for page in report.added for row in page.rows]
    rows += [(line.name, line.value, line.unit, line.range) for line in report.lines if line.name]
    for name, value, unit, reference in rows:
        yield Ground(*place, value, unit, reference, name, concept_of.get(name))
    prose = [
        *(visit.summary, visit.height, visit.weight, visit.systolic, visit.diastolic),
        *(text for exam in report.exams for text in (exam.finding, exam.conclusion)),
        *(line for page in report.added for line in page.lines),
        *(line.text for line in report.lines if not line.name),
    ]
    yield Ground(*place, "\n".join(filter(None, prose)))
