"""A row's five fields, as printed."""

import re

from lumesage.facts.flags import parse_flag
from lumesage.facts.ranges import parse_range
from lumesage.facts.results import parse_result
from lumesage.facts.spelling import fold, squeeze
from lumesage.pages.table.contents import GOOD, fit
from lumesage.pages.table.entries import Entry
from lumesage.pages.table.filling import Placed

FIELDS = ("name", "value", "unit", "range", "flag")
_CODE_AND_NAME = re.compile(r"([A-Za-z][!-~]+) ?([一-鿿]{2}.*)")


def _rejoined(text: str, unit: Placed) -> str:
    first = unit.cell.pieces[0]
    spaced = not first.start or first.word.text[first.start - 1].isspace()
    return text + " " * spaced + unit.cell.text


def _without_unit(text: str, unit: str | None) -> tuple[str, str]:
    """Parts a unit that its parser found at the end of the text."""
    for start in range(1, len(text)) if unit else ():
        if fold(text[start:]) == unit:
            return text[:start].rstrip(" &/"), text[start:].strip()
    return text, ""


def read_fields(entry: Entry, has_codes: bool) -> dict[str, str]:
    """`has_codes` is whether a column of codes stands before the names."""
    fields = {role: entry.text(role) for role in ("name", "value", "range", "code")}
    coded = _CODE_AND_NAME.fullmatch(fields["name"])
    if coded and has_codes and not fields["code"] and entry.of("name")[0].distance > 1:
        fields["code"], fields["name"] = coded.groups()
    fields["name"] = (fields["name"] or fields["code"]).rstrip(":：")
    ranges = [placed.cell.text for placed in entry.of("range")]
    side_by_side = sum(placed.role == "range" for placed in entry.cells) > 1
    # Ranges listed one under another stay apart, but a wrapped one may break inside a number.
    if side_by_side or all(fit("range", text) >= GOOD for text in ranges):
        fields["range"] = " ".join(ranges)
    cells = entry.cells + entry.wrapped
    unit = "".join(p.cell.text for p in entry.of("unit") if p.column is not None)
    host = "value"
    for placed in cells:
        if placed.role in ("value", "range"):
            host = placed.role
        elif placed.role == "unit" and placed.column is None:
            # A unit is taken out of another cell only if the row has no other, and 5%-8% has none.
            if unit or placed.cell.text in fields[host]:
                fields[host] = _rejoined(fields[host], placed)
            else:
                unit = placed.cell.text
    if not unit:
        fields["value"], unit = _without_unit(fields["value"], parse_result(fields["value"]).unit)
    if not unit and not re.search(r"%.*%", fields["range"]):
        fields["range"], unit = _without_unit(fields["range"], parse_range(fields["range"]).unit)
    marks = list({squeeze(p.cell.text): p.cell.text for p in entry.of("flag")}.values())
    if starred := re.fullmatch(r"(.*\d) ?([*!])", fields["value"]):
        fields["value"], marks = starred[1], marks or [starred[2]]
    telling = [mark for mark in marks if parse_flag(mark) in ("high", "low")]
    if len({parse_flag(mark) for mark in telling}) == 1:
        marks = telling[:1]
    return {**fields, "unit": unit, "flag": " ".join(marks)}
