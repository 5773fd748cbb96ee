"""Reasons to check a row against the page. They lower its confidence and never change it."""

import math
import re
from collections.abc import Iterator

from lumesage.facts.flags import parse_flag
from lumesage.facts.ranges import ReferenceRange, check_range, parse_range
from lumesage.facts.results import parse_result
from lumesage.facts.units import normalize_unit
from lumesage.pages.table.acceptance import IN_PLACE
from lumesage.pages.table.cells import ANYWHERE, AT_SEAM
from lumesage.pages.table.columns import Column
from lumesage.pages.table.contents import GOOD, fit
from lumesage.pages.table.entries import Entry

_SURE_RESULT, _SURE_OTHERWISE = 0.8, 0.5
_FAR = 5


def _far_outside(value: float | None, reference: ReferenceRange) -> bool:
    """As a result would be that lost its point or its first digit."""
    low, high = reference.low or 0, reference.high or math.inf
    return value is not None and low >= 0 and not low / _FAR <= value <= high * _FAR


def _of_reading(entry: Entry, fields: dict[str, str]) -> Iterator[str]:
    for role in ("value", "name", "unit", "range"):
        least = _SURE_RESULT if role == "value" else _SURE_OTHERWISE
        words = [piece.word for placed in entry.of(role) for piece in placed.cell.pieces]
        if any(word.confidence < least for word in words):
            yield f"the {role} is hard to read"
    if fields["value"] and fit("value", fields["value"]) < 2.5:
        result = parse_result(fields["value"])
        worded = result.result_type == "text" and not any(c.isascii() for c in fields["value"])
        # 5.593-8 is a value that ran into its range.
        counted = result.result_type == "interval" and "." not in fields["value"]
        if not (worded or counted or result.unit or result.result_type == "not_done"):
            yield "the value is not a well-formed result"
    if re.fullmatch(r"[\d.]+[A-Za-zμµ]{1,2}", fields["value"]):
        yield "the value has letters stuck to it"
    if fields["unit"] and fit("unit", fields["unit"]) < GOOD:
        yield "the unit is not understood"
    if normalize_unit(fields["unit"]) == "mol/L":
        yield "the unit has probably lost its prefix"
    if fields["flag"] and parse_flag(fields["flag"]) is None and fields["flag"] not in "-/—":
        yield "the flag is not understood"


def _of_layout(entry: Entry, columns: list[Column]) -> Iterator[str]:
    values = entry.of("value")
    if not values:
        yield "no value was read"
        return
    if not entry.of("name"):
        yield "no name was read"
    value = values[0]
    first, last = value.cell.pieces[0], value.cell.pieces[-1]
    around = first.word.text[: first.start][-1:] + last.word.text[last.end :][:1]
    if value.cell.glued >= ANYWHERE or (
        value.cell.glued >= AT_SEAM and set(around) & set("0123456789.,<>-")
    ):
        yield "the value runs into the next cell"
    if len(values) > 1 or first.word is not last.word:
        yield "the value was read in parts"
    if value.distance > IN_PLACE:
        yield "the value is out of its column"
    if entry.may_have_slipped:
        yield "names and values may be one row apart"
    if entry.of("stray"):
        yield "the row has text that fits no column"
    own = [column for column in columns if column.side == entry.side]
    rivals = [column for column in own if column.role == "previous"]
    result = next(column for column in own if column.role == "value")
    # Results mostly come first, so an unheaded column before them may be the true one.
    passed_over = any(not c.headed and c.edges[1] < result.edges[1] for c in rivals)
    if passed_over or (rivals and not result.headed):
        yield "no heading says which column is the result"


def _of_consistency(fields: dict[str, str], flags_printed: bool) -> Iterator[str]:
    result = parse_result(fields["value"], unit=fields["unit"])
    reference = parse_range(fields["range"], unit=fields["unit"])
    standing, flag = check_range(result, reference), parse_flag(fields["flag"])
    if flag in ("high", "low") and standing in {"high", "low", "normal"} - {flag}:
        yield "the flag disagrees with the value and range"
    elif standing in ("high", "low") and flag in (None, "normal"):
        if flags_printed:
            yield "the value is out of range with no flag"
        elif _far_outside(result.numeric_value, reference):
            yield "the value is far out of range"
    elif standing == "low" and _far_outside(result.numeric_value, reference):
        # A last digit that is read as an arrow leaves just this.
        yield "the value is far out of range"
    if fields["range"] and fit("range", fields["range"]) < GOOD and reference.note:
        yield "the range is not well formed"


def doubts(
    entry: Entry, fields: dict[str, str], columns: list[Column], flags_printed: bool
) -> list[str]:
    """`flags_printed` is whether any row of the page has a flag."""
    return [
        *_of_layout(entry, columns),
        *_of_reading(entry, fields),
        *_of_consistency(fields, flags_printed),
    ]
