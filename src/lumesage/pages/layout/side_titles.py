"""Titles that stand in a table's first column or before a colon, and the lines beside each."""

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

# A head may stand on the first line of its row, in its middle or at its foot, and may wrap.


class LabelledRow(NamedTuple):
    """`head` is empty for the lines before the first one."""

    head: Words
    lines: list[Words]


def join_stacked_cells(
    sheet: FlatPage, cells: list[Words], is_one: Callable[[Words, Words], bool]
) -> list[Words]:
    """Joins the cells of a column that are close, have no rule between them, and are one."""
    joined = cells[:1]
    for cell in cells[1:]:
        last, first = joined[-1][-1], cell[0]
        close = 0 < first.level - last.level < thresholds.WRAPPED_LINE
        under = first.left < last.right and joined[-1][0].left < cell[-1].right
        ruled = sheet.rules_between(last.level, first.level, last.middle)
        if close and under and not ruled and is_one(joined[-1], cell):
            joined[-1] = joined[-1] + cell
        else:
            joined.append(cell)
    return joined


def is_boxed(sheet: FlatPage, upper: Words, lower: Words) -> bool:
    """Whether the two have rules around them, so that the lack of one between them tells."""
    top, bottom, x = upper[0].level, lower[-1].level, upper[0].middle
    reach = thresholds.CLOSING_GAP
    around = (
        sheet.rules_between(top - reach, top, x),
        sheet.rules_between(bottom, bottom + reach, x),
    )
    return all(around)


def _top(
    sheet: FlatPage, head: Words, lines: list[Words], floor: float, ceiling: float, before: Words
) -> float:
    """Where a head's row starts: under `floor`, the top of the row `before`."""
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
    ruled = sheet.rules_between(max(blocker, default=above[-1] - 2), head[0].level, x)
    if ruled and blocker:
        return ruled[-1]
    lower = (line for line in lines if plain <= level_of(line) < ceiling - thresholds.LEVEL_WITH)
    below = [level_of(line) for line in takewhile(is_beside, lower)]
    foot = max([level, *below, *sheet.rules_between(level, ceiling, x)[:1]])
    centred = [at for at in above if level - at < foot - level + thresholds.OFF_CENTRE]
    if not before or not centred:
        return max([min([plain, *(at - 0.1 for at in centred)]), *ruled[-1:]])
    # Each choice is the level of the row's first line, with that of the line over it.
    firsts = [min(below, default=level), *centred]
    overs = [*above, max(blocker)]
    own = [level_of(line) for line in lines if floor < level_of(line) < lowest]
    mirrored = 2 * level_of(before) - min(own, default=above[-1])
    is_centred = not own or own[0] < level_of(before) - thresholds.LEVEL_WITH / 2

    def merit(choice: int) -> float:
        gap = min(thresholds.WIDEST_ROW_GAP, firsts[choice] - overs[choice])
        on_first_line = choice == 0 and abs(firsts[0] - head[0].level) < thresholds.LEVEL_WITH
        fits = is_centred and abs(overs[choice] - mirrored) < thresholds.OFF_CENTRE
        return gap + thresholds.WIDER_GAP * on_first_line + fits

    return min(plain, firsts[max(range(len(firsts)), key=merit)] - 0.1)


def rows_by_label(sheet: FlatPage, lines: list[Words], heads: list[Words]) -> list[LabelledRow]:
    """Each head, from the top, with the rest of the lines of its row."""
    taken = {word for head in heads for word in head}
    rest = [own for line in lines if (own := [word for word in line if word not in taken])]
    tops: list[float] = []
    ceilings = [head[0].level for head in heads[1:]]
    for number, (head, ceiling) in enumerate(zip(heads, [*ceilings, 1e9], strict=False)):
        floor, before = (tops[-1], heads[number - 1]) if number else (-1e9, [])
        tops.append(max(floor, _top(sheet, head, rest, floor, ceiling, before)))
    rows = [LabelledRow(head, []) for head in ([], *heads)]
    for line in rest:
        rows[bisect_right(tops, level_of(line))].lines.append(line)
    return rows


def has_rule_on_right(sheet: FlatPage, head: Words) -> bool:
    """Whether an upright rule closes its cell, near enough for that to be a first column."""
    right, reach = max(word.right for word in head), thresholds.NARROWEST_COLUMN
    return bool(sheet.uprights_between(right - thresholds.SLACK, right + reach, level_of(head)))


def text_beside(sheet: FlatPage, head: Words, lines: list[Words]) -> str:
    """The text to its right, on its line or, as it may be centred, on those around it."""
    right, level = max(word.right for word in head), level_of(head)
    reach = thresholds.WIDEST_ROW_GAP if has_rule_on_right(sheet, head) else 1
    return "".join(
        word.text
        for line in lines
        if abs(level_of(line) - level) < reach + 1
        for word in body_words(sheet, line)
        if abs(word.level - level) < reach
        and word.left > right - thresholds.SLACK
        and word not in head
    )


def _side_title(sheet: FlatPage, part: Part, head: Words, beside: str) -> PartTitle | None:
    text, kind = text_of(head), part.title.kind
    title, walled = title_in(text), has_rule_on_right(sheet, head)
    if kind in ("summary", "comparison") or part_labelled(text) or is_administrative(text):
        return None
    if title and title.kind in ("vitals", "department"):
        return title if kind != "department" or part.is_row else None
    is_narrow = head[-1].right - head[0].left < thresholds.WIDEST_STACK
    is_upright = walled and is_narrow and len(CHINESE.findall(text)) > 1
    if is_upright or (title and walled and title.kind == "exams"):
        return title or PartTitle("other", text)
    is_worded = len(CHINESE.findall(beside)) >= thresholds.SHORTEST_FINDING
    if (
        kind == "exams"
        and not title
        and walled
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


def split_at_side_titles(sheet: FlatPage, part: Part, depth: int = 0) -> Iterator[Part]:
    """Titles may also stand in a table's first column, or before a colon."""
    lines, firsts = list(part.lines), []
    headers = [[heading.role for heading in header_in(line)] for line in lines]
    for number, line in enumerate(lines):
        label, end = split_label(line[0].text)
        if headers[number] or not body_words(sheet, line):
            continue
        if end and not re.match(r"\W?\d", label) and title_in(label):
            line = lines[number] = [*sheet.cut(line[0], end), *line[1:]]
            firsts.append(line[:1])
        elif len(text_of(first := sheet.cells(line)[0])) <= thresholds.LONGEST_ITEM:
            firsts.append(first)
    edge = min((first[-1].right for first in firsts), default=0)
    # Under a header that starts with names, the exam reader takes the rows apart.
    is_listed = any(
        roles[:1] == ["name"] and (part.title.kind == "exams" or "conclusion" in roles)
        for roles in headers
    )

    def is_one(upper: Words, lower: Words) -> bool:
        return bool(title_in(text_of(upper + lower))) and is_boxed(sheet, upper, lower)

    titles: dict[tuple[Word, ...], PartTitle] = {}
    for head in join_stacked_cells(
        sheet, [first for first in firsts if first[0].left < edge], is_one
    ):
        if is_listed or not (beside := text_beside(sheet, head, lines)):
            continue
        # What stands under a department in a ruled first column is another one.
        last, text = next(reversed(titles.values()), UNTITLED), text_of(head)
        is_next = (
            last.kind == "department" and has_rule_on_right(sheet, head) and may_be_title(text)
        )
        is_next &= not (
            part_labelled(text) or is_administrative(text) or suggests_lab_table(beside)
        )
        if title := _side_title(sheet, part, head, beside) or (is_next and PartTitle("exam", text)):
            titles[tuple(head)] = title
    if not titles:
        yield part
        return
    first_row, *rows = rows_by_label(sheet, lines, list(map(list, titles)))
    yield part._replace(lines=first_row.lines)
    header = next(filter(header_in, reversed(first_row.lines)), [])
    for head, own in rows:
        row = Part(titles[tuple(head)], head, own, header=header, is_row=True)
        is_chapter = row.title.kind in ("exams", "other") and depth < 2
        yield from split_at_side_titles(sheet, row, depth + 1) if is_chapter else [row]
