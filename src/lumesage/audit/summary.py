"""Counts what a cohort holds, and the protocol's six problems."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from lumesage.audit.empties import Verified, tally, why_no_range, why_no_unit
from lumesage.audit.leakage import summary_leaks
from lumesage.audit.timing import lags
from lumesage.evidence.placing import visits_without_report
from lumesage.facts.spelling import fold
from lumesage.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.records.content import load_content
from lumesage.records.facts import Fact
from lumesage.records.pages import Document, Location
from lumesage.settings.cohort import Reading
from lumesage.splitting.check import shared_documents, shared_results
from lumesage.stats.bounds import (
    ENOUGH_PATIENTS,
    patients_for_bound,
    smallest_p_value,
    zero_failure_bound,
)

_PLACE_IN_FILE = {"field_id", "source_sheet", "source_row", "source_column", "native_number"}


def _counts(values: Iterable[object]) -> dict[str, int]:
    counted = Counter(values)
    return {
        str(key): counted[key] for key in sorted(counted, key=lambda key: (-counted[key], str(key)))
    }


def _repetition(rows: Sequence[LabRow] | Sequence[ExamRow], *test: str) -> dict[str, int]:
    """An exact duplicate equals an earlier row in every column. A repeat differs in one."""
    fields = [name for name in rows[0]._fields if name not in _PLACE_IN_FILE] if rows else test
    distinct = len(set(map(attrgetter(*fields), rows)))
    tests = len(set(map(attrgetter("patient_id", "visit_id", *test), rows)))
    return {
        "rows": len(rows),
        "rows_deduplicated": distinct,
        "exact_duplicates": len(rows) - distinct,
        "repeats": distinct - tests,
        "without_visit": sum(row.patient_id is None or row.visit_id is None for row in rows),
    }


def _flags(facts: list[Fact]) -> dict[str, int]:
    found = dict.fromkeys(
        ("agree", "missed_by_source", "not_confirmed", "opposite", "no_flag", "undetermined"), 0
    )
    for (flag, check), count in Counter((fact.flag, fact.range_check) for fact in facts).items():
        if check == "undetermined":
            outcome = "undetermined"
        elif flag is None:
            outcome = "no_flag"
        elif (flag == "normal") != (check == "normal"):
            outcome = "missed_by_source" if flag == "normal" else "not_confirmed"
        else:
            outcome = "opposite" if {flag, check} == {"high", "low"} else "agree"
        found[outcome] += count
    return found | {
        "out_of_range": sum(fact.range_check in ("high", "low", "abnormal") for fact in facts),
        "normal_without_range": sum(f.flag == "normal" and not f.range_raw for f in facts),
        "not_understood": sum(bool(fact.flag_raw) and fact.flag is None for fact in facts),
    }


def _implausible_units(facts: list[Fact]) -> list[dict[str, Any]]:
    found = Counter((f.concept_id, f.unit_normalized) for f in facts if f.unit_implausible)
    return [
        {"concept_id": concept, "unit": unit, "rows": rows}
        for (concept, unit), rows in found.items()
    ]


def _names(facts: list[Fact]) -> dict[str, int]:
    meanings = defaultdict(set)
    for name, concept in {(fact.raw_name, fact.concept_id) for fact in facts if fact.raw_name}:
        meanings[name].add(concept)
    return {
        "distinct_names": len(meanings),
        "distinct_concepts": len({fact.concept_id for fact in facts} - {None}),
        "names_unresolved": sum(None in found for found in meanings.values()),
        "names_with_several_concepts": sum(len(found - {None}) > 1 for found in meanings.values()),
        "rows_unresolved": sum(fact.concept_id is None for fact in facts),
    }


def _labs(
    cohort: Cohort, facts: list[Fact], locations: Iterable[Location], said: Verified
) -> dict[str, Any]:
    located = {location.field_id: location for location in locations}
    texts = [row for row in cohort.labs if row.raw_value and not row.native_number]
    no_unit = [fact for fact in facts if not fact.unit_raw]
    no_range = [fact for fact in facts if not fact.range_raw]
    return {
        **_repetition(cohort.labs, "panel", "raw_name"),
        "native_numeric": sum(row.native_number for row in cohort.labs),
        "text": len(texts),
        "result_empty": sum(not row.raw_value for row in cohort.labs),
        "unit_in_result": sum(
            bool(r.unit_raw and r.unit_raw in (r.raw_value or "")) for r in texts
        ),
        "result_types": _counts(fact.result_type for fact in facts),
        "unit_empty": len(no_unit),
        "unit_empty_reasons": tally(
            said.get((fact.field_id, "unit")) or why_no_unit(fact, located.get(fact.field_id))
            for fact in no_unit
        ),
        "unit_unrecognised": sum(
            bool(fact.unit_raw) and not fact.unit_normalized for fact in facts
        ),
        "unit_implausible": _implausible_units(facts),
        "range_empty": len(no_range),
        "range_empty_reasons": tally(
            said.get((fact.field_id, "range")) or why_no_range(fact, located.get(fact.field_id))
            for fact in no_range
        ),
        "range_types": _counts(fact.range_type for fact in facts),
        "flags": _flags(facts),
        **_names(facts),
        **lags(facts, cohort.visits),
        "visits_shared_between_patients": len(shared_results(cohort.labs)),
    }


def _exams(cohort: Cohort) -> dict[str, Any]:
    rules = load_content("exam_types.yaml")

    @cache
    def kind_of(name: str | None) -> str:
        text = fold(name or "")
        fitting = (kind for kind, rule in rules["types"].items() if re.search(rule, text, re.I))
        return str(next(fitting, rules["otherwise"]))

    copies = Counter(row._replace(source_sheet="", source_row=0) for row in cohort.exams)
    return {
        **_repetition(cohort.exams, "exam"),
        "types": _counts(kind_of(row.exam) for row in cohort.exams),
        "duplicates_by_type": _counts(
            kind_of(row.exam) for row, count in copies.items() for _ in range(count - 1)
        ),
        "finding_empty": sum(not row.finding for row in cohort.exams),
        "finding_empty_with_conclusion": sum(
            bool(not r.finding and r.conclusion) for r in cohort.exams
        ),
        "conclusion_empty": sum(not row.conclusion for row in cohort.exams),
        **lags(cohort.exams, cohort.visits),
    }


def _documents(documents: list[Document], visits: list[Visit]) -> dict[str, Any]:
    pages = [document.pages for document in documents]
    return {
        "files": len(documents),
        "pages": sum(pages),
        "fewest_pages": min(pages, default=None),
        "most_pages": max(pages, default=None),
        "pages_with_text": sum(document.text_pages for document in documents),
        "image_only_files": sum(not document.text_pages for document in documents),
        "matched_by": _counts(d.matched_by for d in documents if d.matched_by),
        "without_visit": sum(document.visit_id is None for document in documents),
        "visits_without_report": len(visits_without_report(visits, documents)),
        "shared_between_patients": len(shared_documents(documents)),
    }


def audit(
    cohort: Cohort,
    facts: list[Fact],
    reading: Reading,
    documents: list[Document] | None = None,
    locations: Iterable[Location] = (),
    verified: Verified | None = None,
) -> dict[str, Any]:
    visits = cohort.visits
    visits_of = Counter(visit.patient_id for visit in visits)
    years = Counter(str(v.registered_at.year) if v.registered_at else "undated" for v in visits)
    vitals = ("height", "weight", "systolic", "diastolic")
    return {
        "format": 1,
        "counted_on": "raw rows, apart from rows_deduplicated and repeats",
        "patients": len(visits_of),
        "visits": len(visits),
        "visits_by_year": dict(sorted(years.items())),
        "patients_by_visits": {
            str(n): count for n, count in sorted(Counter(visits_of.values()).items())
        },
        "vitals_missing": {
            name: sum(not getattr(visit, name) for visit in visits) for name in vitals
        },
        "date_meaning": reading.date_meaning,
        "documents": None if documents is None else _documents(documents, visits),
        "labs": _labs(cohort, facts, locations, verified or {}),
        "exams": _exams(cohort),
        "summary_leakage": summary_leaks(cohort, facts),
        "support": {
            "zero_failure_upper_bound": zero_failure_bound(len(visits_of)),
            "patients_for_5_percent_bound": patients_for_bound(0.05),
            "smallest_p_value": smallest_p_value(len(visits_of)),
            "prototype_only": len(visits_of) < ENOUGH_PATIENTS,
        },
        "notes": list(cohort.notes),
    }
