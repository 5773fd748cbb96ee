"""The headline table, for a terminal."""

from collections.abc import Iterable, Iterator

from lumesage.records import layout
from lumesage.records.scores import HEADLINES, Estimate
from lumesage.reporting.run import HEADLINE_TITLES, Run

_GRADED = ["System", "Track", "Correct", "Severe errors", "Rubric S", "Answered"]


def percent(rate: float) -> str:
    """A rate is shown as 100 or 0 only if it is exactly that."""
    return f"{min(max(100 * rate, 0.1), 99.9):.1f}" if 0 < rate < 1 else f"{100 * rate:.0f}"


def _cell(estimate: Estimate | None) -> str:
    if estimate is None:
        return "n/a"
    return f"{percent(estimate.estimate)} [{percent(estimate.low)}, {percent(estimate.high)}]"


def _aligned(header: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    table = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _rates(run: Run) -> Iterator[list[str]]:
    for case in run.cases:
        yield [*case, *(_cell(run.estimate(*case, *HEADLINES[name])) for name in HEADLINE_TITLES)]


def _graded(run: Run) -> Iterator[list[str]]:
    for case in (*run.cases, *run.control_cases):
        severe, rubric = run.grading.severe_count(*case), run.grading.rubric(*case)
        statuses = run.statuses(*case)
        yield [
            *case,
            _cell(run.estimate(*case, None, "correct")),
            f"{severe.found} + {severe.ungraded} / {severe.opportunities}" if severe else "n/a",
            f"{rubric.by_program:.1f} [{rubric.low:.1f}, {rubric.high:.1f}]" if rubric else "n/a",
            f"{statuses.get('ok', 0)}/{sum(statuses.values())}",
        ]


def summary(run: Run) -> str:
    test = run.grading.self_test
    caught, accepted = (
        "/".join(
            str(sum(row[count] for row in test[side].values())) for count in ("passed", "tried")
        )
        for side in ("planted", "equivalent")
    )
    lines = [
        "",
        f"Cohort {run.metrics['cohort']}: {run.metrics['patients']} patients, "
        f"{run.metrics['items']} items in {len(run.study.languages)} language(s). Exploratory.",
        run.data_notice,
        *run.warnings,
        "",
        *_aligned(["System", "Track", *HEADLINE_TITLES.values()], _rates(run)),
        "",
        *_aligned(_GRADED, _graded(run)),
        "",
        "Percent, mean over patients [95% interval]. An unanswered item counts as not passed.",
        "Severe errors: found + ungraded / items. S: by program [bounds while some are ungraded].",
        f"Self-test: {caught} planted faults named, {accepted} right answers accepted.",
        f"Report: {layout.REPORT}",
    ]
    return "\n".join(lines) + "\n"
