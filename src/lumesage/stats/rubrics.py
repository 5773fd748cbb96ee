"""Estimates each system's rubric score S, and counts its severe errors."""

from collections.abc import Collection, Iterator
from typing import Any

import pandas as pd

from lumesage.core.records.scores import SEVERE, RubricEstimate, SevereCount
from lumesage.core.settings.method import Statistics
from lumesage.core.task_definitions import scenario_tasks
from lumesage.stats.bounds import clopper_pearson_upper
from lumesage.stats.endpoints import CASE
from lumesage.stats.intervals import bounded_mean_interval, percentile_bootstrap, t_interval

_REPLY = [*CASE, "item_id", "repeat"]
VERDICT_COLUMNS = [*_REPLY, "rubric", "points"]
_FIGURES = ["by_program", "low", "high", "least_by_program", "least"]
_MOST = 100.0


def with_minima(
    scores: pd.DataFrame, verdicts: pd.DataFrame, by_program: Collection[str]
) -> pd.DataFrame:
    """Adds the lowest S that each reply could have had: every penalty met, and no merit.

    `by_program` names the rubrics that need no grader.
    """
    merits, penalties = verdicts["points"].clip(lower=0), verdicts["points"].clip(upper=0)
    decided = verdicts["rubric"].isin(list(by_program))
    weights = verdicts[_REPLY].assign(
        merits=merits,
        penalties=penalties,
        own_merits=merits * decided,
        own_penalties=penalties * decided,
    )
    sums = weights.groupby(_REPLY, observed=True).sum()
    least = sums.assign(
        least=_MOST * sums["penalties"] / sums["merits"],
        least_by_program=_MOST * sums["own_penalties"] / sums["own_merits"],
    )
    found = least.reindex(pd.MultiIndex.from_frame(scores[_REPLY]))
    return scores.assign(**{name: found[name].to_numpy() for name in _FIGURES[-2:]})


def _estimate(case: Any, task: int | None, rows: pd.DataFrame, by: Statistics) -> RubricEstimate:
    """Averages S within each patient's task, then over their tasks, and then over patients."""
    patients = (
        rows.groupby(["patient_id", "task"], observed=True)[_FIGURES]
        .mean()
        .groupby("patient_id", observed=True)
        .mean()
    )
    means = patients["by_program"].to_numpy()
    minimum, minimum_in_full = map(float, patients[_FIGURES[-2:]].min())
    low, high = (
        bounded_mean_interval(patients[name].to_numpy(), minimum_in_full, _MOST)
        for name in ("low", "high")
    )
    plain, resampled = t_interval(means), percentile_bootstrap(means, by.resamples, by.seed)
    return RubricEstimate(
        case[0],
        case[1],
        task,
        *bounded_mean_interval(means, minimum, _MOST),
        low.estimate,
        high.estimate,
        criteria=int(rows["criteria"].sum()),
        ungraded=int(rows["ungraded"].sum()),
        items=len(rows),
        patients=len(patients),
        low_limit=low.low,
        high_limit=high.high,
        t_low=plain.low if plain else None,
        t_high=plain.high if plain else None,
        bootstrap_low=resampled.low if resampled else None,
        bootstrap_high=resampled.high if resampled else None,
        minimum=minimum,
    )


def rubric_estimates(scores: pd.DataFrame, settings: Statistics) -> Iterator[RubricEstimate]:
    """S over all tasks and for each task. `scores` must have the columns of `with_minima`."""
    task: Any
    for case, rows in scores.groupby(CASE, observed=True):
        if not (of_patients := rows[~rows["task"].isin(scenario_tasks())]).empty:
            yield _estimate(case, None, of_patients, settings)
        for task, own in rows.groupby("task", observed=True):
            yield _estimate(case, int(task), own, settings)


def severe_counts(scores: pd.DataFrame) -> Iterator[SevereCount]:
    """Counts each severe error, with one-sided Clopper-Pearson limits on the share of patients."""
    rows = scores[scores["metric"].str.startswith(SEVERE)]
    rows = rows.assign(
        apart=rows["task"].isin(scenario_tasks()),
        found=rows["value"] == 1,
        open=rows["value"].isna(),
    )
    group: Any
    for group, own in rows.groupby(["system", "track", "apart", "metric"], observed=True):
        system, track, apart, metric = group
        patients = own.groupby("patient_id", observed=True)[["found", "open"]].any()
        found, still_open = patients["found"], patients["open"] & ~patients["found"]
        yield SevereCount(
            system,
            track,
            bool(apart),
            metric.removeprefix(SEVERE),
            found=int(own["found"].sum()),
            ungraded=int(own["open"].sum()),
            opportunities=len(own),
            patients_found=int(found.sum()),
            patients_ungraded=int(still_open.sum()),
            patients=len(patients),
            patients_high=clopper_pearson_upper(int((found | still_open).sum()), len(patients)),
            patients_low=1 - clopper_pearson_upper(int((~found).sum()), len(patients)),
        )
