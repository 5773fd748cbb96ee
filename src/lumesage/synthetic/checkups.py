"""Generates a cohort with its vitals, exams and summaries. Each patient has their own seed."""

import random
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.cohort import Cohort, ExamRow, FieldIds, LabRow, Sex, Visit
from lumesage.core.settings.cohort import GeneratedCohort
from lumesage.synthetic.physiology import Panel, Person, catalogue
from lumesage.synthetic.report_content import FLAGS
from lumesage.synthetic.workbook import (
    EXAMS_SHEET,
    FIRST_ROW,
    LABS_SHEET,
    RESULT_COLUMN,
    VISITS_SHEET,
)

VISITS_PER_PATIENT = 3
INSTITUTIONS = ("合成体检中心甲", "合成体检中心乙", "合成体检中心丙")
_RANGE_LEFT_BLANK = 0.06


def done_at(registered: datetime, lag: int, rng: random.Random) -> datetime:
    """When a result is reported: `lag` days and a few hours after registration."""
    return registered + timedelta(days=lag, seconds=rng.randrange(1800, 21_600))


def adult_height(person: Person, rng: random.Random) -> float:
    return rng.gauss(159 if person.sex == "female" else 171, 5.5)


def with_vitals(visit: Visit, person: Person, height: float, rng: random.Random) -> Visit:
    metabolic = person.traits["metabolic"]
    systolic = 121 + 8 * metabolic + rng.gauss(0, 7)
    return visit._replace(
        height=f"{height + rng.gauss(0, 0.3):.0f}",
        weight=f"{(23.8 + 2.4 * metabolic) * (height / 100) ** 2:.0f}",
        systolic=f"{systolic:.0f}",
        diastolic=f"{0.62 * systolic + rng.gauss(0, 4):.0f}",
    )


def finding_of(exam: Any, traits: dict[str, float]) -> Any:
    """The exam's first finding whose trait is above its threshold, or else its usual one."""
    *unusual, usual = exam["findings"]
    return next((case for case in unusual if traits[case["trait"]] > case["above"]), usual)


def usual_conclusions(exams: Any) -> set[str]:
    return {exam["findings"][-1]["conclusion"] for exam in exams}


def printed_flag(value: str, reference: str | None) -> str | None:
    """The flag that a laboratory would print.

    It shares no code with the range check, which is tested against it.
    """
    if reference is None or value.startswith("<"):
        return None
    if not (bounds := [float(bound) for bound in re.findall(r"\d+\.?\d*", reference)]):
        return None if value == reference else "异常"
    number = float(value)
    if reference[0] in "<≤":
        return "↑" if number > bounds[0] or (number == bounds[0] and reference[0] == "<") else None
    if reference[0] in ">≥":
        return "↓" if number < bounds[0] or (number == bounds[0] and reference[0] == ">") else None
    return "↓" if number < bounds[0] else "↑" if number > bounds[1] else None


def summary(labs: list[LabRow], exams: list[ExamRow], usual: set[str], wording: Any) -> str:
    """The doctor's summary: a numbered line for each unusual exam, and one for flagged results."""
    lines = [
        wording["exam"].format(exam=exam.exam, conclusion=exam.conclusion)
        for exam in exams
        if exam.conclusion not in usual
    ]
    flagged = [
        wording[FLAGS[row.flag_raw]].format(name=row.raw_name) for row in labs if row.flag_raw
    ]
    if flagged:
        lines.append(wording["labs"].format(findings="、".join(flagged)))
    # A repeated exam is reported once.
    numbered = [f"{number}. {line}" for number, line in enumerate(dict.fromkeys(lines), 1)]
    return "\n".join(numbered) or str(wording["nothing"])


def _panels(shape: str) -> list[Panel]:
    if shape != "small":
        return catalogue().panels
    return [
        panel.model_copy(update={"tests": kept})
        for panel in catalogue().panels
        if (kept := [test for test in panel.tests if test.id in catalogue().small])
    ]


class _Generator:
    def __init__(self, settings: GeneratedCohort) -> None:
        self._visit_rows, self._lab_rows, self._exam_rows = (count(FIRST_ROW) for _ in range(3))
        self._seed = settings.seed
        self._small = settings.shape == "small"
        self._panels = _panels(settings.shape)
        self._exams = load_content("synthetic/exams.yaml")
        self._usual = usual_conclusions(self._exams["exams"])

    def patient(self, number: int) -> Cohort:
        own, field_ids = Cohort([], [], []), FieldIds()
        rng = random.Random(f"{self._seed}/{number}")
        sex: Sex = "female" if rng.random() < 0.5 else "male"
        person = Person(sex, catalogue().tests, rng)
        height = adult_height(person, rng)
        institution = rng.choice(INSTITUTIONS)
        first = datetime(2022, 1, 4, 7, 30) + timedelta(days=rng.randrange(420))
        first_age, day = rng.uniform(28, 55), 0
        for ordinal in range(1, VISITS_PER_PATIENT + 1):
            registered = first + timedelta(days=day, seconds=rng.randrange(7200))
            visit = Visit(
                patient_id=f"S{number:04d}",
                visit_id=f"TJ{registered:%y}{number:05d}{ordinal}",
                registered_at=registered,
                source_sheet=VISITS_SHEET,
                source_row=next(self._visit_rows),
                sex=sex,
                age=int(first_age + day / 365.25),
                institution=institution,
            )
            visit = with_vitals(visit, person, height, rng)
            labs = list(self._labs(visit, person, rng, field_ids))
            exams = list(self._exams_of(visit, person, rng))
            advice = summary(labs, exams, self._usual, self._exams["summary"])
            own.visits.append(visit._replace(summary=advice))
            own.labs.extend(labs)
            own.exams.extend(exams)
            gap = rng.randrange(200, 620)
            person.age_by(gap / 365.25)
            day += gap
        return own

    @staticmethod
    def _random_done_at(visit: Visit, rng: random.Random, longest_lag: int) -> datetime:
        assert visit.registered_at is not None
        lag = 0 if rng.random() < 0.7 else rng.randint(1, longest_lag)
        return done_at(visit.registered_at, lag, rng)

    def _labs(
        self, visit: Visit, person: Person, rng: random.Random, field_ids: FieldIds
    ) -> Iterator[LabRow]:
        results = person.results()
        for panel in self._panels:
            if rng.random() >= panel.ordered:
                continue
            dated_at = self._random_done_at(visit, rng, 3)
            for test in panel.tests:
                blank = rng.random() < _RANGE_LEFT_BLANK
                reference = None if blank else test.range_for(person.sex)
                yield LabRow(
                    field_ids.next(visit.patient_id, visit.visit_id, panel.name, test.name),
                    visit.patient_id,
                    visit.visit_id,
                    LABS_SHEET,
                    next(self._lab_rows),
                    RESULT_COLUMN,
                    raw_name=test.name,
                    raw_value=results[test.id],
                    panel=panel.name,
                    unit_raw=test.unit,
                    range_raw=reference,
                    flag_raw=printed_flag(results[test.id], reference),
                    dated_at=dated_at,
                )

    def _exams_of(self, visit: Visit, person: Person, rng: random.Random) -> Iterator[ExamRow]:
        for exam in self._exams["exams"][: 1 if self._small else None]:
            case = finding_of(exam, person.traits)
            yield ExamRow(
                visit.patient_id,
                visit.visit_id,
                EXAMS_SHEET,
                next(self._exam_rows),
                exam=exam["name"],
                finding=case["finding"],
                conclusion=case["conclusion"],
                dated_at=self._random_done_at(visit, rng, 9),
            )


def each_patient(settings: GeneratedCohort) -> Iterator[Cohort]:
    return map(_Generator(settings).patient, range(1, settings.patients + 1))


def generate_checkups(settings: GeneratedCohort) -> Cohort:
    """The cohort as its reports print it."""
    whole = Cohort([], [], [])
    for own in each_patient(settings):
        whole.visits.extend(own.visits)
        whole.labs.extend(own.labs)
        whole.exams.extend(own.exams)
    return whole
