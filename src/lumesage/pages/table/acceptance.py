"""Decides which entries are lab rows, and which only stand where rows might."""

import re
from itertools import groupby, pairwise

from lumesage.facts.ranges import parse_range
from lumesage.facts.spelling import squeeze
from lumesage.pages import thresholds
from lumesage.pages.table.contents import fit, has_bounds, is_known, split_label
from lumesage.pages.table.entries import Entry, is_prose
from lumesage.pages.table.finding import Table
from lumesage.pages.table.respelling import respell
from lumesage.pages.thresholds import IN_PLACE
from lumesage.pages.vocabulary import page_words

_NO_ROW, _AMONG_ROWS, _ANYWHERE = range(3)


def _is_note(entry: Entry) -> bool:
    """One run of text that names no test, far from the columns of names and values."""
    boxes = {piece.word for placed in entry.cells for piece in placed.cell.pieces}
    names, values = entry.of("name"), entry.of("value")
    return (
        bool(names and values)
        and len(boxes) == 1
        and names[0].distance > thresholds.NAME_LEEWAY * IN_PLACE
        and values[0].distance > IN_PLACE
        and not is_known(entry.text("name").rstrip(":："))
    )


def _standing(entry: Entry, in_summary: bool) -> int:
    name = entry.text("name") or entry.text("code")
    is_measured = entry.has("value") and entry.has("unit")
    if not name or (
        fit("name", name) < (0 if is_measured else thresholds.POOR_FIT) and not entry.has("range")
    ):
        return _NO_ROW
    if _is_note(entry):
        return _NO_ROW
    words = [placed.cell.pieces[0].word for placed in entry.of("name")]
    faint = len(name) == 1 or any(word.confidence < thresholds.FAINT_READING for word in words)
    if faint and not is_known(name) and not (entry.has("value") and entry.has("range")):
        return _NO_ROW
    if not entry.of("value"):
        return _AMONG_ROWS if entry.has("range") or entry.has("unit") else _NO_ROW
    if entry.is_captions or page_words().headers.get(squeeze(entry.text("value"))) == "value":
        return _NO_ROW
    value = entry.of("value")[0]
    in_place = value.distance < IN_PLACE
    apart = (
        in_place
        and value.cell.pieces[0].word is not (entry.of("name") or [value])[0].cell.pieces[0].word
    )
    reference = parse_range(split_label(respell("range", entry.text("range")))[1])
    bounded = entry.has("range") and reference.range_type != "unparsed"
    strays = sum(len(placed.cell.text) for placed in entry.of("stray"))
    if in_summary and not (apart and entry.has("range") and strays < thresholds.FEW_STRAYS):
        return _NO_ROW
    if entry.has("value") and strays < thresholds.FEW_STRAYS:
        telling = is_known(name) and not value.cell.text.isdigit()
        if bounded or (apart and (entry.has("unit") or telling)):
            return _ANYWHERE
    if entry.has("range") or (entry.has("unit") and entry.has("value")):
        return _AMONG_ROWS
    named_in_place = all(
        placed.distance < thresholds.NAME_LEEWAY * IN_PLACE for placed in entry.of("name")
    )
    separate = apart or (in_place and is_known(name) and entry.has("value"))
    return (
        _AMONG_ROWS if separate and named_in_place and strays < thresholds.FEWER_STRAYS else _NO_ROW
    )


def _band(entry: Entry) -> str:
    """Its bounds, if it has only those and a name that is no test's."""
    texts = [text for role in ("value", "range") if (text := entry.text(role))]
    is_band = len(texts) == 1 and has_bounds(texts[0]) and not is_known(entry.text("name"))
    counts_cells = re.search("[HL]P", entry.text("unit"), re.IGNORECASE)
    return texts[0] if is_band and not counts_cells else ""


def _bands(entries: list[Entry]) -> set[int]:
    """The lines of a key to the results: Deficient <20, Insufficient 20-29, Sufficient 30-100."""
    lines: set[int] = set()
    for is_band, group in groupby(enumerate(entries), lambda pair: bool(_band(pair[1]))):
        places, run = zip(*group, strict=True)
        kinds = {parse_range(_band(entry)).range_type for entry in run}
        has_decimals = any("." in _band(entry) for entry in run)
        if is_band and len(run) > 1 and "interval" in kinds and (len(kinds) > 1 or has_decimals):
            heading = [e for e in entries[max(0, places[0] - 1) : places[0]] if not e.has("value")]
            lines |= {entry.line for entry in (*heading, *run)}
    return lines


def mark_slips(entries: list[Entry]) -> None:
    """A crease can put each value level with its neighbour's name.

    That leaves a name with no value at one end of the rows, and a value with no name at the other.
    """
    ends = [
        (place, entry.has("value"))
        for place, entry in enumerate(entries)
        if (entry.has("value") and entry.has("range") and not entry.of("name") + entry.of("code"))
        or (is_known(entry.text("name")) and not entry.of("value") and not is_prose(entry))
    ]
    for (first, valued), (last, also_valued) in pairwise(ends):
        if valued != also_valued:
            for entry in entries[first + 1 : last]:
                entry.may_have_slipped = True


def mark_rows(entries: list[Entry], table: Table, in_summary: list[bool]) -> None:
    """An unbroken run of rows counts if it follows the header or holds one beyond doubt."""
    runs: list[list[Entry]] = [[]]
    for before, entry in zip([None, *entries], entries, strict=False):
        if before and (
            entry.level - before.level > thresholds.ROW_RUN_GAP
            or entry.line - before.line > thresholds.ROW_RUN_LINES
        ):
            runs.append([])
        if is_prose(entry):
            runs.append([])
        else:
            runs[-1].append(entry)
    bands = _bands(entries)
    for run in filter(None, runs):
        standings = [_NO_ROW if e.line in bands else _standing(e, in_summary[e.line]) for e in run]
        under_header = table.header and run[0].line <= table.body.start + 1
        for entry, standing in zip(run, standings, strict=True):
            entry.is_row = standing != _NO_ROW and bool(under_header or _ANYWHERE in standings)
