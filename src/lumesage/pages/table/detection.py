"""Divides a page's lines into tables, each with its own header and columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import mode
from typing import NamedTuple

from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.table.cell_fit import (
    ARROWS,
    fit,
    is_clerical,
    is_known_test,
    is_labelled,
    is_sentence,
)
from lumesage.pages.table.cells import (
    Cell,
    count_pieces,
    is_overlay,
    kind_of,
    plain_cells,
    whole_cell,
    with_whole_ranges,
)
from lumesage.pages.table.columns import (
    Column,
    column_by_content,
    find_columns,
    headings_carried_over,
    match_headings,
    name_columns,
)
from lumesage.pages.table.headings import Heading, headings_in, is_header, merge_header_lines
from lumesage.pages.table.side_by_side import arrange_sides
from lumesage.pages.thresholds import GOOD_FIT

Rows = dict[int, list[Cell]]


def _with_name_whole(row: list[Cell]) -> list[Cell]:
    """The row's cells, with the first box rejoined if it was cut at a number or a code."""
    first = row[0].pieces[0].word
    own = [cell for cell in row if cell.pieces[0].word is first]
    if len(own) == 1 or len(row) - len(own) < 2:
        return row
    pieces = tuple(piece for cell in own for piece in cell.pieces)
    whole = own[0]._replace(text=first.text, right=own[-1].right, pieces=pieces, glued=0)
    return [whole, *row[len(own) :]]


def _is_scattered(column: Column) -> bool:
    """Whether too few of the column's cells line up, by their left, middle or right."""
    cells = column.cells.values()
    return all(
        sum(abs(cell.edges[edge] - usual) < thresholds.LINED_UP for cell in cells)
        <= thresholds.LINED_UP_SHARE * len(cells)
        for edge, usual in enumerate(column.edges)
    )


def ragged_columns(rows: dict[int, list[Cell]], is_headed: bool = False) -> list[Column]:
    """The columns of a table whose cells do not line up: one for each position in a row.

    Empty if the results do line up. With `is_headed`, one row fewer is enough to tell.
    """
    rows = {line: _with_name_whole(row) for line, row in rows.items()}
    usual = mode(map(len, rows.values())) if rows else 0
    alike = {line: row for line, row in rows.items() if len(row) == usual}
    if len(alike) < max(thresholds.FEWEST_ROWS - is_headed, thresholds.USUAL_ROW_SHARE * len(rows)):
        return []
    columns = [
        column_by_content({line: row[place] for line, row in alike.items()})
        for place in range(usual)
    ]
    results = [column for column in columns if column.role == "value"]
    is_sound = all(c.suits(c.role) >= GOOD_FIT for c in columns if c.role != "other")
    if not (results and is_sound and _is_scattered(results[0])):
        return []
    # Results under two headings, or a second table's, also scatter, but then other cells do not.
    later = columns[columns.index(results[0]) + 1 :]
    if not later or not all(map(_is_scattered, later)):
        return []
    return [column._replace(ragged=True) for column in columns]


def over_columns(headings: Sequence[Heading], columns: Sequence[Column]) -> list[Heading]:
    """The headings of a ragged table, each moved over its column or just after the one before."""
    pairs = match_headings(headings, columns)[1]
    moved, left = [], columns[0].edges[0] - 1
    for number, heading in enumerate(headings):
        left = columns[pairs[number]].edges[0] if number in pairs else left + 0.01
        moved.append(heading._replace(left=left, right=left + 1))
    return moved


class PageTooDenseError(Exception):
    """The page has more text than the table reader's limits allow.

    It is then reported as unread, and keeps its raw text.
    """


def check_page_size(lines: list[list[Word]]) -> None:
    words = [word for line in lines for word in line]
    if len(words) > thresholds.MOST_PAGE_WORDS or any(
        len(word.text) > thresholds.LONGEST_WORD for word in words
    ):
        raise PageTooDenseError
    pieces = map(count_pieces, lines)
    if sum(count * min(count, thresholds.MOST_PIECES) for count in pieces) > thresholds.MOST_CUTS:
        raise PageTooDenseError


def check_table_size(lines: Iterable[list[Word]], columns: int) -> None:
    if sum(map(count_pieces, lines)) * columns > thresholds.MOST_PLACINGS:
        raise PageTooDenseError


class Table(NamedTuple):
    """One table on a page.

    `header` and `body` are line numbers.

    `named` is all the columns that were found. `columns` is those to read results from, and is
    empty for a table of findings or of past years.
    """

    header: range
    body: range
    named: list[Column]
    columns: list[Column]


def _headers(lines: list[list[Word]]) -> Iterator[tuple[range, list[Heading]]]:
    """Each header's line numbers and headings."""
    found = [None if line[0].askew else headings_in(line) for line in lines]
    start = 0
    while start < len(lines):
        headings, end = found[start], start + 1
        while (
            headings
            and end < min(len(lines), start + thresholds.MOST_HEADER_LINES)
            and (lower := found[end])
        ):
            if lines[end][0].level - lines[end - 1][0].level > thresholds.HEADER_LINE_GAP:
                break
            # A line such as 尿胆原 正常 正常 is mostly heading words, but is the first row.
            if any(
                is_known_test(w.text) or re.fullmatch(r"\d+\.\d+|\d{1,3}", w.text)
                for w in lines[end]
            ):
                break
            # A title such as 检验结果 over a whole header is not part of it.
            if len(headings) == 1 and headings[0].role in ("name", "value") and is_header(lower):
                break
            headings, end = merge_header_lines(headings, lower), end + 1
        if headings and is_header(headings):
            yield range(start, end), headings
        start = end


def _dates_resolved(headings: list[Heading]) -> list[Heading]:
    """Gives dated headings a role: the result if no other heading can be, and else earlier ones."""
    dated = [heading for heading in headings if heading.role == "dated"]
    only_one = len(dated) == 1 and all(heading.role != "value" for heading in headings)
    role = "value" if only_one else "previous"
    return [h._replace(role=role) if h.role == "dated" else h for h in headings]


def _holds_results(headings: list[Heading]) -> bool:
    """Whether the table gives this visit's results, and not findings or a comparison of years."""
    roles = [heading.role for heading in headings]
    # One column of earlier results beside a range is no comparison: the result's heading was
    # missed.
    compares = roles.count("previous") > ("range" in roles)
    return "value" in roles or not (compares or "finding" in roles)


def _row_cells(words: list[Word]) -> list[Cell]:
    """The line's cells if it looks like a lab row, and else an empty list."""
    words = [word for word in words if not (is_overlay(word) or is_sentence(word.text))]
    cells = with_whole_ranges([cell for word in words for cell in plain_cells(word)])
    # An arrow that touches a cell has no column.
    cells = [cell for cell in cells if not (cell.glued and cell.text[0] in ARROWS)]
    kinds = [kind_of(c.text) for c in cells if fit(kind_of(c.text), c.text) >= GOOD_FIT]
    measured = {"unit", "range"} & set(kinds)
    labelled = any(is_clerical(c.text) or c.text.rstrip()[-1] in ":：" for c in cells)
    named = {"name", "code"} & set(kinds)
    if not named or (labelled and "range" not in kinds):
        return []
    return cells if measured or ("value" in kinds and len(words) > 1) else []


def _worded_rows(headings: list[Heading], lines: list[list[Word]], body: range) -> Rows:
    """The rows under a header with units or ranges, for a table whose results are all words."""
    if not any(heading.role in ("unit", "range") for heading in headings):
        return {}

    def is_row(line: int) -> bool:
        texts = [word.text for word in lines[line]]
        other = any(is_clerical(text) or is_labelled(text) or is_sentence(text) for text in texts)
        return len(texts) > 1 and not other

    return {line: list(map(whole_cell, lines[line])) for line in takewhile(is_row, body)}


def _share_in_columns(rows: Rows, columns: list[Column]) -> float:
    cells = [cell for row in rows.values() for cell in row]
    return sum(
        any(
            column.distance(cell) < thresholds.IN_COLUMN
            and fit(column.role, cell.text) >= thresholds.FAIR_FIT
            for column in columns
        )
        for cell in cells
    ) / len(cells)


def _split_by_columns(rows: Rows) -> Iterator[Rows]:
    """Splits the rows where, after a break, several no longer stand in the columns above them."""
    if ragged_columns(rows):
        yield rows
        return
    runs: list[Rows] = []
    for line, cells in rows.items():
        if line - 1 not in rows:
            runs.append({})
        runs[-1][line] = cells
    group: Rows = {}
    sample: Rows = {}
    for run in runs:
        if (
            min(len(run), len(sample)) >= thresholds.FEWEST_ROWS
            and _share_in_columns(run, find_columns(sample)) < thresholds.SAME_TABLE_SHARE
        ):
            yield group
            group, sample = {}, {}
        group |= run
        sample = max(sample, run, key=len)
    yield group


def find_tables(lines: list[list[Word]], earlier: list[Column]) -> Iterator[Table]:
    """Divides all the lines among tables. `earlier` is the columns of one that may continue."""
    headers = [(range(0), []), *_headers(lines), (range(len(lines), len(lines)), [])]
    for (header, printed), (following, _) in pairwise(headers):
        printed = _dates_resolved(printed)
        body = range(header.stop, following.start)
        rows = {n: cells for n in body if (cells := _row_cells(lines[n]))}
        groups = list(_split_by_columns(rows or _worded_rows(printed, lines, body)))
        starts = [body.start, *(max(group) + 1 for group in groups[:-1]), body.stop]
        for rows, (start, stop) in zip(groups, pairwise(starts), strict=True):
            if found := ragged_columns(rows, is_headed=bool(printed)):
                headings = over_columns(printed, found)
            else:
                found = find_columns(rows)
                headings = printed or headings_carried_over(earlier, found)
            named = name_columns(headings, found) if rows else []
            if any(column.ragged for column in named):
                named = [column._replace(ragged=True) for column in named]
            columns = arrange_sides(named) if _holds_results(headings) else []
            yield Table(header, range(start, stop), named, columns)
            if printed or any(column.role in ("unit", "range") for column in columns):
                earlier = columns or named
            header, printed = range(stop, stop), []
