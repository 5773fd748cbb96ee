"""Joins the lines of wrapped cells to their row, and tells them from headings between rows."""

import re
from itertools import pairwise
from typing import NamedTuple

from lumesage.pages import thresholds
from lumesage.pages.layout.titles import panel_title
from lumesage.pages.table.cell_fit import (
    CHINESE,
    is_clerical,
    is_known_test,
    is_method,
    is_unclosed,
)
from lumesage.pages.table.cells import Cell
from lumesage.pages.table.entries import Entry, is_prose, join_wrapped_text

_ORNAMENTS = ("**", "==", "---")


class _Spacing(NamedTuple):
    """The distances by which one table's wrapped lines are told from its rows."""

    # A line nearer than this to a row is inside it, and one further than `reach` is not part of it.
    near: float
    reach: float
    # A name narrower than this had no need to wrap.
    full: float
    # Lines nearer than this are set tighter than the rows are.
    tight: float


def _measure_spacing(entries: list[Entry]) -> _Spacing:
    rows = [entry for entry in entries if entry.of("value") and not is_prose(entry)]
    steps = sorted(below.level - above.level for above, below in pairwise(rows))
    pitch = (
        min(thresholds.WIDEST_PITCH, steps[len(steps) // 4]) if steps else thresholds.USUAL_PITCH
    )
    names = [placed.cell for row in rows for placed in row.of("name")]
    widest = max((cell.right - cell.left for cell in names), default=0)
    return _Spacing(
        min(thresholds.NEAR_MOST, thresholds.NEAR_PITCH * pitch),
        max(thresholds.REACH_LEAST, thresholds.REACH_PITCH * pitch),
        max(thresholds.NARROWEST_WRAPPED, widest - thresholds.FULL_SLACK),
        thresholds.TIGHT_PITCH * pitch,
    )


def _may_be_wrapped_line(entry: Entry) -> bool:
    """Whether the entry could be a line of another row: it has no value, and is no title."""
    if entry.of("value") or entry.has("index") or is_prose(entry) or entry.is_captions:
        return False
    if len(entry.of("stray")) == len(entry.cells) and panel_title(entry.text("stray")):
        return False
    if any(placed.cell.pieces[0].word.text.startswith(_ORNAMENTS) for placed in entry.cells):
        return False
    return not (is_known_test(entry.text("name")) and (entry.has("range") or entry.has("unit")))


def breaks_off(name: str) -> bool:
    """Whether the name ends in mid-phrase, as with an open bracket or a trailing slash."""
    return is_unclosed(name) or bool(re.search(r"[/+&,，、]$|\w-$| (?:of|to|and)$", name))


def _had_to_wrap(start: Cell, rest: Cell, full: float) -> bool:
    """Whether the first Latin word of `rest` would have overflowed the column after `start`."""
    word = re.match(r"[!-~]*", rest.text)
    share = len(word[0]) / len(rest.text) if word else 0
    return (
        start.right - start.left + share * (rest.right - rest.left) > full + thresholds.FULL_SLACK
    )


def _continues_name(first: Entry, second: Entry, spacing: _Spacing, gap: float) -> bool:
    """Whether the second's name is the rest of the first's, and not a heading or a name itself."""
    start, rest = first.text("name"), second.text("name")
    if not (start and rest) or breaks_off(start):
        return True
    is_under_row = bool(first.of("value"))
    if is_under_row and rest[0] in "【[" and is_method(rest):
        return True
    if rest[0] in "【[*★☆" or start[0] in "【[":
        return False
    cell, next_cell = first.of("name")[-1].cell, second.of("name")[0].cell
    close, fills_column = gap < spacing.near, cell.right - cell.left > spacing.full
    wraps = is_under_row and gap < spacing.tight and _had_to_wrap(cell, next_cell, spacing.full)
    is_title = panel_title(rest) and (
        len(rest) > thresholds.LONGEST_TAIL or (is_known_test(start) and gap > spacing.tight)
    )
    if is_known_test(join_wrapped_text(start, rest)) and not is_title:
        return close or fills_column or wraps or not (is_known_test(start) or is_known_test(rest))
    if not CHINESE.search(start + rest):
        # A heading in English looks much like the rest of a name, and only its place tells.
        is_tail = is_under_row and (rest[0] == "(" or rest[0].islower())
        is_capitalised = (
            len(rest) > thresholds.LONGEST_ABBREVIATION and rest.isupper() and not start.isupper()
        )
        is_heading = (
            is_capitalised
            or panel_title(rest if is_under_row else start)
            or (
                not is_under_row
                and (is_known_test(rest) or cell.left < next_cell.left - thresholds.OUTDENT)
            )
        )
        return (is_tail and (fills_column or gap < spacing.tight)) or (
            not is_heading and (close or wraps)
        )
    if wraps and rest.isascii():
        return True
    if close:
        return fills_column or not (panel_title(start) or panel_title(rest))
    is_tail = rest[0] in "(（" or len(rest) == 1 or rest.isascii()
    is_own = (
        (is_known_test(start) and len(rest) > thresholds.LONGEST_TAIL)
        or panel_title(rest)
        or (is_known_test(rest) and len(rest) > 2)
    )
    return fills_column and (is_tail or not is_own)


def _opens_list(above: Entry | None, entry: Entry, below: Entry | None) -> bool:
    """Whether the entry is the first of several ranges by sex or phase for the row below."""

    def is_listed(row: Entry | None) -> bool:
        return bool(row and row.has("range") and CHINESE.match(row.text("range")))

    plain_above = above and above.has("range") and not CHINESE.search(above.text("range"))
    return bool(plain_above) and is_listed(entry) and is_listed(below)


def _could_be_tail(above: Entry, entry: Entry, gap: float, spacing: _Spacing) -> bool:
    """Whether the entry may end the name above: one or two English words that had no room there."""
    rest = entry.text("name")
    if not (rest and above.of("name") and above.of("value")) or len(entry.cells) > 1:
        return False
    start, cell = above.of("name")[-1].cell, entry.of("name")[0].cell
    is_next = gap < spacing.reach and abs(cell.left - start.left) < thresholds.OUTDENT
    is_own = (
        panel_title(rest) or is_known_test(rest) or (rest.isupper() and not start.text.isupper())
    )
    is_short = re.fullmatch(r"[\w-]+(?: [\w-]+)?", rest, re.ASCII)
    return bool(is_next and is_short and not is_own) and _had_to_wrap(start, cell, spacing.full)


def _row_below(entry: Entry, following: list[Entry]) -> tuple[Entry | None, float]:
    """The next entry, past further lines of a range, and the widest step on the way to it."""
    widest, level = 0.0, entry.level
    for below in following:
        widest, level = max(widest, below.level - level), below.level
        if not (entry.of("range") and below.of("range") and _may_be_wrapped_line(below)):
            return below, widest
    return None, 99


def _owning_row(
    entry: Entry, above: Entry | None, up: float, following: list[Entry], spacing: _Spacing
) -> Entry | None:
    """The row above or below of which the entry is a wrapped line. `up` is the gap to `above`."""
    near, reach = spacing.near, spacing.reach
    if not (above and up < reach and not is_prose(above)) or _may_be_wrapped_line(above):
        above, up = None, 99
    below, down = _row_below(entry, following)
    if not (below and down < reach and below.of("value") and not is_prose(below)):
        below = None
    nameless = below and entry.of("name") and not below.of("name")
    nearer_below = (
        nameless
        or _opens_list(above, entry, below)
        or down < thresholds.NEARER_BELOW * min(up, reach)
    )
    # The end of a long range can stand near a row that has none.
    if (
        above
        and below
        and entry.of("range")
        and not below.of("range")
        and down > thresholds.CENTRED_ON_ROW
    ):
        nearer_below = bool(nameless)
    if below and nearer_below and _continues_name(entry, below, spacing, down):
        return below
    if above and _continues_name(above, entry, spacing, up):
        # A name with a range of its own is a row whose result was not read.
        complete = entry.has("name") and entry.has("range") and up >= near
        if not complete or _is_cut_short(above, entry):
            return above
    # A heading has rows under it, so the table's last line cannot be a heading.
    is_last = not any(later.has("value") for later in following)
    if above and is_last and _could_be_tail(above, entry, up, spacing):
        return above
    return below if below and entry.of("name") and _is_cut_short(entry, below) else None


def _is_cut_short(first: Entry, second: Entry) -> bool:
    """Whether the first entry's name breaks off, or the second's completes it to a known test."""
    start, rest = first.text("name"), second.text("name")
    completed = rest and not is_known_test(rest) and is_known_test(join_wrapped_text(start, rest))
    return breaks_off(start) or bool(completed)


def _is_rest_of_result(above: Entry, entry: Entry) -> bool:
    start, rest = above.text("value"), entry.text("value")
    if not (start and rest) or entry.has("index") or is_prose(entry) or entry.of("name"):
        return False
    upper, lower = above.of("value")[-1].cell, entry.of("value")[0].cell
    if (
        lower.right < upper.left - thresholds.IN_COLUMN
        or lower.left > upper.right + thresholds.IN_COLUMN
    ):
        return False
    whole = above.has("value") and (entry.has("value") or (rest.isascii() and rest.isalpha()))
    return not (entry.has("range") or whole)


def _may_be_lost(entry: Entry, is_tight: bool) -> bool:
    """Whether a line that was joined to no row looks like the end of a name or of a range."""
    if entry.of("value") or any(is_clerical(placed.cell.text) for placed in entry.cells):
        return False
    name = entry.text("name")
    if name:
        return is_tight and not (is_prose(entry) or panel_title(name) or is_known_test(name))
    return any(placed.distance < thresholds.IN_COLUMN for placed in entry.of("range"))


def _is_note_under(row: Entry, entry: Entry) -> bool:
    """Whether the entry is a note: bounds left of the value, in a row with a range on its right."""
    values, own, rest = row.of("value"), row.of("range"), entry.of("range")
    if not (values and own and rest) or entry.of("name"):
        return False
    is_apart = rest[0].distance > thresholds.IN_PLACE
    return is_apart and rest[0].cell.left < values[0].cell.left < own[0].cell.left


def join_wrapped(entries: list[Entry]) -> list[Entry]:
    """One side's entries, with each wrapped line moved into its row's `wrapped`."""
    spacing = _measure_spacing(entries)
    kept: list[Entry] = []
    reached = 0.0
    host: Entry | None = None
    for place, entry in enumerate(entries):
        above, up = kept[-1] if kept else None, entry.level - reached
        if host and host.line > entry.line:
            # The line above went to a row further down, so this one does too.
            pass
        elif _may_be_wrapped_line(entry):
            host = _owning_row(
                entry, above, up, entries[place + 1 : place + thresholds.MOST_CELL_LINES], spacing
            )
        else:
            host = (
                above if above and up < spacing.reach and _is_rest_of_result(above, entry) else None
            )
        if host and _is_note_under(host, entry):
            host = None
        if host is None:
            if above and up < spacing.reach and _may_be_lost(entry, up < spacing.tight):
                above.may_be_cut_short = True
            elif above and not is_known_test(above.text("name")) and _may_be_wrapped_line(entry):
                above.may_be_cut_short |= _could_be_tail(above, entry, up, spacing)
            kept.append(entry)
        else:
            host.wrapped += entry.cells
        reached = entry.level
    return kept
