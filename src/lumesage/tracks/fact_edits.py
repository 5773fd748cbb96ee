"""Makes an item's edits in the structured facts of a report."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from lumesage.case.records import CaseVisit
from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.vocabulary import parse_flag
from lumesage.core.records.facts import Fact
from lumesage.core.records.items import AddPage, Edit, HideRow, Redate, Retype, Reverse, Reword, Row
from lumesage.pages.deidentify.date_shift import shift_in_text
from lumesage.tracks.evidence import Evidence


def blank_report(patient_id: str, visit_id: str, day: date) -> Evidence:
    """A scenario's report, which has only the pages that its item adds."""
    return Evidence(CaseVisit(patient_id, visit_id, datetime.combine(day, time())), [], [], False)


def as_row(fact: Fact) -> Row:
    """A result's six cells, as a prompt lists them."""
    flag = {"high": "↑", "low": "↓", "abnormal": "异常"}.get(fact.flag or "")
    return fact.panel, fact.raw_name or "", *as_printed(fact), flag


def retyped(fact: Fact, edit: Retype) -> Fact:
    value, unit, _ = as_printed(fact)
    fact = fact._replace(raw_value=value, unit_raw=unit, unit_in_result=None)
    match edit.cell:
        case "name":
            return fact._replace(raw_name=edit.text)
        case "value":
            return fact._replace(raw_value=edit.text)
        case "unit":
            return fact._replace(unit_raw=edit.text)
        case "range":
            return fact._replace(range_raw=edit.text)
        case "flag":
            return fact._replace(flag=parse_flag(edit.text))


def _redated(evidence: Evidence, days: int) -> Evidence:
    def moved(text: str | None) -> str | None:
        return text and shift_in_text(text, days)

    def moved_fact(fact: Fact) -> Fact:
        is_free = fact.result_type in ("text", "unparsed")
        return fact._replace(raw_value=moved(fact.raw_value)) if is_free else fact

    visit = evidence.visit
    return evidence._replace(
        is_redated=True,
        facts=[(moved_fact(fact), page) for fact, page in evidence.facts],
        visit=visit._replace(
            registered_at=visit.registered_at + timedelta(days), summary=moved(visit.summary)
        ),
        exams=[
            exam._replace(finding=moved(exam.finding), conclusion=moved(exam.conclusion))
            for exam in evidence.exams
        ],
    )


def _edited(evidence: Evidence, edit: Edit) -> Evidence:
    facts, exams = evidence.facts, evidence.exams
    match edit:
        case Retype():
            facts = [(retyped(f, edit) if f.field_id == edit.field_id else f, p) for f, p in facts]
        case HideRow():
            facts = [(fact, page) for fact, page in facts if fact.field_id != edit.field_id]
        case Reword():
            exams = [
                e._replace(conclusion=edit.conclusion) if e.source_row == edit.source_row else e
                for e in exams
            ]
        case AddPage():
            return evidence._replace(added=(*evidence.added, edit))
        case Redate():
            return _redated(evidence, edit.days)
        case Reverse():
            return evidence._replace(is_reversed=True)
        case _:
            return evidence._replace(is_reprinted=True)
    return evidence._replace(facts=facts, exams=exams)


def edited(evidence: Evidence, edits: Iterable[Edit]) -> Evidence:
    """The report's facts with its `edits` made, in order."""
    for edit in edits:
        evidence = _edited(evidence, edit)
    return evidence
