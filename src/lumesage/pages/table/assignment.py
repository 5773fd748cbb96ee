"""Assigns a line's characters to a table's columns, by what they say and where they stand.

Columns are filled in order from the left, and dynamic programming finds the best assignment.
Content can outweigh position, since some reports print a row one column off. A flag or a unit may
also be attached to a neighbouring cell, with no column of its own.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.table.cell_fit import ARROWS, fit, row_number
from lumesage.pages.table.cells import Cell, Piece, cells_from, ends_a_unit, pieces_of
from lumesage.pages.table.columns import Column, column_of
from lumesage.pages.thresholds import CUT_AT_SCRIPT_CHANGE, CUT_ELSEWHERE, GOOD_FIT

_TAKE_NO_ATTACHMENT = ("index", "code", "name")


class AssignedCell(NamedTuple):
    """A cell with its role, and its `distance` from its column.

    `column` is None for an attached flag or unit, and for stray text.
    """

    role: str
    side: int
    cell: Cell
    column: int | None
    distance: float


class _Slot(NamedTuple):
    """A place that a cell can fill: a column, or room for a flag or unit beside one."""

    role: str
    side: int
    column: int | None = None
    # For a slot with no column: whether it is attached to the cell after it.
    leads: bool = False
    leads_result: bool = False


def _slots(columns: list[Column]) -> Iterator[_Slot]:
    for number, column in enumerate(columns):
        role, side = column.role, column.side
        flag = "previous_flag" if role == "previous" else "flag"
        follows_name = number and columns[number - 1].role in _TAKE_NO_ATTACHMENT
        if role in ("value", "previous", "name") or (role in ("unit", "range") and follows_name):
            yield _Slot(flag, side, leads=True, leads_result=role in ("value", "previous"))
        yield _Slot(role, side, number)
        if role in ("value", "previous", "range", "unit"):
            yield _Slot(flag, side)
        if role in ("value", "previous", "range"):
            yield _Slot("other" if role == "previous" else "unit", side)
            yield _Slot(flag, side)


def _follows_letters(cell: Cell) -> bool:
    first = cell.pieces[0]
    return bool(re.search("[A-Za-z]$", first.word.text[: first.start]))


def _attached_gain(
    role: str, leads: bool, leads_result: bool, cell: Cell, before: float, after: float
) -> float | None:
    """The score of the cell as an attached flag or unit, or None if it cannot be one.

    `before` and `after` are the gaps to its neighbours.
    """
    if cell.pieces[0].cut >= CUT_ELSEWHERE:
        return None
    suits = fit("unit" if role == "other" else role, cell.text)
    last = cell.pieces[-1]
    if last.word.text[last.end :].startswith("/") and (role == "unit" or cell.text == "个"):
        return None
    # /L is a unit, but not where it ends a longer one.
    if role == "unit" and cell.text[0] == "/" and _follows_letters(cell):
        return None
    if cell.text in ("H", "L") and ends_a_unit(last.word.text, last.start):
        return None
    # A mark just before a result, and apart from the name: * 312, H 7.2.
    if (
        leads_result
        and suits >= GOOD_FIT
        and after < min(thresholds.MARK_BEFORE_RESULT, before - thresholds.MARK_NEARER)
        and cell.text.isascii()
    ):
        return suits - thresholds.LEADING_MARK
    # H, 高 and ▲ also begin and end names.
    if suits < GOOD_FIT or (
        leads and cell.text not in ARROWS and (cell.glued or suits < thresholds.SURE_FIT)
    ):
        return None
    # A star may begin a name too, so it is a flag only if it ends its box and is nearer the cell
    # before.
    if role.endswith("flag") and suits < 2 and (last.end < len(last.word.text) or after < before):
        return None
    return (
        suits
        - thresholds.ATTACHED
        - thresholds.LEADING * leads
        - min(
            thresholds.ATTACHED_GAP_MOST,
            thresholds.ATTACHED_GAP * max(0, after if leads else before),
        )
    )


def _can_attach(host: AssignedCell, role: str, cell: Cell) -> bool:
    """Whether `cell` may be attached to `host`.

    In `200-239 High`, the word is part of the range.
    """
    first = host.cell.pieces[0]
    is_band = host.role == "range" and not first.start and first.word is cell.pieces[0].word
    is_label = is_band and role == "flag" and len(cell.text) > 2 and cell.text.isalpha()
    return host.role not in _TAKE_NO_ATTACHMENT and not is_label


def _column_gain(column: Column, cell: Cell, furthest: float) -> tuple[float, float | None]:
    """The cell's distance from the column, and its score there, or None if it cannot be in it."""
    glued = cell.glued >= CUT_AT_SCRIPT_CHANGE
    joined = cell.pieces[0].word is not cell.pieces[-1].word
    reach = thresholds.GLUED_REACH if (glued or joined) and not column.ragged else thresholds.REACH
    if cell.left - column.edges[2] > reach or column.edges[0] - cell.right > reach:
        return reach, None
    distance = column.distance(cell)
    if distance >= (thresholds.GLUED_REACH if glued else thresholds.REACH):
        return distance, None
    gain = fit(column.role, cell.text) - thresholds.NEARER_COLUMN * distance
    # In a ragged table positions say nothing, so cutting a box in two is penalised.
    if column.ragged and cell.glued > 0:
        gain -= 1
    last = cell.pieces[-1]
    if column.role == "flag" and len(cell.text) == 1 and ends_a_unit(last.word.text, last.start):
        return distance, None
    if glued and gain < thresholds.CLEAR_FIT and column.role in ("unit", "flag", "other"):
        gain -= 1
    return distance, gain - (
        min(thresholds.GLUED_DISTANCE_MOST, thresholds.GLUED_DISTANCE * distance)
        if glued
        else min(furthest, distance)
    )


def assign_cells(
    words: list[Word], columns: list[Column], numbers: dict[int, int]
) -> list[AssignedCell]:
    """The line's cells with their roles. `numbers` has the row number expected in each column."""
    borders = [column.edges[0] for column in columns] + [column.edges[2] for column in columns]
    pieces: list[Piece] = [piece for word in words for piece in pieces_of(word, borders)]
    slots = list(_slots(columns))
    furthest = (
        thresholds.FULL_LINE_DISTANCE_MOST
        if sum(len(word.text.split()) for word in words) > thresholds.SHORT_LINE_WORDS
        else thresholds.SHORT_LINE_DISTANCE_MOST
    )
    # best[piece][slot] is the best assignment of the earlier pieces to the earlier slots.
    nothing: tuple[float, tuple[AssignedCell, ...]] = (-1e9, ())
    best = [[nothing] * (len(slots) + 1) for _ in range(len(pieces) + 1)]
    best[0][0] = (0.0, ())
    for first, assignments in enumerate(best):
        for place in range(len(slots)):
            if assignments[place][0] >= assignments[place + 1][0]:
                assignments[place + 1] = assignments[place]
        if first == len(pieces):
            break
        for end, cell in enumerate(cells_from(pieces, first), first + 1):
            before = cell.left - pieces[first - 1].right if first else 99
            after = pieces[end].left - cell.right if end < len(pieces) else 99
            attached_gain = cache(partial(_attached_gain, cell=cell, before=before, after=after))
            stray = AssignedCell("stray", _side_at(cell, columns), cell, None, 0)
            loss = (
                cell.cost
                + thresholds.STRAY
                + thresholds.STRAY_CHARACTER * min(len(cell.text), thresholds.STRAY_CHARACTERS_MOST)
            )
            reached = best[end]
            for place, (score, assigned) in enumerate(assignments):
                if score - loss > reached[place][0]:
                    reached[place] = (score - loss, (*assigned, stray))
            for place, (role, side, number, leads, leads_result) in enumerate(slots):
                score, assigned = assignments[place]
                distance, gain = 0.0, None
                if score - cell.cost + thresholds.MOST_GAIN < reached[place + 1][0]:
                    continue
                if number is None:
                    if leads or (assigned and _can_attach(assigned[-1], role, cell)):
                        gain = attached_gain(role, leads, leads_result)
                else:
                    distance, gain = _column_gain(columns[number], cell, furthest)
                    if gain is not None and number in numbers:
                        gain += thresholds.EXPECTED_NUMBER * (
                            row_number(cell.text) == numbers[number]
                        )
                if gain is not None and score + gain - cell.cost > reached[place + 1][0]:
                    placed = AssignedCell(role, side, cell, number, distance)
                    reached[place + 1] = (score + gain - cell.cost, (*assigned, placed))
    return list(best[-1][-1][1])


def _side_at(cell: Cell, columns: list[Column]) -> int:
    return max(
        (c.side for c in columns if c.edges[0] - thresholds.IN_COLUMN < cell.left),
        default=columns[0].side,
    )


def remeasure_columns(
    columns: list[Column], assignments: dict[int, list[AssignedCell]]
) -> list[Column]:
    """The columns, measured again on the cells that were assigned to them."""
    cells: list[dict[int, Cell]] = [{} for _ in columns]
    for line, assignment in assignments.items():
        for placed in assignment:
            if (
                placed.column is not None
                and fit(placed.role, placed.cell.text) >= thresholds.FAIR_FIT
            ):
                cells[placed.column][line] = placed.cell
    return [
        column_of(column.role, own)._replace(headed=column.headed, side=column.side)
        if len(own) >= thresholds.FEWEST_ROWS and not column.ragged
        else column
        for column, own in zip(columns, cells, strict=True)
    ]


def expected_numbers(columns: list[Column], lines: list[int]) -> dict[int, dict[int, int]]:
    """The row number that the neighbouring rows predict, by line and then by column."""
    expected: dict[int, dict[int, int]] = {line: {} for line in lines}
    for number, column in enumerate(columns):
        if column.role != "index":
            continue
        read = [row_number(c.text) if (c := column.cells.get(line)) else None for line in lines]
        for rank, line in enumerate(lines):
            near = range(max(0, rank - 3), min(len(lines), rank + 4))
            votes = Counter(n + rank - r for r in near if r != rank and (n := read[r]) is not None)
            if votes:
                expected[line][number] = votes.most_common(1)[0][0]
    return expected
