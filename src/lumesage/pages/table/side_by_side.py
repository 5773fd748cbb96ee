"""Divides columns among tables printed side by side, and settles each side's roles.

Each side ends up with one column of names and one of this visit's results.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from lumesage.pages import thresholds
from lumesage.pages.table.cell_fit import CHINESE
from lumesage.pages.table.columns import Column
from lumesage.pages.thresholds import GOOD_FIT

_RESULTS = ("value", "previous")


def _name_strength(column: Column) -> tuple[bool, float]:
    chinese = sum(bool(CHINESE.search(cell.text)) for cell in column.cells.values())
    named = (
        column.suits("name")
        * len(column.cells)
        * (1 + thresholds.HEADED_NAMES_BONUS * column.headed)
    )
    return chinese > len(column.cells) / 2 and column.suits("name") > GOOD_FIT, named


def _name_columns(columns: list[Column]) -> list[int]:
    """The index of each side's column of names. Results stand between one side's and the next's."""
    wanted = ("name",) if any(c.role == "name" and c.cells for c in columns) else ("name", "code")
    runs: list[list[int]] = [[]]
    for place, column in enumerate(columns):
        if column.role in wanted:
            runs[-1].append(place)
        elif column.role in _RESULTS and (
            column.headed or column.suits("index") < thresholds.CLEAR_FIT or runs[-1]
        ):
            runs.append([])
    values_first = not runs[0] and bool(runs[-1])
    if not values_first:
        runs.pop()
    places = [max(run, key=lambda place: _name_strength(columns[place])) for run in runs if run]
    # Stray text between a table's columns is not another table.
    return [
        place
        for place in places
        if place == places[0] or columns[place].headed or columns[place].suits("name") > GOOD_FIT
    ]


def _side_starts(columns: list[Column], names: list[int]) -> Iterator[int]:
    """The index of each side's first column, given that each side begins as the first one does."""
    yield 0
    for previous, name in pairwise(names):
        leading = {"index", "code", "name"} | {column.role for column in columns[: names[0]]}
        if any(column.role == "code" for column in columns[names[0] : names[1]][:3]):
            leading -= {"code"} - {column.role for column in columns[: names[0]]}
        start = name
        while start - 1 > previous + 1 or (start - 1 > previous and "value" in leading):
            column = columns[start - 1]
            numbered = not column.headed and column.role == "value" and "index" in leading
            role = (
                "index"
                if numbered and _is_spare_number(columns, previous, start - 1)
                else column.role
            )
            if role not in leading:
                break
            leading.discard(role)
            start -= 1
        yield start


def _is_spare_number(columns: list[Column], name: int, place: int) -> bool:
    has_result = any(column.role == "value" for column in columns[name:place])
    return has_result and columns[place].suits("index") > thresholds.CLEAR_FIT


def _is_other_bound(side: list[Column], place: int) -> bool:
    """Whether the column holds one bound of the ranges, beside the column that holds the other."""
    lines = side[place].cells.keys()
    halves = [
        line
        for other in side[max(0, place - 1) : place + 2]
        if other.role == "range" and other.headed
        for line in lines & other.cells.keys()
        if re.fullmatch(r"[-~\s]*[\d.]+[-~\s]*", other.cells[line].text)
    ]
    return not side[place].headed and len(halves) > len(lines) / 2


def _prefer_result_first(side: list[Column], roles: list[str]) -> None:
    """Swaps an unheaded range and the result after it in `roles`, unless the range fits better.

    Words such as 阴性 suit both columns.
    """
    if "range" in roles and "value" in roles:
        first, second = roles.index("range"), roles.index("value")
        unheaded = not (side[first].headed or side[second].headed)
        worded = side[second].suits("range") > max(
            thresholds.CLEAR_FIT, side[first].suits("range") - thresholds.RANGE_FIRST_MARGIN
        )
        if first < second and unheaded and worded:
            roles[first], roles[second] = "value", "range"


def _settle_roles(side: list[Column], name: int, pattern: list[str]) -> list[Column]:
    """One side's columns with their final roles, or none if it has no results.

    `name` is the index of its names. `pattern` is the order of this and earlier results on the
    first side.
    """
    roles = [column.role for column in side]
    _prefer_result_first(side, roles)
    for place, column in enumerate(side):
        if column.role == "name" and place != name:
            roles[place] = "code" if column.suits("code") > GOOD_FIT else "other"
    roles[name] = "name"
    values = [place for place, role in enumerate(roles) if role == "value"]
    if not values:
        return []
    headed = [place for place in values if side[place].headed]
    fullest = max(len(side[place].cells) for place in values)
    full = [place for place in values if len(side[place].cells) >= thresholds.FULL_COLUMN * fullest]
    after_name = [place for place in full if place > name]
    chosen = (headed or after_name or full[::-1])[0]
    if not headed and "range" not in roles and len(after_name) == 2:
        first, second = (side[p].suits("range") - side[p].suits("value") for p in after_name)
        chosen = after_name[1 if first > second + thresholds.RESULT_SECOND_MARGIN else 0]
    if not headed and "value" in pattern and len(pattern) == len(after_name):
        chosen = after_name[pattern.index("value")]
        side[chosen] = side[chosen]._replace(headed=True)
    for place in set(values) - {chosen}:
        column = side[place]
        if column.headed and not column.cells.keys() & side[chosen].cells.keys():
            # Both hold results: the normal ones under one heading, and the abnormal under the
            # other.
            continue
        if _is_other_bound(side, place):
            roles[place] = "range"
            side[place] = column._replace(headed=True)
        elif place < name and column.suits("index") > thresholds.CLEAR_FIT:
            roles[place] = "index"
        elif column.suits("flag") > thresholds.SURE_FIT:
            roles[place] = "flag"
        elif column.suits("range") > thresholds.CLEAR_FIT and "range" not in roles:
            roles[place] = "range"
        else:
            roles[place] = "previous"
            # If two columns are headed as the result, the choice is as unsure as with no heading.
            if column.headed and column.cells:
                side[chosen] = side[chosen]._replace(headed=False)
    rows = len(side[name].cells)
    settled = []
    for column, role in zip(side, roles, strict=True):
        rivals = [c for c, r in zip(side, roles, strict=True) if r == role and c is not column]
        outranked = any(
            (c.headed, len(c.cells)) > (column.headed, len(column.cells)) for c in rivals
        )
        spare = not column.headed and (role in ("previous", "other") or outranked)
        if not spare:
            settled.append(column._replace(role=role))
        elif len(column.cells) >= max(min(2, rows), thresholds.KEPT_COLUMN * rows):
            settled.append(column._replace(role=role if role == "previous" else "other"))
    return settled


def _missing_columns(side: list[Column], first: list[Column]) -> list[Column]:
    """Copies to this side the first side's columns that it had too few cells to reveal."""
    if not (first and side):
        return []
    here, there = (next(c for c in own if c.role == "value") for own in (side, first))
    shift = here.edges[1] - there.edges[1]
    moved = [
        column._replace(
            edges=tuple(x + shift for x in column.edges),
            spreads=(thresholds.ASSUMED_SPREAD,) * 3,
            cells={},
        )
        for column in first
        if column.role in {"index", "unit", "range", "flag", "other"} - {own.role for own in side}
    ]
    return [
        column
        for column in moved
        if all(own.edges[2] < column.edges[0] or own.edges[0] > column.edges[2] for own in side)
    ]


def arrange_sides(columns: list[Column]) -> list[Column]:
    """The columns with their sides and final roles. A side with no names or results is dropped."""
    names = _name_columns(columns)
    starts = [*_side_starts(columns, names), len(columns)]
    arranged: list[Column] = []
    for number, name in enumerate(names):
        pattern = [c.role for c in arranged if c.side == 0 and c.headed and c.role in _RESULTS]
        side = columns[starts[number] : starts[number + 1]]
        settled = _settle_roles(side, name - starts[number], pattern)
        settled += _missing_columns(settled, [column for column in arranged if column.side == 0])
        settled.sort(key=lambda column: column.edges[0])
        arranged += [column._replace(side=number) for column in settled]
    return arranged
