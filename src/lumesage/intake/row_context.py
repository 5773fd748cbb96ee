"""Whose each row is and when: the part that every kind of table shares."""

import math
from datetime import datetime, time, timedelta
from itertools import compress, count
from typing import NamedTuple, TypeVar

from lumesage.intake.date_columns import Times, read_times
from lumesage.intake.grid import MISSING, Row
from lumesage.intake.headers import FIELDS, TIME_FIELDS
from lumesage.intake.table import Table
from lumesage.records.errors import UserError

Value = TypeVar("Value")

_MEANINGS = {"sampling": "sampled_at", "report": "reported_at", "export": "exported_at"}


class RowContext(NamedTuple):
    """One entry per row in each list. `visit_at` is the time that best dates the row's visit."""

    patients: Row
    visits: Row
    # True where `fill_down` gave the row its ids.
    continues: list[bool]
    visit_at: Times
    dated_at: Times
    sampled_at: Times
    reported_at: Times
    exported_at: Times


def read_context(table: Table) -> RowContext:
    patients, visits, continues = _ids(table)
    times = {field: carried_down(read_times(table, field), continues) for field in TIME_FIELDS}
    if "day_offset" in table.fields:
        times["date"] = _offset_dates(table)
    visit_at = _first_known(*(times[field] for field in TIME_FIELDS if field != "exported_at"))
    if table.fields.keys().isdisjoint(("date", "day_offset", "sampled_at", "reported_at")):
        times["date"] = times["registered_at"]
    meaning = _MEANINGS.get(table.reading.date_meaning, "")
    # Beside a column of its own for that meaning, the date must be something else.
    if meaning in FIELDS[table.kind] and meaning not in table.fields:
        times[meaning], times["date"] = times["date"], times[meaning]
    return RowContext(
        patients,
        visits,
        continues,
        visit_at,
        times["date"],
        times["sampled_at"],
        times["reported_at"],
        times["exported_at"],
    )


def carried_down(values: list[Value | None], continues: list[bool]) -> list[Value | None]:
    filled = list(values)
    for index in compress(count(), continues):
        if filled[index] is None:
            filled[index] = filled[index - 1]
    return filled


def day_offsets(table: Table) -> list[float | None]:
    offsets: list[float | None] = []
    for index, text in enumerate(table.texts("day_offset")):
        if text is None or text in MISSING:
            offsets.append(None)
            continue
        try:
            days = float(text)
        except ValueError:
            days = math.inf
        if not abs(days) < 50_000:
            raise table.fault(index, "day_offset", "is not a number of days. Correct the cell.")
        offsets.append(days)
    return offsets


def _ids(table: Table) -> tuple[Row, Row, list[bool]]:
    patients, visits = table.ids("patient_id"), table.ids("visit_id")
    continues = [not (patient or visit) for patient, visit in zip(patients, visits, strict=True)]
    for field, ids in (("patient_id", patients), ("visit_id", visits)):
        if field not in table.fields or None not in ids:
            continue
        for index, given in enumerate(ids):
            if given:
                continue
            # A visit id never passes from one patient to the next.
            is_new = not index or (field == "visit_id" and patients[index] != patients[index - 1])
            if is_new or not table.reading.fill_down:
                raise table.blank_id(index, field)
            ids[index] = ids[index - 1]
    return patients, visits, continues


def _offset_dates(table: Table) -> Times:
    wide = table.reading.wide
    if not wide or not wide.day_zero:
        raise UserError(
            f"{table.sheet.place()}: day_offset needs the date that it counts from. "
            "Add `wide: {day_zero: 2000-01-01}` (cohort.wide.day_zero)."
        )
    zero = datetime.combine(wide.day_zero, time())
    return [None if days is None else zero + timedelta(days) for days in day_offsets(table)]


def _first_known(*columns: Times) -> Times:
    known, *others = columns
    for times in filter(any, others):
        known = [first or second for first, second in zip(known, times, strict=True)]
    return known
