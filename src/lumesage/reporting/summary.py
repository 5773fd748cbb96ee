"""The summary that a run prints when it ends, and keeps in `results/report/summary.txt`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from lumesage.core import paths
from lumesage.core.records.scores import Estimate, SevereCount
from lumesage.core.task_definitions import task_definitions
from lumesage.reporting import tables
from lumesage.reporting.figures import percent, points
from lumesage.reporting.run import Run
from lumesage.reporting.table import Missing, Named, Number, Row, Share, Table, Total
from lumesage.reporting.terminal import aligned


def _text(cell: Any, currency: str) -> str:
    match cell:
        case tables.Absent():
            return "n/a"
        case Missing():
            return cell.state
        case Estimate():
            return f"{percent(cell.estimate)} [{percent(cell.low)}, {percent(cell.high)}]"
        case SevereCount():
            return f"{cell.found} + {cell.ungraded} / {cell.opportunities}"
        case tables.RubricCell(score, in_full):
            ends = (score.low, score.high) if in_full else (score.by_program,)
            return " to ".join(points("rubric_score", end) for end in dict.fromkeys(ends))
        # Replies by status.
        case dict():
            return f"{cell.get('ok', 0)}/{sum(cell.values())}"
        # The only total here is the cost, and the only other number a time.
        case Total():
            return f"{'over ' if cell.uncounted else ''}{cell.value:,.4f} {currency}"
        case Number():
            return f"{cell.value:.2f}"
        case Share():
            return f"{cell.part:,}"
        case Named():
            return cell.code
    return f"{cell:,}" if isinstance(cell, int) else str(cell)


def _correct_on(run: Run, task: int, row: Row) -> Estimate | str:
    return run.estimate(row["case"][0], row["case"][1], task, "correct") or "n/a"


def _tables(run: Run) -> Iterator[Table]:
    headline = tables.headline(run)
    rates = headline.filter(lambda row: row["case"] in run.cases)
    yield rates.select("system", "track", "correct", *tables.RATES)
    grades = "correct", "severe_errors", "by_program", "in_full"
    yield headline.select("system", "track", *grades, "replies", replies="Answered")
    # The headline figures cover only built-in tasks, so a study's own task gets its own table.
    for number in run.study.tasks:
        if not task_definitions()[number].is_built_in:
            own = rates.changed(correct=partial(_correct_on, run, number))
            yield own.select("system", "track", "correct", correct=f"Correct on task {number}")
    if run.usage:
        keys = "system", "role", "calls", "failed_calls", "cost", "median"
        yield tables.calls(run).select(*keys, role="Track", failed_calls="Failed")


def _trials(run: Run, side: str) -> str:
    counts = run.self_test[side].values()
    return f"{sum(own['passed'] for own in counts)}/{sum(own['tried'] for own in counts)}"


def _lines(run: Run) -> Iterator[str]:
    study, metrics = run.study, run.metrics
    yield ""
    yield (
        f"Cohort {metrics['cohort']}: {metrics['patients']} patients, {metrics['items']} items "
        f"in {len(study.languages)} language(s). {metrics['status'].capitalize()}."
    )
    yield " ".join(run.notices)
    yield from run.warnings
    if run.unclear_files:
        yield f"Answer in {study.visit_dates}, and run again."
    if study.reports_alone:
        yield f"The facts, to correct in a copy: {paths.TRANSCRIPT}"
    for table in _tables(run):
        rows = ([_text(cell, study.currency) for cell in row] for row in table.cells)
        yield from ["", *aligned(table.header, rows)]
    yield ""
    yield "Percent, mean over patients [95% interval]. An unanswered item counts against a system."
    yield (
        "Severe errors: found + ungraded / items. S in full is a span while criteria are ungraded."
    )
    if metrics["scenarios"]:
        yield "Answered counts scenarios too."
    caught, accepted = _trials(run, "planted"), _trials(run, "equivalent")
    yield f"Self-test: {caught} planted faults named, {accepted} right answers accepted."
    for row in run.standing["systems"]:
        if row["rank"]:
            yield f"Rank {row['rank']} on track {row['track']}: {row['system']}"
    if study.experiment.name != "none":
        yield f"Study: {paths.STUDY_PAGE}"
    yield f"Report: {paths.REPORT}"


def summary(run: Run) -> str:
    return "\n".join(_lines(run)) + "\n"
