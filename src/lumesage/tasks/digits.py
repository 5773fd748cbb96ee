"""Writes the numbers of any of the eight languages in ASCII, with a decimal point."""

import re
from functools import cache
from typing import Any

from lumesage.records.content import load_content

# Full-width, Arabic-Indic, Persian, Devanagari and Bengali.
_ZEROS = (0xFF10, 0x0660, 0x06F0, 0x0966, 0x09E6)
INVISIBLE = dict.fromkeys(
    [0x061C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF]
)
_PLAIN: dict[int, str | None] = {
    **{zero + digit: str(digit) for zero in _ZEROS for digit in range(10)},
    **str.maketrans({"٪": "%", "％": "%", "−": "-", "﹣": "-", "－": "-", "＋": "+"}),
    **INVISIBLE,
}
_OWN_POINT = re.compile("(?<=[0-9])[٫．](?=[0-9])")
# An ordinary space may part two numbers, unless the second could not stand alone.
_OWN_GROUPS = re.compile(
    "(?<![0-9.,])[1-9][0-9]{0,2}(?:(?:[٬\u00a0\u2009\u202f]| (?=0))[0-9]{3}(?![0-9]))++"
)
_MARKED = re.compile("(?<![0-9])[0-9]++(?:[.,،][0-9]++)++")
_BY_COMMAS = re.compile(
    r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})(?:\.[0-9]+)?"
)
_BY_POINTS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?")
# 142,138,141 is more likely three results than one, and so is 142,138 where lists have no spaces.
_MAYBE_A_LIST = re.compile(r"[0-9]{2,3}(?:,[1-9][0-9]{1,2})+(?<!00)(?:\.[0-9]+)?")
_LONGEST_NUMBER = 40


@cache
def phrases() -> Any:
    return load_content("tasks/phrases.yaml")


def _unmarked(written: str, comma: str) -> str:
    number = written.replace("،", ",")
    commas, points = number.count(","), number.count(".")
    if len(number) > _LONGEST_NUMBER or (commas, points) == (0, 1):
        return written
    grouped = _BY_COMMAS.fullmatch(number)
    if (commas, points) == (1, 0):
        if comma == "decimal" or number.startswith("0,") or (comma == "either" and not grouped):
            return number.replace(",", ".")
        if comma == "either":
            return written
    could_list = comma == "thousands_or_list" or (commas > 1 and number[3] == ",")
    if grouped and not (could_list and _MAYBE_A_LIST.fullmatch(number)):
        return number.replace(",", "")
    if comma in ("decimal", "either") and _BY_POINTS.fullmatch(number):
        return number.replace(".", "").replace(",", ".")
    return written


def ascii_digits(text: str) -> str:
    """The part of `plain_digits` that is the same in every language."""
    text = _OWN_POINT.sub(".", text.translate(_PLAIN))
    return _OWN_GROUPS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text)


def plain_digits(text: str, language: str) -> str:
    """ASCII digits and signs, decimal points, no grouping and no bidi marks.

    A single point is always decimal, as in the reports. What stays ambiguous is left as written.
    """
    comma = phrases()["comma"][language]
    return _MARKED.sub(lambda found: _unmarked(found[0], comma), ascii_digits(text))
