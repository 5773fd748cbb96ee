"""Turns lab rows into facts: one for each row, in order, in standard units, with the raw text."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from lumesage.cohort.facts.concepts import Resolution, ResultShape, concepts, resolve, shape_of
from lumesage.cohort.facts.dictionary import Concept
from lumesage.cohort.facts.missing_codes import CODE_NOTE, CODES, LargestResults, is_code
from lumesage.cohort.facts.numerals import DecimalMark, commas_mark_decimals
from lumesage.cohort.facts.ranges import ReferenceRange, check_range, parse_range
from lumesage.cohort.facts.results import Result, parse_result
from lumesage.cohort.facts.scales import scale_doubt
from lumesage.cohort.facts.units import names_a_unit, same_unit, unit_meanings
from lumesage.cohort.facts.unresolved_names import ConceptAnswers
from lumesage.cohort.facts.vocabulary import parse_flag, split_arrow
from lumesage.core.records.cohort import LabRow, Visit
from lumesage.core.records.facts import ConceptStatus, Fact, Flag, RangeCheck
from lumesage.core.settings.cohort import Reading
from lumesage.core.tables import garbage_collection_paused

# Plausible ranges are already wide. A single value must miss by the factor `_FAR` before its unit
# is taken to be wrong. If most of at least `_ENOUGH` values miss at all, it is wrong for them all.
_FAR = 3
_ENOUGH = 3


class Conversion(NamedTuple):
    """A value in its concept's standard unit, or why there is none."""

    value: float | None = None
    unit: str | None = None
    implausible: bool = False
    note: str | None = None


def convert(
    concept: Concept, ucum: str, values: Sequence[tuple[float, bool]]
) -> dict[tuple[float, bool], Conversion]:
    """Converts each value to the standard unit, unless the values show that `ucum` is wrong.

    `values` are all of the cohort's for this concept and unit, each with whether it is only a
    limit.
    """
    factor = concept.factor_from(ucum)
    if factor is None:
        return dict.fromkeys(values, Conversion())
    low, high = concept.plausible or (-float("inf"), float("inf"))
    wrong_unit = Conversion(implausible=True, note=f"{ucum} is implausible for {concept.id} here")
    # Zero and a detection limit are the same in every unit, or nearly, so they are no evidence.
    measured = [value * factor for value, is_limit in values if value and not is_limit]
    outside = sum(not low <= value <= high for value in measured)
    if len(measured) >= _ENOUGH and 2 * outside > len(measured):
        return dict.fromkeys(values, wrong_unit)

    def one(value: float, is_limit: bool) -> Conversion:
        scaled = value if factor == 1 else float(f"{value * factor:.12g}")
        if is_limit or low <= scaled <= high:
            return Conversion(scaled, concept.unit)
        # A value that is plausible only before conversion is in the standard unit already.
        if 0 < scaled < low / _FAR or scaled > high * _FAR or (value and low <= value <= high):
            return wrong_unit
        return Conversion(scaled, concept.unit, note="outside the usual span of this test")

    return {key: one(*key) for key in set(values)}


class _ResolvedTest(NamedTuple):
    """What rows with the same name and context share."""

    concept_id: str | None
    status: ConceptStatus
    method: str | None
    ucum: str | None
    units_disagree: bool
    unit_arrow: Flag | None
    # Values too high for this test, but not for the same name in another specimen.
    rival_span: tuple[float, float] | None


class _ParsedRow(NamedTuple):
    row: LabRow
    result: Result
    reference: ReferenceRange
    test: _ResolvedTest
    flag: Flag | None


_Conversions = dict[tuple[str | None, str | None], dict[tuple[float, bool], Conversion]]


@garbage_collection_paused()
def standardize(
    labs: Iterable[LabRow], visits: Iterable[Visit], reading: Reading, answers: Path | None = None
) -> list[Fact]:
    """One fact for each row. `answers` is the study's file of answers about unresolved names."""
    labs = list(labs)
    parsed = list(_row_parser(labs, visits, reading, ConceptAnswers(answers))(labs))
    return list(_facts(parsed, _conversions(parsed)))


def stream_facts(
    read_labs: Callable[[], Iterable[LabRow]],
    visits: Iterable[Visit],
    reading: Reading,
    answers: Path | None = None,
    reviewed: Iterable[object] = (),
) -> Iterator[Fact]:
    """As `standardize`, but in little memory: the rows are read three times and never held."""
    parse = _row_parser(read_labs(), visits, reading, ConceptAnswers(answers, reviewed))
    return _facts(parse(read_labs()), _conversions(parse(read_labs())))


def _conversions(parsed: Iterable[_ParsedRow]) -> _Conversions:
    """The conversion of every value, by concept and unit. A unit is judged on all its values."""
    values: dict[tuple[str | None, str | None], Counter[tuple[float, bool]]] = defaultdict(Counter)
    for _, result, _, test, _ in parsed:
        if (number := result.numeric_value) is not None:
            values[test.concept_id, test.ucum][number, result.comparator is not None] += 1
    return {
        (concept_id, ucum): convert(concepts()[concept_id], ucum, list(printed.elements()))
        for (concept_id, ucum), printed in values.items()
        if concept_id and ucum and concept_id in concepts()
    }


def _facts(parsed: Iterable[_ParsedRow], conversions: _Conversions) -> Iterator[Fact]:
    unconverted = Conversion()
    for each in parsed:
        result, conversion = each.result, unconverted
        group = conversions.get((each.test.concept_id, each.test.ucum))
        if group and result.numeric_value is not None:
            conversion = group[result.numeric_value, result.comparator is not None]
        yield _fact(each, conversion)


def _row_parser(
    every: Iterable[LabRow], visits: Iterable[Visit], reading: Reading, answers: ConceptAnswers
) -> Callable[[Iterable[LabRow]], Iterator[_ParsedRow]]:
    """Returns a function that parses lab rows.

    `every` is all the cohort's rows, which are read first to find its decimal mark and each test's
    largest result.
    """
    people: dict[tuple[str | None, str | None], Visit] = {
        (visit.patient_id, visit.visit_id): visit for visit in visits
    }
    result_of, range_of, test_of = cache(parse_result), cache(parse_range), cache(_resolve_test)
    flag_of = cache(lambda text: parse_flag(text, reading.flag_codes))
    largest_results = LargestResults()
    typed = {
        r.raw_value for r in largest_results.recording(every) if r.raw_value and not r.native_number
    }
    points_in_doubt = not reading.decimal_mark and commas_mark_decimals(typed)

    def parse(row: LabRow) -> _ParsedRow:
        mark = value_mark = reading.decimal_mark
        if points_in_doubt:
            value_mark, mark = (
                _mark_if_points_are_doubtful(row.raw_value),
                _mark_if_points_are_doubtful(row.range_raw),
            )
        # A cell stored as a number was written out by Python, whatever the typists' habit.
        result = result_of(row.raw_value, "." if row.native_number else value_mark, row.unit_raw)
        if row.status_raw and result_of(row.status_raw).result_type == "not_done":
            # Some systems fill a skipped test with 0 or a default.
            result = Result("not_done", note=f"the row's status is {row.status_raw}")
        reference = range_of(row.range_raw, None, None, mark, row.unit_raw)
        if reference.range_type == "conditional" and (
            visit := people.get((row.patient_id, row.visit_id))
        ):
            # Ranges go by completed years, and exact ages would each be parsed anew.
            years = visit.age and visit.age // 1
            reference = range_of(row.range_raw, visit.sex, years, mark, row.unit_raw)
        test = test_of(
            answers,
            row.raw_name,
            row.panel,
            row.specimen,
            row.method,
            row.unit_raw,
            result.unit,
            reference.unit,
            shape_of(result, reference),
        )
        if result.result_type == "numeric" and (value := result.numeric_value or 0) in CODES:
            concept = concepts().get(test.concept_id or "")
            largest = largest_results.of(row)
            if is_code(value, row, reference, concept, test.ucum, largest):
                # The source's flag was computed from the code.
                return _ParsedRow(row, Result("not_done", note=CODE_NOTE), reference, test, None)
        span = test.rival_span
        if span and span[0] < max(result.numeric_value or 0, reference.high or 0) <= span[1]:
            test = test._replace(concept_id=None, status="ambiguous")
        flag = flag_of(row.flag_raw) or result.flag or test.unit_arrow
        return _ParsedRow(row, result, reference, test, flag)

    return partial(map, parse)


def _mark_if_points_are_doubtful(text: str | None) -> DecimalMark:
    """The decimal mark for one cell of a cohort that seems to type decimal commas.

    It is chosen so that both 7.900 and 7,900 are refused as ambiguous.
    """
    return None if "," in (text or "") else ","


def _resolve_test(
    answers: ConceptAnswers,
    name: str | None,
    panel: str | None,
    specimen: str | None,
    method: str | None,
    unit_cell: str | None,
    unit_in_result: str | None,
    unit_in_range: str | None,
    shape: ResultShape | None,
) -> _ResolvedTest:
    printed = unit_in_result or unit_cell
    cell, arrow = split_arrow(unit_cell or "")
    has_cell = names_a_unit(cell)
    disagree = bool(unit_in_result) and has_cell and not same_unit(unit_in_result, cell)
    # Many reports print the unit only in the range's cell.
    unit = unit_in_result or (cell if has_cell else unit_in_range)
    found = resolve(name, panel, specimen, unit, method, shape)
    method = method or found.method
    if answered := answers.concept_for(name, panel, specimen, printed, method):
        found = Resolution(answered, "answered", ucum=found.ucum or _fitting_unit(unit, answered))
    ucum = None if disagree else found.ucum
    return _ResolvedTest(
        found.concept_id, found.status, method, ucum, disagree, arrow, _rival_span(found)
    )


def _fitting_unit(unit: str | None, concept_id: str) -> str | None:
    concept = concepts().get(concept_id)
    fitting = [meaning for meaning in unit_meanings(unit) if concept and concept.accepts(meaning)]
    return fitting[0] if len(fitting) == 1 else None


def _rival_span(found: Resolution) -> tuple[float, float] | None:
    """The span of values too high for the resolved test, but plausible in another specimen."""
    if not found.concept_id or not found.rivals:
        return None

    def most(concept_id: str) -> float:
        concept = concepts()[concept_id]
        factor = concept.factor_from(found.ucum) if found.ucum else 1
        return concept.plausible[1] / factor if concept.plausible and factor else math.inf

    return most(found.concept_id), max(map(most, found.rivals)) if found.ucum else math.inf


def _fact(parsed: _ParsedRow, conversion: Conversion) -> Fact:
    row, result, reference, test, flag = parsed
    check: RangeCheck = "undetermined"
    is_too_high = bool(test.rival_span) and not test.concept_id
    if is_too_high:
        doubt = "too high for this name in blood: another specimen, or another unit"
        conversion = Conversion(implausible=test.ucum is not None, note=doubt)
    note = conversion.note
    if test.units_disagree:
        note = "the unit in the result differs from the unit cell"
    else:
        check = check_range(result, reference, row.unit_raw)
    if check != "undetermined" and (
        scale := scale_doubt(result, reference, test.concept_id, test.ucum)
    ):
        check = "undetermined" if scale.voids_check or is_too_high else check
        note = "; ".join(filter(None, (note, scale.note)))
    if result.note or reference.note:
        range_note = reference.note and f"range: {reference.note}"
        note = "; ".join(filter(None, (result.note, range_note, note)))
    # Positional, in Fact's order: so many keywords would be the slowest step of a row.
    return Fact(
        row.field_id,
        row.source_sheet,
        row.source_row,
        row.source_column,
        row.patient_id,
        row.visit_id,
        row.panel,
        row.raw_name,
        test.concept_id,
        test.status,
        row.specimen,
        test.method,
        row.raw_value,
        result.numeric_value,
        result.comparator,
        result.result_type,
        result.qualitative,
        result.grade,
        result.interval_low,
        result.interval_high,
        row.unit_raw,
        result.unit,
        test.ucum,
        conversion.implausible,
        conversion.value,
        conversion.unit,
        row.range_raw,
        reference.range_type,
        reference.low,
        reference.high,
        row.flag_raw,
        flag,
        check,
        row.dated_at,
        row.sampled_at,
        row.reported_at,
        row.exported_at,
        note,
    )
