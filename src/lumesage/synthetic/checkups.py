"""A seeded synthetic cohort. A patient depends only on the seed and their own number."""

import random
from datetime import datetime, timedelta

from lumesage.records.cohort import Cohort, ExamRow, FieldIds, LabRow, Sex, Visit
from lumesage.records.content import load_content
from lumesage.settings.cohort import GeneratedCohort
from lumesage.synthetic.findings import (
    adult_height,
    finding_of,
    printed_flag,
    summary,
    usual_conclusions,
    with_vitals,
)
from lumesage.synthetic.physiology import Panel, Person, catalogue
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
        self.cohort = Cohort([], [], [])
        self._seed = settings.seed
        self._small = settings.shape == "small"
        self._panels = _panels(settings.shape)
        self._exams = load_content("synthetic/exams.yaml")
        self._usual = usual_conclusions(self._exams["exams"])
        self._field_ids = FieldIds()

    def add_patient(self, number: int) -> None:
        chance = random.Random(f"{self._seed}/{number}")
        sex: Sex = "female" if chance.random() < 0.5 else "male"
        person = Person(sex, catalogue().tests, chance)
        height = adult_height(person, chance)
        institution = chance.choice(INSTITUTIONS)
        first = datetime(2022, 1, 4, 7, 30) + timedelta(days=chance.randrange(420))
        first_age, day = chance.uniform(28, 55), 0
        for ordinal in range(1, VISITS_PER_PATIENT + 1):
            registered = first + timedelta(days=day, seconds=chance.randrange(7200))
            visit = Visit(
                patient_id=f"S{number:04d}",
                visit_id=f"TJ{registered:%y}{number:05d}{ordinal}",
                registered_at=registered,
                source_sheet=VISITS_SHEET,
                source_row=FIRST_ROW + len(self.cohort.visits),
                sex=sex,
                age=int(first_age + day / 365.25),
                institution=institution,
            )
            visit = with_vitals(visit, person, height, chance)
            labs, exams = (
                self._add_labs(visit, person, chance),
                self._add_exams(visit, person, chance),
            )
            advice = summary(labs, exams, self._usual, self._exams["summary"])
            self.cohort.visits.append(visit._replace(summary=advice))
            gap = chance.randrange(200, 620)
            person.age_by(gap / 365.25)
            day += gap

    @staticmethod
    def _done_at(visit: Visit, chance: random.Random, longest_lag: int) -> datetime:
        assert visit.registered_at is not None
        lag = 0 if chance.random() < 0.7 else chance.randint(1, longest_lag)
        return visit.registered_at + timedelta(days=lag, seconds=chance.randrange(1800, 21_600))

    def _add_labs(self, visit: Visit, person: Person, chance: random.Random) -> list[LabRow]:
        start, results = len(self.cohort.labs), person.results()
        for panel in self._panels:
            if chance.random() >= panel.ordered:
                continue
            dated_at = self._done_at(visit, chance, 3)
            for test in panel.tests:
                blank = chance.random() < _RANGE_LEFT_BLANK
                reference = None if blank else test.range_for(person.sex)
                row = LabRow(
                    self._field_ids.next(visit.patient_id, visit.visit_id, panel.name, test.name),
                    visit.patient_id,
                    visit.visit_id,
                    LABS_SHEET,
                    FIRST_ROW + len(self.cohort.labs),
                    RESULT_COLUMN,
                    raw_name=test.name,
                    raw_value=results[test.id],
                    panel=panel.name,
                    unit_raw=test.unit,
                    range_raw=reference,
                    flag_raw=printed_flag(results[test.id], reference),
                    dated_at=dated_at,
                )
                self.cohort.labs.append(row)
        return self.cohort.labs[start:]

    def _add_exams(self, visit: Visit, person: Person, chance: random.Random) -> list[ExamRow]:
        start = len(self.cohort.exams)
        for exam in self._exams["exams"][: 1 if self._small else None]:
            case = finding_of(exam, person.traits)
            row = ExamRow(
                visit.patient_id,
                visit.visit_id,
                EXAMS_SHEET,
                FIRST_ROW + len(self.cohort.exams),
                exam=exam["name"],
                finding=case["finding"],
                conclusion=case["conclusion"],
                dated_at=self._done_at(visit, chance, 9),
            )
            self.cohort.exams.append(row)
        return self.cohort.exams[start:]


def generate_checkups(settings: GeneratedCohort) -> Cohort:
    """The cohort as its reports print it."""
    generator = _Generator(settings)
    for number in range(1, settings.patients + 1):
        generator.add_patient(number)
    return generator.cohort
