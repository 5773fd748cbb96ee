"""Sorts flags and exams into the audit's categories, and finds counts too small to publish."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from lumesage.audit.revealing_summaries import Leaks
from lumesage.cohort.facts.vocabulary import fold
from lumesage.core.content import load_content
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.facts import Fact, Flag, RangeCheck
from lumesage.stats.small_counts import Rows, too_small

FLAG_OUTCOMES = (
    "agree",
    "missed_by_source",
    "not_confirmed",
    "opposite",
    "no_flag",
    "undetermined",
)
OUT_OF_RANGE = ("high", "low", "abnormal")


def flag_outcome(flag: Flag | None, check: RangeCheck) -> str:
    if check == "undetermined":
        return "undetermined"
    if flag is None:
        return "no_flag"
    if (flag == "normal") != (check == "normal"):
        return "missed_by_source" if flag == "normal" else "not_confirmed"
    return "opposite" if {flag, check} == {"high", "low"} else "agree"


@lru_cache(maxsize=4096)
def exam_type(name: str | None) -> str:
    rules, text = load_content("exam_types.yaml"), fold(name or "")
    fitting = (kind for kind, rule in rules["types"].items() if re.search(rule, text, re.I))
    return str(next(fitting, rules["otherwise"]))


# Those that matter most come first.
_OF_STANDING = (
    *("out_of_range", "abnormal_results", "abnormal_results_named"),
    *(outcome for outcome in FLAG_OUTCOMES if outcome != "undetermined"),
    *("normal_without_range", "not_understood"),
)


class FewPeople:
    def __init__(self) -> None:
        self._rows: dict[str, Rows] = defaultdict(Rows)

    def add(self, cohort: Cohort, facts: Iterable[Fact], leaks: Leaks) -> None:
        seen = {(fact.patient_id, *self._marks(at, fact, leaks)) for at, fact in enumerate(facts)}
        for patient, result_type, is_quoted, is_checked, standing in seen:
            self._rows["result_types"].add(patient, [result_type])
            self._rows["values_quoted"].add(patient, ["values_quoted"] * is_quoted)
            # How many rows have no range to be checked against is published.
            self._rows["checked" if is_checked else "unchecked"].add(patient, standing)
        for place, exam in enumerate(cohort.exams):
            self._rows["exam_types"].add(exam.patient_id, [exam_type(exam.exam)])
            repeated = ["exam_conclusions_repeated"] * (place in leaks.repeated)
            self._rows["exam_conclusions_repeated"].add(exam.patient_id, repeated)
        for visit in leaks.with_summary:
            self._rows["visits_leaking"].add(
                visit[0], ["visits_leaking"] * (visit in leaks.leaking)
            )

    @staticmethod
    def _marks(place: int, fact: Fact, leaks: Leaks) -> tuple[str, bool, bool, tuple[str, ...]]:
        standing = (
            flag_outcome(fact.flag, fact.range_check),
            *["out_of_range"] * (fact.range_check in OUT_OF_RANGE),
            *["abnormal_results"] * (place in leaks.abnormal),
            *["abnormal_results_named"] * (place in leaks.named),
            *["normal_without_range"] * (fact.flag == "normal" and not fact.range_raw),
            *["not_understood"] * (bool(fact.flag_raw) and fact.flag is None),
        )
        is_checked = fact.range_check != "undetermined"
        return fact.result_type, place in leaks.quoted, is_checked, standing

    def counts(self, audit: dict[str, Any]) -> list[str]:
        """Each by its key in the audit, as `out_of_range` or `exam_types.CT`."""
        rows = self._rows
        small = too_small(_OF_STANDING, rows["checked"], rows["unchecked"])
        for count in ("visits_leaking", "values_quoted", "exam_conclusions_repeated"):
            small += too_small([count], rows[count])
        listed = {
            "result_types": audit["labs"]["result_types"],
            "exam_types": audit["exams"]["types"],
        }
        for name, kinds in listed.items():
            small += (f"{name}.{kind}" for kind in too_small(list(kinds), rows[name]))
        return small
