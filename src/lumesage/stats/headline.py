"""The headline figures, and the reasons that keep them exploratory."""

from typing import Any

import pandas as pd

from lumesage.records.scores import HEADLINES, Estimate
from lumesage.stats.bounds import ENOUGH_PATIENTS

_FIELDS = ("estimate", "low", "high", "bootstrap_low", "bootstrap_high", "items", "patients")


def exploratory_reasons(patients: int, access: str) -> list[str]:
    reasons = [
        "The protocol is not locked.",
        "No clinician has verified the facts or the questions.",
    ]
    if patients < ENOUGH_PATIENTS:
        reasons.append(f"Patients: {patients}, fewer than {ENOUGH_PATIENTS}.")
    if access == "synthetic":
        reasons.append("The data is synthetic.")
    return reasons


def metrics(
    estimates: list[Estimate], scores: pd.DataFrame, cohort: str, access: str
) -> dict[str, Any]:
    by_key = {(e.system, e.track, e.task, e.metric): e for e in estimates}
    items = scores[scores["metric"] == "correct"]
    systems: dict[str, dict[str, Any]] = {}
    for (system, track), replies in items.groupby(["system", "track"]):
        statuses = replies["status"].value_counts().sort_index()
        figures: dict[str, Any] = {"replies": {status: int(n) for status, n in statuses.items()}}
        for name, (task, metric) in HEADLINES.items():
            if estimate := by_key.get((str(system), str(track), task, metric)):  # type: ignore[arg-type]
                figures[name] = {field: _rounded(getattr(estimate, field)) for field in _FIELDS}
        systems.setdefault(str(system), {})[str(track)] = figures
    patients = int(items["patient_id"].nunique())
    return {
        "format": 1,
        "status": "exploratory",
        "reasons": exploratory_reasons(patients, access),
        "cohort": cohort,
        "synthetic": access == "synthetic",
        "patients": patients,
        "items": int(items["item_id"].nunique()),
        "systems": systems,
    }


def _rounded(value: float | None) -> float | None:
    """So that the last bits of another machine's arithmetic do not show as a change."""
    return None if value is None else round(value, 6)


def plot_points(estimates: list[Estimate]) -> list[dict[str, Any]]:
    return [
        {"case": f"{e.system}, track {e.track}, task {e.task}", "correct": _rounded(e.estimate)}
        for e in estimates
        if e.metric == "correct" and e.task
    ]
