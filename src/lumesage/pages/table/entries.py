"""Gathers what each side of a table holds on each line, and decides which entries are lab rows."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import median

from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.dates import MONTH_WORD
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.page_words import page_words
from lumesage.pages.table.assignment import (
    AssignedCell,
    assign_cells,
    expected_numbers,
    remeasure_columns,
)
from lumesage.pages.table.cell_fit import (
    fit,
    has_bounds,
    is_clerical,
    is_known_test,
    is_labelled,
    is_sentence,
    split_range_label,
)
from lumesage.pages.table.cells import is_overlay, whole_cell
from lumesage.pages.table.columns import Column
from lumesage.pages.table.detection import Table, check_table_size
from lumesage.pages.table.notes import RowNote
from lumesage.pages.table.ocr_corrections import correct_lookalikes
from lumesage.pages.thresholds import CUT_AT_SCRIPT_CHANGE, GOOD_FIT, IN_PLACE

# The side number given to text beside a table, such as a histogram's scale or a signature.
BESIDE = 99
_WORD_BREAK = re.compile(r"(?:[a-z]{2}|[A-Z]{2}|.[,;)])[\w(<>]")
_DATE = re.compile(
    rf"\(?(?:\d\d?[-/ ]?{MONTH_WORD}|{MONTH_WORD} \d\d?,?|\d\d?/\d\d?(?=/))[-/ ]?\d\d",
    re.IGNORECASE,
)

# A likely row counts only under a header, or in a run with a sure one.
_NOT_A_ROW, _LIKELY_ROW, _SURE_ROW = range(3)


@dataclass(eq=False)
class Entry:
    """What one side of a table holds on a line, and on the lines that its cells wrap onto."""

    line: int
    side: int
    cells: list[AssignedCell]
    is_row: bool = False
    may_have_slipped: bool = False
    # Text just under it was not joined to it, but might have been.
    may_be_cut_short: bool = False
    wrapped: list[AssignedCell] = field(default_factory=list)

    def of(self, role: str) -> list[AssignedCell]:
        """The entry's cells with this role, including wrapped ones, from the top."""
        own = [placed for placed in self.cells if placed.role == role]
        others = [placed for placed in self.wrapped if placed.role == role]
        above = [placed for placed in others if placed.cell.level < self.level_of(own)]
        return [*above, *own, *(placed for placed in others if placed not in above)]

    def text(self, role: str) -> str:
        return join_wrapped_text(*(placed.cell.text for placed in self.of(role)))

    def confidence(self, role: str) -> float:
        pieces = (piece for placed in self.of(role) for piece in placed.cell.pieces)
        return min((piece.word.confidence for piece in pieces), default=1.0)

    def level_of(self, cells: list[AssignedCell]) -> float:
        return median(placed.cell.level for placed in cells or self.cells)

    @property
    def level(self) -> float:
        return self.level_of([placed for placed in self.cells if placed.role == "value"])

    @property
    def is_captions(self) -> bool:
        """Whether the entry has test codes in place of results, as histogram captions do."""
        texts = [(p.role, p.cell.text) for p in self.cells if p.role in ("value", "unit", "range")]
        misplaced = any(
            fit(role, t) < GOOD_FIT and t.isascii() and is_known_test(t) for role, t in texts
        )
        return misplaced and not (self.has("value") or self.has("range"))

    def has(self, role: str) -> bool:
        """Whether it has a cell with this role that also fits the role well."""
        return any(fit(role, placed.cell.text) >= GOOD_FIT for placed in self.of(role))


def join_wrapped_text(*parts: str) -> str:
    text = ""
    for part in parts:
        # A cell wraps anywhere in Chinese, and between words in English.
        is_words = " " in text + part or re.match("[A-Z][a-z]{3}", part)
        is_english = is_words and (text + part).isascii()
        between_words = is_english and _WORD_BREAK.fullmatch(text[-2:] + part[:1])
        text += f" {part}" if between_words else part
    return text


def _is_set_in_columns(entry: Entry) -> bool:
    """Whether a name, a result and a unit each have a box of their own."""
    cells = [placed for placed in entry.cells if placed.role in ("name", "value", "unit")]
    return (
        entry.has("unit")
        and len({p.cell.pieces[0].word for p in cells if p.distance < thresholds.IN_COLUMN}) == 3
    )


def _is_in_range_column(word: Word, columns: list[Column]) -> bool:
    return any(
        c.role == "range" and c.cells and c.distance(whole_cell(word)) < thresholds.IN_COLUMN
        for c in columns
        if not c.ragged
    )


def _dates_columns(entry: Entry) -> bool:
    """Whether the entry is a line of dates with no name, as in a cumulative report's header."""
    boxes = (placed.cell.pieces[0].word for placed in entry.of("value"))
    return not entry.of("name") and any(_DATE.match(box.text) for box in boxes)


def is_prose(entry: Entry) -> bool:
    """Whether the entry is a sentence, a labelled field or a line of dates, and so is not a row."""
    if _dates_columns(entry):
        return True
    whole = entry.has("value") and (entry.has("range") or _is_set_in_columns(entry))
    for placed in entry.cells:
        cell = placed.cell
        # Beside a whole row, a long text is a remark or a stamp.
        if whole and placed.role not in ("name", "value"):
            continue
        word = cell.pieces[0].word.text
        # A long range wraps anywhere, and so do its labels and its punctuation.
        if (
            placed.role == "range"
            and placed.distance < thresholds.IN_COLUMN
            and not is_clerical(word)
        ):
            continue
        if placed.role == "other" and entry.has("value") and not is_clerical(word):
            continue
        is_label = placed.role == "name" and not entry.has("value") and is_labelled(word)
        if is_sentence(word) or is_clerical(cell.text) or (is_label and not entry.has("range")):
            return True
        if not whole and (
            is_labelled(cell.text) or (cell.glued >= CUT_AT_SCRIPT_CHANGE and is_clerical(word))
        ):
            return True
    return False


def assign_entries(table: Table, lines: list[list[Word]]) -> tuple[list[Column], list[list[Entry]]]:
    """Assigns each line to the columns, measures them again, and assigns once more.

    Gives the final columns, and each side's entries from the top.
    """
    left = min(column.edges[0] for column in table.columns) - thresholds.TABLE_MARGIN
    right = max(column.edges[2] for column in table.columns) + thresholds.TABLE_MARGIN
    if table.columns[0].ragged:
        right = math.inf
    sides: dict[int, list[Entry]] = defaultdict(list)
    body: dict[int, list[Word]] = {}
    for number in table.body:
        words, reach = [], right
        for word in lines[number]:
            if word.right > left and word.left < reach and not is_overlay(word):
                words.append(word)
                reach = max(reach, word.right + thresholds.TABLE_MARGIN)
        if len(words) <= thresholds.MOST_LINE_WORDS and any(
            not is_sentence(word.text) or _is_in_range_column(word, table.columns) for word in words
        ):
            body[number] = words
            beside = [whole_cell(word) for word in lines[number] if word not in words]
            if beside:
                cells = [AssignedCell("stray", BESIDE, cell, None, 0) for cell in beside]
                sides[BESIDE].append(Entry(number, BESIDE, cells))
    check_table_size(body.values(), len(table.columns))
    assignments = {number: assign_cells(words, table.columns, {}) for number, words in body.items()}
    rows = {
        number: assignment
        for number, assignment in assignments.items()
        if any(p.role == "value" and fit("value", p.cell.text) >= GOOD_FIT for p in assignment)
        and not any(is_clerical(placed.cell.text) for placed in assignment)
    }
    columns = remeasure_columns(table.columns, rows)
    numbers = expected_numbers(columns, list(rows))
    for number, words in body.items():
        assignment = assign_cells(words, columns, numbers.get(number, {}))
        for side in sorted({placed.side for placed in assignment}):
            sides[side].append(Entry(number, side, [p for p in assignment if p.side == side]))
    return columns, [sides[side] for side in sorted(sides)]


def attach_row_notes(entries: list[Entry], row_notes: list[RowNote]) -> None:
    """Adds each range or method printed under a row to the entry of that row."""
    holders = {
        piece.word: entry
        for entry in entries
        for placed in entry.cells + entry.wrapped
        for piece in placed.cell.pieces
    }
    for role, word, anchor in row_notes:
        if entry := holders.get(anchor):
            entry.wrapped.append(AssignedCell(role, entry.side, whole_cell(word), None, 0))


def _is_note(entry: Entry) -> bool:
    """Whether the entry is one box that names no test, far from the name and value columns."""
    boxes = {piece.word for placed in entry.cells for piece in placed.cell.pieces}
    names, values = entry.of("name"), entry.of("value")
    return (
        bool(names and values)
        and len(boxes) == 1
        and names[0].distance > thresholds.NAME_LEEWAY * IN_PLACE
        and values[0].distance > IN_PLACE
        and not is_known_test(entry.text("name").rstrip(":："))
    )


def _row_likelihood(entry: Entry, in_summary: bool) -> int:
    """Whether the entry is surely, likely or not a lab row."""
    name = entry.text("name") or entry.text("code")
    is_measured = entry.has("value") and entry.has("unit")
    if not name or (
        fit("name", name) < (0 if is_measured else thresholds.POOR_FIT) and not entry.has("range")
    ):
        return _NOT_A_ROW
    if _is_note(entry):
        return _NOT_A_ROW
    words = [placed.cell.pieces[0].word for placed in entry.of("name")]
    faint = len(name) == 1 or any(word.confidence < thresholds.FAINT_READING for word in words)
    if faint and not is_known_test(name) and not (entry.has("value") and entry.has("range")):
        return _NOT_A_ROW
    if not entry.of("value"):
        return _LIKELY_ROW if entry.has("range") or entry.has("unit") else _NOT_A_ROW
    if entry.is_captions or page_words().headers.get(squeeze(entry.text("value"))) == "value":
        return _NOT_A_ROW
    value = entry.of("value")[0]
    in_place = value.distance < IN_PLACE
    apart = (
        in_place
        and value.cell.pieces[0].word is not (entry.of("name") or [value])[0].cell.pieces[0].word
    )
    reference = parse_range(split_range_label(correct_lookalikes("range", entry.text("range")))[1])
    bounded = entry.has("range") and reference.range_type != "unparsed"
    strays = sum(len(placed.cell.text) for placed in entry.of("stray"))
    if in_summary and not (apart and entry.has("range") and strays < thresholds.FEW_STRAYS):
        return _NOT_A_ROW
    if entry.has("value") and strays < thresholds.FEW_STRAYS:
        telling = is_known_test(name) and not value.cell.text.isdigit()
        if bounded or (apart and (entry.has("unit") or telling)):
            return _SURE_ROW
    if entry.has("range") or (entry.has("unit") and entry.has("value")):
        return _LIKELY_ROW
    named_in_place = all(
        placed.distance < thresholds.NAME_LEEWAY * IN_PLACE for placed in entry.of("name")
    )
    separate = apart or (in_place and is_known_test(name) and entry.has("value"))
    return (
        _LIKELY_ROW
        if separate and named_in_place and strays < thresholds.FEWER_STRAYS
        else _NOT_A_ROW
    )


def _band_bounds(entry: Entry) -> str:
    """The entry's bounds if it is a band such as `Deficient <20`, and else the empty string."""
    texts = [text for role in ("value", "range") if (text := entry.text(role))]
    is_band = len(texts) == 1 and has_bounds(texts[0]) and not is_known_test(entry.text("name"))
    counts_cells = re.search("[HL]P", entry.text("unit"), re.IGNORECASE)
    return texts[0] if is_band and not counts_cells else ""


def _legend_lines(entries: list[Entry]) -> set[int]:
    """The lines of a legend, such as Deficient <20, Insufficient 20-29, Sufficient 30-100."""
    lines: set[int] = set()
    for is_band, group in groupby(enumerate(entries), lambda pair: bool(_band_bounds(pair[1]))):
        places, run = zip(*group, strict=True)
        kinds = {parse_range(_band_bounds(entry)).range_type for entry in run}
        has_decimals = any("." in _band_bounds(entry) for entry in run)
        if is_band and len(run) > 1 and "interval" in kinds and (len(kinds) > 1 or has_decimals):
            heading = [e for e in entries[max(0, places[0] - 1) : places[0]] if not e.has("value")]
            lines |= {entry.line for entry in (*heading, *run)}
    return lines


def mark_misaligned(entries: list[Entry]) -> None:
    """Marks the rows whose value may belong to the next row's name, as after a crease.

    The sign is a name with no value at one end of the rows, and a value with no name at the other.
    """
    ends = [
        (place, entry.has("value"))
        for place, entry in enumerate(entries)
        if (entry.has("value") and entry.has("range") and not entry.of("name") + entry.of("code"))
        or (is_known_test(entry.text("name")) and not entry.of("value") and not is_prose(entry))
    ]
    for (first, valued), (last, also_valued) in pairwise(ends):
        if valued != also_valued:
            for entry in entries[first + 1 : last]:
                entry.may_have_slipped = True


def mark_rows(entries: list[Entry], table: Table, in_summary: list[bool]) -> None:
    """Sets `is_row`. An unbroken run of rows counts if it follows the header or has a sure row."""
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
    bands = _legend_lines(entries)
    for run in filter(None, runs):
        likelihoods = [
            _NOT_A_ROW if e.line in bands else _row_likelihood(e, in_summary[e.line]) for e in run
        ]
        under_header = table.header and run[0].line <= table.body.start + 1
        for entry, likelihood in zip(run, likelihoods, strict=True):
            entry.is_row = likelihood != _NOT_A_ROW and bool(
                under_header or _SURE_ROW in likelihoods
            )
