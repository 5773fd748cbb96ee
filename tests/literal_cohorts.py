"""Small cohorts written out in a test, and the way from any cohort to its items and prompts."""

from collections import defaultdict
from datetime import datetime
from functools import cache
from typing import NamedTuple

from lumesage.case.assembly import assemble
from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.cohort import Cohort, FieldIds, LabRow, Visit
from lumesage.core.records.pages import ExamLocation, Location, Report
from lumesage.core.settings.cohort import GeneratedCohort, Reading
from lumesage.core.settings.method import Items
from lumesage.scoring.grounds import PatientGrounds
from lumesage.synthetic.cohorts import generate
from lumesage.tasks.item_maker import ItemOptions
from lumesage.tasks.patient_record import patient_record_of
from lumesage.tasks.registry import TASKS
from lumesage.tracks.evidence import evidence_of, grounds_in
from lumesage.tracks.prompts import pose, reports_of

FIRST_LAB_PAGE, ROWS_PER_PAGE = 2, 10


class Lab(NamedTuple):
    name: str
    value: str
    unit: str | None = None
    range: str | None = None
    panel: str | None = None
    flag: str | None = None
    method: str | None = None


def hemoglobin(value, unit="g/L", range="130-175", **more):
    return Lab("血红蛋白", value, unit, range, **more)


def patient(results, patient_id="P1", **details):
    """`results` maps a day, which is also the visit's id, to its labs."""
    cohort, ids = Cohort([], [], []), FieldIds()
    for day, labs in results.items():
        moment = datetime.fromisoformat(day)
        cohort.visits.append(
            Visit(patient_id, day, moment, "visits", len(cohort.visits) + 2, **details)
        )
        for lab in labs:
            cohort.labs.append(
                LabRow(
                    ids.next(patient_id, day, lab.panel, lab.name),
                    patient_id,
                    day,
                    "labs",
                    len(cohort.labs) + 2,
                    4,
                    lab.name,
                    lab.value,
                    panel=lab.panel,
                    unit_raw=lab.unit,
                    range_raw=lab.range,
                    flag_raw=lab.flag,
                    method=lab.method,
                    dated_at=moment,
                )
            )
    return cohort


def together(*cohorts):
    return Cohort(*([row for cohort in cohorts for row in cohort[table]] for table in range(3)))


@cache
def generated(shape="checkup", patients=12):
    return generate(GeneratedCohort(kind="generated", name="test", shape=shape, patients=patients))


def rows_by_visit(cohort):
    rows = defaultdict(list)
    for row in cohort.labs:
        rows[row.patient_id, row.visit_id].append(row)
    return rows


class Bench:
    """A cohort whose reports have a cover and then ten results a page."""

    def __init__(self, cohort, scanned_lines=(), **shown_on_every_page):
        self.cohort, self._lines = cohort, scanned_lines
        self._facts = standardize(cohort.labs, cohort.visits, Reading())
        rows = rows_by_visit(cohort)
        self._exams = [ExamLocation(*e[:2], e.source_row, 1, True) for e in cohort.exams]
        self._reports = [
            Report(*key, [key[1]], True, FIRST_LAB_PAGE + (len(rows[key]) - 1) // ROWS_PER_PAGE)
            for key in (visit[:2] for visit in cohort.visits)
        ]
        self._locations = [
            _location(row, FIRST_LAB_PAGE + index // ROWS_PER_PAGE)._replace(**shown_on_every_page)
            for own in rows.values()
            for index, row in enumerate(own)
        ]
        places = self._reports, self._locations, self._exams, self._lines
        self.cases = {
            name: assemble(
                cohort._replace(visits=[v for v in cohort.visits if v.patient_id == name]),
                self._facts,
                *places,
            )
            for name in sorted({visit.patient_id for visit in cohort.visits})
        }
        self._evidence = {name: evidence_of(case) for name, case in self.cases.items()}

    def items(self, *tasks, language="zh", hides_summary=False, **settings):
        posing = ItemOptions(Items(**settings), language, "zh", hides_summary)
        return [
            item
            for chart in (patient_record_of(case) for case in self.cases.values() if case.visits)
            for task in tasks or (1, 3, 5)
            for item in TASKS[task].make_items(chart, posing)
        ]

    def grounds(self, *items):
        """Of one patient's items."""
        own = self._evidence.get(items[0].patient_id, {})
        shown = dict(each for item in items for each in reports_of(item, own, {}))
        return PatientGrounds(row for pair in shown.items() for row in grounds_in("", *pair))

    def prompt(self, item):
        return pose(item, "B", self._evidence.get(item.patient_id, {}))


def _location(row, page):
    printed = {"name": row.raw_name, "value": row.raw_value, "unit": row.unit_raw}
    printed |= {"range": row.range_raw, "flag": row.flag_raw}
    return Location(
        field_id=row.field_id,
        patient_id=row.patient_id,
        visit_id=row.visit_id,
        document_id=row.visit_id,
        page=page,
        report_page=page,
        printed_page=page - 1,
        box=[0, 0, 1, 1],
        basis="constructed",
        page_value=row.raw_value,
        page_unit=row.unit_raw,
        page_range=row.range_raw,
        agrees=True,
        cells=[cell for cell, text in printed.items() if text],
    )
