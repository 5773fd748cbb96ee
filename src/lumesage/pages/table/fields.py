"""Extracts a row's five fields as printed, and corrects a name with one misread character."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from lumesage.cohort.facts.dictionary import dictionary, name_key
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import fold, parse_flag, squeeze
from lumesage.pages import thresholds
from lumesage.pages.table.assignment import AssignedCell
from lumesage.pages.table.cell_fit import CHINESE, fit, has_bounds, is_known_test, split_range_label
from lumesage.pages.table.entries import Entry, join_wrapped_text
from lumesage.pages.thresholds import GOOD_FIT

# A row's texts by role: the five in `FIELDS`, and the code.
Fields = dict[str, str]
FIELDS = ("name", "value", "unit", "range", "flag")
_CODE_AND_NAME = re.compile(r"([A-Za-z][!-~]+) ?([一-鿿]{2}.*)")
_PERCENTAGES = re.compile(r"[\d.]+ ?[%％] ?[-~～—–]+ ?[\d.]+ ?[%％]")
_LOWER_BOUND = re.compile(r"(?:^|[^-~\d.<>=≤≥ ]) ?\d+\.\d+$")


def _rejoined(text: str, unit: AssignedCell) -> str:
    """The text with a unit put back that had been cut from its end."""
    first = unit.cell.pieces[0]
    spaced = not first.start or first.word.text[first.start - 1].isspace()
    return f"{text} {unit.cell.text}" if spaced else text + unit.cell.text


def _without_unit(text: str, unit: str | None) -> tuple[str, str]:
    """The text split into the rest and the `unit` that a parser found at its end."""
    for start in range(1, len(text)) if unit else ():
        if fold(text[start:]) == unit:
            return text[:start].rstrip(" &/"), text[start:].strip()
    return text, ""


def _range_and_unit(text: str) -> tuple[str, str]:
    """Splits a range from its unit, which may end it, follow each bound, or precede a remark."""
    if _PERCENTAGES.fullmatch(text):
        return re.sub(" ?[%％]", "", text), "%"
    bounds, remark = re.split(r"(?=[;；,，](?!\d))|$", text, maxsplit=1)
    if not has_bounds(remark) and (unit := parse_range(bounds).unit):
        bounds, printed = _without_unit(bounds, unit)
        return bounds + remark, printed
    # A unit after the last of several bands is the unit of them all.
    last = re.search(r"(?<=\d) ?([^\W\d][\w]*/\w+)$", text)
    if last and normalize_unit(last[1]) and text.count(last[1]) == 1:
        return text[: last.start()], last[1]
    return _without_unit(text, parse_range(text).unit)


def _without_repeated_unit(text: str, unit: str) -> str:
    """A plain range without the row's own unit. Any other range stays as printed."""
    bounds, own = _range_and_unit(text)
    is_plain = parse_range(bounds).range_type in ("interval", "upper", "lower")
    return bounds if is_plain and fold(own) == fold(unit) and own not in bounds else text


def _with_lost_dashes(lines: list[str]) -> list[str]:
    """The lines of a wrapped range, with a dash restored where OCR missed one at a line's end."""
    return [
        f"{line}-" if _LOWER_BOUND.search(line) and re.match(r"\d+\.\d", following) else line
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    ]


def line_fields(read: Fields, corrected: Fields) -> dict[str, Any]:
    """The fields as a `Line` holds them. One that was corrected keeps its text in `raw_...`."""
    raw = {f"raw_{role}": read[role] for role in FIELDS if read[role] != corrected[role]}
    return {role: text or None for role, text in corrected.items()} | raw


def read_fields(entry: Entry, has_codes: bool) -> Fields:
    """The entry's fields. `has_codes` says that a column of codes stands before the names."""
    fields = {role: entry.text(role) for role in ("name", "value", "range", "code")}
    coded = _CODE_AND_NAME.fullmatch(fields["name"])
    if (
        coded
        and has_codes
        and not fields["code"]
        and entry.of("name")[0].distance > thresholds.IN_COLUMN
    ):
        fields["code"], fields["name"] = coded.groups()
    fields["name"] = (fields["name"] or fields["code"]).rstrip(":：")
    ranges = [placed.cell.text for placed in entry.of("range")]
    side_by_side = sum(placed.role == "range" for placed in entry.cells) > 1
    ranges = ranges if side_by_side else _with_lost_dashes(ranges)
    # Ranges listed one under another stay apart, but a wrapped one may break inside a number.
    if side_by_side or all(fit("range", t) >= GOOD_FIT and t[-1] not in "-~～" for t in ranges):
        fields["range"] = " ".join(ranges)
    else:
        fields["range"] = join_wrapped_text(*ranges)
    fields["range"] = split_range_label(fields["range"])[1]
    cells = entry.cells + entry.wrapped
    unit = "".join(p.cell.text for p in entry.of("unit") if p.column is not None)
    host = "value"
    for placed in cells:
        if placed.role in ("value", "range"):
            host = placed.role
        elif placed.role == "unit" and placed.column is None:
            # A unit is taken out of another cell only if the row has no other.
            if split_range_label(placed.cell.text)[0]:
                unit = unit or split_range_label(placed.cell.text)[1]
            elif unit or placed.cell.text in fields[host]:
                fields[host] = _rejoined(fields[host], placed)
            else:
                unit = placed.cell.text
    if not unit:
        fields["value"], unit = _without_unit(fields["value"], parse_result(fields["value"]).unit)
    if unit:
        fields["range"] = _without_repeated_unit(fields["range"], unit)
    else:
        fields["range"], unit = _range_and_unit(fields["range"])
    if not unit and [p.cell.text for p in entry.of("flag") if p.column is None] == ["L", "L"]:
        # An L after both the value and the range means litres, and is not a flag.
        return {**fields, "unit": "L", "flag": ""}
    marks = list({squeeze(p.cell.text): p.cell.text for p in entry.of("flag")}.values())
    if starred := re.fullmatch(r"(.*\d) ?([*!])", fields["value"]):
        fields["value"], marks = starred[1], marks or [starred[2]]
    elif starred := re.fullmatch(r"([*!]) ?([<>]?[\d.]+)", fields["value"]):
        fields["value"], marks = starred[2], marks or [starred[1]]
    telling = [mark for mark in marks if parse_flag(mark) in ("high", "low")]
    if len({parse_flag(mark) for mark in telling}) == 1:
        marks = telling[:1]
    return {**fields, "unit": unit, "flag": " ".join(marks)}


@cache
def _followers() -> dict[str, set[str]]:
    """Maps each Chinese character in the dictionary's names to those that ever follow it.

    "" stands for either end of a name, and for any character that is not Chinese.
    """
    followers: dict[str, set[str]] = defaultdict(set)
    for name in dictionary().by_name:
        letters = [letter if CHINESE.match(letter) else "" for letter in name]
        for letter, following in zip(["", *letters], [*letters, ""], strict=True):
            followers[letter].add(following)
    return dict(followers)


@lru_cache(maxsize=4096)
def is_near_miss(name: str) -> bool:
    """Whether one character more, less or changed would make the name a known one."""
    key, known = name_key(name).strip("*★☆"), dictionary().by_name.keys()
    return bool(process.extractOne(key, known, scorer=Levenshtein.distance, score_cutoff=1))


def corrected_name(name: str) -> str:
    """The known name that differs by one unlikely character, if there is just one. Else `name`."""
    followers = _followers()
    letters = [letter if CHINESE.match(letter) else "" for letter in name]
    foreign = [place for place, letter in enumerate(letters) if letter not in followers]
    # A short name that differs by one character may well be another test, so it is left alone.
    if (
        len(foreign) != 1
        or sum(map(bool, letters)) < thresholds.SHORTEST_CORRECTED
        or is_known_test(name)
    ):
        return name
    place = foreign[0]
    before, _, after = ["", *letters, ""][place : place + 3]
    options = [
        name[:place] + letter + name[place + 1 :]
        for letter in followers[before]
        if letter and after in followers[letter]
    ]
    known = [option for option in options if is_known_test(option)]
    return known[0] if len(known) == 1 else name
