"""Judges a value that an answer gives, and names what is wrong with it."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from math import isclose, log10

from lumesage.cohort.facts.printed import same_value
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.results import Result, parse_result
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import squeeze, vocabulary
from lumesage.core.languages import languages
from lumesage.tasks import answers
from lumesage.tasks.notation import as_a_report_prints, phrases, plain_digits

_AMOUNTS = ("numeric_value", "interval_low", "interval_high")
_NO_MEANING = ("text", "unparsed", "empty", "not_done", "pair")
_PLAIN = re.compile(r"([<>≤≥]?=?)(-?[0-9]+(?:\.[0-9]+)?)")
_REVERSED = re.compile(r"([0-9.]+) ?[-~] ?([0-9.]+)(.*)")
# Forgives binary arithmetic, such as 0.30000000000000004, and nothing a report could print.
_ROUNDING = Decimal("1e-9")
# For the self-test: a unit, another of its dimension, and the power of ten between their numbers.
_RESCALED = {
    "g/L": ("g/dL", -1),
    "g/dL": ("g/L", 1),
    "mg/dL": ("mg/L", 1),
    "mg/L": ("mg/dL", -1),
    "mmol/L": ("μmol/L", 3),
    "umol/L": ("mmol/L", -3),
    "ng/mL": ("μg/L", 0),
    "U/L": ("U/mL", -3),
    "10*9/L": ("/μL", 3),
    "10*12/L": ("10^6/μL", 0),
}


def _half_step(written: str) -> float:
    """Half a unit in the last place that is written."""
    return 0.5 / 10.0 ** max(map(len, re.findall(r"(?<=\.)[0-9]{1,30}", written)), default=0)


def _agree(given: float | None, expected: float | None, factor: float, tolerance: float) -> bool:
    if given is None or expected is None:
        return given is expected
    # The relative tolerance forgives binary arithmetic, and nothing that a report could print.
    return isclose(given * factor, expected, rel_tol=1e-12, abs_tol=tolerance)


def _tolerance(given: str, expected: str, factor: float) -> float:
    """How far a converted number may be rounded: never so far as to fit the next result."""
    return 0 if factor == 1 else 0.99 * min(_half_step(given) * factor, _half_step(expected))


def _meaning(result: Result) -> Result:
    return result._replace(unit=None, flag=None, note=None)


def _is_same_result(given: str, expected: str, unit: str | None, factor: float) -> bool:
    """Whether two texts give the same result. `factor` converts `given` into `unit`."""
    first, second = answers.result(given, unit), answers.result(expected, unit)
    if first.result_type in _NO_MEANING or second.result_type in _NO_MEANING:
        return squeeze(as_a_report_prints(given)) == squeeze(as_a_report_prints(expected))
    if first.qualitative == second.qualitative == "positive" and second.result_type != "mixed":
        # A lone plus sign also just means positive, but 1+ is a grade.
        is_sign = {first.grade, second.grade} == {None, 1} and "1" not in expected
        return first.result_type != "mixed" and (first.grade == second.grade or is_sign)
    tolerance = _tolerance(given, expected, factor)
    amounts = {name: getattr(second, name) for name in _AMOUNTS}
    return _meaning(first._replace(**amounts)) == _meaning(second) and all(
        _agree(getattr(first, name), amount, factor, tolerance) for name, amount in amounts.items()
    )


def _is_present(result: Result) -> bool | None:
    level = vocabulary().levels.get(result.qualitative or "")
    return None if level is None else level != "absent"


def _kind_of_mistake(given: Result, expected: Result, factor: float) -> str:
    if {_is_present(given), _is_present(expected)} == {True, False}:
        return "negation"
    stated, true = given.numeric_value or given.titre, expected.numeric_value or expected.titre
    if stated and true and 0 < (ratio := stated * factor / true) < float("inf"):
        shift = log10(ratio)
        if isclose(shift, round(shift), abs_tol=1e-9):
            if round(shift):
                return "decimal_point"
            if given.comparator != expected.comparator:
                return "comparator"
    return "wrong_value"


def value_fault(
    given: object,
    given_unit: object,
    expected: str,
    unit: str | None,
    other_years: Collection[str] = (),
) -> str | None:
    """The fault in a given value, or None if it is `expected`, in `unit` or an equivalent one.

    It is `decimal_point`, `comparator`, `unit`, `year`, `negation`, `omission` or `wrong_value`.
    An answer that has no place for a unit passes `unit` itself as `given_unit`. Where there is no
    `unit`, none is judged.
    """
    value = answers.text(given) or ""
    result = answers.result(value, unit)
    factor = 1.0 if unit is None else answers.factor(result.unit or given_unit, unit)
    beside = None if unit is None or answers.is_nothing(given_unit) else given_unit
    if result.unit and beside and answers.factor(beside, unit) not in (1, factor):
        factor = None
    if _is_same_result(value, expected, unit, factor or 1):
        return None if factor else "unit"
    if _is_same_result(value, expected, unit, 1):
        return "unit"
    if any(other and _is_same_result(value, other, unit, factor or 1) for other in other_years):
        return "year"
    if answers.is_nothing(value) and result.qualitative is None:
        return "omission"
    return _kind_of_mistake(result, answers.result(expected, unit), factor or 1)


def is_amount(given: object, expected: str, unit: str | None) -> bool:
    stated = answers.number(given, unit)
    return stated is not None and abs(stated - Decimal(expected)) <= _ROUNDING


def is_same_range(
    given: object, expected: str, unit: str | None, given_unit: object, language: str
) -> bool:
    """Whether `given` is the printed range, or that range converted into the answer's unit."""
    written = as_a_report_prints(answers.text(given) or "")
    copies = (expected, plain_digits(expected, language))
    if squeeze(written) in (squeeze(as_a_report_prints(copy)) for copy in copies):
        return True
    ends = _REVERSED.fullmatch(written) if languages()[language].is_right_to_left else None
    if ends and parse_range(written, unit=unit).range_type == "unparsed":
        written = f"{ends[2]}-{ends[1]}{ends[3]}"
    first, second = parse_range(written, unit=unit), parse_range(expected, unit=unit)
    if first.range_type in ("unparsed", "empty", "conditional", "banded"):
        return False
    own = second.unit or unit
    factors = (
        [answers.factor(first.unit, own)] if first.unit else [1, answers.factor(given_unit, own)]
    )
    return first._replace(low=second.low, high=second.high, unit=second.unit) == second and any(
        _agree(first.low, second.low, factor, _tolerance(written, expected, factor))
        and _agree(first.high, second.high, factor, _tolerance(written, expected, factor))
        for factor in filter(None, factors)
    )


def _shifted(number: str, places: int) -> str:
    return f"{Decimal(number).scaleb(places):f}"


def _mistakes(expected: str) -> Iterator[tuple[str, str]]:
    if plain := _PLAIN.fullmatch(expected):
        sign, number = plain.groups()
        if Decimal(number):
            yield "decimal_point", sign + _shifted(number, 1)
            yield "comparator", number if sign else f"<{number}"
        yield "wrong_value", f"{sign}{abs(Decimal(number)) * 3 + 7:f}"
    if (present := _is_present(parse_result(expected))) is not None:
        yield "negation", "阴性" if present else "阳性"


def wrong_values(
    expected: str, unit: str | None, other_years: Collection[str] = ()
) -> Iterator[tuple[str, str, str | None]]:
    """For the self-test: each fault that this result can have, with the value and unit to give."""
    others = [other for other in dict.fromkeys(other_years) if other]
    for fault, value in _mistakes(expected):
        # From 1, the wrong value is 10, which would count as a misplaced decimal point.
        moved = fault == "wrong_value" and re.fullmatch(r"\D*10(\.0*)?", value)
        if not moved and not any(same_value(value, other, unit) for other in others):
            yield fault, value, unit
    if unit:
        yield "unit", expected, "mmol/L" if normalize_unit(unit) == "kPa" else "kPa"
    for other in others:
        if not same_value(other, expected, unit) and parse_result(other, unit=unit).note is None:
            yield "year", other, unit
    yield "omission", "", unit


def equivalent_values(expected: str, unit: str | None) -> Iterator[tuple[str, str | None]]:
    """For the self-test: other ways to give the same result."""
    yield expected, unit
    if plain := _PLAIN.fullmatch(expected):
        sign, number = plain.groups()
        yield sign + number + ("0" if "." in number else ".0"), unit
        for digits in filter(None, (row.digits for row in languages().values())):
            yield expected.translate(str.maketrans("0123456789.", digits)), unit
        if rescaled := _RESCALED.get(normalize_unit(unit) or ""):
            yield sign + _shifted(number, rescaled[1]), rescaled[0]
    result = parse_result(expected)
    if result.result_type == "qualitative" and result.grade is None:
        for word in phrases()["first"].get(result.qualitative, ()):
            yield word, unit
