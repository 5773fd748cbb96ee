"""The twin's lab rows. Whole panels are ordered and reported together, as in a laboratory."""

import random
from typing import NamedTuple

from lumesage.records.cohort import FieldIds, LabRow
from lumesage.synthetic.findings import printed_flag
from lumesage.synthetic.physiology import Panel, Test, full_catalogue
from lumesage.synthetic.twin.attendance import Attendance
from lumesage.synthetic.twin.quotas import done_at, draw, lags, subset_with_total
from lumesage.synthetic.twin.targets import out_of_reach, targets
from lumesage.synthetic.workbook import FIRST_ROW, LABS_SHEET, RESULT_COLUMN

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
