"""The records of a case, and its Parquet tables.

A `report_page` is numbered continuously across a visit's files.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime
from itertools import starmap
from typing import Any, NamedTuple, get_args, get_type_hints

from lumesage.core import paths
from lumesage.core.records.cohort import ExamRow, Sex
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import ExamLocation, Location, Place, VitalLocation
from lumesage.core.tables import patients_in, rows_by_patient, table_writer


class CaseVisit(NamedTuple):
    """A check-up that has a report. `pages`, `shows_date` and `is_whole` are as in `Report`."""

    patient_id: str
    visit_id: str
    registered_at: datetime
    pages: int = 0
    shows_date: bool = False
    is_whole: bool = True
    sex: Sex | None = None
    age: float | None = None
    height: str | None = None
    weight: str | None = None
    systolic: str | None = None
    diastolic: str | None = None
    summary: str | None = None
    # Under pseudonyms, these seed the drawing of items, so that another key draws the same ones.
    patient_seed: str | None = None
    visit_seed: str | None = None


class Mention(NamedTuple):
    """A line of a report, from which a task can tell where else a result is printed."""

    patient_id: str
    visit_id: str
    text: str
    part: str | None = None
    # Whether it is a row of a table with a column of earlier results.
    looks_back: bool = False


class Case(NamedTuple):
    visits: list[CaseVisit]
    results: list[Fact]
    exams: list[ExamRow]
    locations: list[Location]
    exam_locations: list[ExamLocation]
    vital_locations: list[VitalLocation]
    places: list[Place]
    mentions: list[Mention]

    def renamed(self, patient_id: str, visit_ids: Mapping[str, str]) -> "Case":
        def rows(table: Any) -> list[Any]:
            return [
                r._replace(patient_id=patient_id, visit_id=visit_ids[r.visit_id]) for r in table
            ]

        return Case._make(map(rows, self))


_TABLES: list[Any] = [
    (paths.CASE_TABLES[name], *get_args(rows)) for name, rows in get_type_hints(Case).items()
]


def write_cases(cases: Iterable[Case]) -> None:
    with ExitStack() as stack:
        writers = [stack.enter_context(table_writer(*table)) for table in _TABLES]
        for case in cases:
            for add, name in zip(writers, Case._fields, strict=True):
                add(getattr(case, name))


def case_patients() -> list[str]:
    return patients_in(paths.CASE_TABLES["visits"], CaseVisit)


def read_cases(patient_ids: Sequence[str]) -> Iterator[Case]:
    """Yields each id's stored case. An id with none, such as a scenario's, gets an empty one."""
    tables = (rows_by_patient(path, record, patient_ids) for path, record in _TABLES)
    return starmap(Case, zip(*tables, strict=True))
