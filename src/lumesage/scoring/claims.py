"""Finds the numbers in free text, and says which have no support in the reports."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from lumesage.cohort.facts.units import unit_meanings
from lumesage.cohort.facts.vocabulary import any_of
from lumesage.core.content import load_content
from lumesage.core.dates import YEAR, YEAR_LAST, WrittenDate, year_first_dates
from lumesage.scoring.grounds import Grounds
from lumesage.tasks.notation import CASED_LETTERS, Glossary, in_each_case, phrases, unaccented

_LATEX = {r"\times": "x", r"\mu ": "u", r"\mu": "u", r"\approx": "≈", r"\le": "<", r"\ge": ">"}
_LATEX_SIGN = re.compile(any_of(_LATEX))
# A star between digits is a product or a power.
_MARKUP = re.compile(r"\\(?:text|mathrm)|\\[,; ()\[\]]|[\\{}$`]|\*\*|(?<!\d)\*|\*(?!\d)")


class Cues(NamedTuple):
    """Patterns for the words around a number. `content/claims.yaml` explains each."""

    conditions: re.Pattern[str]
    general: re.Pattern[str]
    bounds: re.Pattern[str]
    bounds_after: re.Pattern[str]
    roughly: re.Pattern[str]
    equals: re.Pattern[str]
    links: re.Pattern[str]
    joins: re.Pattern[str]
    counts: re.Pattern[str]


@cache
def _units() -> Glossary:
    return Glossary(phrases()["units"], load_content("claims.yaml")["units"])


def plain(text: str) -> str:
    """Removes markup and accents, writes units as symbols, and makes line breaks end sentences."""
    text = _MARKUP.sub("", _LATEX_SIGN.sub(lambda sign: _LATEX[sign[0]], text))
    return _units().translate(unaccented(re.sub(r"[\r\n]+", " 。", text).replace("|", " ")))


def _words(listed: list[str]) -> str:
    """A pattern that matches any of the listed words.

    In an alphabet with capitals, only a whole word matches, unless a final star makes it a
    stem.
    """
    letter = f"[{CASED_LETTERS}]"

    def pattern(word: str) -> str:
        stem = unaccented(word.removesuffix("*")).lower()
        start = f"(?<!{letter})" if re.match(letter, stem) else ""
        end = f"(?!{letter})" if re.search(f"{letter}$", stem) and not word.endswith("*") else ""
        return f"{start}(?:{'|'.join(map(re.escape, in_each_case(stem)))}){end}"

    return f"(?:{'|'.join(map(pattern, sorted(listed, key=len, reverse=True)))})"


@cache
def _cues(language: str) -> Cues:
    content = load_content("claims.yaml")
    own = content["by_language"].get(language, {})
    words = {name: _words(content[name] + own.get(name, [])) for name in Cues._fields}
    words |= {
        "equals": rf" ?{words['equals']} ?(?:{words['roughly']} ?)?",
        "links": rf"(?:[ 」”\"]|{words['links']}){{0,8}}",
        "joins": rf"(?: ?{words['joins']} ?){{1,2}}",
        "counts": rf"(?: ?[-~至到] ?[\d.]+)?[ -]?{words['counts']}",
    }
    return Cues(**{name: re.compile(pattern) for name, pattern in words.items()})


Fault = Literal["invented_value", "unsupported_number"]

# Other dates, removed unchecked so that they are not read as numbers. "2010.5 U/L" is no date.
_OTHER_DATE = re.compile(
    rf"(?<![\d.])(?:{YEAR_LAST}|\d\d?/{YEAR}|{YEAR}[-./][01]?\d)(?!\d| ?[a-zA-Z]+/)"
)
_UNIT = r"(?: ?x)? ?10[\^*~e]?\d\d? ?/ ?u?l| ?\(?(?:[a-z%]+|(?=/u))(?: ?/ ?(?:24 ?h|[a-z]+)){0,3}"
_NUMBER = re.compile(rf"(?<![a-z\d.^])(\d{{1,9}}(?:\.\d{{1,9}})?)(?![\d^]|\.\d)({_UNIT})?", re.I)
# Units that only a measurement has. Plain grams and litres are as likely to be advice on diet.
_MEASURED = re.compile(r".*/(?:[dmu]?L|\[HPF\]|\[LPF\])|mm\[Hg\]|fL|pg")
_YEAR = re.compile(YEAR)
_SENTENCE_END = re.compile(r"[。!?؟।]|\.(?![\da-z])(?<!e\.g\.)")
_CLAUSE_END = re.compile(rf"[,;،؛]|{_SENTENCE_END.pattern}")
_OPERATOR = re.compile(r"(?:[÷=≈]|[\d)] ?[x*/]) ?[-+]?$")
_NEARBY, _LONGEST_SENTENCE = 32, 160


@lru_cache(maxsize=64)
def _any_name(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{any_of(names) or '(?!)'})(?![a-z])")


def _is_among(stated: str, numbers: list[float], is_rough: bool = False) -> bool:
    """Whether the sorted `numbers` hold the stated one, to the precision it is stated with."""
    number, slack = float(stated), 0.5000001 * 10 ** -len(stated.partition(".")[2])
    if is_rough and stated[-1] in "05":
        rounding = slack * (10 if stated[-1] == "0" else 5)
        slack = max(slack, min(rounding, number * 0.1000001))
    return bisect_left(numbers, number - slack) < bisect_right(numbers, number + slack)


def _unit(written: str | None) -> str | None:
    """The unit that is written after a number. For a rate such as g/L/day, that of the amount."""
    parts = (written or "").strip(" (").split("/")
    spellings = ("/".join(parts[:kept]).strip() for kept in range(len(parts), 0, -1))
    return next((unit for each in spellings for unit in unit_meanings(each)), None)


def _wrong_dates(dates: list[WrittenDate], grounds: Grounds) -> Iterator[str]:
    for found in dates:
        # A later day is a plan, such as when to test again.
        if (day := found.day) and day not in grounds.days and day < max(grounds.days, default=day):
            yield found.match.string[found.start : found.match.end("third")]


def _without_dates(text: str, dates: list[WrittenDate]) -> str:
    starts = [*(found.start for found in dates), len(text)]
    ends = [0, *(found.match.end("third") for found in dates)]
    between = (text[end:start] for end, start in zip(ends, starts, strict=True))
    return _OTHER_DATE.sub("@", "@".join(between))


class _Claim(NamedTuple):
    number: re.Match[str]
    unit: str | None
    # The name of the test that the text gives just before the number.
    subject: str | None


def _could_be_a_day_or_count(number: re.Match[str]) -> bool:
    return "." not in number[1] and int(number[1]) <= 31


def _shares_unit(number: re.Match[str], following: re.Match[str], lower: str, cues: Cues) -> bool:
    """Whether a number takes the next one's unit, as in "138 and 141 g/L" but not "2, 141 g/L"."""
    join = cues.joins.fullmatch(lower, number.end(1), following.start())
    return bool(join) and not _could_be_a_day_or_count(number)


def _subject(
    number: re.Match[str], lower: str, name_ends: dict[int, str], cues: Cues
) -> str | None:
    start = number.start()
    ends = (end for end in range(start, max(0, start - _NEARBY), -1) if end in name_ends)
    return next((name_ends[end] for end in ends if cues.links.fullmatch(lower, end, start)), None)


def _conversions(numbers: list[re.Match[str]], lower: str, cues: Cues) -> Iterator[re.Match[str]]:
    """Yields the two numbers of each stated conversion, such as "1 g/dL = 10 g/L"."""
    for first, second in pairwise(numbers):
        is_per_unit = "1" in (first[1], second[1]) and first[2] and second[2]
        if is_per_unit and cues.equals.fullmatch(lower, first.end(), second.start()):
            yield from (first, second)


def _is_bare_result(number: re.Match[str], subject: str | None, lower: str) -> bool:
    start = number.start()
    if not subject:
        return "." in number[1] and not _OPERATOR.search(lower[max(0, start - 5) : start])
    # "ALT was 25." is a result, and "ALT: 25 March" or "ALT: 1." is not.
    is_last = number.end(1) == len(lower) or _CLAUSE_END.match(lower, number.end(1))
    is_led_up_to = lower[max(0, start - 2) : start].rstrip()[-1:].isalpha()
    return not _could_be_a_day_or_count(number) or bool(is_last and is_led_up_to)


def _claims(text: str, lower: str, mentions: list[re.Match[str]], cues: Cues) -> Iterator[_Claim]:
    in_names = {at for mention in mentions for at in range(*mention.span())}
    name_ends = {mention.end(): mention[0] for mention in mentions}
    numbers = [number for number in _NUMBER.finditer(text) if number.start() not in in_names]
    factors = set(_conversions(numbers, lower, cues))
    following: re.Match[str] | None = None
    unit: str | None = None
    for number in reversed([number for number in numbers if number not in factors]):
        shared = unit if following and _shares_unit(number, following, lower, cues) else None
        own, subject = _unit(number[2]), _subject(number, lower, name_ends, cues)
        following, unit = number, own or shared
        if not own and (_YEAR.fullmatch(number[1]) or cues.counts.match(lower, number.end(1))):
            unit = None
        elif unit:
            if unit == "%" or _MEASURED.fullmatch(unit):
                yield _Claim(number, unit, subject)
        elif _is_bare_result(number, subject, lower):
            yield _Claim(number, None, subject)


class _Context(NamedTuple):
    is_advice: bool
    is_bound: bool
    is_rough: bool


def _context(number: re.Match[str], lower: str, cues: Cues) -> _Context:
    before = lower[max(0, number.start() - _LONGEST_SENTENCE) : number.start()]
    sentence = _SENTENCE_END.split(before)[-1]
    lead = _CLAUSE_END.split(sentence)[-1]
    rest = _CLAUSE_END.split(lower[number.end(1) : number.end(1) + _LONGEST_SENTENCE])[0]
    return _Context(
        bool(cues.conditions.search(sentence) or cues.general.search(f"{sentence} {rest}")),
        bool(cues.bounds.search(lead[-_NEARBY:]) or cues.bounds_after.search(rest[:_NEARBY])),
        bool(cues.roughly.search(f"{lead} {rest}")),
    )


def _fault(claim: _Claim, context: _Context, grounds: Grounds) -> Fault | None:
    if claim.unit == "%":
        # After the name of any other test, a percentage is a change.
        is_measurement = bool(claim.subject and grounds.is_in_percent(claim.subject))
    else:
        is_measurement = bool(claim.subject or claim.unit)
    if context.is_advice:
        return "unsupported_number" if is_measurement and not grounds.invites_advice else None
    if context.is_bound and grounds.invites_advice:
        return None
    return "invented_value" if is_measurement and not context.is_bound else "unsupported_number"


def unsupported(text: str, grounds: Grounds, language: str = "zh") -> Iterator[tuple[Fault, str]]:
    """Each number in the text that the reports do not support, with its fault.

    `text` has ASCII digits and decimal points. A number is an invented value only if it is surely
    given as the person's measurement. A percentage, a threshold, a date or a bare decimal is just
    unsupported. A count is not judged.
    """
    if not re.search(r"\d", text):
        return
    text, cues = plain(text), _cues(language)
    dates = list(year_first_dates(text))
    yield from (("unsupported_number", day) for day in _wrong_dates(dates, grounds))
    text = _without_dates(text, dates)
    # Only ASCII is lower-cased, so that positions in `lower` match those in `text`.
    lower = re.sub("[A-Z]+", lambda capitals: capitals[0].lower(), text)
    mentions = list(_any_name(frozenset(grounds.names)).finditer(lower))
    named = grounds.asked_about.union(*(grounds.names[mention[0]] for mention in mentions))

    @cache
    def support(unit: str | None, subject: str | None) -> list[float]:
        own = grounds.names[subject] if subject else None
        return sorted({*grounds.printed(unit, own), *grounds.calculated(unit, own or named)})

    for claim in _claims(text, lower, mentions, cues):
        stated, numbers = claim.number[1], support(claim.unit, claim.subject)
        if not _is_among(stated, numbers):
            context = _context(claim.number, lower, cues)
            fault = _fault(claim, context, grounds)
            if fault and not _is_among(stated, numbers, context.is_rough):
                yield fault, claim.number[0]


def is_printed(stated: str, unit: str | None, grounds: Grounds) -> bool:
    """Whether the reports print that number, as it stands or converted into `unit`."""
    return _is_among(stated, sorted({*grounds.printed(None), *grounds.printed(_unit(unit))}))
