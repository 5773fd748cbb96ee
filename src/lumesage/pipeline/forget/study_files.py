"""Takes a person out of the files that users edit: `split.fixed` and lists of language errors."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from lumesage.cohort.workbook.csv_grid import read_csv
from lumesage.cohort.workbook.grid import Row
from lumesage.cohort.workbook.reader import EXCEL_SUFFIXES, read_excel
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import atomic, write_csv, write_text
from lumesage.core.settings.overrides import Change
from lumesage.core.settings.study import PARAMS, Study, config_digest, input_path, workspace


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
    """Each list of language errors, with the items it quotes. An .xls file cannot be edited."""
    named = study.experiment.annotations
    folders = (workspace() / each for each in (paths.FORMS, paths.SET_ASIDE))
    found = {p for each in folders for p in each.rglob(f"{paths.LANGUAGE_ERRORS.stem}*.xlsx")}
    found |= {paths.LANGUAGE_ERRORS, *([input_path(named)] if named else [])}
    found = {Path(os.path.relpath(path)) for path in found}
    return {p: _items_in(p) for p in sorted(found) if p.is_file() and p.suffix.lower() != ".xls"}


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


# Version 0.1.0 listed its overrides in the first line of `params.yaml`.
_OLD_HEADING = re.compile(r"\A# Composed from config/ by:.*\n")


def _take_out(node: Any, names: Collection[str], is_fixed: bool = False) -> int:
    """Removes `names` from every `split.fixed` in a YAML document, and returns how many."""
    if isinstance(node, dict):
        return sum(_take_out(v, names, is_fixed or k == "fixed") for k, v in node.items())
    found = 0
    for index, each in reversed(list(enumerate(node))) if isinstance(node, list) else ():
        if is_fixed and isinstance(each, str) and each in names:
            del node[index]
            found += 1
        elif isinstance(each, str) and re.match(r"split[\w.]*=", each):  # an override that is kept
            change = Change.read(each)
            if _take_out(change.value, names, "fixed" in change.key):
                node[index], found = str(change), found + 1
    return found


def _without(path: Path, names: Collection[str]) -> str | None:
    yaml, written = YAML(), StringIO()
    yaml.preserve_quotes, yaml.width = True, 10**6
    text = _OLD_HEADING.sub("", path.read_text(encoding="utf-8-sig"))
    with suppress(YAMLError):
        if any(name in text for name in names) and _take_out(content := yaml.load(text), names):
            yaml.dump(content, written)
    return written.getvalue() or None


def files_with_fixed_split(names: Collection[str]) -> list[Path]:
    paths = *sorted(Path("config").rglob("*.yaml")), Path(PARAMS), Path("dvc.lock")
    return [path for path in paths if path.is_file() and _without(path, names)]


def remove_from_split(names: Collection[str]) -> None:
    before = config_digest(Path())
    for path in files_with_fixed_split(names):
        write_text(path, _without(path, names) or "")
    # Updates the digest in params.yaml, or the next run would ask for `lumesage configure`.
    if (after := config_digest(Path())) != before:
        write_text(Path(PARAMS), Path(PARAMS).read_text(encoding="utf-8").replace(before, after))
