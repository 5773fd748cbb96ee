"""The stored cases: one Parquet table for each part, read and written a patient at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import starmap
from typing import Any, get_args, get_type_hints

from lumesage.case.records import Case, CaseVisit
from lumesage.records import layout
from lumesage.records.tables import patients_in, rows_by_patient, table_writer

_TABLES: list[Any] = [
    (layout.CASE_TABLES[name], *get_args(rows)) for name, rows in get_type_hints(Case).items()
]


def write_cases(cases: Iterable[Case]) -> None:
    with ExitStack() as stack:
        writers = [stack.enter_context(table_writer(*table)) for table in _TABLES]
        for case in cases:
            for add, name in zip(writers, Case._fields, strict=True):
                add(getattr(case, name))


def case_patients() -> list[str]:
    return patients_in(layout.CASE_TABLES["visits"], CaseVisit)


def read_cases(patient_ids: Sequence[str]) -> Iterator[Case]:
    """An id that has no case, such as a scenario's, gets an empty one."""
    tables = (rows_by_patient(path, record, patient_ids) for path, record in _TABLES)
    return starmap(Case, zip(*tables, strict=True))
