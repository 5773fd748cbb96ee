"""Gathers, for each visit, all that any track may show of it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lumesage.records.cohort import Cohort, ExamRow, Visit
from lumesage.records.facts import Fact
from lumesage.records.pages import Line, Location, Page, Report


class Evidence(NamedTuple):
    visit: Visit
    # Each with its page in the report, where that is known.
    facts: list[tuple[Fact, int | None]]
    exams: list[ExamRow]
    pages: list[Page]
    lines: list[Line]
    shows_date: bool


def gather(
    cohort: Cohort,
    facts: Iterable[Fact],
    reports: Iterable[Report],
    locations: Iterable[Location],
    pages: Iterable[Page],
    lines: Iterable[Line],
) -> dict[str, dict[str, Evidence]]:
    """By patient and visit. Only the rows of `cohort`, which is already cut off, get through."""
    shown = {row.field_id for row in cohort.labs}
    page_of = {location.field_id: location.report_page for location in locations}
    visit_facts, exams = defaultdict(list), defaultdict(list)
    file_pages, file_lines = defaultdict(list), defaultdict(list)
    for fact in facts:
        if fact.field_id in shown:
            visit_facts[fact.patient_id, fact.visit_id].append((fact, page_of.get(fact.field_id)))
    for exam in cohort.exams:
        exams[exam.patient_id, exam.visit_id].append(exam)
    for page in pages:
        file_pages[page.document_id].append(page)
    for line in lines:
        file_lines[line.document_id].append(line)
    report_of = {(report.patient_id, report.visit_id): report for report in reports}
    gathered: dict[str, dict[str, Evidence]] = defaultdict(dict)
    for visit in cohort.visits:
        key = visit.patient_id, visit.visit_id
        if report := report_of.get(key):
            gathered[visit.patient_id][visit.visit_id] = Evidence(
                visit,
                visit_facts[key],
                exams[key],
                [page for file in report.document_ids for page in file_pages[file]],
                [line for file in report.document_ids for line in file_lines[file]],
                report.shows_date,
            )
    return gathered
