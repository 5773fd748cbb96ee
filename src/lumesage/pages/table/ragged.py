"""Tables whose cells follow each other at a fixed gap, so that only their order gives a column."""

from collections.abc import Sequence
from statistics import mode

from lumesage.pages import thresholds
from lumesage.pages.table.cells import Cell
from lumesage.pages.table.columns import Column, column_by_content, match
from lumesage.pages.table.headings import Heading
from lumesage.pages.thresholds import GOOD


def _cells(row: list[Cell]) -> list[Cell]:
    """A name is one cell, though it may have been cut where it holds a number or a code."""
    first = row[0].pieces[0].word
    own = [cell for cell in row if cell.pieces[0].word is first]
    if len(own) == 1 or len(row) - len(own) < 2:
        return row
    pieces = tuple(piece for cell in own for piece in cell.pieces)
    whole = own[0]._replace(text=first.text, right=own[-1].right, pieces=pieces, glued=0)
    return [whole, *row[len(own) :]]


def _is_scattered(column: Column) -> bool:
    """Whether hardly half of its cells line up, by their left, middle or right."""
    cells = column.cells.values()
    return all(
        sum(abs(cell.edges[edge] - usual) < thresholds.LINED_UP for cell in cells)
        <= thresholds.LINED_UP_SHARE * len(cells)
        for edge, usual in enumerate(column.edges)
    )


def ragged_columns(rows: dict[int, list[Cell]], is_headed: bool = False) -> list[Column]:
    """A column for each place in a row, or none if the results stand one under another.

    A header counts as one of the rows that it takes to tell.
    """
    rows = {line: _cells(row) for line, row in rows.items()}
    usual = mode(map(len, rows.values())) if rows else 0
    alike = {line: row for line, row in rows.items() if len(row) == usual}
    if len(alike) < max(thresholds.FEWEST_ROWS - is_headed, thresholds.USUAL_ROW_SHARE * len(rows)):
        return []
    columns = [
        column_by_content({line: row[place] for line, row in alike.items()})
        for place in range(usual)
    ]
    results = [column for column in columns if column.role == "value"]
    is_sound = all(c.suits(c.role) >= GOOD for c in columns if c.role != "other")
    if not (results and is_sound and _is_scattered(results[0])):
        return []
    # Results under two headings, or a second table's, also scatter, but then other cells do not.
    later = columns[columns.index(results[0]) + 1 :]
    if not later or not all(map(_is_scattered, later)):
        return []
    return [column._replace(ragged=True) for column in columns]


def over_columns(headings: Sequence[Heading], columns: Sequence[Column]) -> list[Heading]:
    """The headings, each moved over its column or else to just after the one before."""
    pairs = match(headings, columns)[1]
    moved, left = [], columns[0].edges[0] - 1
    for number, heading in enumerate(headings):
        left = columns[pairs[number]].edges[0] if number in pairs else left + 0.01
        moved.append(heading._replace(left=left, right=left + 1))
    return moved
