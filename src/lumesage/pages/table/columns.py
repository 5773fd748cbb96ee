"""Finds a table's columns among its cells, and gives each a role by its heading or its content."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from lumesage.pages import thresholds
from lumesage.pages.table.cell_fit import fit, is_known_test, row_number
from lumesage.pages.table.cells import Cell
from lumesage.pages.table.headings import Heading
from lumesage.pages.thresholds import CUT_AT_SCRIPT_CHANGE

_BY_CONTENT = ("value", "range", "unit", "flag", "name", "code")


class Column(NamedTuple):
    """A column of a table.

    `role` is what it holds, such as name or value.

    `edges` are where its cells usually start, centre and end, and `spreads` how much each of these
    varies. `headed` says that a heading gave it its role.
    """

    role: str
    edges: tuple[float, ...]
    spreads: tuple[float, ...]
    # Each cell, by the number of its line.
    cells: dict[int, Cell]
    headed: bool = False
    # Tables printed side by side are numbered from the left.
    side: int = 0
    # Its cells have a fixed order in their rows, but do not line up.
    ragged: bool = False

    def distance(self, cell: Cell) -> float:
        """How far the cell is from where the column's alignment would put it."""
        if self.ragged:
            return 0.0
        steady = min(self.spreads) + thresholds.AS_STEADY
        return min(
            max(0.0, abs(own - usual) - thresholds.SPREAD_LEEWAY * spread)
            for own, usual, spread in zip(cell.edges, self.edges, self.spreads, strict=True)
            if spread <= steady
        )

    def suits(self, role: str) -> float:
        """The mean fit of its cells to a role."""
        return fmean(fit(role, cell.text) for cell in self.cells.values()) if self.cells else 0


def column_of(role: str, cells: dict[int, Cell]) -> Column:
    places = np.array([cell.edges for cell in cells.values()])
    usual = np.median(places, axis=0)
    spreads = np.quantile(np.abs(places - usual), thresholds.SPREAD_QUANTILE, axis=0)
    return Column(role, tuple(usual.tolist()), tuple(spreads.tolist()), cells)


def _counts_up(column: Column) -> bool:
    """Whether the column holds row numbers."""
    numbers = [row_number(column.cells[line].text) for line in sorted(column.cells)]
    steps = [b - a for a, b in pairwise(numbers) if a is not None and b is not None]
    regular = max(steps.count(1), steps.count(2) if len(steps) > 2 else 0)
    return regular > thresholds.COUNTING_SHARE * max(1, len(numbers) - 1)


def _role_by_content(column: Column) -> str:
    if _counts_up(column):
        return "index"
    role = max(_BY_CONTENT, key=column.suits)
    texts = [cell.text for cell in column.cells.values()]
    repeats = (
        role == "name"
        and len(texts) > 3
        and len(set(texts)) < thresholds.DISTINCT_NAMES * len(texts)
    )
    return "other" if repeats or column.suits(role) < thresholds.LEAST_COLUMN_FIT else role


def column_by_content(cells: dict[int, Cell]) -> Column:
    column = column_of("", cells)
    return column._replace(role=_role_by_content(column))


def find_columns(lines: dict[int, list[Cell]]) -> list[Column]:
    """The columns of the cells, from the left.

    It takes the vertical line through the most cells, then the next, until no cell is left.
    """
    cells = [(line, cell) for line, row in lines.items() for cell in row]
    spans = np.array([(cell.left, cell.right) for _, cell in cells]).reshape(-1, 2)
    free = np.ones(len(cells), dtype=bool)
    columns: list[Column] = []
    while free.any() and len(columns) < thresholds.MOST_COLUMNS:
        lefts, rights, middles = *np.sort(spans[free], axis=0).T, spans[free].mean(axis=1)
        depth = np.searchsorted(lefts, middles, "right") - np.searchsorted(rights, middles)
        x = middles[np.argmax(depth)]
        hit = free & (spans[:, 0] <= x) & (x <= spans[:, 1])
        hit[np.flatnonzero(free)[np.argmax(depth)]] = True
        free &= ~hit
        column = column_by_content(dict(cells[place] for place in np.flatnonzero(hit)))
        if not any(_is_stray_from(column, other) for other in columns):
            columns.append(column)
    return sorted(columns, key=lambda column: column.edges[1])


def _is_stray_from(column: Column, other: Column) -> bool:
    """Whether `column` is only cells that narrowly missed `other`, or pieces of its cells."""
    gap = max(column.edges[0], other.edges[0]) - min(column.edges[2], other.edges[2])
    shared = len(column.cells.keys() & other.cells.keys()) > len(column.cells) / 2
    if shared:
        return gap < -thresholds.COLUMN_OVERLAP and len(
            column.cells
        ) < thresholds.STRAY_SHARE * len(other.cells)
    return gap < (thresholds.SAME_COLUMN_GAP if column.role == other.role else 0)


def _affinity(heading: Heading, column: Column, rows: int) -> float:
    """A score for pairing the heading with the column, by content and by position."""
    left, middle, right = column.edges
    gap = max(0.0, heading.left - right, left - heading.right)
    centre = (heading.left + heading.right) / 2
    miss = min(abs(heading.left - left), abs(centre - middle), abs(heading.right - right))
    if column.ragged:
        gap = miss = 0.0
    if heading.role in ("other", "unknown"):
        suits = thresholds.HEADING_OF_ANYTHING
    elif heading.role == "index":
        suits = thresholds.HEADING_OF_NUMBERS if column.role == "index" else column.suits("index")
    else:
        suits = column.suits(heading.role) - thresholds.NUMBERS_UNDER_OTHER_HEADING * (
            column.role == "index" and gap > 0
        )
    if suits < thresholds.POOR_FIT and gap > 0:
        return -1
    suits += thresholds.RESULT_HEADING_BONUS * (heading.role == "value")
    # A well-filled column is the likelier one to have a heading.
    return (
        (suits + thresholds.HEADING_BASE)
        * math.pow(len(column.cells) / rows, thresholds.FULLNESS_POWER)
        - thresholds.HEADING_GAP * gap
        - thresholds.HEADING_MISS * miss
    )


def match_headings(
    headings: Sequence[Heading], columns: Sequence[Column]
) -> tuple[float, dict[int, int]]:
    """The best pairing of headings with columns that keeps both in order.

    Gives its score, and each paired heading's column, by index.
    """
    best: list[tuple[float, dict[int, int]]] = [(0.0, {})] * (len(columns) + 1)
    rows = max((len(column.cells) for column in columns), default=1)
    for number, heading in enumerate(headings):
        before, best = best, best[:1]
        for place, column in enumerate(columns):
            score, pairs = before[place]
            paired = (score + _affinity(heading, column, rows), {**pairs, number: place})
            best.append(max(best[-1], before[place + 1], paired, key=lambda option: option[0]))
    return best[-1]


def _stands_alone(column: Column) -> bool:
    """Whether the column is a real one, and not arrows or ends of names attached to other cells."""
    glued = median(cell.glued for cell in column.cells.values())
    if column.role in ("flag", "unit"):
        return not glued
    if column.role in ("code", "other"):
        return (
            len(column.cells) > 1
            and min(column.spreads) < thresholds.STEADY_SPREAD
            and glued < CUT_AT_SCRIPT_CHANGE
        )
    return True


def _believable(columns: list[Column], headed: list[Column], rows: int) -> list[Column]:
    """The unheaded columns with enough cells to be real, and not just a stamp's letters."""

    def is_thin(column: Column) -> bool:
        return len(column.cells) < min(rows, max(2, thresholds.THIN_COLUMN * rows))

    thin_names = [c for c in columns + headed if c.role == "name" and is_thin(c)]
    short_sides = [c for c in thin_names if any(is_known_test(x.text) for x in c.cells.values())]
    lines = {line for column in short_sides for line in column.cells}
    return [
        column
        for column in columns
        if not is_thin(column)
        or (
            column.role in ("unit", "range", "flag")
            and column.suits(column.role) > thresholds.CLEAR_FIT
        )
        or (column.cells.keys() & lines and (column.role != "name" or column in short_sides))
    ]


def name_columns(headings: Sequence[Heading], columns: Sequence[Column]) -> list[Column]:
    """The columns with their headings' roles. Empty and unheaded columns are kept too."""
    pairs = match_headings(headings, columns)[1]
    taken = {place for number, place in pairs.items() if headings[number].role != "unknown"}
    spare = [c for place, c in enumerate(columns) if place not in taken and _stands_alone(c)]
    spare = _believable(
        spare, [columns[p] for p in taken], max(len(column.cells) for column in columns)
    )
    named = list(spare)
    for number, (role, left, right, _) in enumerate(headings):
        if role == "unknown":
            continue
        if number not in pairs:
            named.append(
                Column(
                    role,
                    (left, (left + right) / 2, right),
                    (thresholds.ASSUMED_SPREAD,) * 3,
                    {},
                    True,
                )
            )
            continue
        shared = any(c.role == role == "value" and left < c.edges[1] < right for c in spare)
        named.append(columns[pairs[number]]._replace(role=role, headed=not shared))
    # By the left edge, since long names can reach under the next heading.
    return sorted(named, key=lambda column: column.edges[0])


def headings_carried_over(earlier: Sequence[Column], columns: Sequence[Column]) -> list[Heading]:
    """An earlier table's headings moved over these columns, or none if it is another table."""
    old_name = next((column for column in earlier if column.role == "name"), None)
    new_name = next((column for column in columns if column.role == "name"), None)
    if old_name is None or new_name is None:
        return []
    edge = min(range(3), key=lambda edge: old_name.spreads[edge] + new_name.spreads[edge])

    def moved(scale: float) -> list[Heading]:
        shift = new_name.edges[edge] - scale * old_name.edges[edge]
        return [
            Heading(
                c.role if c.headed else "unknown",
                scale * c.edges[0] + shift,
                scale * c.edges[2] + shift,
            )
            for c in earlier
        ]

    options = [moved(thresholds.SCALE_STEP**step) for step in sorted(range(-10, 11), key=abs)]
    headings = max(options, key=lambda option: match_headings(option, columns)[0])
    fitting = {
        place
        for number, place in match_headings(headings, columns)[1].items()
        if headings[number].left - thresholds.IN_COLUMN < columns[place].edges[2]
        and headings[number].right + thresholds.IN_COLUMN > columns[place].edges[0]
        and columns[place].suits(earlier[number].role) >= thresholds.FAIR_FIT
    }
    most = max(len(column.cells) for column in columns)
    main = {p for p, c in enumerate(columns) if len(c.cells) > most / 2 and _stands_alone(c)}
    return headings if main <= fitting else []
