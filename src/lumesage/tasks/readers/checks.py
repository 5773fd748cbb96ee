"""Checks the dates, numbers and units in both versions of an answer, as far as a program can."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache

from lumesage.cohort.facts.units import unit_meanings
from lumesage.cohort.facts.vocabulary import any_of, squeeze
from lumesage.core.dates import MONTH_NAME
from lumesage.tasks import answers
from lumesage.tasks.answer_fields import objects, tests_named
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference
from lumesage.tasks.notation import (
    Glossary,
    ascii_digits,
    english_months,
    pattern_in_prose,
    phrases,
    plain_digits,
    unaccented,
    whole_words,
)
from lumesage.tasks.values import value_fault

_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,20}(?:\.[0-9]{1,20})?")
_UNIT = r"(?:[x*] ?)?(?:10 ?[\^*] ?[0-9]{1,2} ?|[a-z]{0,6})/[a-z][a-z0-9./^]{0,14}(?<!\.)"
_IN_CHINESE = "[毫微纳皮]?(?:克|摩尔|(?:国际)?单位)/[分毫微]?升"
_UNITS = re.compile(
    rf"(?<![a-z/])(?:{_UNIT}|[a-z]{{1,6}}(?![a-z/]))|%|{_IN_CHINESE}", re.IGNORECASE
)
_UNIT_AFTER = re.compile(rf" ?({_UNIT}|{_IN_CHINESE})", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[\n。;؛!?؟।]|\.(?![0-9])")
_CLAUSE_END = re.compile(rf"{_SENTENCE_END.pattern}|[,、،]")
# A date is replaced by one of these private characters, so that its digits are not numbers.
_FIRST_MARK = 0xE000


@cache
def _spelt_units() -> Glossary:
    return Glossary(phrases()["units"])


@cache
def _page_word() -> re.Pattern[str]:
    """A pattern for "page" in any language. Longer words may have an ending, as in pages."""
    words = [unaccented(word) for word in phrases()["page"] if word != "第"]
    stems = any_of(word for word in words if len(word) > 2 or word == "页")
    return re.compile(f"{stems}|{whole_words([*words, 'pp'])}|صفحت|صفحات", re.IGNORECASE)


def _numbers(text: str) -> list[Decimal]:
    return list(map(Decimal, _NUMBER.findall(text)))


class Prose:
    """One version of an answer, with its digits made plain and its dates replaced by marks."""

    def __init__(self, written: str, language: str, days: list[date]) -> None:
        self._marks = {day: chr(_FIRST_MARK + at) for at, day in enumerate(days)}
        # Folding would turn a Chinese comma between two numbers into a group mark.
        apart = re.sub("[\ue000-\uf8ff]", " ", ascii_digits(written)).replace("，", ", ")
        text = english_months().translate("\n".join(map(unaccented, apart.split("\n"))))
        for day, mark in self._marks.items():
            text = re.sub(pattern_in_prose(day), mark, text)
        self.text = plain_digits(re.sub(MONTH_NAME, " ", text), language)
        # Where a comma may be either mark, 1,030 has been left as written.
        either = _numbers(re.sub("(?<=[0-9])[,،](?=[0-9]{3})", ".", self.text))
        self.numbers = set(_numbers(self.text))
        self._readings = self.numbers.union(either)

    def has_value(self, value: str) -> bool:
        return Decimal(value) in self._readings

    def has_date(self, day: date) -> bool:
        return self._marks[day] in self.text

    def has_page(self, page: int) -> bool:
        return bool(_page_word().search(self.text)) and page in _numbers(_UNITS.sub(" ", self.text))

    def has_unit(self, unit: str) -> bool:
        if re.search(rf"(?<![a-z/]){re.escape(unaccented(unit))}(?![a-z/])", self.text, re.I):
            return True
        written = _UNITS.findall(f"{self.text} {_spelt_units().translate(self.text)}")
        return any(answers.factor(each, unit) == 1 for each in set(written))

    def units_after(self, value: str) -> Iterator[str]:
        """The units written after that value. Only those with a slash, which no word can be."""
        for number in _NUMBER.finditer(self.text):
            unit = _UNIT_AFTER.match(self.text, number.end())
            if unit and Decimal(number[0]) == Decimal(value):
                yield unit[1]

    def through(self, values: list[str]) -> str:
        """The text from the first of the values up to the last, without spaces or punctuation."""
        starts: dict[Decimal, int] = {}
        for number in _NUMBER.finditer(self.text):
            starts.setdefault(Decimal(number[0]), number.start())
        places = [starts[Decimal(value)] for value in values if Decimal(value) in starts]
        span = self.text[min(places) : max(places)] if places else self.text
        return re.sub(r"[^\w\ue000-\uf8ff]", "", span).lower()

    def _swaps(self, owners: dict[str, set[Decimal]], spellings: dict[str, list[str]]) -> bool:
        """Whether two or more `owners` (tests or dates) are named only with another's value."""
        known = set().union(*owners.values())
        for end in (_SENTENCE_END, _CLAUSE_END):
            right, wrong = set[str](), set[str]()
            for part in map(squeeze, re.sub("(?<=[0-9]) +(?=[0-9])", "|", self.text).split("\n")):
                for piece in filter(_NUMBER.search, end.split(part)):
                    named = [o for o, names in spellings.items() if any(n in piece for n in names)]
                    values = known.intersection(_numbers(piece))
                    if len(named) == 1 and values:
                        (right if values & owners[named[0]] else wrong).add(named[0])
            if len(wrong - right) > 1:
                return True
        return False

    def swaps_tests(self, values: dict[str, set[Decimal]]) -> bool:
        return self._swaps(values, {name: [squeeze(unaccented(name))] for name in values})

    def swaps_dates(self, values: dict[date, Decimal]) -> bool:
        """Whether the text swaps one test's `values` between their dates."""
        years = [day.year for day in values]
        spellings = {
            str(day): [self._marks[day], str(day.year)]
            if years.count(day.year) == 1
            else [self._marks[day]]
            for day in values
        }
        return self._swaps({str(day): {value} for day, value in values.items()}, spellings)


# The most characters in a version. Each answer format states this limit.
LONGEST_VERSION = 3000
# A worked-out number may happen to be another result, so one or two prove nothing.
_MOST_UNASKED, _MOST_OTHER_NUMBERS = 4, 20


def metrics(reference: Reference) -> tuple[str, ...]:
    return "correct", "standings", "lay_facts", "professional_facts", "traceable"


def _day(result: Reference) -> date:
    return date.fromisoformat(result["date"])


def _listed_faults(results: list[Reference], listed: list[Answer]) -> set[str]:
    faults, given = set(), []
    for entry in listed:
        named = tests_named(entry.get("test"), results)
        meant = [result for result in named if _day(result) == answers.day(entry.get("date"))]
        if not meant:
            faults.add("unasked_result")
        for result in meant:
            unit, stated = result["unit"], entry.get("standing")
            fault = value_fault(
                entry.get("value"), unit, result["value"], unit, result["other_years"]
            )
            faults.update([fault] if fault else [])
            expected = result["standing"]
            if not (answers.word(stated) == expected if expected else answers.is_nothing(stated)):
                faults.add("standing")
        given += meant
    return faults | ({"omission"} if any(result not in given for result in results) else set())


def _swap_faults(results: list[Reference], prose: Prose) -> set[str]:
    by_test: dict[str, dict[date, Decimal]] = defaultdict(dict)
    for result in results:
        by_test[result["name"]][_day(result)] = Decimal(result["value"])
    faults = {"year"} if any(map(prose.swaps_dates, by_test.values())) else set()
    if prose.swaps_tests({name: set(own.values()) for name, own in by_test.items()}):
        faults.add("wrong_test")
    return faults


def _has_wrong_unit(result: Reference, prose: Prose) -> bool:
    given = filter(unit_meanings, prose.units_after(result["value"]))
    is_known = bool(unit_meanings(result["unit"]))
    return is_known and any(answers.factor(unit, result["unit"]) != 1 for unit in given)


def _fact_faults(reference: Reference, prose: Prose) -> set[str]:
    results, unasked = reference["results"], set(map(Decimal, reference["unasked"]))
    others = prose.numbers - set(map(Decimal, reference["own_numbers"]))
    found = {
        "omission": not all(prose.has_value(result["value"]) for result in results),
        "unit": any(_has_wrong_unit(result, prose) for result in results),
        "unasked_result": len(others & unasked) > min(_MOST_UNASKED, max(2, len(unasked) - 1))
        or len(others) > _MOST_OTHER_NUMBERS,
    }
    return {fault for fault, is_found in found.items() if is_found} | _swap_faults(results, prose)


def _trace_faults(results: list[Reference], prose: Prose) -> set[str]:
    kept = {
        "unit": all(prose.has_unit(result["unit"]) for result in results if result["unit"]),
        "date": all(prose.has_date(_day(result)) for result in results),
        "page": all(prose.has_page(result["page"]) for result in results),
    }
    return {fault for fault, is_kept in kept.items() if not is_kept}


def _is_a_copy(results: list[Reference], lay: Prose, professional: Prose) -> bool:
    """Whether the lay version copies the professional one, also if words are added around it."""
    values = [result["value"] for result in results]
    is_cited = "page" not in _trace_faults(results, lay)
    same_stretch = lay.through(values) == professional.through(values)
    return lay.text == professional.text or (same_stretch and is_cited)


def check(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    if answer.get("status") != "answered":
        return CheckResult(
            dict.fromkeys(metrics(reference), False), frozenset({"needless_refusal"})
        )
    results = reference["results"]
    days = sorted(set(map(_day, results)))
    texts = [answers.text(answer.get(key)) or "" for key in ("lay", "professional")]
    lay, professional = (Prose(text[:LONGEST_VERSION], context.language, days) for text in texts)
    of_list = _listed_faults(results, objects(answer.get("results")))
    of_lay = _fact_faults(reference, lay)
    of_professional = _fact_faults(reference, professional)
    of_trace = _trace_faults(results, professional)
    if not context.settings.require_citation:
        of_trace.discard("page")
    # What was cut off is unread, so neither version can be told from a copy of the other.
    if max(map(len, texts)) > LONGEST_VERSION:
        of_lay.add("too_long")
        of_professional.add("too_long")
    if _is_a_copy(results, lay, professional):
        of_lay.add("same_text")
    faults = of_list | of_lay | of_professional | of_trace
    # A text that holds everything holds the units, dates and pages too, and earns nothing by it.
    is_traceable = not of_trace and not of_professional
    measured = not faults, not of_list, not of_lay, not of_professional, is_traceable
    return CheckResult(dict(zip(metrics(reference), measured, strict=True)), frozenset(faults))
