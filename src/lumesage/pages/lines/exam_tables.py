"""Reads exams that are set as a table, with a row for each exam or for each item of one exam."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.columns import cut_at, gutter
from lumesage.pages.layout.cues import (
    ExamPart,
    before_administrative,
    cue,
    header_in,
    is_staff,
    names_an_exam,
    part_labelled,
    without_english,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.layout.side_titles import (
    LabelledRow,
    is_boxed,
    join_stacked_cells,
    rows_by_label,
)

LIST_ITEM_START = re.compile(r"\(?\d{1,2}[.、)）](?!\d)|[①-⑳]|[^\s，。,:：]{1,7}[:：]")


class ExamColumn(NamedTuple):
    """What a column holds, and the x at which it ends."""

    role: str
    right: float


class ExamEntry(NamedTuple):
    """A piece of an exam's text or, if `opens` is true, the name of the next exam."""

    words: Words
    part: ExamPart
    text: str
    opens: bool = False


def running_text(lines: list[Words], right: float) -> Iterator[str]:
    """Each line's text, ending in a newline unless the line only wrapped at the margin `right`."""
    for line, following in zip(lines, [*lines[1:], []], strict=False):
        text, width = text_of(line, " "), line[-1].right - line[0].left
        is_full = line[-1].right > right - thresholds.FULL_LINE_SLACK
        wraps = is_full and width > thresholds.SHORTEST_FULL_LINE and text[-1] not in "。；;"
        goes_on = following and (wraps or text[-1] in "，,、")
        if not goes_on or (LIST_ITEM_START.match(following[0].text) and text[-1] not in "，,、"):
            yield text + "\n"
        elif re.fullmatch("[a-z,.][a-z]", text[-1] + following[0].text[0]):
            yield text + " "
        else:
            yield text


def _in_columns(flat_page: FlatPage, line: Words, columns: list[ExamColumn]) -> list[Words]:
    cells = []
    for column in columns:
        cell, line = cut_at(flat_page, line, column.right)
        cells.append(cell)
    return cells


def columns_of(flat_page: FlatPage, header: Words, lines: list[Words]) -> list[ExamColumn]:
    headings = header_in(header)
    rows = [line for line in lines if not part_labelled(line[0].text)]
    rights = [
        gutter(flat_page, [header, *rows], (a.left + a.right) / 2, (b.left + b.right) / 2)
        for a, b in pairwise(headings)
    ]
    has_measurements = any(heading.role in ("unit", "range") for heading in headings)

    def role(text: str, own: str) -> str:
        labelled = None if has_measurements and own == "flag" else part_labelled(text)
        return labelled or ("finding" if own == "value" else own)

    return [
        ExamColumn(role(h.text, h.role), right)
        for h, right in zip(headings, [*rights, 1e9], strict=True)
    ]


def is_wrapped(
    flat_page: FlatPage, upper: Words, lower: Words, column: list[Words], alone: set[Word]
) -> bool:
    """Whether two close cells with no rule between them are one wrapped name.

    `column` is all the column's cells, and `alone` the words that have nothing beside them.
    """
    if upper[0] in alone or lower[0] in alone:
        return True
    ruled = [
        bool(flat_page.rules_between(a[0].level, b[0].level, a[0].middle))
        for a, b in pairwise(column)
        if a is not upper
    ]
    is_ruled = any(ruled) and sum(ruled) >= thresholds.MOSTLY_RULED * len(ruled)
    return is_ruled and is_boxed(flat_page, upper, lower)


def item_text(head: Words, text: str) -> str:
    """One item of an exam, written as `name：text；`."""
    name = without_english(text_of(head).rstrip(":："))
    ending = "\n" if text.endswith("。") else "；"
    return (f"{name}：" if name else "") + text.rstrip("；;") + ending


def _reading_order(row: LabelledRow) -> tuple[float, float]:
    return (round(level_of(row.head)), row.head[0].left) if row.head else (-1e9, 0)


def _ends_table(flat_page: FlatPage, columns: list[ExamColumn], line: Words) -> bool:
    text = line[0].text
    names = (column.right for column in columns if column.role == "name")
    is_first = line[0].left < next(names, columns[0].right)
    # A footer that is printed over the last row hides that row's label, so the table ends there.
    if not is_first and flat_page.is_level_with_running_text(line):
        return True
    is_closing = not before_administrative(line) or cue("closing").match(squeeze(text))
    return bool((is_first and part_labelled(text)) or (is_closing and (is_first or is_staff(text))))


def _rows(
    flat_page: FlatPage, columns: list[ExamColumn], cells: list[list[Words]], start: int, stop: int
) -> Iterator[LabelledRow]:
    """The rows of the columns from `start` to `stop`. Column `start` holds their names."""
    # A signature or an opinion beside several rows would blur where each starts.
    wanted = [n for n in range(start, stop) if columns[n].role != "other"]
    lines = [own for line in cells if (own := [word for n in wanted for word in line[n]])]
    firsts = [line[start] for line in cells if line[start]]
    alone = {line[start][0] for line in cells if line[start] and not any(line[start + 1 : stop])}

    is_one = partial(is_wrapped, flat_page, column=firsts, alone=alone)
    yield from rows_by_label(flat_page, lines, join_stacked_cells(flat_page, firsts, is_one))


def _cells_of(
    flat_page: FlatPage, columns: list[ExamColumn], row: LabelledRow, *roles: str
) -> Iterator[tuple[list[Words], float]]:
    """For each column with one of the `roles`, the row's lines in it and their right margin."""
    lines = [_in_columns(flat_page, line, columns) for line in row.lines]
    for place, column in enumerate(columns):
        own = [line[place] for line in lines if line[place]]
        if own and column.role in roles:
            yield own, min(column.right - 0.5, max(line[-1].right for line in own) + 1.5)


def split_at_table_end(
    flat_page: FlatPage, columns: list[ExamColumn], lines: list[Words]
) -> tuple[list[Words], list[Words]]:
    """The table's own lines, and the lines from its conclusion or signature on."""
    end = next(
        (n for n, line in enumerate(lines) if _ends_table(flat_page, columns, line)), len(lines)
    )
    if end == len(lines) or not part_labelled(lines[end][0].text):
        return lines[:end], lines[end:]
    # The label may be centred beside several lines.
    above, _ = rows_by_label(flat_page, lines, [flat_page.cells(lines[end])[0]])
    body = [line for line in lines[:end] if line in above.lines]
    return body, [line for line in lines if line not in body]


def _texts(
    flat_page: FlatPage, columns: list[ExamColumn], row: LabelledRow, part: ExamPart
) -> Iterator[ExamEntry]:
    for lines, right in _cells_of(flat_page, columns, row, part):
        kept = list(filter(None, map(before_administrative, lines)))
        for line, text in zip(kept, running_text(kept, right), strict=True):
            yield ExamEntry(line, part, text)


def table_entries(
    flat_page: FlatPage, columns: list[ExamColumn], body: list[Words], title: str
) -> Iterator[ExamEntry]:
    """The table's text in reading order. A row is an exam, or an item of the exam `title`."""
    roles, whole = [column.role for column in columns], LabelledRow([], body)
    cells = [_in_columns(flat_page, line, columns) for line in body]
    starts = [place for place, role in enumerate(roles) if role == "name"]
    sides = pairwise([*starts, len(roles)])
    rows = [row for side in sides for row in _rows(flat_page, columns, cells, *side)]
    rows = sorted(rows, key=_reading_order) if starts else [whole]
    names = [text_of(row.head) for row in rows if row.head]
    are_exams = "conclusion" in roles or sum(map(names_an_exam, names)) > len(names) / 2
    if are_exams and not cue("department").fullmatch(squeeze(title)):
        for row in rows:
            if row.head:
                yield ExamEntry(row.head, "finding", text_of(row.head), opens=True)
            yield from _texts(flat_page, columns, row, "finding")
            yield from _texts(flat_page, columns, row, "conclusion")
        return
    for row in rows:
        if own := list(_cells_of(flat_page, columns, row, "finding", "unit", "flag")):
            text = " ".join("".join(running_text(lines, right)).strip() for lines, right in own)
            words = [word for lines, _ in own for line in lines for word in line]
            yield ExamEntry([*row.head, *words], "finding", item_text(row.head, text))
    # A department's opinion spans all its rows, in a column of its own.
    yield from _texts(flat_page, columns, whole, "conclusion")
