"""Parses printed numbers, limits and spans, and the unit that may follow them.

The text must already have been normalised with `fold`.
"""

import math
import re
from collections.abc import Collection
from functools import cache
from typing import Literal

from lumesage.cohort.facts.units import normalize_unit, same_unit
from lumesage.cohort.facts.vocabulary import any_of, fold, vocabulary
from lumesage.core.records.facts import Comparator

DecimalMark = Literal[".", ","] | None

_EXPONENT = r"(?:[eE]| ?[xX*] ?10 ?(?:\^|\*\*|[eE]))([-+]?[0-9]{1,3})"
_DIGITS = r"(?:[0-9]++(?:[.,][0-9]++)*+\.?|\.[0-9]++)"
NUMBER = rf"[-+]?{_DIGITS}(?:{_EXPONENT.replace('([', '(?:[')})?"

_SCIENTIFIC = re.compile(rf"([-+]?)({_DIGITS})(?:{_EXPONENT})?")
_GROUPED = {
    ",": re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?"),
    ".": re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?"),
}
_SURE_COMMA = re.compile(r"[0-9.]++,[0-9]{1,2}(?![0-9.,])")
_SURE_POINT = re.compile(r"[0-9,]++\.[0-9]{1,2}(?![0-9.,])")
_SPAN = re.compile(rf"({NUMBER}) ?(-{{1,2}}|~{{1,2}}|一|至|到|to) ?({NUMBER})")
_POWER_UNIT = re.compile(
    r"(?:[xX*] ?)?10 ?[\^*~eE`]\+?[0-9]{1,2} ?个?/ ?(?:[um]?l|mcl|mm\^?3)$", re.I
)
_UNIT_START = re.compile(r"(?<=[0-9. )+&])[^0-9. &]|(?<=[ &])1")
_UNKNOWN_UNIT = re.compile(r"[A-Za-z]{1,8}(?:/[A-Za-z]{1,8}){1,2}")


class UnreadableError(ValueError):
    """The text is a number of some kind, but reading it would be a guess."""


def commas_mark_decimals(texts: Collection[str]) -> bool:
    """Whether more of a cohort's results clearly use a decimal comma than a decimal point."""
    commas = sum(1 for text in texts if "," in text and _SURE_COMMA.match(text))
    return bool(commas) and commas > sum(1 for text in texts if _SURE_POINT.match(text))


def read_number(text: str, decimal_mark: DecimalMark) -> float:
    """The value of a text that matches `NUMBER`. Raises UnreadableError rather than guess."""
    match = _SCIENTIFIC.fullmatch(text)
    assert match
    sign, digits, exponent = match.groups()
    plain = _without_grouping(digits, decimal_mark)
    if plain.count(".") > 1 or "," in plain:
        raise UnreadableError(f"{text} is not a well-formed number")
    value = float(f"{sign}{plain}e{exponent or 0}")
    if not math.isfinite(value):
        raise UnreadableError(f"{text} is too large to be a result")
    return value


def _without_grouping(digits: str, decimal_mark: DecimalMark) -> str:
    one_mark = digits.count(",") + digits.count(".") == 1
    if decimal_mark != "," and _GROUPED[","].fullmatch(digits):
        if one_mark and decimal_mark is None:
            raise UnreadableError(
                f"the comma in {digits} may mark decimals or thousands: set cohort.decimal_mark"
            )
        return digits.replace(",", "")
    if _GROUPED["."].fullmatch(digits):
        # Exports mix typed commas with the machine's points, so 1.020 may still be 1.02.
        if one_mark and decimal_mark == ",":
            raise UnreadableError(
                f"the point in {digits} may mark thousands, as commas mark decimals here: "
                "remove the thousands marks, or check cohort.decimal_mark"
            )
        if decimal_mark == "," or (decimal_mark is None and "," in digits):
            return digits.replace(".", "").replace(",", ".")
    if "," in digits and decimal_mark == ".":
        raise UnreadableError(f"{digits} has a comma, but cohort.decimal_mark is a point")
    return digits.replace(",", ".")


def read_span(text: str, decimal_mark: DecimalMark) -> tuple[float, float] | None:
    """The ends of "a-b", or None if the text has another shape."""
    match = _SPAN.fullmatch(text)
    if not match:
        return None
    low, high = read_number(match[1], decimal_mark), read_number(match[3], decimal_mark)
    if match[2] == "--" and match[3][0].isdigit() and low < -high < 0 and "-- " not in text:
        raise UnreadableError(f"the upper end of {text} may be {high:g} or {-high:g}")
    if low > high:
        raise UnreadableError(f"the lower end of {text} is above its upper end")
    return low, high


def split_comparator(text: str) -> tuple[Comparator | None, str]:
    before, after = _comparator_patterns()
    if match := before.match(text):
        return vocabulary().comparators[match[1].lower()], text[match.end() :]
    if match := after.search(text):
        return vocabulary().comparators_after[match[0]], text[: match.start()].rstrip()
    return None, text


@cache
def _comparator_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = vocabulary()
    return (
        re.compile(f"({any_of(words.comparators)}) ?", re.IGNORECASE | re.ASCII),
        re.compile(f"(?:{any_of(words.comparators_after)})$"),
    )


def split_unit(text: str, row_unit: str | None) -> tuple[str, str | None]:
    """The text before a trailing unit, and that unit."""
    text = text.replace("&/", "/")
    hint = fold(row_unit or "")
    if power := _POWER_UNIT.search(text):
        body, unit = text[: power.start()], power[0]
        if unit[0] == "1" and body[-1:].isdigit() and not same_unit(unit, hint):
            raise UnreadableError("the number runs into a unit that starts with digits")
        return body.rstrip(" &/"), unit
    if hint and not hint[-1].isdigit() and text.lower().endswith(hint.lower()):
        body = text[: -len(hint)]
        # Only after a digit, or the hint g/L would split 5 mg/L.
        if body.rstrip()[-1:].isdigit() and not hint.startswith("-"):
            return body.rstrip(), text[-len(hint) :]
    # 5.2x10^9 beside the unit 10^9/L repeats the unit; it is not 5,200,000,000 of them.
    power = re.search(r"[xX* ]? ?10[\^*~][0-9]{1,2}$", text)
    if power and power.start() and hint and _same_power(power[0], hint):
        return text[: power.start()].rstrip(), hint
    for start in _UNIT_START.finditer(text):
        body, unit = text[: start.start()].rstrip(" &"), text[start.start() :]
        if unit[0] in "eE" and not normalize_unit(unit.split("/")[0]):
            continue  # an exponent of the number
        if normalize_unit(unit):
            return body, unit
        if unit[0] == "/" and normalize_unit(unit[1:]):
            return body, unit[1:]
        if body[-1:].isdigit() and _UNKNOWN_UNIT.fullmatch(unit):
            return body, unit
    return text, None


def _same_power(printed: str, unit: str) -> bool:
    power = (normalize_unit(f"{printed}/L") or "").partition("/")[0]
    return bool(power) and power == (normalize_unit(unit) or "").partition("/")[0]
