"""Finds where a visit's summary gives away an answer about its results or exams."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.facts import Fact

# A number counts as quoted if it follows the test's name this closely.
_NEARBY_CHARACTERS = 20
_VisitKey = tuple[str | None, str | None]


class SummaryLeaks(NamedTuple):
    """What summaries give away. Results and exams are given by their indexes in their lists.

    `abnormal` holds the abnormal results of visits with a summary, and `named` those of them
    that it names. `quoted` holds the results whose value it gives, and `repeated` the exams
    whose conclusion it repeats.
    """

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


def find_summary_leaks(cohort: Cohort, facts: Iterable[Fact]) -> SummaryLeaks:
    """Finds the results and exams that each visit's summary names, quotes or repeats.

    Tests are matched by their raw names, so counts are lower bounds: 血脂 may mean 总胆固醇.
    """
    summaries: dict[_VisitKey, str] = {
        (visit.patient_id, visit.visit_id): squeeze(visit.summary)
        for visit in cohort.visits
        if visit.summary
    }
    leaks = SummaryLeaks(set(summaries), set(), set(), set(), set(), set())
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
        if is_abnormal:
            leaks.abnormal.add(place)
        if is_abnormal and is_named:
            leaks.named.add(place)
        if is_quoted:
            leaks.quoted.add(place)
        if is_quoted or (is_abnormal and is_named):
            leaks.leaking.add(visit)
    for place, exam in enumerate(cohort.exams):
        visit = exam.patient_id, exam.visit_id
        conclusion = squeeze(exam.conclusion or "").rstrip("。.")
        if conclusion and conclusion in summaries.get(visit, ""):
            leaks.repeated.add(place)
            leaks.leaking.add(visit)
    return leaks
