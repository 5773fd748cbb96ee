"""Counts what a cohort holds, and the six data problems that the research protocol lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from lumesage.audit.categories import (
    FLAG_OUTCOMES,
    OUT_OF_RANGE,
    Verified,
    exam_type,
    flag_outcome,
    tally,
    why_no_range,
    why_no_unit,
)
from lumesage.audit.small_counts import PatientsBehindCounts
from lumesage.audit.summary_leaks import find_summary_leaks
from lumesage.cohort.splits import VisitResults, known_at, shared_documents
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import Document, Location
from lumesage.core.settings.cohort import Reading
from lumesage.pages.align.visits import visits_without_report
from lumesage.stats.bounds import (
    ENOUGH_PATIENTS,
    patients_for_bound,
    smallest_p_value,
    zero_failure_bound,
)

_BANDS = {"before": -1, "same day": 0, "1 day": 1, "2 to 7 days": 7, "8 to 30 days": 30}
_PLACE_IN_FILE = {"field_id", "source_sheet", "source_row", "source_column", "native_number"}


class CohortPart(NamedTuple):
    """All the rows of some patients, or the rows that belong to no patient."""

    cohort: Cohort
    facts: list[Fact]
    locations: Iterable[Location] = ()


def _band(days: int) -> str:
    return next((name for name, longest in _BANDS.items() if days <= longest), "over 30 days")


def count_lags(rows: Iterable[Fact | ExamRow], visits: list[Visit]) -> Counter[int | None]:
    """Counts rows by the days from registration to their result, which is None if unknown."""
    registered: dict[tuple[str | None, str | None], int] = {
        (visit.patient_id, visit.visit_id): visit.registered_at.toordinal()
        for visit in visits
        if visit.registered_at
    }
    days: Counter[int | None] = Counter()
    for row in rows:
        start, moment = registered.get((row.patient_id, row.visit_id)), known_at(row)
        days[None if start is None or moment is None else moment.toordinal() - start] += 1
    return days


def lags(days: Counter[int | None]) -> dict[str, Any]:
    """The audit's entries for the counts of `count_lags`."""
    known = sorted(lag for lag in days if lag is not None)
    bands: Counter[str] = Counter()
    for lag in known:
        bands[_band(lag)] += days[lag]
    return {
        "same_day": days[0],
        "max_lag_days": max(known, default=None),
        "before_registration": bands["before"],
        "lag_unknown": days[None],
        "lag": dict(bands),
    }


def _add_counts(total: dict[Any, Any], counts: Mapping[Any, Any]) -> None:
    """Adds nested counts into `total`."""
    for key, count in counts.items():
        if isinstance(count, dict):
            _add_counts(total.setdefault(key, type(count)()), count)
        else:
            total[key] = total.get(key, 0) + count


def _most_first(counted: Counter[Any]) -> dict[str, int]:
    return {
        str(key): counted[key] for key in sorted(counted, key=lambda key: (-counted[key], str(key)))
    }


def _repetition(rows: Sequence[LabRow] | Sequence[ExamRow], *test: str) -> dict[str, int]:
    """Counts duplicates (equal in every column) and repeats (the same `test`, but not equal)."""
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
    found = dict.fromkeys(FLAG_OUTCOMES, 0)
    for (flag, check), count in Counter((fact.flag, fact.range_check) for fact in facts).items():
        found[flag_outcome(flag, check)] += count
    return found | {
        "out_of_range": sum(fact.range_check in OUT_OF_RANGE for fact in facts),
        "normal_without_range": sum(f.flag == "normal" and not f.range_raw for f in facts),
        "not_understood": sum(bool(fact.flag_raw) and fact.flag is None for fact in facts),
    }


def _names(rows: Counter[tuple[str | None, str | None]]) -> dict[str, int]:
    """Counts names and concepts. `rows` is the number of rows for each raw name and concept."""
    meanings = defaultdict(set)
    for name, concept in rows:
        if name:
            meanings[name].add(concept)
    return {
        "distinct_names": len(meanings),
        "distinct_concepts": len({concept for _, concept in rows} - {None}),
        "names_unresolved": sum(None in found for found in meanings.values()),
        "names_with_several_concepts": sum(len(found - {None}) > 1 for found in meanings.values()),
        "rows_unresolved": sum(count for (_, concept), count in rows.items() if concept is None),
    }


def _count_labs(part: CohortPart, verified: Verified) -> dict[str, Any]:
    """Counts that can be added up across parts, for `_lab_section`."""
    cohort, facts, locations = part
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
        "result_types": Counter(fact.result_type for fact in facts),
        "unit_empty": len(no_unit),
        "unit_empty_reasons": tally(
            verified.get((fact.field_id, "unit")) or why_no_unit(fact, located.get(fact.field_id))
            for fact in no_unit
        ),
        "unit_unrecognised": sum(
            bool(fact.unit_raw) and not fact.unit_normalized for fact in facts
        ),
        "unit_implausible": Counter(
            (f.concept_id, f.unit_normalized) for f in facts if f.unit_implausible
        ),
        "range_empty": len(no_range),
        "range_empty_reasons": tally(
            verified.get((fact.field_id, "range")) or why_no_range(fact, located.get(fact.field_id))
            for fact in no_range
        ),
        "range_types": Counter(fact.range_type for fact in facts),
        "flags": _flags(facts),
        "names": Counter((fact.raw_name, fact.concept_id) for fact in facts),
        "lags": count_lags(facts, cohort.visits),
    }


def _lab_section(counts: dict[str, Any], shared_visits: int) -> dict[str, Any]:
    names, days = counts.pop("names"), counts.pop("lags")
    return counts | {
        "result_types": _most_first(counts["result_types"]),
        "unit_implausible": [
            {"concept_id": concept, "unit": unit, "rows": rows}
            for (concept, unit), rows in counts["unit_implausible"].items()
        ],
        "range_types": _most_first(counts["range_types"]),
        **_names(names),
        **lags(days),
        "visits_shared_between_patients": shared_visits,
    }


def _count_exams(cohort: Cohort) -> dict[str, Any]:
    """Counts that can be added up across parts, for `_exam_section`."""
    copies = Counter(row._replace(source_sheet="", source_row=0) for row in cohort.exams)
    return {
        **_repetition(cohort.exams, "exam"),
        "types": Counter(row.exam for row in cohort.exams),
        "duplicates_by_type": Counter(
            row.exam for row, count in copies.items() for _ in range(count - 1)
        ),
        "finding_empty": sum(not row.finding for row in cohort.exams),
        "finding_empty_with_conclusion": sum(
            bool(not r.finding and r.conclusion) for r in cohort.exams
        ),
        "conclusion_empty": sum(not row.conclusion for row in cohort.exams),
        "lags": count_lags(cohort.exams, cohort.visits),
    }


def _exam_section(counts: dict[str, Any]) -> dict[str, Any]:
    days = counts.pop("lags")

    def by_kind(names: Counter[str | None]) -> dict[str, int]:
        kinds: Counter[str] = Counter()
        for name, rows in names.items():
            kinds[exam_type(name)] += rows
        return _most_first(kinds)

    by_type = {key: by_kind(counts[key]) for key in ("types", "duplicates_by_type")}
    return counts | by_type | lags(days)


def _document_section(documents: list[Document], visits: list[Visit]) -> dict[str, Any]:
    pages = [document.pages for document in documents]
    return {
        "files": len(documents),
        "pages": sum(pages),
        "fewest_pages": min(pages, default=None),
        "most_pages": max(pages, default=None),
        "pages_with_text": sum(document.text_pages for document in documents),
        "image_only_files": sum(not document.text_pages for document in documents),
        "matched_by": _most_first(Counter(d.matched_by for d in documents if d.visit_id)),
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
    """The audit of a cohort that is held in memory whole."""
    whole = CohortPart(cohort, facts, locations)
    return audit_parts([whole], reading, cohort.notes, documents, verified)


def audit_parts(
    parts: Iterable[CohortPart],
    reading: Reading,
    notes: Iterable[str],
    documents: list[Document] | None = None,
    verified: Verified | None = None,
) -> dict[str, Any]:
    """The audit of a cohort given in one or more parts, of which one at a time is in memory."""
    visits: list[Visit] = []
    counts, results, people = dict[str, Any](), VisitResults(), PatientsBehindCounts()
    for part in parts:
        visits += part.cohort.visits
        results.add(part.cohort.labs)
        labs, exams = _count_labs(part, verified or {}), _count_exams(part.cohort)
        leaks = find_summary_leaks(part.cohort, part.facts)
        people.add(part.cohort, part.facts, leaks)
        _add_counts(counts, {"labs": labs, "exams": exams, "leaks": leaks.counts()})
    visits_of = Counter(visit.patient_id for visit in visits)
    years = Counter(str(v.registered_at.year) if v.registered_at else "undated" for v in visits)
    vitals = ("height", "weight", "systolic", "diastolic")
    found = {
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
        "documents": None if documents is None else _document_section(documents, visits),
        "labs": _lab_section(counts["labs"], len(results.shared())),
        "exams": _exam_section(counts["exams"]),
        "summary_leakage": counts["leaks"],
        "support": {
            "zero_failure_upper_bound": zero_failure_bound(len(visits_of)),
            "patients_for_5_percent_bound": patients_for_bound(0.05),
            "smallest_p_value": smallest_p_value(len(visits_of)),
            "prototype_only": len(visits_of) < ENOUGH_PATIENTS,
        },
        "notes": list(notes),
    }
    return found | {"too_few_people": people.too_small_counts(found)}
