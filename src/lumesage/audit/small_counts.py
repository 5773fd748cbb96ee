"""Finds the audit's counts that rest on too few people to be published."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from lumesage.audit.categories import FLAG_OUTCOMES, OUT_OF_RANGE, exam_type, flag_outcome
from lumesage.audit.summary_leaks import SummaryLeaks
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.facts import Fact
from lumesage.stats.small_counts import PeopleByCount, counts_to_withhold

# The counts of how results stand against their ranges, most important first.
_RANGE_COUNTS = (
    *("out_of_range", "abnormal_results", "abnormal_results_named"),
    *(outcome for outcome in FLAG_OUTCOMES if outcome != "undetermined"),
    *("normal_without_range", "not_understood"),
)


def _range_counts_of(place: int, fact: Fact, leaks: SummaryLeaks) -> tuple[str, ...]:
    """Which of `_RANGE_COUNTS` a result is counted in. `place` is its index among the facts."""
    is_in = {
        flag_outcome(fact.flag, fact.range_check): True,
        "out_of_range": fact.range_check in OUT_OF_RANGE,
        "abnormal_results": place in leaks.abnormal,
        "abnormal_results_named": place in leaks.named,
        "normal_without_range": fact.flag == "normal" and not fact.range_raw,
        "not_understood": bool(fact.flag_raw) and fact.flag is None,
    }
    return tuple(count for count, is_counted in is_in.items() if is_counted)


class PatientsBehindCounts:
    """Records which patients are behind each of the audit's counts."""

    def __init__(self) -> None:
        self._rows: dict[str, PeopleByCount] = defaultdict(PeopleByCount)

    def add(self, cohort: Cohort, facts: Iterable[Fact], leaks: SummaryLeaks) -> None:
        rows = self._rows
        distinct = {
            (
                fact.patient_id,
                fact.result_type,
                place in leaks.quoted,
                fact.range_check != "undetermined",
                _range_counts_of(place, fact, leaks),
            )
            for place, fact in enumerate(facts)
        }
        for patient, result_type, is_quoted, is_checked, range_counts in distinct:
            rows["result_types"].add(patient, [result_type])
            self._add_to("values_quoted", patient, is_quoted)
            # Checked and unchecked rows are kept apart, since the number of each is published.
            rows["checked" if is_checked else "unchecked"].add(patient, range_counts)
        for place, exam in enumerate(cohort.exams):
            rows["exam_types"].add(exam.patient_id, [exam_type(exam.exam)])
            self._add_to("exam_conclusions_repeated", exam.patient_id, place in leaks.repeated)
        for patient, visit in leaks.with_summary:
            self._add_to("visits_leaking", patient, (patient, visit) in leaks.leaking)

    def _add_to(self, count: str, patient: str | None, is_counted: bool) -> None:
        self._rows[count].add(patient, [count] if is_counted else [])

    def too_small_counts(self, audit: dict[str, Any]) -> list[str]:
        """The keys of the counts that rest on too few patients, such as `exam_types.CT`."""
        rows = self._rows
        small = counts_to_withhold(_RANGE_COUNTS, rows["checked"], rows["unchecked"])
        for count in ("visits_leaking", "values_quoted", "exam_conclusions_repeated"):
            small += counts_to_withhold([count], rows[count])
        listed = {
            "result_types": audit["labs"]["result_types"],
            "exam_types": audit["exams"]["types"],
        }
        for name, kinds in listed.items():
            small += (f"{name}.{kind}" for kind in counts_to_withhold(list(kinds), rows[name]))
        return small
