"""The score tables as data frames, and the rows that each of the protocol's endpoints counts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from lumesage.core.errors import UserError
from lumesage.core.records.items import question_of
from lumesage.core.records.scores import HEADLINES
from lumesage.core.tables import schema
from lumesage.core.task_definitions import scenario_tasks

RUBRIC_SCORE = "rubric_score"
CASE = ["system", "track"]
_WHOSE = [*CASE, "task", "item_id", "patient_id", "repeat"]
SCORE_COLUMNS = [*_WHOSE, "language", "metric", "value", "status", "is_error"]
RUBRIC_COLUMNS = [*_WHOSE, "by_program", "low", "high", "criteria", "ungraded"]


def read_frame(
    source: Path | BinaryIO, record: type, columns: Sequence[str], name: str = ""
) -> pd.DataFrame:
    """Reads chosen columns of a large table at once.

    Text becomes sorted categories, so that no result depends on the order of the rows.
    """
    expected = schema(record)
    texts = [column for column in columns if expected.field(column).type == pa.string()]
    try:
        with pq.ParquetFile(source, read_dictionary=texts) as file:
            stamps = file.schema_arrow.metadata or {}
            if not expected.metadata.items() <= stamps.items():
                raise UserError(
                    f"{name or source} has a format that this version of LumeSage does not read."
                )
            frame: pd.DataFrame = file.read(columns, use_threads=False).to_pandas(
                self_destruct=True, use_threads=False
            )
    except (pa.ArrowInvalid, KeyError):
        raise UserError(f"{name or source} is damaged. Restore it with `dvc checkout`.") from None
    pa.default_memory_pool().release_unused()  # or Arrow keeps what pandas cannot use
    for column in texts:
        frame[column] = frame[column].cat.reorder_categories(
            frame[column].cat.categories.sort_values()
        )
    return frame


def with_questions(rows: pd.DataFrame, bases: Mapping[str, str]) -> pd.DataFrame:
    """Adds the column `question`, which an item shares with its translations and perturbations.

    `bases` gives the id of the item that each perturbed item was made from.
    """
    which, ids = pd.factorize(rows["item_id"])
    origins = (bases.get(item_id, item_id) for item_id in ids.tolist())
    names = [f"{origin.partition('-')[0]} {question_of(origin)}" for origin in origins]
    return rows.assign(question=pd.factorize(np.array(names, dtype=object), sort=True)[0][which])


def bases_of(items: pd.DataFrame) -> dict[str, str]:
    """The id of the item that each perturbed item was made from."""
    perturbed = items[items["base_id"].notna()]
    return dict(zip(perturbed["item_id"], perturbed["base_id"], strict=True))


def worst_case_values(scores: pd.DataFrame) -> "pd.Series[float]":
    """The values, with an unjudged item counted against the system (worst-case imputation)."""
    return scores["value"].fillna(scores["is_error"].astype(float))


class ScoreTables(NamedTuple):
    """A run's scores, and each reply's rubric score S. Both have the column `question`."""

    scores: pd.DataFrame
    rubrics: pd.DataFrame

    def rows(self, endpoint: str) -> pd.DataFrame:
        """One `value` for each reply that the endpoint counts. Scenarios are left out."""
        if endpoint == RUBRIC_SCORE:
            rows = self.rubrics.assign(value=self.rubrics["by_program"])
        else:
            task, metric = HEADLINES[endpoint]
            rows = self.scores[self.scores["metric"] == metric]
            rows = rows[rows["status"] != "not_applicable"]
            rows = rows[rows["task"] == task] if task else rows
            rows = rows.assign(value=worst_case_values(rows))
        return rows.loc[~rows["task"].isin(scenario_tasks()), [*_WHOSE, "question", "value"]]


def patient_means(rows: pd.DataFrame, endpoint: str) -> "pd.Series[float]":
    """Each patient's mean. S weighs the patient's tasks equally, and a rate their items."""
    if endpoint == RUBRIC_SCORE:
        return (
            rows.groupby(["patient_id", "task"], observed=True)["value"]
            .mean()
            .groupby("patient_id", observed=True)
            .mean()
        )
    return rows.groupby("patient_id", observed=True)["value"].mean()


def by_item(rows: pd.DataFrame) -> pd.DataFrame:
    """One system's rows on one track, with repeats averaged, indexed by item."""
    items = rows.groupby("item_id", observed=True).agg(
        patient_id=("patient_id", "first"),
        task=("task", "first"),
        question=("question", "first"),
        value=("value", "mean"),
    )
    return items.set_axis(items.index.astype(str))
