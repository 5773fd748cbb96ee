"""Puts the twin together, and exports it with the attachment's mixed cell types and dates."""

import random
from datetime import datetime
from functools import cache
from pathlib import Path

from lumesage.core.content import load_content
from lumesage.core.records.cohort import Cohort, LabRow
from lumesage.core.settings.cohort import GeneratedCohort
from lumesage.core.xlsx import Cell
from lumesage.synthetic.checkups import summary, usual_conclusions
from lumesage.synthetic.report_layout import FRONT_PAGES
from lumesage.synthetic.report_matter import checkups
from lumesage.synthetic.twin.rows import attendances, exam_rows, lab_rows
from lumesage.synthetic.twin.targets import draw, out_of_reach, targets
from lumesage.synthetic.workbook import export_rows, is_plain_number


def generate_twin(settings: GeneratedCohort) -> Cohort:
    """The twin as its reports print it."""
    chance = random.Random(f"twin/{settings.seed}")
    exams = load_content("synthetic/full_exams.yaml")["exams"]
    usual, wording = usual_conclusions(exams), load_content("synthetic/exams.yaml")["summary"]
    came = attendances(settings.patients, chance)
    cohort = Cohort(
        [each.visit for each in came], lab_rows(came, chance), exam_rows(came, exams, chance)
    )
    visits = [
        each.visit._replace(summary=summary(each.labs, each.exams, usual, wording))
        for each in checkups(cohort)
    ]
    return cohort._replace(visits=visits)


@cache
def page_counts(settings: GeneratedCohort) -> dict[str, int]:
    """Pages by visit id. A report with more in it is longer, and none has more than it can fill."""
    wanted = targets().pages
    room = {
        each.visit.visit_id: FRONT_PAGES + len(each.panels) + len(each.distinct_exams)
        for each in checkups(generate_twin(settings))
    }
    shortest, *between, longest = sorted(room, key=room.__getitem__)
    counts = dict.fromkeys(room, wanted.fewest) | {longest: wanted.most}
    spare = wanted.total - sum(counts.values())
    if spare < 0 or room[shortest] < wanted.fewest or room[longest] < wanted.most:
        raise out_of_reach("pages")
    for _ in range(spare):
        growing = [visit for visit in between if counts[visit] < min(room[visit], wanted.most)]
        if not growing:
            raise out_of_reach("pages")
        counts[max(growing, key=lambda visit: room[visit] / counts[visit])] += 1
    return counts


def _result_cells(labs: list[LabRow], chance: random.Random) -> dict[str, Cell]:
    wanted = targets().labs
    numbers = [row for row in labs if is_plain_number(row.raw_value)]
    # Only numbers lose their unit, which leaves enough of them to be stored as numbers.
    count = sum(bool(row.unit_raw) for row in labs) - wanted.unit_in_result
    bare = draw([row for row in numbers if row.unit_raw], count, "units in results", chance)
    unitless = [row for row in numbers if not row.unit_raw]
    native = draw(bare + unitless, wanted.native_numbers, "native numbers", chance)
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
    """With a `part`, only its rows are written, each as in the whole."""
    cells = _result_cells(cohort.labs, random.Random(f"twin/{seed}/export"))
    written = part or cohort
    rows = written.visits, written.labs, written.exams
    export_rows(path, *rows, lambda row: cells[row.field_id], _month_first)
