"""Reads a CSV or Excel table of raters' labels, for `lumesage agreement`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import fold
from lumesage.cohort.workbook.csv_grid import read_csv
from lumesage.cohort.workbook.grid import MAX_FILE_BYTES, MISSING, Row, oversized
from lumesage.cohort.workbook.reader import EXCEL_SUFFIXES, read_excel
from lumesage.core.errors import UserError

_REQUIRED = ("item_id", "rater", "label")
OF_AN_ITEM = ("patient_id", "task", "language", "system", "direction", "severe", "length")
_HEADERS = {name.replace("_", ""): name for name in (*_REQUIRED, *OF_AN_ITEM)}
_CODED = ("task", "language", "direction", "severe")
_MOST_CATEGORIES = 30


class RatedItem(NamedTuple):
    labels: dict[str, str]
    traits: dict[str, str]


@lru_cache(maxsize=4096)
def _name(cell: str | None) -> str | None:
    return _HEADERS.get(re.sub(r"[\s_-]", "", fold(cell or "").lower()))


def _names(row: Row) -> list[str | None]:
    return list(map(_name, row))


def rater_of(cell: str) -> str:
    return fold(cell).lower()


@lru_cache(maxsize=4096)
def code_of(cell: str) -> str:
    """The label in one spelling: Met and MET, not met and not_met, 1 and 1.0 and 1,0 are equal."""
    text = re.sub(r"[\s_]+|(?<=[a-z])-(?=[a-z])", "_", fold(cell).lower())
    if re.fullmatch(r"-?\d+([.,]\d+)?", text):
        return f"{float(text.replace(',', '.')):.15g}"
    return text


def _rows(path: Path, encoding: str) -> Iterator[tuple[str, dict[str, str]]]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise oversized(path, f"{MAX_FILE_BYTES // 2**20} MiB")
    if path.suffix.lower() in EXCEL_SUFFIXES:
        sheets = read_excel(path)
    else:
        try:
            sheets = [read_csv(path, encoding, lambda row: len(set(_names(row)) - {None}))]
        except UserError as error:
            advice = "Give its encoding, such as --encoding gb18030 or utf-16."
            raise UserError(re.sub("Set cohort.encoding.*", advice, str(error))) from None
    is_found = False
    # A workbook may have a sheet for each rater.
    for sheet in sheets:
        names: list[str | None] = []
        for number, row in zip(sheet.row_numbers, sheet.rows, strict=True):
            if set(_REQUIRED) <= set(own := _names(row)):
                if twice := [name for name in own if name and own.count(name) > 1]:
                    raise UserError(f"{sheet.place(number)} has the column {twice[0]} twice.")
                names, is_found = own, True
            elif names:
                cells = zip(names, row, strict=False)
                yield sheet.place(number), {name: cell for name, cell in cells if name and cell}
    if not is_found:
        raise UserError(f"{path} has no row with the headers {', '.join(_REQUIRED)}.")


def read_ratings(path: Path, encoding: str = "utf-8") -> dict[str, RatedItem]:
    """Each item's labels by rater. An empty label, or NA, is one that was not given."""
    items: dict[str, RatedItem] = {}
    for place, cells in _rows(path, encoding):
        if cells.get("label", "NA") in MISSING:
            continue
        for name in _REQUIRED:
            if name not in cells:
                raise UserError(f"{place} has a label but no {name}.")
        item = items.setdefault(cells["item_id"], RatedItem({}, {}))
        rater, label = rater_of(cells["rater"]), code_of(cells["label"])
        if item.labels.setdefault(rater, label) != label:
            raise UserError(f"{place}: {rater} has already given this item another label.")
        for name in (name for name in OF_AN_ITEM if cells.get(name, "NA") not in MISSING):
            trait = code_of(cells[name]) if name in _CODED else fold(cells[name])
            if item.traits.setdefault(name, trait) != trait:
                raise UserError(f"{place}: an earlier row gives this item another {name}.")
    if len({label for item in items.values() for label in item.labels.values()}) > _MOST_CATEGORIES:
        raise UserError(f"{path} has more than {_MOST_CATEGORIES} different labels.")
    return items
