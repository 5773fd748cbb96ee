"""One visit with everything that its report prints."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from lumesage.core.content import load_content
from lumesage.core.paths import shard_name
from lumesage.core.records.cohort import Cohort, ExamRow, LabRow, Visit

FLAGS = {"↑": "high", "↓": "low", "异常": "abnormal"}


class Checkup(NamedTuple):
    visit: Visit
    labs: list[LabRow]
    exams: list[ExamRow]
    # The patient's visits on earlier days, oldest first.
    earlier: tuple["Checkup", ...] = ()
    # The laboratory's short names, by field id.
    codes: Mapping[str, str] = {}

    @property
    def document_id(self) -> str:
        return f"{shard_name(self.visit.patient_id)}/{shard_name(self.visit.visit_id)}.pdf"

    @property
    def panels(self) -> list[list[LabRow]]:
        return [list(rows) for _, rows in groupby(self.labs, panel_and_day)]

    @property
    def distinct_exams(self) -> list[ExamRow]:
        """The exams, without rows that the workbook has twice."""
        return list({exam._replace(source_row=0): exam for exam in self.exams}.values())

    def results(self) -> dict[tuple[str | None, ...], str]:
        """Each value, keyed by `same_test`. A test that was done twice is left out."""
        found = defaultdict(list)
        for row in self.labs:
            found[same_test(row)].append(row.raw_value or "")
        return {test: values[0] for test, values in found.items() if len(values) == 1}


def same_test(row: LabRow) -> tuple[str | None, ...]:
    """The key by which a test is recognised from one visit to the next."""
    return row.panel, row.raw_name, row.unit_raw


def panel_and_day(row: LabRow) -> tuple[str | None, str | None]:
    moment = row.dated_at or row.reported_at or row.sampled_at
    return row.panel, f"{moment:%Y-%m-%d}" if moment else None


@cache
def wording() -> Any:
    return load_content("synthetic/report.yaml")


def labelled(label: str, value: object) -> str:
    return f"{wording()[label]}：{value}"


def checkups(cohort: Cohort) -> Iterator[Checkup]:
    """Each visit of the cohort with its rows, and with the patient's earlier visits."""
    labs, exams, dated = defaultdict(list), defaultdict(list), defaultdict(list)
    for lab in cohort.labs:
        labs[lab.patient_id, lab.visit_id].append(lab)
    for exam in cohort.exams:
        exams[exam.patient_id, exam.visit_id].append(exam)
    alone = [
        Checkup(visit, labs[key := (visit.patient_id, visit.visit_id)], exams[key])
        for visit in cohort.visits
    ]
    for checkup in alone:
        if moment := checkup.visit.registered_at:
            dated[checkup.visit.patient_id].append((moment.date(), checkup))
    for own in dated.values():
        own.sort(key=lambda entry: entry[0])
    for checkup in alone:
        moment, own = checkup.visit.registered_at, dated[checkup.visit.patient_id]
        earlier = (other for day, other in own if moment and day < moment.date())
        yield checkup._replace(earlier=tuple(earlier))
