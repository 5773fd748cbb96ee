"""A fact as a report prints it, and whether two spellings of a value or a range mean the same."""

from typing import NamedTuple

from lumesage.cohort.facts.missing_codes import CODE_NOTE
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import same_unit
from lumesage.cohort.facts.vocabulary import fold, split_arrow, squeeze
from lumesage.core.records.facts import Fact


class Printed(NamedTuple):
    value: str | None
    unit: str | None
    range: str | None


def as_printed(fact: Fact) -> Printed:
    """A fact's value, unit and range, as a report would print them.

    The value loses any arrow or attached unit. The unit comes from the unit cell, or else from the
    result or the range.
    """
    value = fact.raw_value and split_arrow(fact.raw_value)[0]
    if CODE_NOTE in (fact.note or ""):
        value = None
    if value and fact.unit_in_result:
        value = fold(value).removesuffix(fold(fact.unit_in_result)).strip()
    unit = fact.unit_raw or fact.unit_in_result or parse_range(fact.range_raw).unit
    return Printed(value, unit and split_arrow(unit)[0], fact.range_raw)


def same_value(given: str, expected: str, unit: str | None = None) -> bool:
    """Whether two results mean the same: 5.50 is 5.5 and 2+ is ++, but <0.2 is not 0.2.

    A unit attached to `given` must be the expected one.
    """
    if squeeze(given) == squeeze(expected):
        return True
    first, second = (parse_result(text, unit=unit) for text in (given, expected))
    if first.unit and not same_unit(first.unit, second.unit or unit):
        return False
    if first.result_type in ("text", "unparsed", "empty", "not_done", "pair"):
        return False
    return first._replace(unit=None, flag=None) == second._replace(unit=None, flag=None)


def same_range(given: str, expected: str, unit: str | None = None) -> bool:
    if squeeze(given) == squeeze(expected):
        return True
    first, second = (parse_range(text, unit=unit) for text in (given, expected))
    if first.unit and not same_unit(first.unit, second.unit or unit):
        return False
    if first.range_type in ("unparsed", "empty", "conditional"):
        return False
    return first._replace(unit=None) == second._replace(unit=None)
