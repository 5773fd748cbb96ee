"""The numbers that an item's reports print, and those that follow from them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from lumesage.facts.concepts import concepts
from lumesage.facts.printed import as_printed
from lumesage.facts.spelling import fold
from lumesage.facts.units import conversion_factor, normalize_unit, unit_meanings
from lumesage.intake.dates import find_dates
from lumesage.tracks.evidence import Evidence

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_DAYS_IN = (1, 30.44, 365.25)


@lru_cache(maxsize=65536)
def numbers_in(text: str | None) -> tuple[float, ...]:
    return tuple(map(float, _NUMBER.findall(fold(text or ""))))


class Result(NamedTuple):
    field_id: str | None
    name: str
    concept_id: str | None
    value: str | None
    unit: str | None
    range: str | None
    day: date

    @property
    def test(self) -> str:
        return self.concept_id or self.name

    def factor_to(self, unit: str | None) -> float | None:
        """What turns its numbers into `unit`. Where either has no unit, they stay as they are."""
        own = unit_meanings(self.unit)
        if not unit or not own:
            return 1.0
        if factor := conversion_factor(own[0], unit):
            return factor
        concept = concepts().get(self.concept_id or "")
        there, back = (concept and concept.factor_from(each) for each in (own[0], unit))
        return there / back if there and back else None


class Printed(NamedTuple):
    """What one report shows, on any track."""

    results: list[Result]
    numbers: frozenset[float]
    days: frozenset[date]


def printed_in(report: Evidence) -> Printed:
    """With what OCR read: a system that repeats a misreading has not invented it."""
    visit = report.visit
    assert visit.registered_at
    day = visit.registered_at.date()
    results = [
        Result(fact.field_id, fact.raw_name or "", fact.concept_id, *as_printed(fact), day)
        for fact, _ in report.facts
    ]
    concept_of = {result.name: result.concept_id for result in results}
    rows = [row[1:5] for page in report.added for row in page.rows]
    rows += [(line.name, line.value, line.unit, line.range) for line in report.lines if line.name]
    results += [Result(None, row[0], concept_of.get(row[0]), *row[1:], day) for row in rows]
    prose = [
        *(visit.summary, visit.height, visit.weight, visit.systolic, visit.diastolic),
        *(text for exam in report.exams for text in (exam.finding, exam.conclusion)),
        *(line for page in report.added for line in page.lines),
        *(line.text for line in report.lines if not line.name),
    ]
    return Printed(
        results,
        frozenset(number for text in prose for number in numbers_in(text)),
        frozenset({day, *(found for text in prose for found in find_dates(text or ""))}),
    )


def _calculated(results: list[Result], unit: str | None) -> Iterator[float]:
    """From one test's results: changes, rates, the mean, and distances from the range."""
    in_percent = unit == "%"
    values = []
    for result in results:
        own = result.factor_to(normalize_unit(results[0].unit))
        if own and len(numbers := numbers_in(result.value)) == 1:
            values.append(
                (numbers[0] * own, result.day, [n * own for n in numbers_in(result.range)])
            )
    pairs = [
        (a, b, abs((one - other).days)) for (a, one, _), (b, other, _) in combinations(values, 2)
    ]
    pairs += [(value, bound, 0) for value, _, bounds in values for bound in bounds]
    scale = results[0].factor_to(unit)
    for first, second, days in pairs:
        change = abs(first - second)
        amounts = [change * scale] if scale else []
        if in_percent or not unit:
            amounts += [100 * change / base for base in (first, second) if base]
            ratios = (a / b for a, b in ((first, second), (second, first)) if b)
            yield from (ratio * (100 if in_percent else 1) for ratio in ratios)
        yield from amounts
        yield from (amount * span / days for amount in amounts for span in _DAYS_IN if days)
    if scale and (distinct := {(value, day) for value, day, _ in values}):
        yield scale * sum(value for value, _ in distinct) / len(distinct)


class Grounds:
    """`field_ids` are the results that the question is about."""

    def __init__(self, reports: Iterable[Printed], question: str, field_ids: Iterable[str]) -> None:
        self._reports, self._question, self._asked = list(reports), question, set(field_ids)

    @cached_property
    def _tests(self) -> dict[str, list[Result]]:
        tests = defaultdict(list)
        for report in self._reports:
            for result in report.results:
                tests[result.test].append(result)
        return tests

    @cached_property
    def asked_about(self) -> set[str]:
        return {
            test
            for test, results in self._tests.items()
            if any(r.field_id in self._asked or f"「{r.name}」" in self._question for r in results)
        }

    @cached_property
    def names(self) -> dict[str, set[str]]:
        """What each test may be called, in lower case."""
        called = defaultdict(set)
        for test, results in self._tests.items():
            spellings = {result.name for result in results}
            if concept := concepts().get(test):
                spellings |= {concept.zh, concept.en, *concept.codes}
            for spelling in spellings:
                if len(spelling) > 1 + spelling.isascii():
                    called[fold(spelling).lower()].add(test)
        return called

    @cached_property
    def days(self) -> set[date]:
        return {*find_dates(self._question), *(d for report in self._reports for d in report.days)}

    def printed(self, unit: str | None, tests: Iterable[str] | None = None) -> Iterator[float]:
        """Of those tests or of all, in that unit. Numbers in prose count in any unit."""
        yield from numbers_in(self._question)
        for report in self._reports:
            yield from report.numbers
        for test in self._tests if tests is None else tests:
            for result in self._tests[test]:
                if factor := result.factor_to(unit):
                    own = (*numbers_in(result.value), *numbers_in(result.range))
                    yield from (number * factor for number in own)

    def calculated(self, unit: str | None, tests: Iterable[str]) -> Iterator[float]:
        for test in tests:
            yield from _calculated(self._tests[test], unit)
