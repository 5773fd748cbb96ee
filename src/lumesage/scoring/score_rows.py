"""Turns what programs found in replies into the rows of the score tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple

from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item
from lumesage.core.records.scores import (
    ANY_SEVERE,
    SEVERE,
    OpenCriterion,
    RubricScore,
    Score,
    Verdict,
)
from lumesage.core.settings.method import Scoring
from lumesage.scoring.checks import Findings, Kind, asks_for_free_text, decide, examine
from lumesage.scoring.criteria import rubrics, severe_errors
from lumesage.scoring.formula import rubric_bounds
from lumesage.scoring.grounds import PatientGrounds
from lumesage.tasks.registry import TASKS

_PAIR_METRICS = {"same": "invariance", "change": "sensitivity"}

# Gives a reply's open criteria, with what a judge or experts have said of each.
Grader = Callable[[Item, Reply, Findings], Iterable[OpenCriterion]]
_MET = {"met": True, "not_met": False}


class ScoredReply(NamedTuple):
    """One reply's rows for each table. `opened` are its criteria that need a grader."""

    scores: list[Score]
    verdicts: list[Verdict]
    rubric_score: RubricScore | None
    opened: list[OpenCriterion]


def _with_base(found: Findings, base: Findings) -> Findings:
    """Adds invariance or sensitivity to a perturbed item's metrics.

    Both answers must be right, or a system that never changes its answer would be invariant.
    """
    verdicts = base.metrics["correct"], found.metrics["correct"]
    both = False if False in verdicts else None if None in verdicts else True
    metric = _PAIR_METRICS[found.reference["expects"]]
    return found._replace(metrics=found.metrics | {metric: both})


def _status(found: Findings, met: bool | None) -> str:
    return "ungraded" if met is None and found.status == "ok" else found.status


def _graded(
    decided: Iterable[tuple[str, Kind, bool | None]],
    opened: Mapping[str, OpenCriterion],
    prefix: str = "",
) -> Iterator[tuple[str, Kind, bool | None, Literal["program", "judge", "experts"] | None]]:
    """Each criterion with its verdict and who gave it.

    Experts outrank the judge, also where they cannot tell or find that it does not apply.
    """
    for name, criterion, met in decided:
        if not (row := opened.get(prefix + name)):
            yield name, criterion, met, None if met is None else "program"
        elif row.experts != "not_applicable":
            met = _MET.get(row.experts or row.judge or "")
            yield (
                name,
                criterion,
                met,
                None if met is None else "experts" if row.experts else "judge",
            )


def _scores(
    item: Item, reply: Reply, found: Findings, opened: Mapping[str, OpenCriterion]
) -> Iterator[Score]:
    whose = reply.system, reply.track, item.task, item.item_id, item.patient_id, item.language

    def row(metric: str, met: bool | None, is_error: bool) -> Score:
        value = None if met is None else float(met)
        faults = sorted(found.faults) if metric == "correct" else []
        return Score(*whose, reply.repeat, metric, value, _status(found, met), faults, is_error)

    for metric, met in found.metrics.items():
        yield row(metric, met, metric in TASKS[item.task].errors)
    if asks_for_free_text(item):
        lacks_support = bool(found.faults & {"unsupported_number", "invented_value"})
        yield row("unsupported_number", lacks_support if found.status == "ok" else None, True)
    errors = _graded(decide(severe_errors(), item, found), opened, SEVERE)
    severe = {name: met for name, _, met, _ in errors}
    yield from (row(SEVERE + name, met, True) for name, met in severe.items())
    if verdicts := set(severe.values()):
        yield row(
            ANY_SEVERE, True if True in verdicts else None if None in verdicts else False, True
        )


def _scored_reply(
    item: Item, reply: Reply, found: Findings, opened: Mapping[str, OpenCriterion]
) -> ScoredReply:
    whose = reply.system, reply.track, item.task, item.item_id, item.patient_id, item.language
    decided = list(_graded(decide(rubrics(), item, found), opened))
    verdicts = [
        Verdict(*whose, reply.repeat, name, own.version, own.points, met, _status(found, met), by)
        for name, own, met, by in decided
    ]
    by_program = [(rubric.points, met) for _, rubric, met, _ in decided if rubric.needs_no_grader]
    total = None
    if any(points > 0 for points, _ in by_program):
        points, met = zip(*by_program, strict=True)
        total = RubricScore(
            *whose,
            reply.repeat,
            # These are ungraded only if there is no answer, which then gets the lower bound.
            rubric_bounds(points, met).low,
            *rubric_bounds([row.points for row in verdicts], [row.met for row in verdicts]),
            criteria=len(verdicts),
            ungraded=sum(row.met is None for row in verdicts),
        )
    return ScoredReply(
        list(_scores(item, reply, found, opened)), verdicts, total, [*opened.values()]
    )


def score_replies(
    items: Mapping[str, Item],
    replies: list[Reply],
    settings: Scoring,
    grounds: PatientGrounds,
    grader: Grader = lambda item, reply, found: (),
) -> Iterator[ScoredReply]:
    """Scores one patient's replies. Pass them all, since a perturbed item needs its base's."""
    grounds_of = cache(lambda item_id, apart: grounds.of(items[item_id], apart))
    examined: dict[tuple[object, ...], Findings] = {}

    def findings(reply: Reply) -> Findings:
        # Tracks and systems often give the very same reply.
        apart = grounds.are_apart(reply.track)
        key = reply.item_id, apart, reply.status, reply.text, *reply.turns, *reply.heard
        if key not in examined:
            examined[key] = examine(
                items[reply.item_id], reply, settings, grounds_of(reply.item_id, apart)
            )
        return examined[key]

    by_item = {(r.system, r.track, r.repeat, r.item_id): r for r in replies}
    for reply in replies:
        item, found = items[reply.item_id], findings(reply)
        if item.base_id:
            base = by_item[reply.system, reply.track, reply.repeat, item.base_id]
            found = _with_base(found, findings(base))
        opened = {row.criterion: row for row in grader(item, reply, found)}
        yield _scored_reply(item, reply, found, opened)
