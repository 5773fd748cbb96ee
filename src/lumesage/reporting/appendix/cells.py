"""Figures as cells: each with its interval and denominator, or with the reason that it has none."""

from lumesage.core.records.scores import Estimate, RubricEstimate, SevereCount
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting.appendix.document import Cell, Value
from lumesage.reporting.appendix.marks import post_hoc_alone
from lumesage.reporting.appendix.prose import say
from lumesage.reporting.figures import change, p_value, percent, points
from lumesage.reporting.headline import Absent
from lumesage.reporting.publication import Publication

_RATE, _S = "correct", "rubric_score"


def state(name: str, why: str = "") -> Cell:
    return Cell(name, why, {"state": f"{name}: {why}" if why else name})


NOT_APPLICABLE, UNKNOWN, WITHHELD = map(state, ("not applicable", "unknown", "withheld"))


def absent(why: Absent) -> Cell:
    return state(why.state.replace("_", " "), say(f"absent.{why.reason}"))


def minus(text: str) -> str:
    return text.replace("-", "−")


def number(value: float | None, shape: str) -> Cell:
    return UNKNOWN if value is None else Cell(minus(format(value, shape)), values={"": value})


def share(count: int, total: int) -> Cell:
    return Cell(f"{count:,} of {total:,}", values={"count": count, "of": total})


def span(low: float | None, high: float | None, endpoint: str = _RATE) -> Cell:
    if low is None or high is None:
        return state("none")
    ends = dict.fromkeys(_limit(endpoint, end) for end in (low, high))
    return Cell(" to ".join(ends), values={"low": low, "high": high})


def _limit(endpoint: str, value: float) -> str:
    """A limit can lie within a millionth of the scale's end, and those digits say nothing."""
    return percent(value) if endpoint == _RATE and 0 < value < 1 else minus(points(endpoint, value))


def _interval(endpoint: str, low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return "[no interval]"
    return f"[{_limit(endpoint, low)}, {_limit(endpoint, high)}]"


def _fields(record: tuple[object, ...], *names: str) -> dict[str, Value]:
    return {name: getattr(record, name) for name in names}


def _clusters(found: Estimate | RubricEstimate) -> dict[str, Value]:
    return {"scenarios" if found.task in scenario_tasks() else "patients": found.patients}


def rate(found: Estimate | Absent | None) -> Cell:
    if not isinstance(found, Estimate):
        return absent(found) if found else NOT_APPLICABLE
    unjudged = f", {found.unjudged:,} unjudged" * bool(found.unjudged)
    return Cell(
        f"{points(_RATE, found.estimate)} {_interval(_RATE, found.low, found.high)}",
        f"{found.passed:,}/{found.items:,}{unjudged}; n={found.patients:,}",
        _fields(found, "estimate", "low", "high")
        | {"count": found.passed, "replies": found.items, "unjudged": found.unjudged}
        | _clusters(found),
    )


def s_by_program(found: RubricEstimate | None) -> Cell:
    if not found:
        return NOT_APPLICABLE
    low, high = found.by_program_low, found.by_program_high
    return Cell(
        f"{minus(points(_S, found.by_program))} {_interval(_S, low, high)}",
        f"{found.items:,} replies; n={found.patients:,}",
        {"estimate": found.by_program, "low": low, "high": high}
        | {"replies": found.items}
        | _clusters(found),
    )


def s_in_full(found: RubricEstimate | None) -> Cell:
    if not found:
        return NOT_APPLICABLE
    limits = _interval(_S, found.low_limit, found.high_limit)
    return Cell(
        f"{span(found.low, found.high, _S).text} {limits}",
        f"{found.ungraded:,}/{found.criteria:,} criteria ungraded",
        {"least": found.low, "most": found.high, "low": found.low_limit, "high": found.high_limit}
        | _fields(found, "ungraded", "criteria")
        | _clusters(found),
    )


def _found(count: int, total: int, ungraded: int) -> str:
    return f"{count:,}/{total:,}" + f", {ungraded:,} ungraded" * bool(ungraded)


def severe(found: SevereCount | Absent | None) -> Cell:
    if not isinstance(found, SevereCount):
        return absent(found) if found else state("not applicable", "no opportunity")
    counts = _fields(found, "found", "ungraded", "opportunities")
    replies = f"replies: {_found(found.found, found.opportunities, found.ungraded)}"
    text = _found(found.patients_found, found.patients, found.patients_ungraded)
    whose = "scenarios" if found.in_scenarios else "patients"
    counts |= {f"{whose}_found": found.patients_found, f"{whose}_ungraded": found.patients_ungraded}
    counts[whose] = found.patients
    # Scenarios are a fixed set of stories, and no sample to put a limit on.
    if not found.in_scenarios:
        text += f" {_interval(_RATE, found.patients_low, found.patients_high)}"
        counts |= _fields(found, "patients_low", "patients_high")
    return Cell(text, replies, counts)


def difference(
    endpoint: str, estimate: float, low: float | None, high: float | None, reason: str | None
) -> Cell:
    values = {"estimate": estimate, "low": low, "high": high, "reason": reason}
    return Cell(minus(change(endpoint, estimate, low, high)), reason or "", values)


def probability(p: float | None, aside: str = "", **values: Value) -> Cell:
    return state("none") if p is None else Cell(p_value(p), aside, {"": p} | values)


def system(run: Publication, name: str) -> Cell:
    is_control = run.study.system[name].is_control
    return Cell(name, "control" if is_control else "post hoc" * (name in post_hoc_alone(run)))
