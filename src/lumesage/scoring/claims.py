"""Finds the numbers in free text, and says which have no support in the reports."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from lumesage.facts.spelling import any_of, fold
from lumesage.facts.units import unit_meanings
from lumesage.records.content import load_content
from lumesage.scoring.grounds import Grounds

Fault = Literal["invented_value", "unsupported_number"]

_DATE = re.compile(r"(?<![\d.])(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)")
_OTHER_DATE = re.compile(
    r"(?<![\d.])\d\d?([/.-])\d\d?\1\d{4}(?!\d)|\b(?:19|20)\d\d[./]\d\d?(?= ?[月年])"
)
_UNIT = r"(?: ?x)? ?10[\^*~e]?\d\d? ?/ ?u?l| ?[a-z%]+(?: ?/ ?(?:1\.73 ?m\^?2|24 ?h|[a-z]+))*"
_NUMBER = re.compile(rf"(?<![a-z\d.^])(\d{{1,9}}(?:\.\d{{1,9}})?)(?![\d^]|\.\d)({_UNIT})?", re.I)
# Only a measurement is given in these. Grams and litres are as likely to be advice on diet.
_MEASURED = re.compile(r".*/(?:[dmu]?L|\[HPF\]|\[LPF\])|mm\[Hg\]|fL|pg")
_NEARBY = 24


class _Cues(NamedTuple):
    threshold: re.Pattern[str]
    threshold_after: re.Pattern[str]
    links: re.Pattern[str]
    amount: re.Pattern[str]


@cache
def _cues() -> _Cues:
    words = load_content("claims.yaml")
    return _Cues(
        re.compile(rf"(?<![a-z])(?:{any_of(words['thresholds'])})[^,.;。\d]*$"),
        re.compile(rf"[ -]?(?:{any_of(words['thresholds_after'])})"),
        re.compile(rf"(?:[ 」”\"*]|{any_of(words['links'])}){{0,6}}"),
        re.compile(rf"(?: ?[-~至到] ?[\d.]+)?[ -]?(?:{any_of(words['counts'])})(?!d\b)"),
    )


@lru_cache(maxsize=64)
def _any_name(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{any_of(names) or '(?!)'})(?![a-z])")


def _is_among(stated: str, numbers: Iterable[float]) -> bool:
    """To the precision that it is stated with."""
    number, slack = float(stated), 0.5000001 * 10 ** -len(stated.partition(".")[2])
    return any(abs(number - other) <= slack for other in numbers)


def _unit(printed: str | None) -> str | None:
    return next(iter(unit_meanings((printed or "").strip())), None)


def _wrong_dates(text: str, grounds: Grounds) -> Iterator[str]:
    for found in _DATE.finditer(text):
        try:
            day = date(*map(int, found.groups()))
        except ValueError:
            continue
        # A later day is a plan, such as when to test again.
        if day not in grounds.days and day < max(grounds.days, default=day):
            yield found[0]


def unsupported(text: str, grounds: Grounds) -> Iterator[tuple[Fault, str]]:
    """`text` has ASCII digits and decimal points.

    A number is an invented value only if it is surely given as a measurement. A percentage, a
    threshold, a date or a bare decimal is just unsupported. A count or a time is not judged.
    """
    text = fold(text)
    if not re.search(r"\d", text):
        return
    yield from (("unsupported_number", day) for day in _wrong_dates(text, grounds))
    text = _OTHER_DATE.sub("@", _DATE.sub("@", text))
    # Only ASCII, so that positions hold.
    lower = re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), text)
    mentions = list(_any_name(frozenset(grounds.names)).finditer(lower))
    in_names = {at for mention in mentions for at in range(*mention.span())}
    name_ends = {mention.end(): mention[0] for mention in mentions}
    named = grounds.asked_about.union(*(grounds.names[mention[0]] for mention in mentions))
    cues, judged = _cues(), {}
    for found in _NUMBER.finditer(text):
        stated, start, unit = found[1], found.start(), _unit(found[2])
        if start in in_names:
            continue
        subject = next(
            (
                name_ends[end]
                for end in range(start, max(0, start - _NEARBY), -1)
                if end in name_ends and cues.links.fullmatch(lower, end, start)
            ),
            None,
        )
        is_measured = bool(unit and _MEASURED.fullmatch(unit))
        if not is_measured and unit != "%":
            is_year = re.fullmatch(r"(19|20)\d\d", stated)
            if unit or is_year or cues.amount.match(lower, found.end(1)):
                continue
            if not subject and "." not in stated:
                continue
        key = stated, unit, subject
        if key not in judged:
            own = grounds.names[subject] if subject else None
            judged[key] = _is_among(stated, grounds.printed(unit, own)) or _is_among(
                stated, grounds.calculated(unit, own or named)
            )
        if not judged[key]:
            is_threshold = cues.threshold.search(lower[max(0, start - _NEARBY) : start])
            is_threshold = is_threshold or cues.threshold_after.match(lower, found.end())
            is_sure = (is_measured or subject) and not is_threshold
            yield "invented_value" if is_sure else "unsupported_number", found[0]


def is_printed(stated: str, grounds: Grounds) -> bool:
    return _is_among(stated, grounds.printed(None))
