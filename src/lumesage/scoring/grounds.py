"""The numbers that an item's reports print, and those that follow from them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property, lru_cache
from itertools import combinations

from lumesage.cohort.facts.concepts import concepts, resolve
from lumesage.cohort.facts.units import conversion_factor, normalize_unit, unit_meanings
from lumesage.cohort.facts.vocabulary import fold
from lumesage.core.dates import find_dates
from lumesage.core.records.items import Item, decode, view_id
from lumesage.core.records.pages import Ground, on_track_c

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_DAYS_IN = (1, 7, 30.44, 365.25)


@lru_cache(maxsize=65536)
def numbers_in(text: str | None) -> tuple[float, ...]:
    return tuple(map(float, _NUMBER.findall(fold(text or ""))))


def _signed(text: str | None) -> list[float]:
    """The numbers in a text. A dash is a minus sign only at its start."""
    numbers = list(numbers_in(text))
    if numbers and fold(text or "").startswith("-"):
        numbers[0] *= -1
    return numbers


def _identified(row: Ground) -> Ground:
    """Looks up the concept of a row on an added page, which comes with none."""
    if row.name and not row.field_id and not row.concept_id:
        return row._replace(concept_id=resolve(row.name, unit=row.unit).concept_id)
    return row


def _test(result: Ground) -> str:
    return result.concept_id or result.name or ""


def _factor(result: Ground, unit: str | None) -> float | None:
    """The factor from the result's unit to `unit`. It is 1 if either is missing."""
    own = unit_meanings(result.unit)
    if not unit or not own:
        return 1.0
    if factor := conversion_factor(own[0], unit):
        return factor
    concept = concepts().get(result.concept_id or "")
    there, back = (concept.factor_from(each) if concept else None for each in (own[0], unit))
    return there / back if there and back else None


def _calculated(results: list[Ground], unit: str | None) -> Iterator[float]:
    """Yields the numbers that can be calculated from one test's results.

    These are differences between results and range bounds, their ratios and rates, and the
    mean.
    """
    in_percent = unit == "%"
    values = []
    for result in results:
        own = _factor(result, normalize_unit(results[0].unit))
        if own and len(numbers := _signed(result.value)) == 1:
            values.append((numbers[0] * own, result.day, [n * own for n in _signed(result.range)]))
    pairs = [
        (a, b, abs((one - other).days)) for (a, one, _), (b, other, _) in combinations(values, 2)
    ]
    pairs += [(value, bound, 0) for value, _, bounds in values for bound in bounds]
    ranges = {tuple(bounds) for _, _, bounds in values}
    pairs += [(a, b, 0) for both in combinations(ranges, 2) for a, b in zip(*both, strict=False)]
    scale = _factor(results[0], unit)
    for first, second, days in pairs:
        change = abs(first - second)
        amounts = [change * scale] if scale else []
        if in_percent or not unit:
            amounts += [100 * change / abs(base) for base in (first, second) if base]
            ratios = (abs(a / b) for a, b in ((first, second), (second, first)) if b)
            yield from (ratio * (100 if in_percent else 1) for ratio in ratios)
        yield from amounts
        yield from (amount * span / days for amount in amounts for span in _DAYS_IN if days)
    if scale and (distinct := {(value, day) for value, day, _ in values}):
        yield scale * abs(sum(value for value, _ in distinct)) / len(distinct)


class Grounds:
    """The numbers that an answer to one item may use: those printed, and those calculated.

    `field_ids` are the results that the question is about. A question that `invites_advice` is
    about every result, and allows thresholds from outside the reports.
    """

    def __init__(
        self,
        rows: list[Ground],
        question: str,
        field_ids: Iterable[str],
        invites_advice: bool = False,
    ) -> None:
        self.invites_advice = invites_advice
        self._rows, self._question, self._asked = rows, question, set(field_ids)
        self._prose = [question, *(row.value or "" for row in rows if row.name is None)]

    @cached_property
    def _tests(self) -> dict[str, list[Ground]]:
        tests = defaultdict(list)
        for row in map(_identified, self._rows):
            if row.name is not None:
                tests[_test(row)].append(row)
        return tests

    @cached_property
    def asked_about(self) -> set[str]:
        return {
            test
            for test, results in self._tests.items()
            if self.invites_advice
            or any(r.field_id in self._asked or f"「{r.name}」" in self._question for r in results)
        }

    @cached_property
    def names(self) -> dict[str, set[str]]:
        """Maps each lower-case name to the tests that it can mean."""
        called = defaultdict(set)
        for test, results in self._tests.items():
            spellings = {result.name or "" for result in results}
            if concept := concepts().get(test):
                spellings |= {
                    concept.zh,
                    concept.en,
                    concept.en.replace("aem", "em"),
                    *concept.codes,
                }
            for spelling in spellings:
                if len(spelling) > 1 + spelling.isascii():
                    called[fold(spelling).lower()].add(test)
        return called

    def is_in_percent(self, name: str) -> bool:
        results = (result for test in self.names[name] for result in self._tests[test])
        return any(normalize_unit(result.unit) == "%" for result in results)

    @cached_property
    def days(self) -> set[date]:
        return {row.day for row in self._rows}.union(*map(find_dates, self._prose))

    def printed(self, unit: str | None, tests: Iterable[str] | None = None) -> Iterator[float]:
        """The printed numbers of those tests, or of all, in `unit`. Prose counts in any unit."""
        for text in self._prose:
            yield from numbers_in(text)
        for test in self._tests if tests is None else tests:
            for result in self._tests[test]:
                if factor := _factor(result, unit):
                    own = (*numbers_in(result.value), *numbers_in(result.range))
                    yield from (number * factor for number in own)

    def calculated(self, unit: str | None, tests: Iterable[str]) -> Iterator[float]:
        for test in tests:
            yield from _calculated(self._tests[test], unit)


class PatientGrounds:
    """One patient's printed rows, from which each item's `Grounds` are taken."""

    def __init__(self, rows: Iterable[Ground]) -> None:
        self._views = defaultdict(list)
        for row in rows:
            self._views[row.view_id].append(row)
        self._has_own_text = any(on_track_c(view) in self._views for view in self._views)

    def are_apart(self, track: str) -> bool:
        """Whether the track has separate grounds, as C has when the study's own OCR reads it."""
        return track == "C" and self._has_own_text

    def of(self, item: Item, apart: bool = False) -> Grounds:
        """The grounds of one item. `apart` is the result of `are_apart` for the reply's track."""
        views = [view_id(visit_id, decode(item.edits)) for visit_id in item.visit_ids]
        if apart:
            views = list(map(on_track_c, views))
        rows = [row for view in views for row in self._views[view]]
        # What a simulated user can say is evidence too.
        said = f"{item.question}\n{item.script or ''}"
        return Grounds(rows, said, item.field_ids, invites_advice=item.is_dialogue)
