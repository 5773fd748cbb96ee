"""The protocol's seven figures for each system and track, with nothing of how they are shown."""

from typing import Literal, NamedTuple

from lumesage.core.records.scores import (
    HEADLINES,
    Estimate,
    RubricEstimate,
    SevereCount,
    UsageEstimate,
)
from lumesage.reporting.run import Run

Reason = Literal[
    # The figure's task is not among `tasks`.
    "task_not_run",
    # The cohort gives no item that measures it.
    "no_items",
    # The system does not take this track's input.
    "not_posed",
    # A rule or a control makes no call.
    "built_in",
    # No reply has a price, or a time.
    "not_recorded",
]


class Absent(NamedTuple):
    """Stands where there is no figure, so that none can be taken for zero."""

    reason: Reason

    @property
    def state(self) -> Literal["not_applicable", "unknown"]:
        return "unknown" if self.reason == "not_recorded" else "not_applicable"


class RubricFigure(NamedTuple):
    """S in full is `score.low` to `score.high`, which meet once nothing is ungraded."""

    score: RubricEstimate
    # Criteria that each decided. The rest are `score.ungraded`.
    program: int
    judge: int
    experts: int
    is_judge_validated: bool
    are_experts_simulated: bool

    @property
    def is_span(self) -> bool:
        return self.score.ungraded > 0


class Headline(NamedTuple):
    """Of patients' items: scenarios are left out. Each record has its interval and denominators."""

    system: str
    track: str
    field_accuracy: Estimate | Absent
    citation_accuracy: Estimate | Absent
    temporal_accuracy: Estimate | Absent
    appropriate_refusal: Estimate | Absent
    # Always shown beside it, or a system that refuses everything would look its best.
    needless_refusal: Estimate | Absent
    severe_errors: SevereCount | Absent
    rubric_score: RubricFigure | Absent
    # Of one reply.
    cost: UsageEstimate | Absent
    latency: UsageEstimate | Absent
    # None for an exploratory result, and for a control.
    rank: int | None
    is_post_hoc: bool


def _absence(run: Run, system: str, track: str, task: int | None = None) -> Absent:
    if task and task not in run.study.tasks:
        return Absent("task_not_run")
    is_posed = set(run.statuses(system, track)) != {"not_applicable"}
    return Absent("no_items" if is_posed else "not_posed")


def rate(run: Run, system: str, track: str, endpoint: str) -> Estimate | Absent:
    """`endpoint` is any of `HEADLINES`."""
    task, metric = HEADLINES[endpoint]
    return run.estimate(system, track, task, metric) or _absence(run, system, track, task)


def _rubric(run: Run, system: str, track: str) -> RubricFigure | Absent:
    if not (score := run.rubric(system, track)):
        return _absence(run, system, track)
    decided, grading = run.graders.get((system, track), dict[str, int]()), run.review["grading"]
    return RubricFigure(
        score,
        program=decided.get("program", 0),
        judge=decided.get("judge", 0),
        experts=decided.get("experts", 0),
        is_judge_validated=system in run.study.judged and not grading["judge_shortfalls"],
        are_experts_simulated=grading["simulated"],
    )


def _per_reply(run: Run, system: str, track: str, measure: str) -> UsageEstimate | Absent:
    if system not in run.study.models:
        return Absent("built_in")
    for row in run.usage_estimates:
        if row[:3] == (measure, system, track):
            return Absent("not_recorded") if row.estimate is None else row
    return _absence(run, system, track)


def headline(run: Run, system: str, track: str) -> Headline:
    case = system, track
    own = (row for row in run.standing["systems"] if (row["system"], row["track"]) == case)
    standing = next(own, {"rank": None, "post_hoc": False})
    return Headline(
        system,
        track,
        field_accuracy=rate(run, *case, "field_accuracy"),
        citation_accuracy=rate(run, *case, "citation_accuracy"),
        temporal_accuracy=rate(run, *case, "temporal_accuracy"),
        appropriate_refusal=rate(run, *case, "appropriate_refusal"),
        needless_refusal=rate(run, *case, "needless_refusal"),
        severe_errors=run.severe_count(*case) or _absence(run, *case),
        rubric_score=_rubric(run, *case),
        cost=_per_reply(run, *case, "cost"),
        latency=_per_reply(run, *case, "seconds"),
        rank=standing["rank"],
        is_post_hoc=bool(standing["post_hoc"]),
    )
