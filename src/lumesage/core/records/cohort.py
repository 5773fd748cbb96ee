"""A cohort as its workbook gives it, with text as typed, and the split that each visit is in."""

import json
from datetime import datetime
from functools import cache
from hashlib import sha256
from typing import Literal, NamedTuple

Support = Literal["text_layer", "agreed", "verified", "unconfirmed"]


class Mark(NamedTuple):
    """How far one row of a workbook that was transcribed from pages has been confirmed.

    For a visit, that is whether its list of results is complete. `files` are its reports.
    """

    patient_id: str | None
    visit_id: str | None
    table: Literal["visits", "labs", "exams"]
    source_sheet: str
    source_row: int
    support: Support
    files: list[str]
    # The start of the digest of the report that the row was read from, if the row says it.
    read_from: str | None = None


Partition = Literal["train", "development", "hidden_test", "public"]


class Assignment(NamedTuple):
    """The split that one visit is in. If `partition` is null, `left_out` says why."""

    patient_id: str
    visit_id: str
    partition: Partition | None
    evaluated: bool
    left_out: str | None = None
    fold: int | None = None


Sex = Literal["male", "female"]


class Visit(NamedTuple):
    """One check-up. `visit_id` is unique within a patient, not always across patients."""

    patient_id: str
    visit_id: str
    registered_at: datetime | None
    source_sheet: str
    source_row: int
    sex: Sex | None = None
    age: float | None = None
    height: str | None = None
    weight: str | None = None
    systolic: str | None = None
    diastolic: str | None = None
    summary: str | None = None
    institution: str | None = None
    # The patient's names, id numbers, phones, addresses, employers and record numbers, one a line.
    # They are for de-identification only, and never go into a result, a note or a message.
    identifiers: str | None = None


class LabRow(NamedTuple):
    """One result: a row of a long sheet, or a filled cell of a wide one.

    `patient_id` or `visit_id` is null when the row belongs to no known visit.
    `dated_at` is a date whose meaning the source leaves open, such as 检查日期.
    """

    field_id: str
    patient_id: str | None
    visit_id: str | None
    source_sheet: str
    source_row: int
    source_column: int
    raw_name: str | None
    raw_value: str | None
    native_number: bool = False
    panel: str | None = None
    unit_raw: str | None = None
    range_raw: str | None = None
    flag_raw: str | None = None
    specimen: str | None = None
    method: str | None = None
    status_raw: str | None = None
    dated_at: datetime | None = None
    sampled_at: datetime | None = None
    reported_at: datetime | None = None
    exported_at: datetime | None = None


class ExamRow(NamedTuple):
    patient_id: str | None
    visit_id: str | None
    source_sheet: str
    source_row: int
    exam: str | None
    finding: str | None
    conclusion: str | None
    dated_at: datetime | None = None
    reported_at: datetime | None = None


class Cohort(NamedTuple):
    visits: list[Visit]
    labs: list[LabRow]
    exams: list[ExamRow]
    # What the reader left out or could not link, for the user. Never holds patient data.
    notes: tuple[str, ...] = ()
    # Only a workbook that was transcribed from the pages has any.
    marks: tuple[Mark, ...] = ()


class FieldIds:
    """Gives each result an id that survives other rows being added, removed or moved."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}
        self._json = cache(json.dumps)

    def next(
        self, patient_id: str | None, visit_id: str | None, panel: str | None, name: str | None
    ) -> str:
        # The bytes that `digest` would hash, at a third of its cost.
        identity = ",".join(map(self._json, (patient_id, visit_id, panel, name)))
        self._seen[identity] = occurrence = self._seen.get(identity, 0) + 1
        return sha256(f"[{identity},{occurrence}]".encode()).hexdigest()[:16]
