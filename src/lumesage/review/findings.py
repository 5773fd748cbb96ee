"""What the labels say of the graders and of the judge."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lumesage.records.items import DIALOGUE
from lumesage.records.labels import Topic
from lumesage.records.review import OpenCriterion
from lumesage.scoring.consensus import Panel
from lumesage.settings.review import Thresholds
from lumesage.stats.meta_evaluation import (
    DECIDED,
    Case,
    between_raters,
    judge_against_experts,
    shortfalls,
)


def _case(rows: list[OpenCriterion], panel: Panel) -> Case:
    """`rows` are the replies that share the answer, and the criteria that share the wording."""
    first = rows[0]
    verdicts = {row.judge for row in rows if row.judge}
    systems = sorted({row.system for row in rows if row.judge})
    return Case(
        {label.rater: label.value for label in panel.grades},
        first.patient_id,
        panel.settled,
        # A judge that gave the same words two verdicts has given none.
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
    """Labels on an answer or a wording that the run no longer has are kept, and count for none."""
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
        return found | {"judge_shortfalls": ["No expert has graded an answer."] * bool(judged)}
    patients = {
        case.patient_id
        for case in cases
        if case.judge and case.settled in DECIDED and ("task", str(DIALOGUE)) not in case.groups
    }
    reasons = ["The labels are simulated."] * found["simulated"]
    reasons += shortfalls(found["experts"], found["judge"], len(patients), thresholds)
    if unsettled:
        # These are the hard cases, and leaving them out would flatter the judge.
        reasons.append(f"Disputes that await adjudication: {unsettled}.")
    compared = found["judge"]["by"].get("system", {})
    reasons += [f"No answer of {name} is settled." for name in judged if name not in compared]
    return found | {"judge_shortfalls": reasons}
