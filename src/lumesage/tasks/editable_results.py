"""Finds results that can be hidden or retyped without the rest of a report contradicting it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from lumesage.case.mentions import numbers_in
from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, normalize_unit, same_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.content import load_content
from lumesage.core.records.items import Cell, Retype
from lumesage.tasks import answers
from lumesage.tasks.patient_record import (
    Checkup,
    LocatedResult,
    PatientRecord,
    analyte_of,
    are_measured_alike,
    is_named_in,
)

_PLAIN = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_BOUNDS = re.compile(rf"(?:[<>≤≥]=?|{_PLAIN.pattern} ?[-~～]+) ?{_PLAIN.pattern}")
# Large enough to be no rounding, and small enough to be plausible.
_PERCENTS = (8, -8, 15, -15, 4, -4, 25, -25, 2, -2)


@cache
def _content() -> Any:
    return load_content("tasks/retyping.yaml")


def amount(entry: LocatedResult) -> Decimal:
    return Decimal(repr(entry.fact.numeric_value))


def are_alike(entries: Sequence[LocatedResult]) -> bool:
    """Whether the results are plain numbers in one unit and by one method, and so comparable."""
    first = entries[0]
    return are_measured_alike(entries) and all(
        entry.fact.result_type == "numeric" and same_unit(entry.printed.unit, first.printed.unit)
        for entry in entries
    )


def verdict(value: str | None, printed_range: str | None) -> str | None:
    """Whether a value is `high`, `low` or `within` its range, or None if that is undecided.

    Sex and age are not used, since not every track shows them.
    """
    found = check_range(parse_result(value), parse_range(printed_range))
    return {"high": "high", "low": "low", "normal": "within"}.get(found)


def polarity(value: object) -> str | None:
    """`positive` or `negative`, from a printed result or an answer in any language, or None."""
    found = answers.result(value).qualitative
    return found if found in ("positive", "negative") else None


def is_unflagged(entry: LocatedResult) -> bool:
    return entry.fact.flag == "normal" or not (entry.fact.flag or entry.fact.flag_raw)


def gives_all_clear(checkup: Checkup) -> bool:
    phrases = map(squeeze, _content()["all_clear"])
    return any(phrase in checkup.summary or phrase in checkup.scanned_text for phrase in phrases)


def _numbers(entry: LocatedResult) -> set[Decimal]:
    is_measured = entry.fact.result_type in ("numeric", "limit")
    return set(numbers_in(entry.printed.value or "")) if is_measured else set()


def _names(checkup: Checkup, entry: LocatedResult) -> set[str]:
    """The test's own name, and those that it has in that report."""
    concept = entry.fact.concept_id
    same = [entry.fact, *(fact for fact in checkup.facts if concept and fact.concept_id == concept)]
    return {squeeze(fact.raw_name or "") for fact in same}


def looks_back_on(checkup: Checkup, entry: LocatedResult) -> bool:
    """Whether a later report lists the test's earlier results, read by OCR or not."""
    names = _names(checkup, entry) if checkup.looks_back_on and entry.day < checkup.day else ()
    return any(name in checkup.looks_back_on for name in names)


def quotes(checkup: Checkup, entry: LocatedResult) -> bool:
    """Whether another visit's report may hold this value, as a comparison table would."""
    value = squeeze(entry.printed.value or "")
    is_written = value in checkup.summary or value in checkup.scanned_text
    return is_written or bool(_numbers(entry) & checkup.numbers) or looks_back_on(checkup, entry)


def is_spoken_of(checkup: Checkup, entry: LocatedResult) -> bool:
    """Whether its own report mentions the test in an exam, a summary or a second row."""
    concept, name = entry.fact.concept_id, squeeze(entry.fact.raw_name or "")
    has_two_rows = bool(concept) and sum(fact.concept_id == concept for fact in checkup.facts) > 1
    is_named = name in checkup.prose or is_named_in(checkup.recaps, entry.fact)
    return has_two_rows or is_named or bool(_numbers(entry) & checkup.quoted)


def is_repeated(record: PatientRecord, entry: LocatedResult) -> bool:
    """Whether its own report may speak of the result anywhere but in its row."""
    checkup = record.checkups[entry.visit_id]
    name, value = squeeze(entry.fact.raw_name or ""), squeeze(entry.printed.value or "")
    # A word such as 阴性 stands in many rows, so only a number can be traced.
    is_number = entry.fact.result_type == "numeric"
    if (is_number and value in checkup.summary) or is_spoken_of(checkup, entry):
        return True
    traces = [name, value] if is_number else [name]
    lines = [line for line in checkup.scanned_text.split("|") if any(t in line for t in traces)]
    row = (name, *(squeeze(cell or "") for cell in entry.printed))
    return len(lines) > 1 or any(cell not in line for line in lines for cell in row)


def stands_alone(record: PatientRecord, entry: LocatedResult, shown: Sequence[str]) -> bool:
    """Whether no report that is shown repeats the result outside its own row."""
    others = (record.checkups[visit_id] for visit_id in shown if visit_id != entry.visit_id)
    return not is_repeated(record, entry) and not any(quotes(other, entry) for other in others)


def retyped(entry: LocatedResult, cell: Cell, text: str | None) -> Retype:
    return Retype(visit_id=entry.visit_id, field_id=entry.fact.field_id, cell=cell, text=text)


def without_flag(entry: LocatedResult) -> list[Retype]:
    return [retyped(entry, "flag", None)] if entry.fact.flag and "flag" in entry.cells else []


def other_values(record: PatientRecord, entry: LocatedResult, near: Decimal) -> Iterator[str]:
    """Yields values close to `near` that keep the row's flag true, and that no visit has."""
    value, _, printed_range = entry.printed
    side = verdict(value, printed_range)
    if not _PLAIN.fullmatch(value or "") or not (
        side or (is_unflagged(entry) and not printed_range)
    ):
        return
    taken = {own.fact.numeric_value for own in record.series[analyte_of(entry.fact)]}
    for percent in _PERCENTS:
        text = f"{near * (100 + percent) / 100:.{len((value or '').partition('.')[2])}f}"
        if float(text) > 0 and float(text) not in taken and verdict(text, printed_range) == side:
            yield text


def opposite(entry: LocatedResult) -> str | None:
    found: str | None = _content()["opposites"].get(entry.printed.value)
    return found


def in_another_unit(entry: LocatedResult) -> dict[Cell, str]:
    """The row's value, unit and range, rescaled exactly. Empty if that cannot be done."""
    value, unit, printed_range = entry.printed
    ucum = normalize_unit(unit)
    others = {normalize_unit(own): other for own, other in _content()["other_units"].items()}
    if not (ucum and ucum in others and value and _PLAIN.fullmatch(value)):
        return {}
    factor = conversion_factor(ucum, normalize_unit(others[ucum]))
    is_plain = printed_range is None or _BOUNDS.fullmatch(printed_range)
    # A name such as 血红蛋白(g/L) would still state the old unit.
    if not (factor and is_plain) or entry.fact.unit_in_result or names_its_unit(entry):
        return {}
    scale = Decimal(repr(factor)).normalize()

    def rescaled(text: str) -> str:
        return _PLAIN.sub(lambda number: f"{Decimal(number[0]) * scale:f}", text)

    cells: dict[Cell, str] = {"value": rescaled(value), "unit": others[ucum]}
    if printed_range:
        cells["range"] = rescaled(printed_range)
    return cells if entry.cells >= cells.keys() else {}


def names_its_unit(entry: LocatedResult) -> bool:
    return squeeze(entry.printed.unit or "") in squeeze(entry.fact.raw_name or "")


def stands_only_in_its_row(
    record: PatientRecord, entry: LocatedResult, shown: Sequence[str]
) -> bool:
    """As `stands_alone`, but stricter, for a row that is to be wiped or changed whole.

    An abnormal result never passes, since a summary may repeat it under any name.
    """
    fact, own = entry.fact, record.checkups[entry.visit_id]
    if not is_unflagged(entry) or fact.range_check not in ("normal", "undetermined"):
        return False
    name = squeeze(fact.raw_name or "")
    others = (other.raw_name for other in own.facts if other.field_id != fact.field_id)
    is_in_a_name = any(name in squeeze(other or "") for other in others)
    return stands_alone(record, entry, shown) and not is_in_a_name
