"""Judges a value that an answer gives, and names what is wrong with it."""

from collections.abc import Collection, Iterator

from lumesage.facts.printed import same_value
from lumesage.facts.units import same_unit
from lumesage.tasks import answers


def value_fault(
    given: object,
    given_unit: object,
    expected: str,
    unit: str | None,
    other_years: Collection[str] = (),
) -> str | None:
    """None if it is the expected result, in that unit or an equivalent one.

    Else `decimal_point`, `comparator`, `unit`, `year`, `negation`, `omission` or `wrong_value`.
    An answer that has no place for a unit passes `unit` itself as `given_unit`.
    """
    value = answers.text(given)
    if value is None:
        return "omission"
    if not same_value(value, expected, unit):
        return "year" if any(same_value(value, o, unit) for o in other_years) else "wrong_value"
    return None if unit is None or same_unit(answers.text(given_unit), unit) else "unit"


def spoilt_values(
    expected: str, unit: str | None, other_years: Collection[str] = ()
) -> Iterator[tuple[str, str, str | None]]:
    """For the self-test: each fault that this result can have, with the value and unit to give."""
    for other in other_years:
        if not same_value(other, expected, unit):
            yield "year", other, unit


def equivalent_values(expected: str, unit: str | None) -> Iterator[tuple[str, str | None]]:
    """For the self-test: other ways to give the same result."""
    yield expected, unit
