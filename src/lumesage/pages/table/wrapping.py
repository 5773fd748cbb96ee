"""Joins the lines of wrapped cells to their row, and tells them from headings between rows."""

from itertools import pairwise
from typing import NamedTuple

from lumesage.pages.table.contents import CHINESE, is_known, is_unclosed
from lumesage.pages.table.entries import Entry, is_prose, joined
from lumesage.pages.titles import panel_title

_ORNAMENTS = ("**", "==", "---")


class _Measures(NamedTuple):
    # A line nearer than this to a row is inside it, and one further than `reach` is not part of it.
    near: float
    reach: float
    # A name narrower than this had no need to wrap.
    full: float


def _measure(entries: list[Entry]) -> _Measures:
    rows = [entry for entry in entries if entry.of("value") and not is_prose(entry)]
    steps = sorted(below.level - above.level for above, below in pairwise(rows))
    pitch = min(2.5, steps[len(steps) // 4]) if steps else 1.6
    names = [placed.cell for row in rows for placed in row.of("name")]
    widest = max((cell.right - cell.left for cell in names), default=0)
    return _Measures(min(1.25, 0.8 * pitch), max(2.2, 1.2 * pitch), max(3.5, widest - 1.2))


def _may_be_part(entry: Entry) -> bool:
    if entry.of("value") or entry.has("index") or is_prose(entry) or entry.is_captions:
        return False
    if any(placed.cell.pieces[0].word.text.startswith(_ORNAMENTS) for placed in entry.cells):
        return False
    return not (is_known(entry.text("name")) and (entry.has("range") or entry.has("unit")))


def _goes_on(first: Entry, second: Entry, full: float, close: bool) -> bool:
    """Whether the second's name is the rest of the first's, and not a heading or a name itself."""
    start, rest = first.text("name"), second.text("name")
    if not (start and rest) or is_unclosed(start):
        return True
    if rest[0] in "【[*★☆" or start[0] in "【[":
        return False
    cell = first.of("name")[-1].cell
    fills_column = cell.right - cell.left > full
    if is_known(joined(start, rest)) and not (len(rest) > 3 and panel_title(rest)):
        return close or fills_column or not (is_known(start) or is_known(rest))
    if close:
        return fills_column or not (panel_title(start) or panel_title(rest))
    is_tail = rest[0] in "(（" or len(rest) == 1 or rest.isascii()
    is_own = (
        (is_known(start) and len(rest) > 3)
        or panel_title(rest)
        or (is_known(rest) and len(rest) > 2)
    )
    return fills_column and (is_tail or not is_own)


def _opens_list(above: Entry | None, entry: Entry, below: Entry | None) -> bool:
    """Whether it is the first of the ranges by sex or phase that are centred on the row below."""

    def is_listed(row: Entry | None) -> bool:
        return bool(row and row.has("range") and CHINESE.match(row.text("range")))

    plain_above = above and above.has("range") and not CHINESE.search(above.text("range"))
    return bool(plain_above) and is_listed(entry) and is_listed(below)


def _host(
    entry: Entry, above: Entry | None, up: float, below: Entry | None, measures: _Measures
) -> Entry | None:
    near, reach, full = measures
    if not (above and up < reach and not is_prose(above)) or _may_be_part(above):
        above, up = None, 99
    down = below.level - entry.level if below else 99
    if not (below and down < reach and below.of("value") and not is_prose(below)):
        below = None
    nameless = below and entry.of("name") and not below.of("name")
    nearer_below = nameless or _opens_list(above, entry, below) or down < 0.8 * min(up, reach)
    if below and nearer_below and _goes_on(entry, below, full, down < near):
        return below
    if above and _goes_on(above, entry, full, up < near):
        # A name with a range of its own is a row whose result was not read.
        complete = entry.has("name") and entry.has("range") and up >= near
        if not complete or _is_cut_short(above, entry):
            return above
    return below if below and entry.of("name") and _is_cut_short(entry, below) else None


def _is_cut_short(first: Entry, second: Entry) -> bool:
    start, rest = first.text("name"), second.text("name")
    completed = rest and not is_known(rest) and is_known(joined(start, rest))
    return is_unclosed(start) or bool(completed)


def _is_rest_of_result(above: Entry, entry: Entry) -> bool:
    start, rest = above.text("value"), entry.text("value")
    if not (start and rest) or entry.has("index") or is_prose(entry) or entry.of("name"):
        return False
    whole = above.has("value") and (entry.has("value") or (rest.isascii() and rest.isalpha()))
    return not (entry.has("range") or whole)


def join_wrapped(entries: list[Entry]) -> list[Entry]:
    measures = _measure(entries)
    kept: list[Entry] = []
    reached = 0.0
    for entry, below in zip(entries, [*entries[1:], None], strict=True):
        above, up = kept[-1] if kept else None, entry.level - reached
        if _may_be_part(entry):
            host = _host(entry, above, up, below, measures)
        else:
            host = (
                above
                if above and up < measures.reach and _is_rest_of_result(above, entry)
                else None
            )
        if host is None:
            kept.append(entry)
        else:
            host.wrapped += entry.cells
        reached = entry.level
    return kept
