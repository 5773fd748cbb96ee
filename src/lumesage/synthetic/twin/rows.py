"""The twin's visits, lab rows and exam rows, with their repeats, duplicates and gaps."""

import random
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from lumesage.core.records.cohort import ExamRow, FieldIds, LabRow, Sex, Visit
from lumesage.synthetic.checkups import adult_height, finding_of, printed_flag, with_vitals
from lumesage.synthetic.physiology import Panel, Person, Test, full_catalogue
from lumesage.synthetic.twin.targets import (
    done_at,
    draw,
    lags,
    out_of_reach,
    subset_with_total,
    targets,
)
from lumesage.synthetic.workbook import (
    EXAMS_SHEET,
    FIRST_ROW,
    LABS_SHEET,
    RESULT_COLUMN,
    VISITS_SHEET,
)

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


# The odds that a routine panel, and an optional one, is reported on the day of registration.
_SAME_DAY_IF_ROUTINE, _SAME_DAY_IF_OPTIONAL = 0.63, 0.2


class _Order(NamedTuple):
    attendance: Attendance
    panel: Panel


def _orders(attendances: list[Attendance], chance: random.Random) -> list[_Order]:
    """Panels whose rows, and rows without a unit, both add up to their targets."""
    offered = [
        _Order(attendance, panel)
        for attendance in attendances
        for panel in full_catalogue().panels
        if panel.sex in (None, attendance.sex)
    ]
    # Both counts in one number: rows are the high digits, and no sum of the low ones can carry.
    base = 1 + sum(test.unit is None for order in offered for test in order.panel.tests)
    sizes = [sum(base + (test.unit is None) for test in order.panel.tests) for order in offered]
    # One visit takes everything on offer, so that there is enough to fill the longest report.
    fullest = chance.choice(attendances)
    optional = [
        index
        for index, order in enumerate(offered)
        if order.panel.ordered < 1 and order.attendance is not fullest
    ]
    excess = sum(sizes) - (targets().labs.rows * base + targets().labs.empty_units)
    declined = subset_with_total(
        [sizes[index] for index in optional],
        [1 - offered[index].panel.ordered for index in optional],
        excess,
        "lab rows and empty units",
        chance,
    )
    left_out = {optional[position] for position in declined}
    return [order for index, order in enumerate(offered) if index not in left_out]


def _lags(orders: list[_Order], chance: random.Random) -> dict[int, int]:
    same_day = subset_with_total(
        [len(panel.tests) for _, panel in orders],
        [_SAME_DAY_IF_OPTIONAL if p.ordered < 1 else _SAME_DAY_IF_ROUTINE for _, p in orders],
        targets().labs.same_day,
        "same-day lab rows",
        chance,
    )
    late = [index for index in range(len(orders)) if index not in same_day]
    return lags(late, targets().labs.longest_lag, chance)


def _spellings(orders: list[_Order], chance: random.Random) -> dict[tuple[str, int], str]:
    """Each test's name in each year. A name that is changed stays until it is changed again."""
    tests: dict[str, Test] = {test.id: test for _, panel in orders for test in panel.tests}
    slots = sorted({(t.id, each.registered.year) for each, panel in orders for t in panel.tests})
    first_year = dict(reversed(slots))
    used = {test.name for test in tests.values()}
    renamed = {}
    for test_id, year in chance.sample(slots, len(slots)):
        fresh = [name for name in tests[test_id].other_spellings if name not in used]
        if fresh and year > first_year[test_id] and len(used) < targets().labs.distinct_names:
            renamed[test_id, year] = chance.choice(fresh)
            used.add(renamed[test_id, year])
    if len(used) != targets().labs.distinct_names:
        raise out_of_reach("distinct names")
    current = {test_id: test.name for test_id, test in tests.items()}
    names = {}
    for test_id, year in slots:
        names[test_id, year] = current[test_id] = renamed.get((test_id, year), current[test_id])
    return names


def _with_empty_ranges(rows: list[LabRow], chance: random.Random) -> list[LabRow]:
    """Some tests never have a range; others lose theirs, and with it their flag."""
    ranged = [index for index, row in enumerate(rows) if row.range_raw]
    short = targets().labs.empty_ranges - (len(rows) - len(ranged))
    for index in draw(ranged, short, "empty ranges", chance):
        rows[index] = rows[index]._replace(range_raw=None, flag_raw=None)
    return rows


def lab_rows(attendances: list[Attendance], chance: random.Random) -> list[LabRow]:
    orders = _orders(attendances, chance)
    delays, names, field_ids = _lags(orders, chance), _spellings(orders, chance), FieldIds()
    rows: list[LabRow] = []
    for index, ((visit, sex, registered, _, results), panel) in enumerate(orders):
        dated_at = done_at(registered, delays.get(index, 0), chance)
        for test in panel.tests:
            name, reference = names[test.id, registered.year], test.range_for(sex)
            row = LabRow(
                field_ids.next(visit.patient_id, visit.visit_id, panel.name, name),
                visit.patient_id,
                visit.visit_id,
                LABS_SHEET,
                FIRST_ROW + len(rows),
                RESULT_COLUMN,
                raw_name=name,
                raw_value=results[test.id],
                panel=panel.name,
                unit_raw=test.unit,
                range_raw=reference,
                flag_raw=printed_flag(results[test.id], reference),
                dated_at=dated_at,
            )
            rows.append(row)
    return _with_empty_ranges(rows, chance)


class _Booking(NamedTuple):
    """`attendance` and `exam` are indexes, so bookings sort into the order of the sheet."""

    attendance: int
    exam: int
    repeat: bool = False
    copies: int = 1


def _book(
    kind: str, attendances: list[Attendance], exams: Any, chance: random.Random
) -> list[_Booking]:
    wanted = targets().exams
    repeats, duplicates = wanted.repeated.count(kind), wanted.duplicated.count(kind)
    count = wanted.rows[kind] - repeats - duplicates
    offered = [
        _Booking(index, number)
        for index, attendance in enumerate(attendances)
        for number, exam in enumerate(exams)
        if exam["kind"] == kind and exam.get("sex") in (None, attendance.sex)
    ]
    if not repeats + duplicates <= count <= len(offered):
        raise out_of_reach(f"rows of {kind}")
    offered.sort(key=lambda each: chance.random() - exams[each.exam].get("ordered", 1))
    booked = chance.sample(offered[:count], count)
    return [
        *(each._replace(copies=2) for each in booked[:duplicates]),
        *booked[duplicates:],
        *(each._replace(repeat=True) for each in booked[duplicates : duplicates + repeats]),
    ]


def exam_rows(attendances: list[Attendance], exams: Any, chance: random.Random) -> list[ExamRow]:
    wanted = targets().exams
    bookings = sorted(
        each for kind in wanted.rows for each in _book(kind, attendances, exams, chance)
    )
    repeats = [index for index, each in enumerate(bookings) if each.repeat]
    # An exam that is repeated stays on the first day, so its repeat comes later.
    plain = [
        index
        for index, each in enumerate(bookings)
        if not each.repeat and each.copies == 1 and index + 1 not in repeats
    ]
    put_off = sum(wanted.rows.values()) - wanted.same_day - len(repeats)
    late = repeats + draw(plain, put_off, "same-day exams", chance)
    delays = lags(late, wanted.longest_lag, chance)
    undescribed = draw(plain, wanted.empty_findings, "empty findings", chance)
    rows: list[ExamRow] = []
    for index, booking in enumerate(bookings):
        attendance, exam = attendances[booking.attendance], exams[booking.exam]
        case = finding_of(exam, attendance.traits)
        row = ExamRow(
            attendance.visit.patient_id,
            attendance.visit.visit_id,
            EXAMS_SHEET,
            FIRST_ROW + len(rows),
            exam=exam["name"],
            finding=None if index in undescribed else case["finding"],
            conclusion=case["conclusion"],
            dated_at=done_at(attendance.registered, delays.get(index, 0), chance),
        )
        rows += [row._replace(source_row=row.source_row + copy) for copy in range(booking.copies)]
    return rows
