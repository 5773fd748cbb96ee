"""Scores, and the estimates made from them."""

from typing import NamedTuple

from lumesage.records.items import Track

# The protocol's headline figures, each as a task and a metric. No task means all of them.
HEADLINES: dict[str, tuple[int | None, str]] = {
    "correct": (None, "correct"),
    "field_accuracy": (1, "field"),
    "citation_accuracy": (1, "citation"),
    "temporal_accuracy": (3, "temporal"),
    "appropriate_refusal": (5, "appropriate_refusal"),
    # Beside it, or a system that always refuses would look its best.
    "needless_refusal": (5, "needless_refusal"),
}
# Lower is better for these. They are rates among the items that could be judged. In every other
# metric an unjudged item counts as not passed, so failing on hard items never raises a score.
ERROR_METRICS = frozenset(
    {"unsupported", "association_error", "needless_refusal", "missed_insufficiency"}
)


class Score(NamedTuple):
    """`status` is `ok`, `format_error` or the call's failure. What was not judged has no value."""

    system: str
    track: Track
    task: int
    item_id: str
    patient_id: str
    language: str
    repeat: int
    metric: str
    value: float | None
    status: str
    # On the row of `correct`: what was wrong.
    faults: list[str] = []  # noqa: RUF012


class Estimate(NamedTuple):
    """The mean of patients' rates. `task` is null for a figure over all tasks."""

    system: str
    track: Track
    task: int | None
    metric: str
    estimate: float
    low: float
    high: float
    korn_graubard_low: float | None
    korn_graubard_high: float | None
    bootstrap_low: float | None
    bootstrap_high: float | None
    passed: int
    items: int
    unjudged: int
    patients: int


class PatientResult(NamedTuple):
    system: str
    track: Track
    task: int | None
    metric: str
    patient_id: str
    passed: int
    items: int
    rate: float
    estimate_without_patient: float | None
