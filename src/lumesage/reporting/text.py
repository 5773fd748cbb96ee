"""The headline table, for a terminal."""

from collections.abc import Iterator

from lumesage.core import paths
from lumesage.core.records.calls import Usage
from lumesage.core.records.scores import HEADLINES, Estimate
from lumesage.reporting.columns import aligned
from lumesage.reporting.figures import percent, points
from lumesage.reporting.run import HEADLINE_TITLES, Run

_GRADED = ["System", "Track", "Correct", "Severe errors", "S by program", "S in full", "Answered"]
_USED = ["System", "Track", "Calls", "Failed", "Cost", "Median seconds"]


def _cell(estimate: Estimate | None) -> str:
    if estimate is None:
        return "n/a"
    return f"{percent(estimate.estimate)} [{percent(estimate.low)}, {percent(estimate.high)}]"


def _score(*ends: float) -> str:
    return " to ".join(points("rubric_score", end) for end in dict.fromkeys(ends))


def _money(row: Usage, currency: str) -> str:
    if row.cost is None:
        return "unknown"
    return f"{'over ' * bool(row.without_cost)}{row.cost:,.4f} {currency}"


def _usage(run: Run) -> Iterator[list[str]]:
    for row in run.usage:
        seconds = "unknown" if row.median_seconds is None else f"{row.median_seconds:.2f}"
        counts = (f"{count:,}" for count in (row.calls, row.failed_calls))
        yield [
            row.system,
            row.track or row.speaker,
            *counts,
            _money(row, run.study.currency),
            seconds,
        ]


def _rates(run: Run) -> Iterator[list[str]]:
    for case in run.cases:
        yield [*case, *(_cell(run.estimate(*case, *HEADLINES[name])) for name in HEADLINE_TITLES)]


def _graded(run: Run) -> Iterator[list[str]]:
    for case in run.all_cases:
        severe, rubric = run.severe_count(*case), run.rubric(*case)
        statuses = run.statuses(*case)
        yield [
            *case,
            _cell(run.estimate(*case, None, "correct")),
            f"{severe.found} + {severe.ungraded} / {severe.opportunities}" if severe else "n/a",
            _score(rubric.by_program) if rubric else "n/a",
            _score(rubric.low, rubric.high) if rubric else "n/a",
            f"{statuses.get('ok', 0)}/{sum(statuses.values())}",
        ]


def summary(run: Run) -> str:
    test = run.self_test
    caught, accepted = (
        "/".join(
            str(sum(row[count] for row in test[side].values())) for count in ("passed", "tried")
        )
        for side in ("planted", "equivalent")
    )
    lines = [
        "",
        f"Cohort {run.metrics['cohort']}: {run.metrics['patients']} patients, "
        f"{run.metrics['items']} items in {len(run.study.languages)} language(s). "
        f"{run.metrics['status'].capitalize()}.",
        run.data_notice,
        *run.warnings,
        *([f"Answer in {run.study.visit_dates}, and run again."] if run.unclear_files else []),
        *(
            [f"The facts, to correct in a copy: {paths.TRANSCRIPT}"]
            if run.study.reports_alone
            else []
        ),
        "",
        *aligned(["System", "Track", *HEADLINE_TITLES.values()], _rates(run)),
        "",
        *aligned(_GRADED, _graded(run)),
        *(["", *aligned(_USED, _usage(run))] if run.usage else []),
        "",
        "Percent, mean over patients [95% interval]. An unanswered item counts against a system.",
        "Severe errors: found + ungraded / items. S in full is a span while criteria are ungraded.",
        *["Answered counts scenarios too."] * bool(run.metrics["scenarios"]),
        f"Self-test: {caught} planted faults named, {accepted} right answers accepted.",
        *(
            f"Rank {row['rank']} on track {row['track']}: {row['system']}"
            for row in run.standing["systems"]
            if row["rank"]
        ),
        *[f"Study: {paths.STUDY_PAGE}"] * (run.study.experiment.name != "none"),
        f"Report: {paths.REPORT}",
    ]
    return "\n".join(lines) + "\n"
