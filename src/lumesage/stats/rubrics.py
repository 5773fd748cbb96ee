"""From each reply's S to a system's: by task, and then by patient."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from scipy.stats import t

from lumesage.records.items import DIALOGUE
from lumesage.records.scores import RubricEstimate

_FIGURES = ["by_program", "low", "high"]


def _t_interval(values: "pd.Series[float]") -> tuple[float | None, float | None]:
    """Null with one patient, or with no spread to judge by. S cannot pass 100."""
    if not values.std() > 1e-9:
        return None, None
    margin = t.ppf(0.975, len(values) - 1) * values.sem()
    return values.mean() - margin, min(100.0, values.mean() + margin)


def _estimate(system: str, track: Any, task: int | None, rows: pd.DataFrame) -> RubricEstimate:
    by_task = rows.groupby(["patient_id", "task"])[_FIGURES].mean()
    by_patient = by_task.groupby("patient_id").mean()
    by_program, low, high = by_patient.mean()
    return RubricEstimate(
        system,
        track,
        task,
        by_program,
        *_t_interval(by_patient["by_program"]),
        low,
        high,
        criteria=int(rows["criteria"].sum()),
        ungraded=int(rows["ungraded"].sum()),
        items=len(rows),
        patients=len(by_patient),
    )


def rubric_estimates(scores: pd.DataFrame) -> Iterator[RubricEstimate]:
    case: Any
    task: Any
    for case, rows in scores.groupby(["system", "track"]):
        if not (of_patients := rows[rows["task"] != DIALOGUE]).empty:
            yield _estimate(case[0], case[1], None, of_patients)
        for task, own in rows.groupby("task"):
            yield _estimate(case[0], case[1], int(task), own)
