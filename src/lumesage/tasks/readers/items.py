"""Chooses results that can be told apart in free text by their numbers alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice, pairwise

from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.records.items import Item
from lumesage.tasks.answer_fields import standing
from lumesage.tasks.check_types import Reference
from lumesage.tasks.item_maker import ItemMaker, round_robin
from lumesage.tasks.patient_record import LocatedResult, PatientRecord, analyte_of

# One test's results, at one visit or at two.
Run = list[LocatedResult]

_NUMBER = re.compile(r"\d{1,6}(?:\.\d{1,4})?")
# Prose has small whole numbers of its own: two results, three months.
_LARGEST_COUNT = 12
# How many later tests are tried as a partner, which keeps the time linear.
_MOST_TRIES = 8


def _numbers(*texts: object) -> set[Decimal]:
    return {Decimal(n) for text in texts if text for n in _NUMBER.findall(fold(str(text)))}


def _value(entry: LocatedResult) -> Decimal:
    return Decimal(entry.printed.value or "")


def _has_one_standing(entry: LocatedResult, record: PatientRecord) -> bool:
    """Whether its range gives high, low or within, or it has no range, flag or summary mention."""
    if entry.printed.range is not None:
        return standing(entry) is not None
    summary = record.checkups[entry.visit_id].summary
    return entry.fact.flag is None and squeeze(entry.fact.raw_name or "") not in summary


def _is_usable(entry: LocatedResult, record: PatientRecord) -> bool:
    if entry.fact.result_type != "numeric" or not _NUMBER.fullmatch(entry.printed.value or ""):
        return False
    is_a_count = _value(entry) <= _LARGEST_COUNT and _value(entry) % 1 == 0
    return not is_a_count and _has_one_standing(entry, record)


def _context(entries: list[LocatedResult]) -> set[Decimal]:
    """The numbers that a faithful text may hold besides the results."""
    texts = ((e.fact.raw_name, e.printed.unit, e.printed.range, e.page, e.day) for e in entries)
    return _numbers(*chain.from_iterable(texts))


def _are_distinct(entries: list[LocatedResult]) -> bool:
    values = set(map(_value, entries))
    return len(values) == len(entries) and values.isdisjoint(_context(entries))


def _go_together(first: Run, second: Run) -> bool:
    one, other = (squeeze(run[0].fact.raw_name or "") for run in (first, second))
    return one not in other and other not in one and _are_distinct(first + second)


def _pairs(runs: list[Run], maker: ItemMaker) -> Iterator[tuple[Run, Run]]:
    """Yields pairs of runs to ask about, each with an out-of-range run while any is left."""
    runs = maker.shuffled(filter(_are_distinct, runs), lambda run: run[0].fact.field_id)
    runs.sort(key=lambda run: any(standing(entry) in ("high", "low") for entry in run))
    while runs:
        first = runs.pop()
        # Half of the partners are out of range too, so that no count of them is the rule.
        ends = range(len(runs)) if maker.draw(first[0].fact.field_id, "partner") % 2 else None
        places = islice(ends or reversed(range(len(runs))), _MOST_TRIES)
        if (at := next((at for at in places if _go_together(first, runs[at])), None)) is not None:
            one, other = maker.shuffled([first, runs.pop(at)], lambda r: [r[-1].fact.field_id, 0])
            yield one, other


def _choose_tests(record: PatientRecord, maker: ItemMaker, count: int) -> list[tuple[Run, Run]]:
    """Two tests at the same two visits, or at one where the patient has no such pair."""
    usable = [[e for e in series if _is_usable(e, record)] for series in record.series.values()]
    steps = (list(step) for series in usable for step in pairwise(series))
    for runs in (steps, ([entry] for series in usable for entry in series)):
        by_visits = defaultdict(list)
        for run in runs:
            by_visits[tuple(entry.visit_id for entry in run)].append(run)
        pairs = round_robin(_pairs(by_visits[v], maker) for v in maker.shuffled(by_visits, str))
        if found := list(islice(pairs, count)):
            return found
    return []


def _derived(run: Run) -> set[Decimal]:
    first, last = _value(run[0]), _value(run[-1])
    change = abs(last - first)
    return {change, *(round(100 * change / first, places) for places in range(3))}


def _reference(record: PatientRecord, runs: list[Run], shown: list[str]) -> Reference:
    entries = [entry for run in runs for entry in run]
    facts = [fact for visit_id in shown for fact in record.checkups[visit_id].facts]
    printed = [(fact, as_printed(fact).value) for fact in facts if fact.result_type == "numeric"]
    own = _context(entries).union(map(_value, entries), *map(_derived, runs))
    unasked = _numbers(*(value for _, value in printed)) - own
    results = [
        {
            "name": entry.fact.raw_name,
            "concept": entry.fact.concept_id,
            "date": entry.day.isoformat(),
            "value": entry.printed.value,
            "unit": entry.printed.unit,
            "page": entry.page,
            "standing": standing(entry),
            "other_years": [
                value
                for fact, value in printed
                if analyte_of(fact) == analyte_of(entry.fact) and fact.visit_id != entry.visit_id
            ],
        }
        for entry in entries
    ]
    return {
        "results": results,
        "own_numbers": sorted(map(str, own)),
        "unasked": sorted(str(n) for n in unasked if n > _LARGEST_COUNT or n % 1),
    }


def make_items(record: PatientRecord, maker: ItemMaker) -> Iterator[Item]:
    settings = maker.options.settings
    for first, second in _choose_tests(record, maker, settings.per_task):
        shown = record.around([entry.visit_id for entry in first], len(first))
        shown += [v for v in record.around(shown, settings.reports_shown) if v not in shown]
        shown = shown[: settings.reports_shown]
        reference = _reference(record, [first, second], shown)
        kind = "two_visits" if len(first) > 1 else "one_visit"
        other, days = record.label(second[0].fact), {"earlier": first[0].day, "date": first[-1].day}
        yield maker.item(kind, first + second, shown, reference, None, (), "", other=other, **days)
