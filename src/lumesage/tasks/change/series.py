"""Computes the reference answer from one test's results, given oldest first."""

from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, normalize_unit, same_unit
from lumesage.tasks.check_types import Reference
from lumesage.tasks.editable_results import amount
from lumesage.tasks.patient_record import LocatedResult, are_measured_alike

# A step is the fastest only if rounding the intervals to months could not change that.
_CLEAR_LEAD = Decimal("1.2")


class Point(NamedTuple):
    """A result as it is shown, after any edit. `comparator` is set for a limit."""

    day: date
    value: str
    unit: str | None
    number: Decimal
    comparator: str | None = None


def points_of(run: list[LocatedResult]) -> list[Point] | None:
    """The results as points, or None if something that a track may not show bars comparison."""
    units = [entry.printed.unit for entry in run]
    is_sure = all(same_unit(unit, units[0]) for unit in units) or not any(
        entry.fact.unit_implausible for entry in run
    )
    if not (are_measured_alike(run) and is_sure):
        return None
    points = [
        Point(entry.day, entry.printed.value or "", unit, amount(entry), entry.fact.comparator)
        for entry, unit in zip(run, units, strict=True)
        if entry.fact.result_type in ("numeric", "limit")
        # A cohort's own decimal mark may settle a number that the page leaves open.
        and parse_result(entry.printed.value).numeric_value == entry.fact.numeric_value
    ]
    return points if len(points) == len(run) else None


def _scale(point: Point, to: Point) -> Decimal | None:
    if same_unit(point.unit, to.unit):
        return Decimal(1)
    source, target = normalize_unit(point.unit), normalize_unit(to.unit)
    factor = conversion_factor(source, target) if source and target else None
    return Decimal(repr(factor)) if factor else None


def _plainly_differ(first: Point, second: Point) -> bool:
    """Whether two units are of different dimensions beyond dispute, as mmol/L and mg/dL are.

    A missing unit, an index, or mEq beside mmol is arguable.
    """
    units = [normalize_unit(point.unit) or "" for point in (first, second)]
    return all(unit.endswith("L") and "{" not in unit and "eq" not in unit for unit in units)


def _directions(earlier: Point, later: Point) -> list[str]:
    """The accepted words for a step's direction, best first. A limit may leave it `unknown`."""
    if (scale := _scale(later, earlier)) is None:
        return ["unknown"]
    change = later.number * scale - earlier.number
    if not (earlier.comparator or later.comparator):
        return ["up" if change > 0 else "down" if change < 0 else "same"]
    before, after = earlier.comparator or "", later.comparator or ""
    is_strict = bool({before, after} & {"<", ">"})
    if change or is_strict:
        if change >= 0 and ">" not in before and "<" not in after:
            return ["up", "unknown"]
        if change <= 0 and "<" not in before and ">" not in after:
            return ["down", "unknown"]
    return ["unknown"]


def _obstacles(points: list[Point]) -> set[str | None]:
    """What stops a comparison: `limit`, `unit`, or None for something that is arguable."""
    found: set[str | None] = {"limit" for point in points if point.comparator}
    return found | {
        "unit" if _plainly_differ(points[0], point) else None
        for point in points
        if _scale(point, points[0]) is None
    }


def describe(points: list[Point]) -> Reference | None:
    """The reference for a run of results, or None if more than one answer could be defended."""
    first, last = points[0], points[-1]
    obstacles = _obstacles(points)
    if None in obstacles or len(obstacles) > 1 or obstacles != _obstacles([first, last]):
        return None
    reference: Reference = {
        "dates": [str(point.day) for point in points],
        "values": [point.value for point in points],
        "units": [point.unit for point in points],
        "steps": [_directions(*step) for step in pairwise(points)],
        "obstacle": next(iter(obstacles), None),
    }
    if obstacles:
        return reference
    numbers = [point.number * (_scale(point, first) or 1) for point in points]
    moves = [abs(later - earlier) for earlier, later in pairwise(numbers)]
    days = [(later.day - earlier.day).days for earlier, later in pairwise(points)]
    change = numbers[-1] - numbers[0]
    return reference | {
        "absolute_change": f"{change:f}",
        "relative_change_percent": f"{100 * change / numbers[0]:.6f}" if numbers[0] > 0 else None,
        "interval_days": days,
        "fastest_step": _leader([move / span for move, span in zip(moves, days, strict=True)]),
        "largest_step": moves.index(max(moves)) + 1,
    }


def _leader(rates: list[Decimal]) -> int | None:
    *slower, fastest = sorted(rates)
    return rates.index(fastest) + 1 if slower and fastest > slower[-1] * _CLEAR_LEAD else None


def holds(claim: str, reference: Reference) -> bool:
    steps, change = {step[0] for step in reference["steps"]}, Decimal(reference["absolute_change"])
    return {
        "rose_steadily": steps == {"up"},
        "fell_steadily": steps == {"down"},
        "ended_higher": change > 0,
        "ended_lower": change < 0,
    }[claim]
