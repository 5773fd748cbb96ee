"""The twin's patients: when each came, and the state they were in."""

import random
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from lumesage.records.cohort import Sex, Visit
from lumesage.synthetic.findings import adult_height, with_vitals
from lumesage.synthetic.physiology import Person, full_catalogue
from lumesage.synthetic.twin.quotas import draw
from lumesage.synthetic.twin.targets import targets
from lumesage.synthetic.workbook import FIRST_ROW, VISITS_SHEET

_SEXES: tuple[Sex, Sex] = ("female", "male")


class Attendance(NamedTuple):
    visit: Visit
    sex: Sex
    registered: datetime
    traits: dict[str, float]
    # Of every test in the catalogue, ordered or not.
    results: dict[str, str]


def _registration(year: int, first: bool, chance: random.Random) -> datetime:
    # The first visit and its results fall after the 12th, so that no column can be read day first.
    day = chance.randint(13, 17) if first else chance.randint(1, 28)
    opening = datetime(year, chance.randint(3, 9), day, 7, 30)
    return opening + timedelta(seconds=chance.randrange(7200))


def attendances(patients: int, chance: random.Random) -> list[Attendance]:
    years = sorted(year for year, count in targets().visits_by_year.items() for _ in range(count))
    sexes = chance.sample([_SEXES[number % 2] for number in range(patients)], patients)
    made: list[Attendance] = []
    for number, sex in enumerate(sexes, 1):
        person = Person(sex, full_catalogue().tests, chance)
        height, first_age = adult_height(person, chance), chance.uniform(32, 55)
        dates = [
            _registration(year, not made and not index, chance)
            for index, year in enumerate(years[number - 1 :: patients])
        ]
        for index, registered in enumerate(dates):
            if index:
                person.age_by(abs(registered - dates[index - 1]).days / 365.25)
            visit = Visit(
                patient_id=f"S{number:04d}",
                visit_id=f"TJ{registered:%y}{number:05d}{index + 1}",
                registered_at=registered,
                source_sheet=VISITS_SHEET,
                source_row=FIRST_ROW + len(made),
                sex=sex,
                age=int(first_age + (registered - dates[0]).days / 365.25),
                institution=targets().institution,
            )
            visit = with_vitals(visit, person, height, chance)
            made.append(Attendance(visit, sex, registered, dict(person.traits), person.results()))
    return _with_empty_vitals(made, chance)


def _with_empty_vitals(made: list[Attendance], chance: random.Random) -> list[Attendance]:
    groups = targets().empty_vitals
    chosen = draw(range(len(made)), len(groups), "empty vitals", chance)
    for index, group in zip(chosen, groups, strict=True):
        emptied: dict[str, Any] = dict.fromkeys(group)
        made[index] = made[index]._replace(visit=made[index].visit._replace(**emptied))
    return made
