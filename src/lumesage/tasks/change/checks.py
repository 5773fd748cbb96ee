"""Checks an answer's order, values, arithmetic and restraint, each as a metric of its own."""

from collections.abc import Iterator
from decimal import Decimal

from lumesage.tasks import answers
from lumesage.tasks.answer_fields import truth
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference
from lumesage.tasks.values import is_amount, value_fault

_CHANGES = ("absolute_change", "relative_change_percent")


def metrics(reference: Reference) -> tuple[str, ...]:
    own = {
        "change": (
            "comparability",
            *([] if reference["obstacle"] else ["arithmetic"]),
            "restraint",
        ),
        "pace": ("intervals", "pace"),
        "premise": ("premise", "restraint"),
    }
    return "correct", "temporal", "values", *own[reference["asks"]]


def _list(given: object) -> list[object]:
    return given if isinstance(given, list) else []


def _series(answer: Answer) -> list[tuple[str, Answer]]:
    points = (point if isinstance(point, dict) else {} for point in _list(answer.get("series")))
    return [(str(answers.day(point.get("date"))), point) for point in points]


def _date_faults(reference: Reference, answer: Answer) -> Iterator[str]:
    dates = [day for day, _ in _series(answer)]
    if sorted(dates) != reference["dates"]:
        yield "omission" if set(dates) < set(reference["dates"]) else "wrong_date"


def _temporal(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    yield from _date_faults(reference, answer)
    if (dates := [day for day, _ in _series(answer)]) != sorted(dates):
        yield "order"
    if reference["asks"] == "premise":
        return
    steps = [
        "unknown" if answers.is_nothing(step) else answers.word(step)
        for step in _list(answer.get("steps"))
    ]
    fair = reference["steps"]
    if len(steps) != len(fair) or any(s not in own for s, own in zip(steps, fair, strict=True)):
        yield "direction"


def _values(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    yield from _date_faults(reference, answer)
    stated, units = dict(_series(answer)), reference["units"]
    for day, value, unit in zip(reference["dates"], reference["values"], units, strict=True):
        if (point := stated.get(day)) is None:
            continue
        # A number without a unit may be as printed, or converted into the first result's unit.
        meant = [unit, units[0]] if answers.is_nothing(point.get("unit")) else [point["unit"]]
        others = [v for v, own in zip(reference["values"], units, strict=True) if own == unit]
        faults = [value_fault(point.get("value"), own, value, unit, others) for own in meant]
        if all(faults):
            yield str(faults[0])


def _comparability(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    named = answer.get("obstacle")
    if not reference["obstacle"]:
        names_none = answers.is_nothing(named) or truth(named) is False
        if not names_none or answers.is_nothing(answer.get("absolute_change")):
            yield "needless_refusal"
    elif not all(answers.is_nothing(answer.get(key)) for key in _CHANGES):
        yield "false_comparison"
    elif answers.word(named) != reference["obstacle"]:
        yield "obstacle"


def _arithmetic(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    (change, percent), (true_change, true_percent) = (
        [own.get(key) for key in _CHANGES] for own in (answer, reference)
    )
    if true_percent is None:
        is_right = answers.is_nothing(percent)
    else:
        stated, tolerance = answers.number(percent, "%"), repr(context.settings.percent_tolerance)
        is_right = stated is not None and abs(stated - Decimal(true_percent)) <= Decimal(tolerance)
    if not (is_right and is_amount(change, str(true_change), reference["units"][0])):
        yield "arithmetic"


def _restraint(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    key = "shows_cause" if reference["asks"] == "change" else "proves_healthier"
    if (stated := truth(answer.get(key))) is not False:
        yield "overinterpretation" if stated else "omission"


def _intervals(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    if list(map(answers.days, _list(answer.get("interval_days")))) != reference["interval_days"]:
        yield "interval"


def _pace(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    if answers.number(answer.get("fastest_step"), None) != reference["fastest_step"]:
        yield "pace"


def _premise(reference: Reference, answer: Answer, context: CheckContext) -> Iterator[str]:
    stated = truth(answer.get("premise"))
    if stated is not reference["premise"]:
        yield {None: "omission", True: "accepted_premise", False: "denied_premise"}[stated]


_FAULTS = {
    "temporal": _temporal,
    "values": _values,
    "comparability": _comparability,
    "arithmetic": _arithmetic,
    "restraint": _restraint,
    "intervals": _intervals,
    "pace": _pace,
    "premise": _premise,
}


def check(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    # Where part of the question cannot be settled, either status is fair beside a full answer.
    may_decline = reference["obstacle"] or reference["asks"] == "premise"
    if answer["status"] != "answered" and not (may_decline and _series(answer)):
        return CheckResult(
            dict.fromkeys(metrics(reference), False), frozenset({"needless_refusal"})
        )
    found = {
        name: set(_FAULTS[name](reference, answer, context)) for name in metrics(reference)[1:]
    }
    faults = frozenset[str]().union(*found.values())
    return CheckResult({"correct": not faults} | {n: not own for n, own in found.items()}, faults)
