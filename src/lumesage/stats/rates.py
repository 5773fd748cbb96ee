"""Estimates each rate from scored items, as the mean of the patients' own rates."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from lumesage.core.records.items import question_of
from lumesage.core.records.scores import SEVERE, Estimate, PatientResult
from lumesage.core.settings.method import Statistics
from lumesage.core.task_definitions import scenario_tasks
from lumesage.stats.endpoints import worst_case_values
from lumesage.stats.intervals import korn_graubard, patient_bootstrap, rate_interval

_ALL_TASKS = 0
# Stands for every task's number where the tasks are not told apart.
_POOLED = -1


def _patient_counts(scores: pd.DataFrame) -> pd.DataFrame:
    """Each patient's passed and asked items, by system, track, task and metric.

    The metric `correct` is also counted over all tasks that are about patients.
    """
    posed = scores[
        (scores["status"] != "not_applicable") & ~scores["metric"].str.startswith(SEVERE)
    ]
    keys = ["system", "track", "task", "metric", "is_error", "patient_id"]
    posed = posed[[*keys, "question"]].assign(
        value=worst_case_values(posed), unjudged=posed["value"].isna()
    )
    overall = posed[(posed["metric"] == "correct") & ~posed["task"].isin(scenario_tasks())]
    rows = pd.concat([overall.assign(task=_ALL_TASKS), posed], ignore_index=True)
    counts = rows.groupby(keys, observed=True).agg(
        value=("value", "sum"),
        items=("value", "size"),
        unjudged=("unjudged", "sum"),
        questions=("question", "nunique"),
    )
    return counts.reset_index()


def rate_estimates(
    scores: pd.DataFrame, settings: Statistics
) -> Iterator[tuple[Estimate, list[PatientResult]]]:
    """Each rate with its intervals, and the patients' own results behind it.

    `scores` must have the `question` column that `with_questions` adds.
    """
    group: Any
    keys = ["system", "track", "task", "metric", "is_error"]
    for group, counts in _patient_counts(scores).groupby(keys, observed=True):
        system, track, task, metric, is_error = group
        task = None if task == _ALL_TASKS else int(task)
        passed, items = counts["value"].astype(int).tolist(), counts["items"].tolist()
        questions = counts["questions"].tolist()
        interval, patients = rate_interval(passed, items, questions), len(items)
        plain = korn_graubard(passed, items, questions)
        resampled = patient_bootstrap(passed, items, settings.resamples, settings.seed)
        estimate = Estimate(
            system,
            track,
            task,
            metric,
            *interval,
            korn_graubard_low=plain.low if plain else None,
            korn_graubard_high=plain.high if plain else None,
            bootstrap_low=resampled.low if resampled else None,
            bootstrap_high=resampled.high if resampled else None,
            passed=sum(passed),
            items=sum(items),
            unjudged=int(counts["unjudged"].sum()),
            patients=patients,
            is_error=bool(is_error),
            questions=sum(questions),
        )
        total = interval.estimate * patients
        results = [
            PatientResult(
                system,
                track,
                task,
                metric,
                patient,
                right,
                asked,
                right / asked,
                (total - right / asked) / (patients - 1) if patients > 1 else None,
            )
            for patient, right, asked in zip(
                counts["patient_id"].tolist(), passed, items, strict=True
            )
        ]
        yield estimate, results


def by_language(scores: pd.DataFrame, settings: Statistics) -> Iterator[Estimate]:
    """The rate of correct answers in each language, on the questions that exist in all of them."""
    correct = scores[(scores["metric"] == "correct") & ~scores["task"].isin(scenario_tasks())]
    versions = correct.groupby(correct["item_id"].map(question_of), observed=True)[
        "language"
    ].transform("nunique")
    if (languages := correct["language"].nunique()) > 1:
        for language, own in correct[versions == languages].groupby("language", observed=True):
            pooled = rate_estimates(own.assign(task=_POOLED), settings)
            yield from (e._replace(language=str(language)) for e, _ in pooled if e.task is None)
