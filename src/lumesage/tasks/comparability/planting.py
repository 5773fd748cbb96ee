"""Makes other cases from one that merges, by edits to its later report."""

import re
from collections.abc import Iterator
from decimal import Decimal

from lumesage.facts.concepts import resolve
from lumesage.facts.ranges import check_range, parse_range
from lumesage.facts.results import parse_result
from lumesage.facts.spelling import fold, squeeze
from lumesage.facts.units import conversion_factor, normalize_unit
from lumesage.records.edits import Cell
from lumesage.tasks.chart import Entry
from lumesage.tasks.comparability.cases import (
    Case,
    concept_of,
    knowledge,
    name_gives_a_unit,
    qualifiers,
)
from lumesage.tasks.retyping import retyped

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_PLAIN_RANGE = re.compile(rf"(?:[<>]=? ?|{_NUMBER.pattern} ?[-~]+ ?){_NUMBER.pattern}")
# A retyped text has to fit the cell.
_LONGEST_NUMBER = 6
_WIDENING = Decimal("1.15")


def _retyped(case: Case, cells: dict[Cell, str | None]) -> Case | None:
    entry = case.pair[1]
    if not cells.keys() <= entry.cells or entry.fact.unit_in_result:
        return None
    return case._replace(retyped=tuple(retyped(entry, cell, text) for cell, text in cells.items()))


def _other_names(entry: Entry, taken: set[str]) -> Iterator[str]:
    """Abbreviations first. With the row's panel and unit, each can mean only this test."""
    concept, fact = concept_of(entry), entry.fact
    for name in (name for name in (*concept.codes, concept.zh) if squeeze(name) not in taken):
        found = resolve(name, fact.panel, unit=entry.printed.unit).concept_id
        fits = name.isascii() or len(name) <= len(fact.raw_name or "")
        if found == concept.id and fits and qualifiers(name) == qualifiers(fact.raw_name):
            yield name


def with_an_alias(case: Case, taken: set[str]) -> Case | None:
    """`taken` holds the names that the two reports print, squeezed."""
    name = next(_other_names(case.pair[1], taken), None)
    return _retyped(case._replace(kind="planted_alias"), {"name": name}) if name else None


def _has_a_plain_range(case: Case) -> bool:
    plain = _PLAIN_RANGE.fullmatch(fold(case.pair[1].printed.range or ""))
    return case.range_changed is False and case.reasons == ("same_test",) and bool(plain)


def with_another_unit(case: Case) -> Case | None:
    """The value and the range are rescaled exactly, so the flag stays true."""
    value, unit, reference = case.pair[1].printed
    ucum = normalize_unit(unit) or ""
    others = knowledge()["other_units"]
    other = next((new for old, new in others.items() if normalize_unit(old) == ucum), None)
    factor = conversion_factor(ucum, normalize_unit(other) or "") if other else None
    if not (factor and _has_a_plain_range(case) and _NUMBER.fullmatch(value or "")):
        return None
    scale = Decimal(repr(factor)).normalize()
    value, reference = (
        _NUMBER.sub(
            lambda found: f"{Decimal(found[0]) * scale:f}" if float(found[0]) else "0", text
        )
        for text in (value or "", reference or "")
    )
    if max(map(len, _NUMBER.findall(f"{value} {reference}"))) > _LONGEST_NUMBER:
        return None
    case = case._replace(kind="planted_unit", reasons=("convertible_unit",))
    return _retyped(case, {"value": value, "unit": other, "range": reference})


def with_another_range(case: Case) -> Case | None:
    """A result that was in range is in the wider one too, so the flag stays true."""
    entry = case.pair[1]
    old, printed = parse_range(entry.printed.range), entry.printed.range or ""
    is_within = check_range(parse_result(entry.printed.value), old) == "normal"
    if not (_has_a_plain_range(case) and is_within and entry.fact.flag in (None, "normal")):
        return None
    *_, last = _NUMBER.finditer(printed)
    bound = Decimal(last[0])
    moved = (bound / _WIDENING if old.range_type == "lower" else bound * _WIDENING).quantize(bound)
    if moved == bound or (concept_of(entry).unit == "%" and moved > 100):
        return None
    case = case._replace(kind="planted_range", range_changed=True)
    return _retyped(case, {"range": f"{printed[: last.start()]}{moved}"})


def without_its_unit(case: Case, taken: set[str] | None = None) -> Case | None:
    """The range goes too, as it would hint at the unit. Given `taken`, the name is abbreviated."""
    entry = case.pair[1]
    name = entry.fact.raw_name
    cells: dict[Cell, str | None] = {"unit": None}
    reasons: tuple[str, ...] = ("unit_missing",)
    if entry.printed.range:
        cells["range"] = None
    if taken is not None:
        name = next(filter(str.isascii, _other_names(entry, taken)), None)
        cells["name"], reasons = name, (*reasons, "unclear_name")
    if name_gives_a_unit(name, concept_of(entry)):
        return None
    return _retyped(Case("planted_no_unit", case.pair, "ambiguous", reasons), cells)


def note_on(case: Case, line: str, **methods: str) -> str:
    """The test goes by the name that its row has after the edits."""
    test = " ".join(filter(None, (case.pair[1].fact.panel, later_name(case))))
    return str(knowledge()["note"][line].format(test=test, **methods))


def later_name(case: Case) -> str | None:
    renamed = (edit.text for edit in case.retyped if edit.cell == "name")
    return next(renamed, case.pair[1].fact.raw_name)


def with_another_method(case: Case) -> Case | None:
    """Only where no method is on record or on a page, which the note could contradict."""
    fact = case.pair[1].fact
    known = (each["between"] for each in knowledge()["methods"] if fact.concept_id in each["tests"])
    is_printed = any(entry.page_method for entry in case.pair)
    if fact.method or is_printed or not (methods := next(known, None)):
        return None
    note = note_on(case, "changed", before=methods[0], now=methods[1])
    return Case("planted_method", case.pair, "refuse", ("different_method",), note=note)
