"""Sheets with one lab result, or one examination, in each row."""

import re
from collections.abc import Iterator

from lumesage.intake.grid import MISSING, Cell, NumberCell, Row
from lumesage.intake.linking import Owner
from lumesage.intake.row_context import RowContext, carried_down
from lumesage.intake.table import Table
from lumesage.records.cohort import ExamRow, FieldIds, LabRow

_BOUND = re.compile(r"[-+]?[\d.,]+")
_NO_BOUND = MISSING | {"-", "--", "—", "/"}


def long_labs(
    table: Table, context: RowContext, owners: list[Owner], field_ids: FieldIds
) -> Iterator[LabRow]:
    column = table.fields["value"]
    names, values = table.texts("name"), table.cells(column)
    panels = carried_down(table.texts("panel"), context.continues)
    units, ranges = _units(table), _ranges(table)
    flags, specimens, methods, statuses = map(table.texts, ("flag", "specimen", "method", "status"))
    for index, (patient, visit) in enumerate(owners):
        value = values[index]
        yield LabRow(
            field_id=field_ids.next(patient, visit, panels[index], names[index]),
            patient_id=patient,
            visit_id=visit,
            source_sheet=table.sheet.name,
            source_row=table.row_numbers[index],
            source_column=column + 1,
            raw_name=names[index],
            raw_value=value and str(value),
            native_number=isinstance(value, NumberCell),
            panel=panels[index],
            unit_raw=units[index],
            range_raw=ranges[index],
            flag_raw=flags[index],
            specimen=specimens[index],
            method=methods[index],
            status_raw=statuses[index],
            dated_at=context.dated_at[index],
            sampled_at=context.sampled_at[index],
            reported_at=context.reported_at[index],
            exported_at=context.exported_at[index],
        )


def exams(table: Table, context: RowContext, owners: list[Owner]) -> Iterator[ExamRow]:
    names, findings, conclusions = map(table.texts, ("exam", "finding", "conclusion"))
    for index, (patient, visit) in enumerate(owners):
        yield ExamRow(
            patient_id=patient,
            visit_id=visit,
            source_sheet=table.sheet.name,
            source_row=table.row_numbers[index],
            exam=names[index],
            finding=findings[index],
            conclusion=conclusions[index],
            dated_at=context.dated_at[index],
            reported_at=context.reported_at[index],
        )


def _units(table: Table) -> Row:
    units = table.texts("unit")
    in_header = table.header_unit(table.fields["value"])
    if in_header and table.vocabulary.unit.fullmatch(in_header):
        return [unit or in_header for unit in units]
    return units


def _ranges(table: Table) -> Row:
    columns = map(table.texts, ("range", "range_low", "range_high"))
    return [whole or _joined_bounds(low, high) for whole, low, high in zip(*columns, strict=True)]


def _joined_bounds(low: Cell, high: Cell) -> Cell:
    low, high = (None if bound in _NO_BOUND else bound for bound in (low, high))
    if low and high:
        if low == high and not _BOUND.fullmatch(low):
            return low
        # A hyphen beside a minus sign would read two ways.
        return f"{low}{'~' if '-' in low + high else '-'}{high}"
    if low and _BOUND.fullmatch(low):
        return f"≥{low}"
    if high and _BOUND.fullmatch(high):
        return f"≤{high}"
    return low or high
