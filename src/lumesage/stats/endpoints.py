"""The rows behind each endpoint, and the question that each row is a version of."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from lumesage.core.records.items import question_of
from lumesage.core.records.scores import HEADLINES
from lumesage.core.task_definitions import scenario_tasks

RUBRIC_SCORE = "rubric_score"
CASE = ["system", "track"]
_WHOSE = [*CASE, "task", "item_id", "patient_id", "repeat"]
SCORE_COLUMNS = [*_WHOSE, "language", "metric", "value", "status", "is_error"]
RUBRIC_COLUMNS = [*_WHOSE, "by_program", "low", "high", "criteria", "ungraded"]


def with_questions(rows: pd.DataFrame, bases: Mapping[str, str]) -> pd.DataFrame:
    """Numbers the questions. An item shares one with its translations and its perturbations."""
    which, ids = pd.factorize(rows["item_id"])
    origins = (bases.get(item_id, item_id) for item_id in ids.tolist())
    names = [f"{origin.partition('-')[0]} {question_of(origin)}" for origin in origins]
    return rows.assign(question=pd.factorize(np.array(names, dtype=object), sort=True)[0][which])


def bases_of(items: pd.DataFrame) -> dict[str, str]:
    perturbed = items[items["base_id"].notna()]
    return dict(zip(perturbed["item_id"], perturbed["base_id"], strict=True))


def at_worst(scores: pd.DataFrame) -> "pd.Series[float]":
    """What was not judged counts against the system, so that failing never improves a figure."""
    return scores["value"].fillna(scores["is_error"].astype(float))


class Scored(NamedTuple):
    """A run's scores and each reply's S, both `with_questions`."""

    scores: pd.DataFrame
    rubrics: pd.DataFrame

    def rows(self, endpoint: str) -> pd.DataFrame:
        """One `value` for each reply that the headline figure counts. Scenarios are no patients."""
        if endpoint == RUBRIC_SCORE:
            rows = self.rubrics.assign(value=self.rubrics["by_program"])
        else:
            task, metric = HEADLINES[endpoint]
            rows = self.scores[self.scores["metric"] == metric]
            rows = rows[rows["status"] != "not_applicable"]
            rows = rows[rows["task"] == task] if task else rows
            rows = rows.assign(value=at_worst(rows))
        return rows.loc[~rows["task"].isin(scenario_tasks()), [*_WHOSE, "question", "value"]]


def patient_means(rows: pd.DataFrame, endpoint: str) -> "pd.Series[float]":
    """S weighs a patient's tasks alike. A rate weighs their items alike."""
    if endpoint == RUBRIC_SCORE:
        return (
            rows.groupby(["patient_id", "task"], observed=True)["value"]
            .mean()
            .groupby("patient_id", observed=True)
            .mean()
        )
    return rows.groupby("patient_id", observed=True)["value"].mean()


def by_item(rows: pd.DataFrame) -> pd.DataFrame:
    """One case's rows with repeats averaged, indexed by item."""
    items = rows.groupby("item_id", observed=True).agg(
        patient_id=("patient_id", "first"),
        task=("task", "first"),
        question=("question", "first"),
        value=("value", "mean"),
    )
    return items.set_axis(items.index.astype(str))
