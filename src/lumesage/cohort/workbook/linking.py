"""Gathers the visits and gives every row its patient and visit."""

from collections import defaultdict
from datetime import date, datetime
from typing import Any, NamedTuple

from lumesage.cohort.workbook.grid import Cell, Row
from lumesage.cohort.workbook.table import RowContext, SheetTable, read_times
from lumesage.cohort.workbook.visit_details import Details, age_on, with_identifiers
from lumesage.core.errors import UserError
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Visit

# A row's patient id and visit id.
Owner = tuple[Cell, Cell]
_VisitKey = tuple[str, str]

# Keeps a patient in the cohort when none of their rows has a date or a visit id.
UNDATED = "undated"


class SourceTable(NamedTuple):
    table: SheetTable
    context: RowContext
    details: Details


def link(every_source: list[SourceTable]) -> tuple[list[Visit], list[list[Owner]]]:
    """Returns the visits, and each row's patient and visit for every table of results.

    The second list has an entry for each source, except lists of people. That of a visits table is
    empty.
    """
    sources = [source for source in every_source if source.table.kind != "people"]
    visits: dict[_VisitKey, Visit] = {}
    lists = [source for source in sources if source.table.kind == "visits"]
    for source in lists:
        _add_listed(visits, source)
    if not lists:
        _add_derived(visits, sources)
        _note_unregistered(sources)
    index = _VisitIndex(visits, is_derived=not lists)
    owners = [[] if source.table.kind == "visits" else index.owners(source) for source in sources]
    _add_details(visits, sources, owners)
    for source in every_source:
        if source.table.kind == "people":
            _add_personal(visits, source, index.patients(source))
    patients = [index.patients(source) for source in every_source]
    tables = [source.table for source in every_source]
    return with_identifiers(list(visits.values()), zip(tables, patients, strict=True)), owners


def _day_id(moment: datetime | None) -> str | None:
    return moment.date().isoformat() if moment else None


def _add_listed(visits: dict[_VisitKey, Visit], source: SourceTable) -> None:
    """Adds the visits of a visits table. Refuses two rows that disagree about one visit."""
    table, context, details = source
    for index, row in enumerate(table.row_numbers):
        patient, moment = context.patients[index] or "", context.visit_at[index]
        visit_id = context.visits[index] or _day_id(moment) or UNDATED
        stated: dict[str, Any] = {field: values[index] for field, values in details.items()}
        visit = Visit(patient, visit_id, moment, table.sheet.name, row, **stated)
        earlier = visits.setdefault((patient, visit_id), visit)
        for field in ("registered_at", *details):
            old, new = getattr(earlier, field), getattr(visit, field)
            if old is None:
                earlier = visits[patient, visit_id] = earlier._replace(**{field: new})
            elif new is not None and new != old:
                raise UserError(
                    f"{table.sheet.place(row)}: the same visit has another {field} in sheet "
                    f"'{earlier.source_sheet}', row {earlier.source_row}. "
                    "Correct or remove one of the rows."
                )


def _add_derived(visits: dict[_VisitKey, Visit], sources: list[SourceTable]) -> None:
    """With no visits table, makes visits from the result rows.

    Visits with ids are made first, so that rows with only a date can join them.
    """
    days: set[tuple[str, Cell]] = set()
    undated: dict[str, Visit] = {}
    for table, context, _ in sorted(sources, key=lambda each: "visit_id" not in each.table.fields):
        rows = zip(
            context.patients, context.visits, context.visit_at, table.row_numbers, strict=True
        )
        for patient, given_id, moment, row in rows:
            if not patient:
                continue
            day = _day_id(moment)
            visit_id = given_id or day
            if not visit_id:
                undated.setdefault(patient, Visit(patient, UNDATED, None, table.sheet.name, row))
            elif known := visits.get((patient, visit_id)):
                if moment and (not known.registered_at or moment < known.registered_at):
                    visits[patient, visit_id] = known._replace(registered_at=moment)
            elif given_id or (patient, day) not in days:
                visits[patient, visit_id] = Visit(patient, visit_id, moment, table.sheet.name, row)
        days = {(visit.patient_id, _day_id(visit.registered_at)) for visit in visits.values()}
    dated = {patient for patient, _ in visits}
    visits.update({(p, UNDATED): visit for p, visit in undated.items() if p not in dated})


def _note_unregistered(sources: list[SourceTable]) -> None:
    if all("registered_at" not in source.table.fields for source in sources):
        sources[0].table.note(
            Message(
                "no column gives a registration date. A visit is dated by its earliest row, "
                "and lags count from that."
            )
        )


def _add_personal(visits: dict[_VisitKey, Visit], source: SourceTable, patients: Row) -> None:
    """Fills the sex and age that a visit lacks from a list of people, where its rows agree."""
    sexes = source.details.get("sex") or [None] * len(patients)
    stated: dict[Cell, set[tuple[Any, datetime | None]]] = defaultdict(set)
    births = read_times(source.table, "birth_date")
    for patient, sex, born in zip(patients, sexes, births, strict=True):
        stated[patient].add((sex, born))
    for key, visit in visits.items():
        if len(stated[visit.patient_id]) == 1:
            ((sex, born),) = stated[visit.patient_id]
            age = age_on(born, visit.registered_at) if visit.age is None else visit.age
            visits[key] = visit._replace(sex=visit.sex or sex, age=age)


class _VisitIndex:
    def __init__(self, visits: dict[_VisitKey, Visit], is_derived: bool) -> None:
        self._is_derived = is_derived
        self._visits = visits
        self._by_id: dict[str, list[_VisitKey]] = defaultdict(list)
        self._by_day: dict[tuple[Cell, date | None], list[_VisitKey]] = defaultdict(list)
        for key, visit in visits.items():
            self._by_id[visit.visit_id].append(key)
            if visit.registered_at or visit.visit_id == UNDATED:
                day = visit.registered_at.date() if visit.registered_at else None
                self._by_day[visit.patient_id, day].append(key)

    def patients(self, source: SourceTable) -> Row:
        if "patient_id" in source.table.fields:
            return source.context.patients
        owners = {each: keys[0][0] for each, keys in self._by_id.items() if len(keys) == 1}
        return [owners.get(visit_id or "") for visit_id in source.context.visits]

    def owners(self, source: SourceTable) -> list[Owner]:
        table, context, _ = source
        owners: list[Owner] = []
        rows = zip(context.patients, context.visits, context.visit_at, strict=True)
        for index, (patient, visit_id, moment) in enumerate(rows):
            if patient and visit_id:
                fitting = [(patient, visit_id)] if (patient, visit_id) in self._visits else []
            elif visit_id:
                fitting = self._by_id.get(visit_id, [])
            else:
                fitting = self._by_day.get((patient, moment.date() if moment else None), [])
            if len(fitting) > 1 and visit_id:
                raise table.fault(
                    index,
                    "visit_id",
                    "is a visit of two patients. Correct the id, or give this sheet a patient id "
                    "column.",
                )
            unlinked = (patient if self._is_derived else None, visit_id)
            owners.append(fitting[0] if len(fitting) == 1 else unlinked)
        if count := sum(owner not in self._visits for owner in owners):
            table.note(
                Message(
                    "{count:d} of {rows:d} rows belong to no known visit.",
                    count=count,
                    rows=len(owners),
                )
            )
        return owners


def _add_details(
    visits: dict[_VisitKey, Visit], sources: list[SourceTable], owners: list[list[Owner]]
) -> None:
    """Fills what a visit lacks from its rows, where they all agree."""
    stated: dict[tuple[Owner, str], dict[Any, SheetTable]] = defaultdict(dict)
    for (table, _, details), of_rows in zip(sources, owners, strict=True):
        for field, values in details.items() if of_rows else ():
            for owner, value in dict.fromkeys(zip(of_rows, values, strict=True)):
                if value is not None:
                    stated[owner, field][value] = table
    disputed: dict[tuple[SheetTable, str], int] = defaultdict(int)
    for ((patient, visit_id), field), tables in stated.items():
        key = (patient or "", visit_id or "")
        if key in visits and getattr(visits[key], field) is None:
            value, table = tables.popitem()
            if tables:
                disputed[table, field] += 1
            else:
                visits[key] = visits[key]._replace(**{field: value})
    for (table, field), count in disputed.items():
        table.note(
            Message(
                "the rows of {count:d} visits disagree on {field}, which is left unknown.",
                count=count,
                field=field,
            )
        )
