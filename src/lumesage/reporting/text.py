"""The headline table, for a terminal."""

from lumesage.records import layout
from lumesage.records.scores import HEADLINES, Estimate
from lumesage.reporting.run import HEADLINE_TITLES, Run


def percent(rate: float) -> str:
    """A rate is shown as 100 or 0 only if it is exactly that."""
    return f"{min(max(100 * rate, 0.1), 99.9):.1f}" if 0 < rate < 1 else f"{100 * rate:.0f}"


def _cell(estimate: Estimate | None) -> str:
    if estimate is None:
        return "n/a"
    return f"{percent(estimate.estimate)} [{percent(estimate.low)}, {percent(estimate.high)}]"


def summary(run: Run) -> str:
    table = [["System", "Track", *HEADLINE_TITLES.values(), "Answered"]]
    for system, track in run.cases:
        figures = [_cell(run.estimate(system, track, *key)) for key in HEADLINES.values()]
        statuses = run.statuses(system, track)
        table.append([system, track, *figures, f"{statuses.get('ok', 0)}/{sum(statuses.values())}"])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "",
        f"Cohort {run.metrics['cohort']}: {run.metrics['patients']} patients, "
        f"{run.metrics['items']} items. Exploratory.",
        run.data_notice,
        *run.warnings,
        "",
        *("  ".join(map(str.ljust, row, widths)).rstrip() for row in table),
        "",
        "Percent, mean over patients [95% interval]. An unanswered item counts as not passed.",
        f"Report: {layout.REPORT}",
    ]
    return "\n".join(lines) + "\n"
