"""Finds a result and a printed range that are not on the same scale, such as 1.9 and 850-3900."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from lumesage.cohort.facts.concepts import concepts
from lumesage.cohort.facts.ranges import ReferenceRange
from lumesage.cohort.facts.results import Result
from lumesage.core.content import load_content
from lumesage.core.settings.base import Section, validate

_Span = tuple[float, float]

# How many times a limit must miss the usual ones, or a value its range, to be called far from it.
_FAR_LIMIT = 1.5
_FAR_VALUE = 3
_VERY_FAR = 50
# For an unknown test: the least gaps that errors of a hundredfold and a thousandfold leave,
# where a range's top is up to five times its bottom.
_HUNDREDFOLD, _THOUSANDFOLD = 20, 200
_DECIMAL_ERRORS = (10, 100, 1000)


class ScaleDoubt(NamedTuple):
    """A note for the fact. If `voids_check`, the result is not judged against its range."""

    note: str
    voids_check: bool = True


_OTHER_SCALE = ScaleDoubt("the range and the result seem to be on different scales")
_UNCERTAIN = ScaleDoubt("far outside its range: check that both are on one scale", False)


class _File(Section):
    version: int
    upper_limits: dict[str, _Span]


class _Scale(NamedTuple):
    """What is known of a test, in the unit of the row."""

    plausible: _Span
    upper_limits: _Span | None
    # What a value in another unit of the test is multiplied by, to be in this one.
    unit_errors: tuple[float, ...]


def scale_doubt(
    result: Result, reference: ReferenceRange, concept_id: str | None, ucum: str | None
) -> ScaleDoubt | None:
    """Returns a `ScaleDoubt` if the result and its range seem to be in different units.

    For a known test, distance alone decides nothing: a true result may be far from its range
    too.
    """
    value, low, high = result.numeric_value, reference.low, reference.high
    limit = high or low
    if not value or not limit or min(value, limit, low or 0) < 0:
        return None
    # If the range starts at zero, only its upper limit shows its scale.
    printed = (low or limit, limit)
    gap = _times_outside(value, printed)
    if gap == 1:
        return None
    is_outside = value < (low or 0) or value > (high or math.inf)
    if not (scale := _scale(concept_id, ucum)):
        if not low or not is_outside or gap < _HUNDREDFOLD:
            return None
        # Counts are printed per litre and per microlitre alike. Others may be a true extreme.
        is_count = (ucum or "").startswith(("10*", "/"))
        return _OTHER_SCALE if is_count and gap >= _THOUSANDFOLD else _UNCERTAIN
    usual = (high and scale.upper_limits) or scale.plausible
    if _times_outside(limit, usual) <= _FAR_LIMIT:
        is_off = is_outside and not result.comparator and _is_value_off(value, printed, scale)
    elif low and _times_outside(low, (0, usual[1])) == 1 and limit > usual[1]:
        # Only the top is odd: 999 often stands for no upper limit.
        is_off = False
    elif ucum and is_outside:
        # If the value does not fit the unit either, the unit is wrong and the two may agree.
        is_off = _times_outside(value, scale.plausible) == 1 or gap >= _VERY_FAR
    else:
        # The row may be in another unit throughout, unless the value is ordinary in this one.
        is_ordinary = usual[1] / 8 <= value <= usual[1] * 2
        is_far = gap >= (_FAR_VALUE if is_ordinary else _VERY_FAR)
        is_off = is_far and _times_outside(value, usual) < gap
    return _OTHER_SCALE if is_off else None


def _is_value_off(value: float, printed: _Span, scale: _Scale) -> bool:
    """Whether the value, and not the range, is on the wrong scale.

    The value must be implausible for the test: either far off, or near the range after a change of
    unit or decimal point.
    """
    miss = _times_outside(value, scale.plausible)
    if not scale.upper_limits or miss == 1:
        return False
    return miss > _FAR_VALUE or any(
        _times_outside(value * error, printed) <= _FAR_LIMIT for error in scale.unit_errors
    )


def _times_outside(number: float, span: _Span) -> float:
    """The factor by which `number` misses `span`, which is 1 inside it."""
    return max(1, span[0] / number, number / span[1])


@lru_cache(maxsize=4096)
def _scale(concept_id: str | None, ucum: str | None) -> _Scale | None:
    """The test's plausible values and usual limits in `ucum`, or None if they are not known.

    For a row with no unit, the standard unit is assumed.
    """
    concept = concepts().get(concept_id or "")
    if not concept or not concept.plausible:
        return None
    if not (factor := concept.factor_from(ucum) if ucum else 1):
        return None
    limits = _upper_limits().get(concept.id)
    return _Scale(
        (concept.plausible[0] / factor, concept.plausible[1] / factor),
        limits and (limits[0] / factor, limits[1] / factor),
        (
            *_DECIMAL_ERRORS,
            *(1 / error for error in _DECIMAL_ERRORS),
            *(other / factor for other in (1, *concept.factors.values()) if other != factor),
        ),
    )


@cache
def _upper_limits() -> dict[str, _Span]:
    return validate(_File, load_content("usual_limits.yaml"), "usual_limits.yaml").upper_limits
