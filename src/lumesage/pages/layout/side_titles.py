"""Finds titles and labels in a table's first column, and the lines that belong to each.

Such a label is its row's "head". It may stand on the row's first line, in its middle or at its
foot, and it may wrap.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.cues import (
    EXAM_KINDS,
    UNTITLED,
    Part,
    PartTitle,
    bare_title,
    body_words,
    cue,
    header_in,
    is_administrative,
    part_labelled,
    split_label,
    suggests_lab_table,
    title_in,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, text_of
from lumesage.pages.layout.titles import may_be_title
from lumesage.pages.lines.vitals import measurement_kind
from lumesage.pages.table.cell_fit import CHINESE, is_sentence


class LabelledRow(NamedTuple):
    """A row's label and its other lines. `head` is empty for the lines before the first label."""

    head: Words
    lines: list[Words]


def join_stacked_cells(
    flat_page: FlatPage, cells: list[Words], is_one: Callable[[Words, Words], bool]
) -> list[Words]:
    """Joins close cells of a column that have no rule between them, if `is_one` agrees."""
    joined = cells[:1]
    for cell in cells[1:]:
        last, first = joined[-1][-1], cell[0]
        close = 0 < first.level - last.level < thresholds.WRAPPED_LINE
        under = first.left < last.right and joined[-1][0].left < cell[-1].right
        ruled = flat_page.rules_between(last.level, first.level, last.middle)
        if close and under and not ruled and is_one(joined[-1], cell):
            joined[-1] = joined[-1] + cell
        else:
            joined.append(cell)
    return joined


def is_boxed(flat_page: FlatPage, upper: Words, lower: Words) -> bool:
    """Whether there are rules above and below the two cells, so that the table is a ruled one."""
    top, bottom, x = upper[0].level, lower[-1].level, upper[0].middle
    reach = thresholds.CLOSING_GAP
    around = (
        flat_page.rules_between(top - reach, top, x),
        flat_page.rules_between(bottom, bottom + reach, x),
    )
    return all(around)


def _row_top(
    flat_page: FlatPage,
    head: Words,
    lines: list[Words],
    floor: float,
    ceiling: float,
    before: Words,
) -> float:
    """The level at which the row labelled `head` starts.

    `before` is the label of the row above, `floor` that row's top, and `ceiling` the level of the
    next label.
    """
    level, right, x = level_of(head), max(word.right for word in head), head[0].middle
    plain = head[0].level - thresholds.LEVEL_WITH
    lowest = before[-1].level + thresholds.LEVEL_WITH if before else floor

    def is_beside(line: Words) -> bool:
        return line[0].left > right - thresholds.SLACK

    higher = [line for line in reversed(lines) if level_of(line) < plain]
    above = [level_of(line) for line in takewhile(is_beside, higher) if level_of(line) > lowest]
    if not above:
        return plain
    blocker = [level_of(line) for line in higher[len(above) :][:1]] + [w.level for w in before[-1:]]
    ruled = flat_page.rules_between(max(blocker, default=above[-1] - 2), head[0].level, x)
    if ruled and blocker:
        return ruled[-1]
    lower = (line for line in lines if plain <= level_of(line) < ceiling - thresholds.LEVEL_WITH)
    below = [level_of(line) for line in takewhile(is_beside, lower)]
    foot = max([level, *below, *flat_page.rules_between(level, ceiling, x)[:1]])
    centred = [at for at in above if level - at < foot - level + thresholds.OFF_CENTRE]
    if not before or not centred:
        return max([min([plain, *(at - 0.1 for at in centred)]), *ruled[-1:]])
    # Each choice is the level of the row's first line, with that of the line over it.
    firsts = [min(below, default=level), *centred]
    overs = [*above, max(blocker)]
    own = [level_of(line) for line in lines if floor < level_of(line) < lowest]
    mirrored = 2 * level_of(before) - min(own, default=above[-1])
    is_centred = not own or own[0] < level_of(before) - thresholds.LEVEL_WITH / 2

    def score(choice: int) -> float:
        gap = min(thresholds.WIDEST_ROW_GAP, firsts[choice] - overs[choice])
        on_first_line = choice == 0 and abs(firsts[0] - head[0].level) < thresholds.LEVEL_WITH
        fits = is_centred and abs(overs[choice] - mirrored) < thresholds.OFF_CENTRE
        return gap + thresholds.LABEL_LINE_BONUS * on_first_line + fits

    return min(plain, firsts[max(range(len(firsts)), key=score)] - 0.1)


def rows_by_label(flat_page: FlatPage, lines: list[Words], heads: list[Words]) -> list[LabelledRow]:
    """Divides the lines among the labels in `heads`. The first row has the lines above them all."""
    taken = {word for head in heads for word in head}
    rest = [own for line in lines if (own := [word for word in line if word not in taken])]
    tops: list[float] = []
    ceilings = [head[0].level for head in heads[1:]]
    for number, (head, ceiling) in enumerate(zip(heads, [*ceilings, 1e9], strict=False)):
        floor, before = (tops[-1], heads[number - 1]) if number else (-1e9, [])
        tops.append(max(floor, _row_top(flat_page, head, rest, floor, ceiling, before)))
    rows = [LabelledRow(head, []) for head in ([], *heads)]
    for line in rest:
        rows[bisect_right(tops, level_of(line))].lines.append(line)
    return rows


def has_rule_on_right(flat_page: FlatPage, head: Words) -> bool:
    """Whether a vertical rule stands close to the label's right, as after a first column."""
    right, reach = max(word.right for word in head), thresholds.NARROWEST_COLUMN
    return bool(flat_page.uprights_between(right - thresholds.SLACK, right + reach, level_of(head)))


def text_beside(flat_page: FlatPage, head: Words, lines: list[Words]) -> str:
    """The text to the label's right: on its line, or on those around it if it may be centred."""
    right, level = max(word.right for word in head), level_of(head)
    reach = thresholds.WIDEST_ROW_GAP if has_rule_on_right(flat_page, head) else 1
    return "".join(
        word.text
        for line in lines
        if abs(level_of(line) - level) < reach + 1
        for word in body_words(flat_page, line)
        if abs(word.level - level) < reach
        and word.left > right - thresholds.SLACK
        and word not in head
    )


def _side_title(flat_page: FlatPage, part: Part, head: Words, beside: str) -> PartTitle | None:
    """The title that a first-column cell gives, or None. `beside` is the text on its right."""
    text, kind = text_of(head), part.title.kind
    title, is_ruled_off = title_in(text), has_rule_on_right(flat_page, head)
    if kind in ("summary", "comparison") or part_labelled(text) or is_administrative(text):
        return None
    if title and title.kind in ("vitals", "department"):
        return title if kind != "department" or part.is_row else None
    is_narrow = head[-1].right - head[0].left < thresholds.WIDEST_STACK
    is_upright = is_ruled_off and is_narrow and len(CHINESE.findall(text)) > 1
    if is_upright or (title and is_ruled_off and title.kind == "exams"):
        return title or PartTitle("other", text)
    is_worded = len(CHINESE.findall(beside)) >= thresholds.SHORTEST_FINDING
    if (
        kind == "exams"
        and not title
        and is_ruled_off
        and not (suggests_lab_table(text) or measurement_kind(text))
    ):
        return PartTitle("exam", bare_title(text)) if CHINESE.search(text) else None
    if not title or title.kind not in ("exam", "summary") or not (is_worded or kind == "exams"):
        return None
    if kind not in EXAM_KINDS and any(
        h.role == "range" for own in part.lines for h in header_in(own)
    ):
        return title if title.kind == "summary" or is_sentence(beside) else None
    is_free = kind not in ("exam", "department") or part.is_row
    is_whole = kind == "exam" and cue("whole_exam").fullmatch(squeeze(title.name))
    return title if is_free or is_whole or title.kind == "summary" else None


def split_at_side_titles(flat_page: FlatPage, part: Part, depth: int = 0) -> Iterator[Part]:
    """The part, split at each title that stands in a table's first column or before a colon."""
    lines, firsts = list(part.lines), []
    headers = [[heading.role for heading in header_in(line)] for line in lines]
    for number, line in enumerate(lines):
        label, end = split_label(line[0].text)
        if headers[number] or not body_words(flat_page, line):
            continue
        if end and not re.match(r"\W?\d", label) and title_in(label):
            line = lines[number] = [*flat_page.cut(line[0], end), *line[1:]]
            firsts.append(line[:1])
        elif len(text_of(first := flat_page.cells(line)[0])) <= thresholds.LONGEST_ITEM:
            firsts.append(first)
    edge = min((first[-1].right for first in firsts), default=0)
    # A table of exams whose first column is headed as names is left for `ExamReader` to split.
    is_listed = any(
        roles[:1] == ["name"] and (part.title.kind == "exams" or "conclusion" in roles)
        for roles in headers
    )

    def is_one(upper: Words, lower: Words) -> bool:
        return bool(title_in(text_of(upper + lower))) and is_boxed(flat_page, upper, lower)

    titles: dict[tuple[Word, ...], PartTitle] = {}
    for head in join_stacked_cells(
        flat_page, [first for first in firsts if first[0].left < edge], is_one
    ):
        if is_listed or not (beside := text_beside(flat_page, head, lines)):
            continue
        # In a ruled first column, a cell under a department's name is a title too.
        last, text = next(reversed(titles.values()), UNTITLED), text_of(head)
        is_next = (
            last.kind == "department" and has_rule_on_right(flat_page, head) and may_be_title(text)
        )
        is_next &= not (
            part_labelled(text) or is_administrative(text) or suggests_lab_table(beside)
        )
        if title := _side_title(flat_page, part, head, beside) or (
            is_next and PartTitle("exam", text)
        ):
            titles[tuple(head)] = title
    if not titles:
        yield part
        return
    first_row, *rows = rows_by_label(flat_page, lines, list(map(list, titles)))
    yield part._replace(lines=first_row.lines)
    header = next(filter(header_in, reversed(first_row.lines)), [])
    for head, own in rows:
        row = Part(titles[tuple(head)], head, own, header=header, is_row=True)
        is_chapter = row.title.kind in ("exams", "other") and depth < 2
        yield from split_at_side_titles(flat_page, row, depth + 1) if is_chapter else [row]
