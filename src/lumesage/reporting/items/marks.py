"""Each reply's verdicts, in the one form that both the filters and an item's view read."""

from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from lumesage.core.records.items import Track
from lumesage.core.records.scores import ANY_SEVERE, OpenCriterion
from lumesage.reporting.items.shards import Pool
from lumesage.reporting.items.subject import Grading

# A reply's system, track, item and repeat.
Whose = tuple[str, Track, str, int]


class Check(NamedTuple):
    """`met` is None if ungraded. With `is_error`, to be met is the worse outcome."""

    kind: Literal["status", "fault", "metric", "rubric"]
    name: str
    met: bool | None = None
    is_error: bool = False
    decided_by: str | None = None
    points: float | None = None


class Mark(NamedTuple):
    """`checks` are numbers in a pool. `score` is S by program, and its bounds in full."""

    checks: tuple[int, ...]
    score: tuple[float, float, float] | None


class Opinion(NamedTuple):
    """What graders said of a criterion. `status` is that of the judge's call."""

    criterion: str
    judge: str | None
    experts: str | None
    status: str | None
    reason: str | None


def _whose(row: OpenCriterion) -> Whose:
    return row.system, row.track, row.item_id, row.repeat


def marks_of(grading: Grading, checks: Pool[Check]) -> dict[Whose, Mark]:
    graders = {
        (*_whose(row), row.criterion): "experts" if row.experts else "judge"
        for row in grading.opened
        if row.is_severe
    }
    # Plain tuples, as there are millions of rows and few kinds of them.
    rows: dict[Whose, list[tuple[object, ...]]] = defaultdict(list)
    for system, track, _, item, _, _, repeat, metric, value, status, faults, bad in grading.scores:
        own, decider = rows[system, track, item, repeat], None
        if metric == "correct":
            own += [("status", status), *(("fault", fault) for fault in faults)]
        if value is not None and metric != ANY_SEVERE:
            decider = graders.get((system, track, item, repeat, metric), "program")
        own.append(("metric", metric, None if value is None else value == 1, bad, decider))
    for system, track, _, item, _, _, repeat, rubric, _, points, met, _, by in grading.verdicts:
        rows[system, track, item, repeat].append(("rubric", rubric, met, points < 0, by, points))
    totals = {
        (row.system, row.track, row.item_id, row.repeat): (row.by_program, row.low, row.high)
        for row in grading.totals
    }
    numbered = cache(lambda own: tuple(checks.number(Check(*row)) for row in own))
    return {whose: Mark(numbered(tuple(own)), totals.get(whose)) for whose, own in rows.items()}


def opinions_of(grading: Grading) -> dict[Whose, list[Opinion]]:
    rulings: dict[tuple[object, ...], tuple[str | None, str | None]] = {
        (row.system, row.track, row.item_id, row.repeat, row.criterion): (row.status, row.reason)
        for row in grading.judgements
    }
    opinions = defaultdict(list)
    for row in grading.opened:
        if row.judge or row.experts:
            ruling = rulings.get((*_whose(row), row.criterion), (None, None))
            opinions[_whose(row)].append(Opinion(row.criterion, row.judge, row.experts, *ruling))
    return opinions
