"""Puts one patient's rows together as a case, which is still identifiable."""

from collections.abc import Iterable
from typing import Any

from lumesage.case.records import Case, CaseVisit, Mention
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import (
    ExamLocation,
    Line,
    Location,
    Place,
    PrintedField,
    Report,
    VitalLocation,
)

_FROM_THE_WORKBOOK = ("sex", "age", "height", "weight", "systolic", "diastolic", "summary")


def _mention(visit: tuple[str, str], line: Line | PrintedField) -> Mention:
    if isinstance(line, PrintedField):
        return Mention(*visit, line.text, line.role)
    return Mention(*visit, line.text, line.part, line.earlier is not None)


def assemble(
    cohort: Cohort,
    facts: Iterable[Fact],
    reports: Iterable[Report],
    locations: Iterable[Location],
    exam_locations: Iterable[ExamLocation] = (),
    lines: Iterable[Line | PrintedField] = (),
    vital_locations: Iterable[VitalLocation] = (),
    places: Iterable[Place] = (),
) -> Case:
    """The case of the patient in `cohort`, with those of their visits that have a report.

    Facts and places that are not about a row of `cohort` are left out, which applies the cut-off.
    """
    report_of = {report[:2]: report for report in reports}
    visits = [
        CaseVisit(
            *(visit.patient_id, visit.visit_id, visit.registered_at),
            *(report.pages, report.shows_date, report.is_whole),
            **{name: getattr(visit, name) for name in _FROM_THE_WORKBOOK},
        )
        for visit in cohort.visits
        if visit.registered_at and (report := report_of.get(visit[:2]))
    ]
    shown = {visit[:2] for visit in visits}
    visit_of = {file: key for key in shown for file in report_of[key].document_ids}
    in_time = {row.field_id for row in cohort.labs}

    def own(rows: Iterable[Any]) -> list[Any]:
        return [row for row in rows if (row.patient_id, row.visit_id) in shown]

    mentions = [_mention(key, line) for line in lines if (key := visit_of.get(line.document_id))]
    return _narrowed(
        Case(
            visits,
            [fact for fact in own(facts) if fact.field_id in in_time],
            own(cohort.exams),
            own(locations),
            own(exam_locations),
            own(vital_locations),
            own(places),
            mentions,
        )
    )


def _narrowed(case: Case) -> Case:
    """The case without the locations and places of results and exams that it does not hold."""
    owners = {(fact.visit_id, fact.field_id) for fact in case.results}
    owners |= {(exam.visit_id, str(exam.source_row)) for exam in case.exams}
    return case._replace(
        locations=[at for at in case.locations if (at.visit_id, at.field_id) in owners],
        exam_locations=[
            at for at in case.exam_locations if (at.visit_id, str(at.source_row)) in owners
        ],
        places=[place for place in case.places if (place.visit_id, place.owner) in owners],
    )
