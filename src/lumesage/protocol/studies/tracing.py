"""Traces wrong answers on track C to OCR errors, by comparing its prompt with track B's."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from lumesage.cohort.facts.printed import same_range, same_value
from lumesage.cohort.facts.units import same_unit
from lumesage.cohort.facts.vocabulary import parse_flag
from lumesage.core.dates import find_dates
from lumesage.core.records.items import Prompt, Reprint, Reverse, Trace, decode
from lumesage.core.records.pages import Location
from lumesage.core.records.prompt_text import Entry, PromptText, headings
from lumesage.pages.align.text_matching import letters_of, printed_name_key, resembles
from lumesage.protocol.studies.arms import Printed, asked_names, parsed_prompt
from lumesage.protocol.studies.findings import StudyReply, correct

_INTEGRATION = 4
# Locations by patient and visit (under their pseudonyms), page, name and value.
Places = Mapping[tuple[object, ...], list[Location]]


class Misreading(NamedTuple):
    """One thing that OCR read wrongly. `value` is the row's true value, which identifies it."""

    kind: str
    report: int
    page: int | None
    name: str | None
    expected: str | None
    read: str | None
    value: str | None = None


def _value_fault(expected: str, read: str, neighbours: Collection[str]) -> str:
    if read in neighbours:
        return "row_shift"
    if expected.lstrip("<>≤≥=") == read.lstrip("<>≤≥="):
        return "comparator"
    digits = {re.sub(r"^[<>≤≥=0.,]+|[.,]", "", text) for text in (expected, read)}
    return "decimal_point" if len(digits) == 1 else "value"


def _differences(
    true: Entry, read: Entry, neighbours: Collection[str]
) -> list[tuple[str, str, str]]:
    """The kind, true text and read text of each cell that differs.

    A cell that the workbook lacks cannot be checked.
    """
    _, name, value, unit, reference, flag = (cell or "" for cell in true.cells)
    _, own_name, own_value, own_unit, own_range, own_flag = (cell or "" for cell in read.cells)
    is_marked = {parse_flag(flag), parse_flag(own_flag)} & {"high", "low"}
    checks = [
        ("name", name, own_name, printed_name_key(name) == printed_name_key(own_name)),
        (
            _value_fault(value, own_value, neighbours),
            value,
            own_value,
            same_value(own_value, value, unit),
        ),
        ("unit", unit, own_unit, not unit or same_unit(own_unit, unit)),
        ("range", reference, own_range, not reference or same_range(own_range, reference, unit)),
        ("flag", flag, own_flag, not is_marked or parse_flag(flag) == parse_flag(own_flag)),
    ]
    return [check[:3] for check in checks if not check[3]]


def _of_row(
    true: Entry, around: list[Entry], read: list[Entry]
) -> list[tuple[str, str, str | None]]:
    """The misreadings of one result, in the row on its page that matches it best."""
    key = printed_name_key(true.cells[1])
    rows = [entry for entry in read if entry.is_result and entry.page == true.page]
    same = [row for row in rows if printed_name_key(row.cells[1]) == key]
    alike = same or [row for row in rows if resembles(printed_name_key(row.cells[1]), key)]
    if not alike:
        return [("row_not_read", true.cells[2], None)]
    neighbours = [entry.cells[2] for entry in around if entry.is_result and entry is not true]
    return [*min((_differences(true, row, neighbours) for row in alike), key=len)]


def _lost_phrases(text: str, read: list[Entry]) -> Iterator[str]:
    """The phrases of the text that were not read.

    Short phrases are looked for, since a page's header may interrupt a long text.
    """
    whole = letters_of("".join(cell or "" for entry in read for cell in entry.cells))
    own_words = "".join(headings().values())
    for phrase in re.split(r"[\s，。；：,;:]+", text):
        if phrase not in own_words and letters_of(phrase) not in whole:
            yield phrase


def misreadings(
    facts: PromptText, read: PromptText, asked: Collection[str]
) -> Iterator[Misreading]:
    """The misreadings of each report's date and of the `asked` tests, or of all if none is."""
    for number, (day, true, own) in enumerate(
        zip(facts.days, facts.reports, read.reports, strict=True), 1
    ):
        texts = [entry.cells[0] for entry in own if not entry.is_result]
        if not any(date.fromisoformat(day) in find_dates(text) for text in texts):
            yield Misreading("date", number, None, None, day, None)
        for place, entry in enumerate(true[1:], 1):
            if not entry.is_result:
                lost = () if asked else _lost_phrases(entry.cells[0], own)
                yield from (Misreading("text", number, entry.page, None, x, None) for x in lost)
            elif entry.page and (not asked or entry.cells[1] in asked):
                _, name, value, *_ = entry.cells
                for kind, expected, seen in _of_row(entry, true[place - 1 : place + 2], own):
                    yield Misreading(kind, number, entry.page, name, expected, seen, value)


def places_of(locations: Iterable[Location], printed: Printed) -> Places:
    places = defaultdict[tuple[object, ...], list[Location]](list)
    for at in locations:
        for name, value in printed.get(at.field_id, ()):
            places[(at.patient_id, at.visit_id), at.report_page, name, value].append(at)
    return dict(places)


def traces(
    rows: Iterable[StudyReply], prompts: Iterable[Prompt], printed: Printed, places: Places
) -> Iterator[Trace]:
    """A row for each misreading behind each wrong answer on track C.

    A box is given only where a single row of the page can be meant.
    """
    own = [row for row in rows if not row.arm and not row.item.is_scenario]
    right_on_b = {
        (row.reply.system, row.item.item_id, row.reply.repeat)
        for row in own
        if row.reply.track == "B" and correct(row)
    }
    wrong = [row for row in own if row.reply.track == "C" and not correct(row)]
    items = {row.item.item_id: row.item for row in wrong}
    posed = {(p.item_id, p.track): p for p in prompts if p.item_id in items and p.track != "A"}
    found = {}
    for item_id, item in items.items():
        asked = set() if item.task == _INTEGRATION else asked_names(item, printed)
        facts, read = (
            parsed_prompt(posed[item_id, "B"], item),
            parsed_prompt(posed[item_id, "C"], item),
        )
        found[item_id] = list(misreadings(facts, read, asked))
    for reply, item, *_ in wrong:
        was_right = (reply.system, item.item_id, reply.repeat) in right_on_b
        whose = reply.system, item.item_id, item.patient_id, reply.repeat, was_right
        if reply.status != "ok" or not found[item.item_id]:
            yield Trace(*whose, "input_right" if reply.status == "ok" else "no_answer")
            continue
        is_moved = any(isinstance(edit, Reverse | Reprint) for edit in decode(item.edits))
        for each in found[item.item_id]:
            visit = item.patient_id, item.visit_ids[each.report - 1]
            same = [] if is_moved else places.get((visit, each.page, each.name, each.value), [])
            place = (same[0].field_id, same[0].box) if len(same) == 1 else (None, None)
            yield Trace._make([*whose, "misread", *each[:-1], *place])
