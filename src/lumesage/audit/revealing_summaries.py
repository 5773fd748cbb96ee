"""Where a visit's summary would give away an answer about its details."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.facts import Fact

# A number counts as quoted if it follows the test's name this closely.
_NEARBY_CHARACTERS = 20
_VisitKey = tuple[str | None, str | None]


class Leaks(NamedTuple):
    """Results and exams are by their place in their lists."""

    with_summary: set[_VisitKey]
    leaking: set[_VisitKey]
    abnormal: set[int]
    named: set[int]
    quoted: set[int]
    repeated: set[int]

    def counts(self) -> dict[str, int]:
        return {
            "visits_with_summary": len(self.with_summary),
            "visits_leaking": len(self.leaking),
            "abnormal_results": len(self.abnormal),
            "abnormal_results_named": len(self.named),
            "values_quoted": len(self.quoted),
            "exam_conclusions_repeated": len(self.repeated),
        }


def _quotes(summary: str, name: str, value: float) -> bool:
    following = (rest[:_NEARBY_CHARACTERS] for rest in summary.split(name)[1:])
    return any(
        float(n) == abs(value)
        for text in following
        for n in re.findall(r"[0-9]+(?:\.[0-9]+)?", text)
    )


def summary_leaks(cohort: Cohort, facts: Iterable[Fact]) -> Leaks:
    """Found by the raw name, so these are lower bounds: a summary may say 血脂 for 总胆固醇."""
    summaries: dict[_VisitKey, str] = {
        (visit.patient_id, visit.visit_id): squeeze(visit.summary)
        for visit in cohort.visits
        if visit.summary
    }
    leaks = Leaks(set(summaries), set(), set(), set(), set(), set())
    for place, fact in enumerate(facts):
        visit = fact.patient_id, fact.visit_id
        if visit not in summaries or not fact.raw_name:
            continue
        name = squeeze(fact.raw_name)
        is_named = bool(name) and name in summaries[visit]
        is_abnormal = not {fact.range_check, fact.flag}.isdisjoint(("high", "low", "abnormal"))
        is_quoted = (
            is_named
            and fact.numeric_value is not None
            and _quotes(summaries[visit], name, fact.numeric_value)
        )
        leaks.abnormal.update([place] * is_abnormal)
        leaks.named.update([place] * (is_abnormal and is_named))
        leaks.quoted.update([place] * is_quoted)
        if is_quoted or (is_abnormal and is_named):
            leaks.leaking.add(visit)
    for place, exam in enumerate(cohort.exams):
        visit = exam.patient_id, exam.visit_id
        conclusion = squeeze(exam.conclusion or "").rstrip("。.")
        if conclusion and conclusion in summaries.get(visit, ""):
            leaks.repeated.add(place)
            leaks.leaking.add(visit)
    return leaks
