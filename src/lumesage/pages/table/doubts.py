"""Reads a table's rows into fields, and lists the reasons to check each row against the page.

A row with no such doubt is taken to have all five fields right.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, Self

from lumesage.cohort.facts.concepts import read_name
from lumesage.cohort.facts.dictionary import Concept, dictionary
from lumesage.cohort.facts.ranges import ReferenceRange, check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import normalize_unit, unit_meanings
from lumesage.cohort.facts.vocabulary import fold, parse_flag
from lumesage.pages import thresholds
from lumesage.pages.table.cell_fit import (
    fit,
    has_bounds,
    is_known_test,
    is_method,
    is_unclosed,
    without_digit_grouping,
)
from lumesage.pages.table.codes import name_and_code, usual_code_position
from lumesage.pages.table.columns import Column
from lumesage.pages.table.entries import Entry
from lumesage.pages.table.fields import Fields, corrected_name, is_near_miss, read_fields
from lumesage.pages.table.ocr_corrections import correct_lookalikes, with_dash, without_footnote
from lumesage.pages.table.wrapping import breaks_off
from lumesage.pages.thresholds import CUT_AT_SCRIPT_CHANGE, CUT_ELSEWHERE, GOOD_FIT, IN_PLACE

_POWER_SIGN = re.compile(r"(?<=10)[*^](?=\d)")
_DASH = re.compile(r"(?<=\d) ?([-~]+) ?(?=\d)")
_VERDICT = re.compile(
    r"(?:above|below|outside|out of|raised|elevated)\b|[高低]于|超出", re.IGNORECASE
)


class TableContext(NamedTuple):
    """What the rest of its table says about a row.

    `is_exact` is true for a PDF's own text. `filled` is the share of rows with a unit, and with a
    range. `dashes` and `power_signs` are how ranges and units are written. `flags_words` says that
    results in words are flagged too.
    """

    columns: list[Column]
    is_exact: bool
    flags_printed: bool
    filled: dict[str, float]
    dashes: Counter[str]
    power_signs: set[str]
    has_bare_dashes: bool
    flags_words: bool

    @classmethod
    def of(cls, rows: list[Fields], columns: list[Column], is_exact: bool, flagged: bool) -> Self:
        filled = {
            role: sum(bool(fields[role]) for fields in rows) / max(1, len(rows) - 1)
            for role in ("unit", "range")
        }
        # OCR may have missed every arrow under the heading for them.
        flagged |= not is_exact and any(c.role == "flag" and c.headed for c in columns)
        dashes = Counter(dash for fields in rows for dash in _DASH.findall(fold(fields["range"])))
        signs = {sign for fields in rows for sign in _POWER_SIGN.findall(fields["unit"])}
        has_bare_dashes = any(fields["range"] == "-" for fields in rows)
        flags_words = any(parse_flag(fields["flag"]) == "abnormal" for fields in rows)
        return cls(columns, is_exact, flagged, filled, dashes, signs, has_bare_dashes, flags_words)


def _concepts(name: str) -> list[Concept]:
    reading = read_name(name)
    return [dictionary().concepts[each] for each in reading.concepts] if reading else []


def _far_outside(value: float | None, reference: ReferenceRange) -> bool:
    """Whether the value is as far out of range as one that lost its point or its first digit."""
    low, high = reference.low or 0, reference.high or math.inf
    return (
        value is not None
        and low >= 0
        and not low / thresholds.FAR_OUTSIDE <= value <= high * thresholds.FAR_OUTSIDE
    )


def _name_doubts(entry: Entry, name: str, around: TableContext) -> Iterator[str]:
    if breaks_off(name) or name.endswith(("..", "…")):
        yield "the name is cut short"
    boxes = {piece.word for placed in entry.of("name") for piece in placed.cell.pieces}
    rest = [p.cell for p in entry.of("other") if p.cell.pieces[0].word in boxes]
    if any(not is_method(cell.text) and re.search(r"\w\w", cell.text) for cell in rest):
        yield "the name may have lost a part"
    if is_known_test(name):
        if entry.confidence("name") < thresholds.FAINT_READING:
            yield "the name is hard to read"
        return
    if not around.is_exact and (
        entry.confidence("name") < thresholds.SURE_UNKNOWN or is_near_miss(name)
    ):
        yield "the name is hard to read"
    lines = [placed.cell.text for placed in entry.of("name")]
    if fit("name", name) < thresholds.POOR_FIT or (
        len(lines) > 1
        and all(len(t) > thresholds.LONGEST_TAIL for t in lines)
        and any(map(is_known_test, lines))
        and lines[-1][0] not in "(（["
    ):
        yield "the name may have taken in other text"


def _value_doubts(entry: Entry, value: str, around: TableContext) -> Iterator[str]:
    result = parse_result(value)
    is_unknown_word = result.result_type == "text" and not re.search("[ -~：]", value)
    if entry.confidence("value") < (
        thresholds.SURE_UNKNOWN if is_unknown_word else thresholds.SURE_NUMBER
    ):
        yield "the value is hard to read"
    if value and fit("value", value) < thresholds.SURE_FIT:
        # 5.593-8 is a value that ran into its range.
        counted = result.result_type == "interval" and "." not in value
        worded = is_unknown_word or (around.is_exact and re.fullmatch("[A-Za-z ]{3,20}", value))
        if not (worded or counted or result.unit or result.result_type == "not_done"):
            yield "the value is not a well-formed result"
    if re.fullmatch(r"[\d.]+[A-Za-zμµ]{1,2}", value):
        yield "the value has letters stuck to it"


def _unit_doubts(entry: Entry, fields: Fields, around: TableContext) -> Iterator[str]:
    unit, concepts = fields["unit"], _concepts(fields["name"])
    if not unit:
        is_due = concepts and all(concept.has_unit for concept in concepts)
        is_number = parse_result(fields["value"]).numeric_value is not None
        is_lost = (
            not around.is_exact
            and around.filled["unit"] > thresholds.ROWS_WITH_UNITS
            and is_due
            and is_number
        )
        if is_lost or any(normalize_unit(placed.cell.text) for placed in entry.of("other")):
            yield "the unit may have been missed"
        return
    meanings = unit_meanings(unit)
    is_whole = around.is_exact and not any(placed.cell.glued for placed in entry.of("unit"))
    if (
        not meanings
        and unit not in ("-", "/", "—", "--", "(calc)")
        and (fit("unit", unit) < GOOD_FIT or not is_whole)
    ):
        yield "the unit is not understood"
    if meanings == ["mol/L"]:
        yield "the unit has probably lost its prefix"
    if around.is_exact:
        return
    is_usual = any(concept.accepts(meaning) for concept in concepts for meaning in meanings)
    # A capital S and a small one differ only in size.
    if (
        entry.confidence("unit")
        < (thresholds.FAINT_READING if is_usual else thresholds.SURE_NUMBER)
        or unit == "S"
    ):
        yield "the unit is hard to read"
    elif len(around.power_signs) > 1 and _POWER_SIGN.search(unit):
        yield "the unit's power is written in two ways in the table"
    elif concepts and meanings and not is_usual:
        yield "the unit is not one that the test has"


def _lost_a_point(reference: str) -> bool:
    """Whether the upper bound seems to have lost its decimal point, as in 3.5-95."""
    bounds = re.fullmatch(r"([1-9]\d*\.\d+)[-~ ]+(\d+)", fold(reference))
    return bool(bounds and float(bounds[2]) > 2 * thresholds.FAR_OUTSIDE * float(bounds[1]))


def _is_odd_dash(reference: str, dashes: Counter[str]) -> bool:
    own = _DASH.findall(fold(reference))
    return len(own) == 1 and dashes[own[0]] < (1 - thresholds.USUAL_DASH_SHARE) * dashes.total()


def _range_doubts(entry: Entry, fields: Fields, around: TableContext) -> Iterator[str]:
    text = fields["range"]
    if not text:
        is_faint = around.has_bare_dashes and not fields["value"].strip("+-±")
        is_lost = is_faint or parse_flag(fields["flag"]) in ("high", "low")
        is_elsewhere = any(has_bounds(placed.cell.text) for placed in entry.of("other"))
        is_elsewhere |= any(re.search(r"\d ?[-~] ?\d\d", p.cell.text) for p in entry.of("previous"))
        if is_elsewhere or (is_lost and around.filled["range"] and not around.is_exact):
            yield "the range may have been missed"
        return
    reference = parse_range(without_digit_grouping(text), unit=fields["unit"])
    if entry.confidence("range") < thresholds.SURE_NUMBER or (
        not around.is_exact and _is_odd_dash(text, around.dashes)
    ):
        yield "the range is hard to read"
    is_garbled = reference.range_type == "unparsed" and re.search(r"\d", text)
    is_whole = around.is_exact and len(entry.of("range")) == 1 and not reference.note
    if is_garbled and not (is_whole and not entry.of("range")[0].cell.glued):
        yield "the range is not well formed"
    elif is_unclosed(text) or re.search(r"(?:[:：;；,，<>≤≥]|\d ?[-~～]+)$", text):
        yield "the range is cut short"
    elif not around.is_exact and _lost_a_point(text):
        yield "the range has probably lost a point"


def _flag_doubts(entry: Entry, flag: str) -> Iterator[str]:
    if flag and parse_flag(flag) is None and flag not in "-/—":
        yield "the flag is not understood"
    elsewhere = (parse_flag(placed.cell.text) for placed in entry.of("other"))
    unlisted = any(_VERDICT.match(p.cell.text) for p in entry.of("other") + entry.of("code"))
    if not flag and (unlisted or {"high", "low"}.intersection(elsewhere)):
        yield "the flag may have been missed"
    if entry.confidence("flag") < thresholds.FAINT_READING:
        yield "the flag is hard to read"


def _is_shifted_whole(entry: Entry, fields: Fields, around: TableContext) -> bool:
    """Whether a known test's whole row is printed off its columns, but is still unambiguous.

    Its value is then not doubted for being out of its column.
    """
    meanings = unit_meanings(fields["unit"])
    return (
        around.is_exact
        and not any(column.side or column.role == "previous" for column in around.columns)
        and not (entry.wrapped or entry.of("other"))
        and entry.has("range")
        and all(placed.distance > IN_PLACE for placed in entry.of("range"))
        and any(c.accepts(meaning) for c in _concepts(fields["name"]) for meaning in meanings)
    )


def _layout_doubts(entry: Entry, columns: list[Column], is_shifted: bool) -> Iterator[str]:
    values = entry.of("value")
    if not values:
        yield "no value was read"
        return
    if not entry.of("name"):
        yield "no name was read"
    value = values[0]
    first, last = value.cell.pieces[0], value.cell.pieces[-1]
    around = first.word.text[: first.start][-1:] + last.word.text[last.end :][:1]
    if value.cell.glued >= CUT_ELSEWHERE or (
        value.cell.glued >= CUT_AT_SCRIPT_CHANGE and set(around) & set("0123456789.,<>-")
    ):
        yield "the value runs into the next cell"
    if len(values) > 1 or first.word is not last.word:
        yield "the value was read in parts"
    if value.distance > IN_PLACE and not is_shifted:
        yield "the value is out of its column"
    if entry.may_have_slipped:
        yield "names and values may be one row apart"
    if entry.may_be_cut_short:
        yield "the line below may be part of the row"
    if entry.of("stray"):
        yield "the row has text that fits no column"
    own = [column for column in columns if column.side == entry.side]
    rivals = [column for column in own if column.role == "previous"]
    result = next(column for column in own if column.role == "value")
    # Results mostly come first, so an unheaded column before them may be the true one.
    passed_over = any(not c.headed and c.edges[1] < result.edges[1] for c in rivals)
    if passed_over or (rivals and not result.headed):
        yield "no heading says which column is the result"


def _consistency_doubts(fields: Fields, around: TableContext) -> Iterator[str]:
    result = parse_result(without_digit_grouping(fields["value"]), unit=fields["unit"])
    reference = parse_range(without_digit_grouping(fields["range"]), unit=fields["unit"])
    standing, flag = check_range(result, reference), parse_flag(fields["flag"])
    if flag in ("high", "low") and standing in {"high", "low", "normal"} - {flag}:
        yield "the flag disagrees with the value and range"
    elif standing in ("high", "low") and flag in (None, "normal"):
        if around.flags_printed:
            yield "the value is out of range with no flag"
        elif _far_outside(result.numeric_value, reference):
            yield "the value is far out of range"
    elif standing == "low" and _far_outside(result.numeric_value, reference):
        # This is what results when a value's last digit is misread as a down arrow.
        yield "the value is far out of range"
    elif standing == "abnormal" and not flag and around.flags_words and not around.is_exact:
        yield "the value is out of range with no flag"


def doubts(entry: Entry, fields: Fields, around: TableContext) -> list[str]:
    return [
        *_layout_doubts(entry, around.columns, _is_shifted_whole(entry, fields, around)),
        *_value_doubts(entry, fields["value"], around),
        *_name_doubts(entry, fields["name"], around),
        *_unit_doubts(entry, fields, around),
        *_range_doubts(entry, fields, around),
        *_flag_doubts(entry, fields["flag"]),
        *_consistency_doubts(fields, around),
    ]


class RowReading(NamedTuple):
    """A row's fields as `read`, its `fields` after corrections, and the reasons to check it."""

    read: Fields
    fields: Fields
    doubts: list[str]


def _corrected(read: Fields, is_exact: bool) -> Fields:
    fields = {
        role: text if is_exact else correct_lookalikes(role, text) for role, text in read.items()
    }
    return fields | {"name": without_footnote(fields["name"]), "range": with_dash(fields["range"])}


def _spell_alike(rows: dict[Entry, Fields]) -> None:
    """Spells units and dashes as the other rows do, since OCR reads L as l and miscounts dashes."""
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
    """Whether the unit is a % read as digits: it stands alone in a column with % in other rows."""
    return entry.text("unit") in ("5", "6", "8", "96") and all(
        placed.column is not None
        and not placed.cell.glued
        and any(cell.text == "%" for cell in columns[placed.column].cells.values())
        for placed in entry.of("unit")
    )


def read_rows(
    entries: list[Entry], columns: list[Column], is_exact: bool, flags_printed: bool
) -> dict[Entry, RowReading]:
    """The reading of each entry that is a lab row.

    `is_exact` is true for a PDF's own text, and `flags_printed` if the page has any flag.
    """
    read = {}
    for entry in (entry for entry in entries if entry.is_row):
        roles = [column.role for column in columns if column.side == entry.side]
        read[entry] = read_fields(entry, has_codes=("code", "name") in pairwise(roles))
    rows = {entry: _corrected(fields, is_exact) for entry, fields in read.items()}
    code_position = usual_code_position([fields["name"] for fields in rows.values()])
    for entry, fields in rows.items():
        fields["name"], code = name_and_code(fields["name"], code_position)
        fields["code"] = fields["code"] or code
        if entry.confidence("name") < thresholds.SURE_NAME:
            fields["name"] = corrected_name(fields["name"])
    if not is_exact:
        _spell_alike(rows)
    around = TableContext.of(list(rows.values()), columns, is_exact, flags_printed)
    reasons = {entry: doubts(entry, fields, around) for entry, fields in rows.items()}
    # This guess comes after the doubts, so that the row is still doubted for its unit.
    for entry, fields in rows.items():
        if not is_exact and _is_blurred_percent(entry, columns):
            fields["unit"] = "%"
    return {entry: RowReading(read[entry], rows[entry], reasons[entry]) for entry in rows}
