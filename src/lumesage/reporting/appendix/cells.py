"""Prints the shared tables' cells: a figure with its interval and denominator, or why it has none.

The names in a cell's `values` become the suffixes of its CSV columns, so they must not change.
"""

from typing import Any

from lumesage.core.records.scores import Estimate, RubricEstimate, SevereCount, UsageEstimate
from lumesage.core.task_definitions import scenario_tasks, task_definitions
from lumesage.reporting.agreement import Coefficient
from lumesage.reporting.appendix.document import (
    Cell,
    PrintedTable,
    Value,
    as_cell,
    say,
    spaced,
    table,
    written,
)
from lumesage.reporting.appendix.marks import post_hoc_alone
from lumesage.reporting.figures import amount, change, p_value, percent, points
from lumesage.reporting.publication import Publication
from lumesage.reporting.table import (
    Change,
    Missing,
    Named,
    Number,
    PValue,
    Setting,
    Share,
    Span,
    SystemName,
    Table,
    Total,
)
from lumesage.reporting.tables import Absent, RubricCell

_RATE, _S = "correct", "rubric_score"


def state(name: str, why: str = "") -> Cell:
    """A cell that says why there is no figure, such as `unknown` or `withheld`."""
    return Cell(name, why, {"state": f"{name}: {why}" if why else name})


NOT_APPLICABLE, UNKNOWN, WITHHELD, NONE = map(
    state, ("not applicable", "unknown", "withheld", "none")
)


def _minus(text: str) -> str:
    return text.replace("-", "−")


def number(value: float, shape: str) -> Cell:
    return Cell(_minus(format(value, shape)), values={"": value})


def share(count: int, total: int) -> Cell:
    return Cell(f"{count:,} of {total:,}", values={"count": count, "of": total})


def span(low: float | None, high: float | None, endpoint: str = _RATE) -> Cell:
    if low is None or high is None:
        return NONE
    ends = dict.fromkeys(_limit(endpoint, end) for end in (low, high))
    return Cell(" to ".join(ends), values={"low": low, "high": high})


def _limit(endpoint: str, value: float) -> str:
    """Formats one limit of an interval. A rate very near 0 or 100% is written <0.1 or >99.9."""
    if endpoint == _RATE and 0 < value < 1:
        return percent(value)
    return _minus(points(endpoint, value))


def _interval(endpoint: str, low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return "[no interval]"
    return f"[{_limit(endpoint, low)}, {_limit(endpoint, high)}]"


def _also(count: int, what: str) -> str:
    return f", {count:,} {what}" if count else ""


def _fields(record: tuple[object, ...], *names: str) -> dict[str, Value]:
    return {name: getattr(record, name) for name in names}


def _clusters(found: Estimate | RubricEstimate) -> dict[str, Value]:
    return {"scenarios" if found.task in scenario_tasks() else "patients": found.patients}


def _rate(found: Estimate) -> Cell:
    unjudged = _also(found.unjudged, "unjudged")
    return Cell(
        f"{points(_RATE, found.estimate)} {_interval(_RATE, found.low, found.high)}",
        f"{found.passed:,}/{found.items:,}{unjudged}; n={found.patients:,}",
        _fields(found, "estimate", "low", "high")
        | {"count": found.passed, "replies": found.items, "unjudged": found.unjudged}
        | _clusters(found),
    )


def _s_by_program(found: RubricEstimate) -> Cell:
    low, high = found.by_program_low, found.by_program_high
    return Cell(
        f"{_minus(points(_S, found.by_program))} {_interval(_S, low, high)}",
        f"{found.items:,} replies; n={found.patients:,}",
        {"estimate": found.by_program, "low": low, "high": high, "replies": found.items}
        | _clusters(found),
    )


def _s_in_full(found: RubricEstimate) -> Cell:
    limits = _interval(_S, found.low_limit, found.high_limit)
    return Cell(
        f"{span(found.low, found.high, _S).text} {limits}",
        f"{found.ungraded:,}/{found.criteria:,} criteria ungraded",
        {"least": found.low, "most": found.high, "low": found.low_limit, "high": found.high_limit}
        | _fields(found, "ungraded", "criteria")
        | _clusters(found),
    )


def _severe(found: SevereCount) -> Cell:
    counts = _fields(found, "found", "ungraded", "opportunities")
    replies = f"replies: {found.found:,}/{found.opportunities:,}{_also(found.ungraded, 'ungraded')}"
    text = (
        f"{found.patients_found:,}/{found.patients:,}{_also(found.patients_ungraded, 'ungraded')}"
    )
    whose = "scenarios" if found.in_scenarios else "patients"
    counts |= {f"{whose}_found": found.patients_found, f"{whose}_ungraded": found.patients_ungraded}
    counts[whose] = found.patients
    # Scenarios are a fixed set and not a random sample, so they get no confidence interval.
    if not found.in_scenarios:
        text += f" {_interval(_RATE, found.patients_low, found.patients_high)}"
        counts |= _fields(found, "patients_low", "patients_high")
    return Cell(text, replies, counts)


def _per_reply(found: UsageEstimate) -> Cell:
    mean, low, high = (x is not None and amount(x) for x in (found.estimate, found.low, found.high))
    return Cell(
        f"{mean} [{low}, {high}]" if low and high else f"{mean} [no interval]",
        f"{found.replies:,} replies{_also(found.unknown, 'left out')}; n={found.patients:,}",
        _fields(found, "estimate", "low", "high", "replies", "unknown", "patients"),
    )


def _p_value(found: PValue) -> Cell:
    if found.p is None:
        return NONE
    if found.family is not None:
        return Cell(
            p_value(found.p), f"of {found.family:,} tests", {"": found.p, "family": found.family}
        )
    aside = "sampled" if found.test == "monte_carlo" else ""
    return Cell(
        p_value(found.p), aside, {"": found.p, **({"test": found.test} if found.test else {})}
    )


def _coefficient(found: Coefficient) -> Cell:
    if found.estimate is None:
        return state("undefined") if found.cases else NOT_APPLICABLE
    text = _minus(found.text) + (" [no interval]" if found.low is None else "")
    return Cell(text, f"{found.cases:,} cases", found._asdict())


def name_of(named: Named) -> str:
    """The name to print for a code: the code with spaces, as the manual lists it.

    A metric or fault of a study's own task gets the English name from its `task.yaml`.
    """
    for task in task_definitions().values():
        names = {"metrics": task.metrics, "faults": task.faults}.get(named.group, {})
        if named.code in names:
            return spaced(named.code) if task.is_built_in else names[named.code].en
    return spaced(named.code)


def printed(run: Publication, cell: Any) -> Cell:
    """Converts any cell of a `Table` to the appendix's text and CSV values."""
    match cell:
        case None:
            return NOT_APPLICABLE
        case Absent():
            return state(spaced(cell.state), say(f"absent.{cell.reason}"))
        case Missing():
            return (
                Cell(say("disclosure.withheld")) if cell.state == "withheld" else state(cell.state)
            )
        case SystemName() if run.study.system[cell].is_control:
            return Cell(cell, "control")
        case SystemName() if cell in post_hoc_alone(run):
            return Cell(cell, "post hoc")
        case Named():
            return Cell(name_of(cell))
        case Setting():
            return Cell(say("disclosure.unset") if cell.value is None else written(cell.value))
        case Number():
            return Cell(_minus(cell.text), values={"": cell.value})
        case Total(value, text, uncounted):
            values = {"": value, "calls_uncounted": uncounted}
            if uncounted:
                return Cell(f"over {text}", f"{uncounted:,} calls uncounted", values)
            return Cell(text, values=values)
        case Share():
            return share(*cell)
        case Span():
            return span(cell.low, cell.high, cell.endpoint)
        case Change():
            fields = _fields(cell, "estimate", "low", "high", "reason")
            return Cell(_minus(change(*cell[:4])), cell.reason or "", fields)
        case PValue():
            return _p_value(cell)
        case Coefficient():
            return _coefficient(cell)
        case Estimate():
            return _rate(cell)
        case RubricCell():
            return _s_in_full(cell.score) if cell.in_full else _s_by_program(cell.score)
        case SevereCount():
            return _severe(cell)
        case UsageEstimate():
            return _per_reply(cell)
    return as_cell(cell)


def print_table(
    run: Publication, name: str, shared: Table, part: str = "", /, **numbers: object
) -> PrintedTable | str:
    """Converts a `Table` for the appendix, with the caption at `tables.<name>` in prose.yaml."""
    public = shared.published()
    rows = ([printed(run, cell) for cell in row] for row in public.cells)
    return table(name, public.header, rows, part, **numbers)
