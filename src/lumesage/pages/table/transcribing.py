"""A table's rows as text: as they were read, as they are given, and why to doubt them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from lumesage.pages import thresholds
from lumesage.pages.table.codes import code_habit, name_and_code
from lumesage.pages.table.columns import Column
from lumesage.pages.table.doubts import Surroundings, doubts
from lumesage.pages.table.entries import Entry
from lumesage.pages.table.fields import Fields, read_fields
from lumesage.pages.table.misread_names import mended
from lumesage.pages.table.respelling import respell, with_dash, without_footnote


class Transcript(NamedTuple):
    read: Fields
    fields: Fields
    doubts: list[str]


def _respelled(read: Fields, is_exact: bool) -> Fields:
    fields = {role: text if is_exact else respell(role, text) for role, text in read.items()}
    return fields | {"name": without_footnote(fields["name"]), "range": with_dash(fields["range"])}


def _spell_alike(rows: dict[Entry, Fields]) -> None:
    """OCR loses the foot of an L and miscounts dashes, which the other rows show."""
    units = {fields["unit"] for fields in rows.values()}
    dashes = Counter(
        dash for f in rows.values() for dash in re.findall(r"(?<=\d)-+(?=\d)", f["range"])
    )
    for entry, fields in rows.items():
        capital = re.sub("l$", "L", fields["unit"])
        if capital in units and entry.confidence("unit") < thresholds.SURE_SPELLING:
            fields["unit"] = capital
        if dashes["--"] > 2 * dashes["---"]:
            fields["range"] = re.sub(r"^([\d.]+)---(?=[\d.]+$)", r"\1--", fields["range"])


def _is_blurred_percent(entry: Entry, columns: list[Column]) -> bool:
    """OCR reads a small % as digits, which stand alone in a column that has % in other rows."""
    return entry.text("unit") in ("5", "6", "8", "96") and all(
        placed.column is not None
        and not placed.cell.glued
        and any(cell.text == "%" for cell in columns[placed.column].cells.values())
        for placed in entry.of("unit")
    )


def transcribe(
    entries: list[Entry], columns: list[Column], is_exact: bool, flags_printed: bool
) -> dict[Entry, Transcript]:
    """`is_exact` is for a PDF's own text. `flags_printed` is whether the page has any flag."""
    read = {}
    for entry in (entry for entry in entries if entry.is_row):
        roles = [column.role for column in columns if column.side == entry.side]
        read[entry] = read_fields(entry, has_codes=("code", "name") in pairwise(roles))
    rows = {entry: _respelled(fields, is_exact) for entry, fields in read.items()}
    habit = code_habit([fields["name"] for fields in rows.values()])
    for entry, fields in rows.items():
        fields["name"], code = name_and_code(fields["name"], habit)
        fields["code"] = fields["code"] or code
        if entry.confidence("name") < thresholds.SURE_NAME:
            fields["name"] = mended(fields["name"])
    if not is_exact:
        _spell_alike(rows)
    around = Surroundings.of(list(rows.values()), columns, is_exact, flags_printed)
    reasons = {entry: doubts(entry, fields, around) for entry, fields in rows.items()}
    # After the doubts, so that such a row keeps its own.
    for entry, fields in rows.items():
        if not is_exact and _is_blurred_percent(entry, columns):
            fields["unit"] = "%"
    return {entry: Transcript(read[entry], rows[entry], reasons[entry]) for entry in rows}
