"""What a case holds. A `report_page` counts on through a visit's files, as a prompt does."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from lumesage.records.cohort import ExamRow, Sex
from lumesage.records.facts import Fact
from lumesage.records.pages import ExamLocation, Location, Place, VitalLocation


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
    # Under pseudonyms, items are drawn by these, so that the key has no say in what is asked.
    patient_seed: str | None = None
    visit_seed: str | None = None


class Mention(NamedTuple):
    """A line of a report, from which a task can tell where else a result stands."""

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
