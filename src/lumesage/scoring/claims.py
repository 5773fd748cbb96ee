"""Finds the numbers in free text, and says which have no support in the reports."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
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
_YEAR = re.compile(r"(19|20)\d\d")
_NEARBY = 24


class _Cues(NamedTuple):
    threshold: re.Pattern[str]
    threshold_after: re.Pattern[str]
    links: re.Pattern[str]
    joins: re.Pattern[str]
    amount: re.Pattern[str]


@cache
def _cues() -> _Cues:
    words = load_content("claims.yaml")
    return _Cues(
        re.compile(rf"(?<![a-z])(?:{any_of(words['thresholds'])})[^,.;。\d]*$"),
        re.compile(rf"[ -]?(?:{any_of(words['thresholds_after'])})"),
        re.compile(rf"(?:[ 」”\"*]|{any_of(words['links'])}){{0,6}}"),
        re.compile(rf"(?: ?(?:{any_of(words['joins'])}) ?){{1,2}}"),
        re.compile(rf"(?: ?[-~至到] ?[\d.]+)?[ -]?(?:{any_of(words['counts'])})(?!d\b)"),
    )


@lru_cache(maxsize=64)
def _any_name(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{any_of(names) or '(?!)'})(?![a-z])")


def _is_among(stated: str, numbers: list[float]) -> bool:
    """To the precision that it is stated with. `numbers` are sorted."""
    number, slack = float(stated), 0.5000001 * 10 ** -len(stated.partition(".")[2])
    return bisect_left(numbers, number - slack) < bisect_right(numbers, number + slack)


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


class _Claim(NamedTuple):
    number: re.Match[str]
    unit: str | None
    # The test whose name leads up to it.
    subject: str | None

    @property
    def is_measurement(self) -> bool:
        return bool(self.subject or _MEASURED.fullmatch(self.unit or ""))


def _shares_unit(number: re.Match[str], following: re.Match[str], lower: str) -> bool:
    """As in "142, 138 and 141 g/L", but not in "page 2, 141 g/L"."""
    join = _cues().joins.fullmatch(lower, number.end(1), following.start())
    could_be_a_day_or_page = "." not in number[1] and int(number[1]) <= 31
    return bool(join) and not could_be_a_day_or_page


def _claims(text: str, lower: str, mentions: list[re.Match[str]]) -> Iterator[_Claim]:
    in_names = {at for mention in mentions for at in range(*mention.span())}
    name_ends, cues = {mention.end(): mention[0] for mention in mentions}, _cues()
    following: re.Match[str] | None = None
    unit: str | None = None
    for number in reversed([n for n in _NUMBER.finditer(text) if n.start() not in in_names]):
        shared = unit if following and _shares_unit(number, following, lower) else None
        own, start = _unit(number[2]), number.start()
        following, unit = number, own or shared
        ends = (end for end in range(start, max(0, start - _NEARBY), -1) if end in name_ends)
        subject = next((name_ends[e] for e in ends if cues.links.fullmatch(lower, e, start)), None)
        if not own and (_YEAR.fullmatch(number[1]) or cues.amount.match(lower, number.end(1))):
            unit = None
        elif unit:
            if unit == "%" or _MEASURED.fullmatch(unit):
                yield _Claim(number, unit, subject)
        elif subject or "." in number[1]:
            yield _Claim(number, None, subject)


def _is_threshold(number: re.Match[str], lower: str) -> bool:
    before = lower[max(0, number.start() - _NEARBY) : number.start()]
    return bool(
        _cues().threshold.search(before) or _cues().threshold_after.match(lower, number.end())
    )


def unsupported(text: str, grounds: Grounds) -> Iterator[tuple[Fault, str]]:
    """`text` has ASCII digits and decimal points.

    A number is an invented value only if it is surely given as a measurement. A percentage, a
    threshold, a date or a bare decimal is just unsupported. A count or a time is not judged.
    """
    if not re.search(r"\d", text):
        return
    text = fold(text)
    yield from (("unsupported_number", day) for day in _wrong_dates(text, grounds))
    text = _OTHER_DATE.sub("@", _DATE.sub("@", text))
    # Only ASCII, so that positions hold.
    lower = re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), text)
    mentions = list(_any_name(frozenset(grounds.names)).finditer(lower))
    named = grounds.asked_about.union(*(grounds.names[mention[0]] for mention in mentions))

    @cache
    def support(unit: str | None, subject: str | None) -> list[float]:
        own = grounds.names[subject] if subject else None
        return sorted({*grounds.printed(unit, own), *grounds.calculated(unit, own or named)})

    for claim in _claims(text, lower, mentions):
        if not _is_among(claim.number[1], support(claim.unit, claim.subject)):
            is_sure = claim.is_measurement and not _is_threshold(claim.number, lower)
            # After a test's name, a percentage may as well be a change.
            is_sure &= claim.unit != "%"
            yield "invented_value" if is_sure else "unsupported_number", claim.number[0]


def is_printed(stated: str, grounds: Grounds) -> bool:
    return _is_among(stated, sorted(grounds.printed(None)))
