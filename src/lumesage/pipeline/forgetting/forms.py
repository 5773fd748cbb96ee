"""Takes a patient's rows out of the lists of language errors that a person fills in."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from lumesage.intake.csv_grid import read_csv
from lumesage.intake.excel import EXCEL_SUFFIXES, read_excel
from lumesage.intake.grid import Row
from lumesage.records import layout
from lumesage.records.csv_text import write_csv
from lumesage.records.errors import UserError
from lumesage.records.files import atomic
from lumesage.settings.study import Study, input_path, workspace


def _plain(cell: object) -> str:
    return str(cell or "").strip().lower()


def _rows(path: Path) -> list[Row]:
    if path.suffix.lower() in EXCEL_SUFFIXES:
        return [row for sheet in read_excel(path) for row in sheet.rows]
    return read_csv(path, "utf-8", len).rows


def _items_in(path: Path) -> set[str]:
    found, column = set[str](), None
    with suppress(UserError, OSError):  # it is then among the files that are searched and named
        for cells in (list(map(_plain, row)) for row in _rows(path)):
            if "item_id" in cells:
                column = cells.index("item_id")
            elif column is not None:
                found.update(filter(None, cells[column : column + 1]))
    return found


def error_forms(study: Study) -> dict[Path, set[str]]:
    """Each with the items whose questions and replies it quotes. No .xls file can be edited."""
    named = study.experiment.annotations
    folders = (workspace() / each for each in (layout.FORMS, layout.SET_ASIDE))
    paths = {p for each in folders for p in each.rglob(f"{layout.LANGUAGE_ERRORS.stem}*.xlsx")}
    paths |= {layout.LANGUAGE_ERRORS, *([input_path(named)] if named else [])}
    paths = {Path(os.path.relpath(path)) for path in paths}
    return {p: _items_in(p) for p in sorted(paths) if p.is_file() and p.suffix.lower() != ".xls"}


def _remove_from_workbook(path: Path, item_ids: Collection[str]) -> None:
    from openpyxl import load_workbook  # slow to import

    book = load_workbook(path, keep_vba=path.suffix.lower() == ".xlsm")
    for sheet in book.worksheets:
        for number, row in reversed(list(enumerate(sheet.iter_rows(values_only=True), 1))):
            if any(_plain(cell) in item_ids for cell in row):
                sheet.delete_rows(number)
    with atomic(path) as scratch:
        book.save(scratch)


def remove_errors(path: Path, item_ids: Collection[str]) -> None:
    if path.suffix.lower() in EXCEL_SUFFIXES:
        _remove_from_workbook(path, item_ids)
    else:
        write_csv(path, [row for row in _rows(path) if not any(_plain(c) in item_ids for c in row)])
