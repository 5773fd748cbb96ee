"""Reprints a result in another unit or as a limit, so that it stays true of the patient."""

import re
from collections.abc import Iterable
from decimal import ROUND_FLOOR, Decimal
from typing import NamedTuple

from lumesage.facts.concepts import concepts
from lumesage.facts.ranges import check_range, parse_range
from lumesage.facts.results import parse_result
from lumesage.facts.units import conversion_factor, normalize_unit
from lumesage.records.edits import Cell, Edit
from lumesage.tasks.change.series import Point
from lumesage.tasks.chart import Entry
from lumesage.tasks.retyping import names_its_unit, retyped

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
# Outside this span, no laboratory would choose the unit.
_READABLE = Decimal("0.1"), Decimal(2000)


class Reprinted(NamedTuple):
    point: Point
    edits: list[Edit]


def _reprinted(entry: Entry, point: Point, printed_range: str | None) -> Reprinted | None:
    """None if a cell cannot be edited, or the result would stand otherwise against its range."""
    old = entry.printed
    cells: dict[Cell, tuple[str | None, str | None]] = {
        "value": (old.value, point.value),
        "unit": (old.unit, point.unit),
        "range": (old.range, printed_range),
    }
    changed = {cell: new for cell, (was, new) in cells.items() if new != was}
    before = check_range(parse_result(old.value), parse_range(old.range))
    after = check_range(parse_result(point.value), parse_range(printed_range))
    # An undetermined check would hide a contradiction with a range by sex or age.
    if before != after or (old.range and after == "undetermined") or set(changed) - entry.cells:
        return None
    return Reprinted(point, [retyped(entry, cell, text) for cell, text in changed.items()])


def as_limit(entry: Entry, point: Point) -> Reprinted | None:
    """3.2 becomes <4."""
    if point.number <= 0:
        return None
    step = Decimal(1).scaleb(point.number.adjusted())
    bound = point.number.quantize(step, ROUND_FLOOR) + step
    limit = point._replace(value=f"<{bound:f}", number=bound, comparator="<")
    return _reprinted(entry, limit, entry.printed.range)


def _rescaled(text: str, factor: Decimal, is_exact: bool) -> str:
    def scaled(found: re.Match[str]) -> str:
        number = Decimal(found[0]) * factor
        return f"{(number if is_exact else Decimal(f'{number:.3g}')).normalize():f}"

    return _NUMBER.sub(scaled, text)


def _factor(entry: Entry, unit: str, by_dimension: bool) -> float | None:
    source, target = normalize_unit(entry.printed.unit), normalize_unit(unit)
    if not (source and target) or entry.fact.unit_implausible:
        return None
    factor = conversion_factor(source, target)
    if by_dimension or factor:
        return factor if by_dimension and factor != 1 else None
    concept = concepts().get(entry.fact.concept_id or "")
    there, back = (concept.factor_from(own) if concept else None for own in (source, target))
    return there / back if there and back else None


def in_another_unit(
    entry: Entry, point: Point, units: Iterable[str], by_dimension: bool
) -> Reprinted | None:
    """In a unit that dimensions alone convert, or else in one that needs the test's own factor."""
    printed_range = entry.printed.range
    if (
        not _NUMBER.fullmatch(point.value)
        or parse_range(printed_range).unit
        or names_its_unit(entry)
    ):
        return None
    for unit in units:
        if not (found := _factor(entry, unit, by_dimension)):
            continue
        factor = Decimal(repr(found))
        if _READABLE[0] <= point.number * factor <= _READABLE[1]:
            value = _rescaled(point.value, factor, by_dimension)
            converted = point._replace(value=value, unit=unit, number=Decimal(value))
            new_range = printed_range and _rescaled(printed_range, factor, by_dimension)
            return _reprinted(entry, converted, new_range)
    return None
