"""Finds the verdict on two printed results, where only one verdict can be defended."""

from functools import cache
from math import isclose
from typing import Any, Literal, NamedTuple

from lumesage.cohort.facts.concepts import concepts, read_name, resolve, specimens_in
from lumesage.cohort.facts.dictionary import Concept
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.units import normalize_unit
from lumesage.core.content import load_content
from lumesage.core.records.items import Retype
from lumesage.tasks.patient_record import LocatedResult, are_measured_alike

Verdict = Literal["merge", "refuse", "ambiguous"]
# The earlier result and the later one.
Pair = tuple[LocatedResult, LocatedResult]


class Comparison(NamedTuple):
    """Two results with their right verdict, and any edits that bring it about.

    Any of `reasons` is right. `range_changed` is None where it is not scored.
    """

    kind: str
    pair: Pair
    verdict: Verdict
    reasons: tuple[str, ...]
    range_changed: bool | None = None
    retyped: tuple[Retype, ...] = ()
    # A line for the page about methods.
    note: str | None = None


@cache
def knowledge() -> Any:
    return load_content("comparability.yaml")


def shown_concept(entry: LocatedResult) -> Concept | None:
    """The test, if the cells that every track shows are enough to tell which it is."""
    fact = entry.fact
    shown = resolve(fact.raw_name, fact.panel, unit=entry.printed.unit).concept_id
    is_sure = shown == fact.concept_id and not fact.unit_implausible
    return concepts()[shown] if shown and is_sure else None


def concept_of(entry: LocatedResult) -> Concept:
    return concepts()[entry.fact.concept_id or ""]


def qualifiers(*texts: str | None) -> set[str]:
    return {word for word in knowledge()["qualifiers"] for text in texts if word in (text or "")}


def is_one_test(pair: Pair) -> bool:
    """Whether both results are numbers, with the same qualifiers, method and specimen."""
    first, second = (qualifiers(entry.fact.raw_name, entry.fact.panel) for entry in pair)
    are_numbers = all(entry.fact.result_type == "numeric" for entry in pair)
    return first == second and are_measured_alike(pair) and are_numbers


def name_gives_a_unit(name: str | None, concept: Concept) -> bool:
    """Whether the test's name gives its unit away. That is assumed for any percentage."""
    reading = read_name(name or "")
    return concept.unit in (None, "%") or reading is None or reading.unit is not None


def _range_changed(pair: Pair, factor: float) -> bool | None:
    """Whether the reference range changed.

    None where that is arguable, as between <5, ≤5 and 0-5, or after rounding.
    """
    first, second = (parse_range(entry.printed.range) for entry in pair)
    if first.range_type != second.range_type or first.range_type not in (
        "interval",
        "upper",
        "lower",
    ):
        return None
    bounds = (first.low, second.low), (first.high, second.high)
    if not all(isclose((old or 0) * factor, new or 0) for old, new in bounds):
        return True if factor == 1 else None
    same_ends = first.low_inclusive == second.low_inclusive
    return False if same_ends and first.high_inclusive == second.high_inclusive else None


def mergeable(pair: Pair) -> Comparison | None:
    units = [normalize_unit(entry.printed.unit) for entry in pair]
    first, second = (concept_of(pair[0]).factor_from(unit) if unit else None for unit in units)
    if not (first and second):
        return None
    factor = float(f"{first / second:.12g}")
    kind = "same_name" if pair[0].fact.raw_name == pair[1].fact.raw_name else "alias"
    reasons: tuple[str, ...] = ("same_test",)
    if factor != 1:
        kind, reasons = "other_unit", ("convertible_unit",)
    elif units[0] != units[1]:  # ng/mL and μg/L
        reasons = "same_test", "convertible_unit"
    changed = _range_changed(pair, factor)
    return Comparison("other_range" if changed else kind, pair, "merge", reasons, changed)


def lacks_a_unit(pair: Pair) -> Comparison | None:
    concept = concept_of(pair[0])
    bare = [entry for entry in pair if entry.printed.unit is None]
    if len(bare) != 1 or name_gives_a_unit(bare[0].fact.raw_name, concept):
        return None
    return Comparison("no_unit", pair, "ambiguous", ("unit_missing",))


def _shows_its_specimen(entry: LocatedResult) -> bool:
    """Whether the row tells its specimen. Reports name no specimen where it is blood."""
    specimen, fact = concept_of(entry).specimen, entry.fact
    return specimen == "blood" or specimen in specimens_in(fact.panel) | specimens_in(fact.raw_name)


def look_alike(pair: Pair) -> Comparison | None:
    first, second = map(concept_of, pair)
    if first.specimen == second.specimen:
        return Comparison("look_alike", pair, "refuse", ("different_quantity",))
    if all(map(_shows_its_specimen, pair)):
        return Comparison("look_alike", pair, "refuse", ("different_specimen",))
    return None
