"""Scores, and the estimates made from them."""

from typing import NamedTuple

from lumesage.records.items import Track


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
