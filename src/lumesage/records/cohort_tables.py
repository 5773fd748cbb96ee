"""A cohort as three Parquet tables."""

from pathlib import Path

from lumesage.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.records.layout import cohort_tables
from lumesage.records.tables import read_table, write_table


def save_cohort(folder: Path, cohort: Cohort) -> None:
    visits, labs, exams = cohort_tables(folder)
    write_table(visits, Visit, cohort.visits)
    write_table(labs, LabRow, cohort.labs)
    write_table(exams, ExamRow, cohort.exams)


def load_cohort(folder: Path, patient_id: str | None = None) -> Cohort:
    visits, labs, exams = cohort_tables(folder)
    return Cohort(
        read_table(visits, Visit, patient_id),
        read_table(labs, LabRow, patient_id),
        read_table(exams, ExamRow, patient_id),
    )
