"""The twin's exam rows, with their repeats, duplicates and gaps."""

import random
from typing import Any, NamedTuple

from lumesage.records.cohort import ExamRow
from lumesage.synthetic.findings import finding_of
from lumesage.synthetic.twin.attendance import Attendance
from lumesage.synthetic.twin.quotas import done_at, draw, lags
from lumesage.synthetic.twin.targets import out_of_reach, targets
from lumesage.synthetic.workbook import EXAMS_SHEET, FIRST_ROW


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
