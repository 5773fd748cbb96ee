"""Exports the twin with the attachment's habits: mixed cell types and month-first dates."""

import random
from datetime import datetime
from pathlib import Path

from lumesage.records.cohort import Cohort, LabRow
from lumesage.records.spreadsheet import Cell
from lumesage.synthetic.twin.quotas import draw
from lumesage.synthetic.twin.targets import targets
from lumesage.synthetic.workbook import export_rows, is_plain_number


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
