"""Reads and writes a cohort as three Parquet tables: visits, labs and exams."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lumesage.core.paths import INTAKE_NOTES, cohort_tables
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.core.tables import read_table, rows_by_patient, stream_table, table_writer


def save_cohort(folder: Path, cohort: Cohort) -> None:
    save_parts(folder, [cohort])


def save_parts(folder: Path, parts: Iterable[Cohort]) -> None:
    visits, labs, exams = cohort_tables(folder)
    with (
        table_writer(visits, Visit) as add_visits,
        table_writer(labs, LabRow) as add_labs,
        table_writer(exams, ExamRow) as add_exams,
    ):
        for part in parts:
            add_visits(part.visits)
            add_labs(part.labs)
            add_exams(part.exams)


def stream_visits(folder: Path) -> Iterator[Visit]:
    return stream_table(cohort_tables(folder)[0], Visit)


def stream_labs(folder: Path) -> Iterator[LabRow]:
    return stream_table(cohort_tables(folder)[1], LabRow)


def stream_exams(folder: Path) -> Iterator[ExamRow]:
    return stream_table(cohort_tables(folder)[2], ExamRow)


def withdrawn_counts() -> tuple[int, int]:
    """The patients that the last intake left out because they had withdrawn, and their visits."""
    counts = json.loads(INTAKE_NOTES.read_bytes()).get("withdrawn", {})
    return counts.get("patients", 0), counts.get("visits", 0)


def cohorts_by_patient(folder: Path, patient_ids: Sequence[str | None]) -> Iterator[Cohort]:
    visits, labs, exams = cohort_tables(folder)
    return map(
        Cohort,
        rows_by_patient(visits, Visit, patient_ids),
        rows_by_patient(labs, LabRow, patient_ids),
        rows_by_patient(exams, ExamRow, patient_ids),
    )


def load_cohort(folder: Path, patient_id: str | None = None) -> Cohort:
    visits, labs, exams = cohort_tables(folder)
    return Cohort(
        read_table(visits, Visit, patient_id),
        read_table(labs, LabRow, patient_id),
        read_table(exams, ExamRow, patient_id),
    )
