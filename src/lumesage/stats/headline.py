"""The headline figures, which DVC compares between experiments."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from lumesage.core.records.calls import Usage
from lumesage.core.records.scores import HEADLINES, Estimate, RubricEstimate, SevereCount
from lumesage.core.task_definitions import scenario_tasks

_FIELDS = ("estimate", "low", "high", "bootstrap_low", "bootstrap_high", "items", "patients")


def metrics(
    estimates: list[Estimate],
    scores: pd.DataFrame,
    cohort: str,
    access: str,
    rubrics: Sequence[RubricEstimate] = (),
    severe: Sequence[SevereCount] = (),
) -> dict[str, Any]:
    """The contents of metrics.json, before the lock and the ranks are added."""
    by_key = {(e.system, e.track, e.task, e.metric): e for e in estimates}
    items = scores[scores["metric"] == "correct"]
    systems: dict[str, dict[str, Any]] = {}
    for (system, track), replies in items.groupby(["system", "track"], observed=True):
        statuses = replies["status"].astype(str).value_counts().sort_index()
        figures: dict[str, Any] = {"replies": {status: int(n) for status, n in statuses.items()}}
        for name, (task, metric) in HEADLINES.items():
            if estimate := by_key.get((str(system), str(track), task, metric)):  # type: ignore[arg-type]
                figures[name] = {field: _rounded(getattr(estimate, field)) for field in _FIELDS}
        systems.setdefault(str(system), {})[str(track)] = figures
    for rubric in rubrics:
        if rubric.task in (None, *scenario_tasks()):
            name = "dialogue_rubric_score" if rubric.task else "rubric_score"
            systems[rubric.system][rubric.track][name] = _figures(rubric, "by_program")
    for count in severe:
        name = "dialogue_severe_errors" if count.in_scenarios else "severe_errors"
        errors = systems[count.system][count.track].setdefault(name, {})
        errors[count.error] = _figures(count, "found")
    is_scenario = items["task"].isin(scenario_tasks())
    patients = int(items[~is_scenario]["patient_id"].nunique())
    return {
        "format": 1,
        "cohort": cohort,
        "synthetic": access == "synthetic",
        "patients": patients,
        "items": int(items[~is_scenario]["item_id"].nunique()),
        "scenarios": int(items[is_scenario]["patient_id"].nunique()),
        "scenario_items": int(items[is_scenario]["item_id"].nunique()),
        "systems": systems,
    }


def with_usage(headline: dict[str, Any], rows: Iterable[Usage], currency: str) -> dict[str, Any]:
    """Adds the calls, tokens, cost and time of each system, the judge and the simulated user."""
    for row in rows:
        figures = dict(list(row._asdict().items())[Usage._fields.index("calls") :])
        figures |= {"served_models": ", ".join(row.served_models), "currency": currency}
        if row.track:
            headline["systems"][row.system][row.track]["usage"] = figures
        else:
            headline.setdefault(row.speaker, {}).update(system=row.system, usage=figures)
    return headline


def _figures(row: RubricEstimate | SevereCount, first: str) -> dict[str, float | None]:
    """The row's fields from the one named `first` on, rounded."""
    return {name: _rounded(getattr(row, name)) for name in row._fields[row._fields.index(first) :]}


def _rounded(value: float | None) -> float | None:
    """Rounds to six decimals, so that floating-point noise between machines is not a change."""
    return None if value is None else round(value, 6)


def plot_points(estimates: list[Estimate]) -> list[dict[str, Any]]:
    return [
        {"case": f"{e.system}, track {e.track}, task {e.task}", "correct": _rounded(e.estimate)}
        for e in estimates
        if e.metric == "correct" and e.task
    ]
