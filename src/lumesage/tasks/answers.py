"""Reads an answer as models really write it."""

import json
import re
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from lumesage.facts.results import parse_result
from lumesage.facts.spelling import by_spelling, fold, squeeze
from lumesage.facts.units import same_unit
from lumesage.records.content import load_content
from lumesage.tasks.marking import Answer

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x201C: 34, 0x201D: 34}
_OBJECT_START = re.compile(r'\{\s*"')
# Each failed start costs a scan of the text, so their number is bounded.
_MOST_STARTS = 200
# Numbers stay text, so that 5.10 is compared as written and NaN is no number.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)


@cache
def _spellings() -> Any:
    return load_content("tasks/answers.yaml")


@cache
def _words() -> dict[str, str]:
    return by_spelling(_spellings()["words"])


@cache
def _nothing() -> frozenset[str]:
    return frozenset(map(squeeze, _spellings()["nothing"]))


def _last_answer(text: str) -> Answer | None:
    found, end = None, 0
    for start in list(_OBJECT_START.finditer(text))[-_MOST_STARTS:]:
        if start.start() < end:
            continue
        try:
            candidate, stop = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            continue
        answer = {key.strip().lower(): value for key, value in candidate.items()}
        if (status := word(answer.get("status"))) in ("answered", "insufficient", "question"):
            found, end = answer | {"status": status}, stop
    return found


def read_answer(reply: str, language: str = "zh") -> Answer | None:
    """The last JSON object with a valid status, whatever fences or prose stand around it."""
    return _last_answer(reply) or _last_answer(reply.translate(_HALF_WIDTH))


def text(value: object) -> str | None:
    """A field's text. Anything else, such as a list of guesses, is made to match nothing."""
    return value.strip() if isinstance(value, str) else None if value is None else repr(value)


def is_nothing(value: object) -> bool:
    """Null, a word for it, or a filler such as a slash or dashes."""
    return squeeze(text(value) or "").strip("-~/\\_.。()") in _nothing()


def word(value: object) -> str | None:
    return _words().get(squeeze(value)) if isinstance(value, str) else None


def number(value: object, unit: str | None) -> Decimal | None:
    """A plain number. It may carry a unit, but only the right one."""
    result = parse_result(text(value), unit=unit)
    if result.result_type != "numeric" or (result.unit and not same_unit(result.unit, unit)):
        return None
    return Decimal(repr(result.numeric_value))


def is_number(value: object) -> bool:
    return parse_result(text(value)).numeric_value is not None


def day(value: object) -> date | None:
    pattern = r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?(?:[T ]\d\d:\d\d(?::\d\d)?)?"
    found = re.fullmatch(pattern, fold(text(value) or ""))
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def page(value: object) -> int | None:
    found = re.fullmatch(r"\[?(?:第|p\.?|page)?(\d{1,4})(?:\.0)?页?\]?", squeeze(text(value) or ""))
    return int(found[1]) if found else None
