"""Estimates each figure with its intervals, and compares systems and tracks."""

from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.records.calls import Call, Reply, Usage
from lumesage.core.records.items import Item
from lumesage.core.records.scores import (
    Clustering,
    Difference,
    Estimate,
    PatientResult,
    Repeats,
    RubricEstimate,
    RubricScore,
    Score,
    SevereCount,
    UsageEstimate,
    Verdict,
)
from lumesage.core.settings.method import Outcome
from lumesage.core.settings.study import Study
from lumesage.core.tables import open_table, table_writer, write_table
from lumesage.pipeline.jobs.process import run, say
from lumesage.scoring.criteria import rubrics
from lumesage.stats.differences import differences
from lumesage.stats.endpoints import (
    RUBRIC_COLUMNS,
    SCORE_COLUMNS,
    ScoreTables,
    bases_of,
    read_frame,
    with_questions,
)
from lumesage.stats.headline import metrics, plot_points, with_usage
from lumesage.stats.rates import by_language, rate_estimates
from lumesage.stats.rubrics import VERDICT_COLUMNS, rubric_estimates, severe_counts, with_minima
from lumesage.stats.usage import REPLY_COLUMNS, usage, usage_estimates
from lumesage.stats.variation import between_repeats, clustering


def _calls(path: Path) -> Iterator[Call]:
    """Reads a table of calls without their requests, which are most of the file."""
    with open_table(path, Call) as file:
        for batch in file.iter_batches(5000, columns=[f for f in Call._fields if f != "request"]):
            yield from (Call(**row) for row in batch.to_pylist())


def _rates(study: Study, scored: ScoreTables) -> list[Estimate]:
    estimates = []
    with table_writer(paths.PATIENT_RESULTS, PatientResult) as add:
        for estimate, patients in rate_estimates(scored.scores, study.statistics):
            estimates.append(estimate)
            add(patients)
    write_table(paths.ESTIMATES, Estimate, estimates)
    write_table(paths.LANGUAGE_ESTIMATES, Estimate, by_language(scored.scores, study.statistics))
    return estimates


def _rubric_scores(study: Study, scored: ScoreTables) -> list[RubricEstimate]:
    verdicts = read_frame(paths.VERDICTS, Verdict, VERDICT_COLUMNS)
    by_program = [name for name, rubric in rubrics().items() if rubric.needs_no_grader]
    replies = with_minima(scored.rubrics, verdicts, by_program)
    estimates = list(rubric_estimates(replies, study.statistics))
    write_table(paths.RUBRIC_ESTIMATES, RubricEstimate, estimates)
    return estimates


def _endpoints(study: Study, scored: ScoreTables) -> None:
    compared = [name for name, system in study.tested.items() if not system.is_control]
    found = differences(scored, study.protocol, compared, study.statistics.seed)
    write_table(paths.DIFFERENCES, Difference, found)
    with (
        table_writer(paths.CLUSTERING, Clustering) as add_clustering,
        table_writer(paths.REPEATS, Repeats) as add_repeats,
    ):
        for endpoint in get_args(Outcome):
            rows = scored.rows(endpoint)
            add_clustering(clustering(endpoint, rows))
            add_repeats(between_repeats(endpoint, rows))


def main(study: Study) -> None:
    items = read_frame(paths.ITEMS, Item, ["item_id", "task", "base_id"])
    bases = bases_of(items)
    scored = ScoreTables(
        with_questions(read_frame(paths.SCORES, Score, SCORE_COLUMNS), bases),
        with_questions(read_frame(paths.RUBRIC_SCORES, RubricScore, RUBRIC_COLUMNS), bases),
    )
    estimates, totals = _rates(study, scored), _rubric_scores(study, scored)
    write_table(paths.SEVERE_COUNTS, SevereCount, severe := list(severe_counts(scored.scores)))
    _endpoints(study, scored)
    # A built-in system's times are this machine's, and would differ between identical runs.
    replies = read_frame(paths.REPLIES, Reply, REPLY_COLUMNS)
    replies = replies[replies["system"].isin(list(study.models))]
    write_table(
        paths.USAGE_ESTIMATES, UsageEstimate, usage_estimates(replies, items, study.statistics)
    )
    pinned = list(map(paths.calls, study.models))
    if study.judged:
        pinned.append(paths.JUDGE_CALLS)
    calls = (call for path in pinned for call in _calls(path))
    used = list(usage(calls, {"judge": study.judge.system, "user": study.simulated_user.system}))
    write_table(paths.USAGE, Usage, used)
    headline = metrics(estimates, scored.scores, study.cohort.name, study.access, totals, severe)
    write_json(paths.HEADLINE, with_usage(headline, used, study.currency))
    write_json(paths.PLOT_DATA, plot_points(estimates))
    say(f"analyse: {len(estimates)} estimates")


if __name__ == "__main__":
    run(main)
