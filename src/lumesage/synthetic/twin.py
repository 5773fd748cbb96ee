"""Generates the "twin": a synthetic cohort with exactly the counts in the protocol's attachment.

It is not the paper's data. The counts are in `content/synthetic/twin.yaml`. Its workbook has the
attachment's repeats, gaps, mixed cell types and month-first dates.
"""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.records.cohort import Cohort, ExamRow, FieldIds, LabRow, Sex, Visit
from lumesage.core.settings.base import Section, validate
from lumesage.core.settings.cohort import GeneratedCohort
from lumesage.core.xlsx import Cell
from lumesage.synthetic.checkups import (
    adult_height,
    done_at,
    finding_of,
    printed_flag,
    summary,
    usual_conclusions,
    with_vitals,
)
from lumesage.synthetic.physiology import Panel, Person, Test, full_catalogue
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import FRONT_PAGES
from lumesage.synthetic.workbook import (
    EXAMS_SHEET,
    FIRST_ROW,
    LABS_SHEET,
    RESULT_COLUMN,
    VISITS_SHEET,
    export_rows,
    is_plain_number,
)

Item = TypeVar("Item")

_SEXES: tuple[Sex, Sex] = ("female", "male")

# The odds that a routine panel, and an optional one, is reported on the day of registration.
_SAME_DAY_IF_ROUTINE, _SAME_DAY_IF_OPTIONAL = 0.63, 0.2


class _PageTargets(Section):
    total: int
    fewest: int
    most: int


class _LabTargets(Section):
    rows: int
    native_numbers: int
    unit_in_result: int
    empty_units: int
    empty_ranges: int
    distinct_names: int
    same_day: int
    longest_lag: int


class _ExamTargets(Section):
    rows: dict[str, int]
    duplicated: list[str]
    repeated: list[str]
    empty_findings: int
    same_day: int
    longest_lag: int


class Targets(Section):
    version: int
    institution: str
    visits_by_year: dict[int, int]
    pages: _PageTargets
    empty_vitals: list[list[Literal["height", "weight", "systolic", "diastolic"]]]
    labs: _LabTargets
    exams: _ExamTargets


@cache
def targets() -> Targets:
    return validate(Targets, load_content("synthetic/twin.yaml"), "content/synthetic/twin.yaml")


def _out_of_reach(target: str) -> UserError:
    return UserError(
        f"The twin cannot have the {target} that content/synthetic/twin.yaml asks for, given the "
        "other counts there and the tests and exams in content/synthetic."
    )


def _sample(items: Sequence[Item], count: int, target: str, rng: random.Random) -> list[Item]:
    if not 0 <= count <= len(items):
        raise _out_of_reach(target)
    return rng.sample(items, count)


def subset_with_total(
    sizes: Sequence[int], odds: Sequence[float], total: int, target: str, rng: random.Random
) -> set[int]:
    """Random indices whose sizes add up to `total`. Each is taken at its `odds` where possible."""
    order = rng.sample(range(len(sizes)), len(sizes))
    # Bit n of reachable[i] says that some of the first i items add up to n.
    reachable = [1]
    for index in order:
        reachable.append(reachable[-1] | reachable[-1] << sizes[index])
    if total < 0 or not reachable.pop() >> total & 1:
        raise _out_of_reach(target)
    chosen = set()
    for index, rest in zip(reversed(order), reversed(reachable), strict=True):
        can_take = total >= sizes[index] and rest >> (total - sizes[index]) & 1
        can_leave = rest >> total & 1
        if can_take and (not can_leave or rng.random() < odds[index]):
            chosen.add(index)
            total -= sizes[index]
    return chosen


def _delays(late: Sequence[int], longest: int, rng: random.Random) -> dict[int, int]:
    """A delay in days for each index in `late`: `longest` for one, at most half for the rest."""
    days = {index: rng.randint(1, max(1, longest // 2)) for index in late}
    return days | dict.fromkeys(_sample(late, 1, "longest lag", rng), longest)


class _TwinVisit(NamedTuple):
    visit: Visit
    sex: Sex
    registered: datetime
    traits: dict[str, float]
    # The result of every test in the catalogue, whether or not it was ordered.
    results: dict[str, str]


def _registration(year: int, first: bool, rng: random.Random) -> datetime:
    # The first visit and its results fall after the 12th, so that no column can be read day first.
    day = rng.randint(13, 17) if first else rng.randint(1, 28)
    opening = datetime(year, rng.randint(3, 9), day, 7, 30)
    return opening + timedelta(seconds=rng.randrange(7200))


def _twin_visits(patients: int, rng: random.Random) -> list[_TwinVisit]:
    years = sorted(year for year, count in targets().visits_by_year.items() for _ in range(count))
    sexes = rng.sample([_SEXES[number % 2] for number in range(patients)], patients)
    made: list[_TwinVisit] = []
    for number, sex in enumerate(sexes, 1):
        person = Person(sex, full_catalogue().tests, rng)
        height, first_age = adult_height(person, rng), rng.uniform(32, 55)
        dates = [
            _registration(year, not made and not index, rng)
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
            visit = with_vitals(visit, person, height, rng)
            made.append(_TwinVisit(visit, sex, registered, dict(person.traits), person.results()))
    return _with_empty_vitals(made, rng)


def _with_empty_vitals(made: list[_TwinVisit], rng: random.Random) -> list[_TwinVisit]:
    groups = targets().empty_vitals
    chosen = _sample(range(len(made)), len(groups), "empty vitals", rng)
    for index, group in zip(chosen, groups, strict=True):
        emptied: dict[str, Any] = dict.fromkeys(group)
        made[index] = made[index]._replace(visit=made[index].visit._replace(**emptied))
    return made


class _Order(NamedTuple):
    attended: _TwinVisit
    panel: Panel


def _orders(visits: list[_TwinVisit], rng: random.Random) -> list[_Order]:
    """Each visit's panels, chosen to meet the targets for rows and for rows with no unit."""
    offered = [
        _Order(attended, panel)
        for attended in visits
        for panel in full_catalogue().panels
        if panel.sex in (None, attended.sex)
    ]
    # Both counts in one number: rows are the high digits, and no sum of the low ones can carry.
    base = 1 + sum(test.unit is None for order in offered for test in order.panel.tests)
    sizes = [sum(base + (test.unit is None) for test in order.panel.tests) for order in offered]
    # One visit takes everything on offer, so that there is enough to fill the longest report.
    fullest = rng.choice(visits)
    optional = [
        index
        for index, order in enumerate(offered)
        if order.panel.ordered < 1 and order.attended is not fullest
    ]
    excess = sum(sizes) - (targets().labs.rows * base + targets().labs.empty_units)
    declined = subset_with_total(
        [sizes[index] for index in optional],
        [1 - offered[index].panel.ordered for index in optional],
        excess,
        "lab rows and empty units",
        rng,
    )
    left_out = {optional[position] for position in declined}
    return [order for index, order in enumerate(offered) if index not in left_out]


def _panel_delays(orders: list[_Order], rng: random.Random) -> dict[int, int]:
    same_day = subset_with_total(
        [len(panel.tests) for _, panel in orders],
        [_SAME_DAY_IF_OPTIONAL if p.ordered < 1 else _SAME_DAY_IF_ROUTINE for _, p in orders],
        targets().labs.same_day,
        "same-day lab rows",
        rng,
    )
    late = [index for index in range(len(orders)) if index not in same_day]
    return _delays(late, targets().labs.longest_lag, rng)


def _spellings(orders: list[_Order], rng: random.Random) -> dict[tuple[str, int], str]:
    """Each test's name in each year. A name that is changed stays until it is changed again."""
    tests: dict[str, Test] = {test.id: test for _, panel in orders for test in panel.tests}
    slots = sorted({(t.id, each.registered.year) for each, panel in orders for t in panel.tests})
    first_year = dict(reversed(slots))
    used = {test.name for test in tests.values()}
    renamed = {}
    for test_id, year in rng.sample(slots, len(slots)):
        fresh = [name for name in tests[test_id].other_spellings if name not in used]
        if fresh and year > first_year[test_id] and len(used) < targets().labs.distinct_names:
            renamed[test_id, year] = rng.choice(fresh)
            used.add(renamed[test_id, year])
    if len(used) != targets().labs.distinct_names:
        raise _out_of_reach("distinct names")
    current = {test_id: test.name for test_id, test in tests.items()}
    names = {}
    for test_id, year in slots:
        names[test_id, year] = current[test_id] = renamed.get((test_id, year), current[test_id])
    return names


def _with_empty_ranges(rows: list[LabRow], rng: random.Random) -> list[LabRow]:
    """Removes ranges, and their flags, until the number of empty ones meets its target."""
    ranged = [index for index, row in enumerate(rows) if row.range_raw]
    short = targets().labs.empty_ranges - (len(rows) - len(ranged))
    for index in _sample(ranged, short, "empty ranges", rng):
        rows[index] = rows[index]._replace(range_raw=None, flag_raw=None)
    return rows


def _lab_rows(visits: list[_TwinVisit], rng: random.Random) -> list[LabRow]:
    orders = _orders(visits, rng)
    delays, names, field_ids = _panel_delays(orders, rng), _spellings(orders, rng), FieldIds()
    rows: list[LabRow] = []
    for index, ((visit, sex, registered, _, results), panel) in enumerate(orders):
        dated_at = done_at(registered, delays.get(index, 0), rng)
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
    return _with_empty_ranges(rows, rng)


class _Booking(NamedTuple):
    """One exam at one visit.

    `attended` and `exam` are indexes, so bookings sort into the order of the sheet.
    """

    attended: int
    exam: int
    repeat: bool = False
    copies: int = 1


def _book(kind: str, visits: list[_TwinVisit], exams: Any, rng: random.Random) -> list[_Booking]:
    wanted = targets().exams
    repeats, duplicates = wanted.repeated.count(kind), wanted.duplicated.count(kind)
    count = wanted.rows[kind] - repeats - duplicates
    offered = [
        _Booking(index, number)
        for index, attended in enumerate(visits)
        for number, exam in enumerate(exams)
        if exam["kind"] == kind and exam.get("sex") in (None, attended.sex)
    ]
    if not repeats + duplicates <= count <= len(offered):
        raise _out_of_reach(f"rows of {kind}")
    offered.sort(key=lambda each: rng.random() - exams[each.exam].get("ordered", 1))
    booked = rng.sample(offered[:count], count)
    return [
        *(each._replace(copies=2) for each in booked[:duplicates]),
        *booked[duplicates:],
        *(each._replace(repeat=True) for each in booked[duplicates : duplicates + repeats]),
    ]


def _exam_rows(visits: list[_TwinVisit], exams: Any, rng: random.Random) -> list[ExamRow]:
    wanted = targets().exams
    bookings = sorted(each for kind in wanted.rows for each in _book(kind, visits, exams, rng))
    repeats = [index for index, each in enumerate(bookings) if each.repeat]
    # An exam that is repeated stays on the first day, so its repeat comes later.
    plain = [
        index
        for index, each in enumerate(bookings)
        if not each.repeat and each.copies == 1 and index + 1 not in repeats
    ]
    put_off = sum(wanted.rows.values()) - wanted.same_day - len(repeats)
    late = repeats + _sample(plain, put_off, "same-day exams", rng)
    delays = _delays(late, wanted.longest_lag, rng)
    undescribed = _sample(plain, wanted.empty_findings, "empty findings", rng)
    rows: list[ExamRow] = []
    for index, booking in enumerate(bookings):
        attended, exam = visits[booking.attended], exams[booking.exam]
        case = finding_of(exam, attended.traits)
        row = ExamRow(
            attended.visit.patient_id,
            attended.visit.visit_id,
            EXAMS_SHEET,
            FIRST_ROW + len(rows),
            exam=exam["name"],
            finding=None if index in undescribed else case["finding"],
            conclusion=case["conclusion"],
            dated_at=done_at(attended.registered, delays.get(index, 0), rng),
        )
        rows += [row._replace(source_row=row.source_row + copy) for copy in range(booking.copies)]
    return rows


def generate_twin(settings: GeneratedCohort) -> Cohort:
    """The twin as its reports print it."""
    rng = random.Random(f"twin/{settings.seed}")
    exams = load_content("synthetic/full_exams.yaml")["exams"]
    usual, wording = usual_conclusions(exams), load_content("synthetic/exams.yaml")["summary"]
    made = _twin_visits(settings.patients, rng)
    cohort = Cohort(
        [each.visit for each in made], _lab_rows(made, rng), _exam_rows(made, exams, rng)
    )
    visits = [
        each.visit._replace(summary=summary(each.labs, each.exams, usual, wording))
        for each in checkups(cohort)
    ]
    return cohort._replace(visits=visits)


@cache
def page_counts(settings: GeneratedCohort) -> dict[str, int]:
    """Each report's page count, by visit id. A fuller report is longer, and no page is blank."""
    wanted = targets().pages
    room = {
        each.visit.visit_id: FRONT_PAGES + len(each.panels) + len(each.distinct_exams)
        for each in checkups(generate_twin(settings))
    }
    shortest, *between, longest = sorted(room, key=room.__getitem__)
    counts = dict.fromkeys(room, wanted.fewest) | {longest: wanted.most}
    spare = wanted.total - sum(counts.values())
    if spare < 0 or room[shortest] < wanted.fewest or room[longest] < wanted.most:
        raise _out_of_reach("pages")
    for _ in range(spare):
        growing = [visit for visit in between if counts[visit] < min(room[visit], wanted.most)]
        if not growing:
            raise _out_of_reach("pages")
        counts[max(growing, key=lambda visit: room[visit] / counts[visit])] += 1
    return counts


def _result_cells(labs: list[LabRow], rng: random.Random) -> dict[str, Cell]:
    wanted = targets().labs
    numbers = [row for row in labs if is_plain_number(row.raw_value)]
    # Only numbers lose their unit, which leaves enough of them to be stored as numbers.
    count = sum(bool(row.unit_raw) for row in labs) - wanted.unit_in_result
    bare = _sample([row for row in numbers if row.unit_raw], count, "units in results", rng)
    unitless = [row for row in numbers if not row.unit_raw]
    native = _sample(bare + unitless, wanted.native_numbers, "native numbers", rng)
    cells: dict[str, Cell] = {
        row.field_id: f"{row.raw_value} {row.unit_raw}" if row.unit_raw else row.raw_value
        for row in labs
    }
    cells.update((row.field_id, row.raw_value) for row in bare)
    cells.update((row.field_id, float(str(row.raw_value))) for row in native)
    return cells


def _month_first(moment: datetime | None) -> Cell:
    return f"{moment:%m/%d/%Y %H:%M:%S}" if moment else None


def export_twin(path: Path, cohort: Cohort, seed: int, part: Cohort | None = None) -> None:
    """Writes the workbook. With a `part`, only its rows are written, each as in the whole."""
    cells = _result_cells(cohort.labs, random.Random(f"twin/{seed}/export"))
    written = part or cohort
    rows = written.visits, written.labs, written.exams
    export_rows(path, *rows, lambda row: cells[row.field_id], _month_first)
