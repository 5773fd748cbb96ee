"""Measures the graders' and the judge's agreement, and estimates the expert time needed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from lumesage.core.messages import Message
from lumesage.core.records.labels import Label, Topic
from lumesage.core.records.scores import OpenCriterion
from lumesage.core.settings.method import Thresholds
from lumesage.core.task_definitions import scenario_tasks
from lumesage.scoring.grades import Panel
from lumesage.stats.meta_evaluation import (
    DECIDED,
    GradedCase,
    between_raters,
    judge_against_experts,
    shortfalls,
)

GRADERS = 2
# Assumed values, used until enough real labels have been measured.
_ASSUMED_SECONDS = {"grade": 30, "adjudicate": 60, "fact": 15, "concept": 45, "signoff": 180}
_ASSUMED_DISPUTES = 0.15
_LEAST_MEASURED = 20
# A longer time means that the reviewer was away, so counts as this.
_LONGEST_SECONDS = 600


def _case(rows: list[OpenCriterion], panel: Panel) -> GradedCase:
    """Combines the experts' and the judge's verdicts on one criterion for one answer.

    `rows` are the replies that gave this answer, under the criteria that have this wording.
    """
    first = rows[0]
    verdicts = {row.judge for row in rows if row.judge}
    systems = sorted({row.system for row in rows if row.judge})
    return GradedCase(
        {label.rater: label.value for label in panel.grades},
        first.patient_id,
        panel.settled,
        # If the judge gave the same answer different verdicts, that counts as a failure.
        "failed" if len(verdicts) > 1 else next(iter(verdicts), None),
        first.is_harm,
        any(row.is_severe for row in rows),
        first.length,
        (
            ("task", str(first.task)),
            ("language", first.language),
            *(("system", s) for s in systems),
        ),
    )


def grading_findings(
    opened: Iterable[OpenCriterion],
    panels: Mapping[Topic, Panel],
    judged: Sequence[str],
    thresholds: Thresholds,
) -> dict[str, Any]:
    """Counts of the grades, the graders' agreement, and where the judge falls short.

    Labels on an answer or a wording that the run no longer has are counted only as `outdated`.
    """
    by_topic = defaultdict(list)
    for row in opened:
        if (topic := Topic("grade", row.answer_id, row.version)) in panels:
            by_topic[topic].append(row)
    cases = [_case(rows, panels[topic]) for topic, rows in by_topic.items()]
    current = [panels[topic] for topic in by_topic]
    unsettled = sum(panel.is_disputed and not panel.settled for panel in current)
    found: dict[str, Any] = {
        "simulated": any(label.simulated for panel in current for label in panel.grades),
        "labelled": len(current),
        "settled": sum(bool(panel.settled) for panel in current),
        "disputed": sum(panel.is_disputed for panel in current),
        "awaiting_adjudication": unsettled,
        "outdated": len(panels) - len(current),
        "experts": between_raters(cases) if cases else None,
        "judge": judge_against_experts(cases) if judged and cases else None,
    }
    if not found["judge"]:
        reasons = [Message("No expert has graded an answer.")] if judged else []
        return found | {"judge_shortfalls": reasons}
    of_scenarios = {("task", str(task)) for task in scenario_tasks()}
    patients = {
        case.patient_id
        for case in cases
        if case.judge and case.settled in DECIDED and of_scenarios.isdisjoint(case.groups)
    }
    reasons = [Message("The labels are simulated.")] if found["simulated"] else []
    reasons += shortfalls(found["experts"], found["judge"], len(patients), thresholds)
    if unsettled:
        # These are the hard cases, and leaving them out would flatter the judge.
        reasons.append(Message("Disputes that await adjudication: {count:d}.", count=unsettled))
    compared = found["judge"]["by"].get("system", {})
    reasons += [
        Message("No answer of {name} is settled.", name=name)
        for name in judged
        if name not in compared
    ]
    return found | {"judge_shortfalls": reasons}


def _work(label: Label) -> str:
    return "adjudicate" if label.role == "adjudicator" else label.kind


def expert_hours(
    counts: Mapping[str, int], panels: Iterable[Panel], labels: Iterable[Label]
) -> dict[str, Any]:
    """Estimates the reviewers' hours, from measured times once there are enough real labels.

    `counts` holds the number of cases to `grade`, and of each other kind of label.
    """
    timed = [label for label in labels if label.seconds is not None and not label.simulated]
    disputed = Counter(
        panel.is_disputed
        for panel in panels
        if len(panel.grades) >= GRADERS and not panel.grades[0].simulated
    )
    is_measured = disputed.total() >= _LEAST_MEASURED
    rate = disputed[True] / disputed.total() if is_measured else _ASSUMED_DISPUTES
    cases = counts["grade"]
    due = {**counts, "grade": GRADERS * cases, "adjudicate": round(rate * cases)}
    rows: dict[str, dict[str, Any]] = {}
    for work, assumed in _ASSUMED_SECONDS.items():
        times = [min(x.seconds or 0, _LONGEST_SECONDS) for x in timed if _work(x) == work]
        seconds = fmean(times) if len(times) >= _LEAST_MEASURED else assumed
        rows[work] = {
            "labels": due[work],
            "seconds": round(seconds, 1),
            "measured": len(times) >= _LEAST_MEASURED,
            "hours": round(due[work] * seconds / 3600, 2),
        }
    total = round(sum(row["hours"] for row in rows.values()), 2)
    return {
        "dispute_rate": round(rate, 4),
        "dispute_rate_measured": is_measured,
        "work": rows,
        "total": total,
    }
