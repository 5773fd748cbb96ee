"""Titles that stand in a table's first column or before a colon, and not on a line of their own."""

import re
from collections.abc import Iterator

from lumesage.facts.spelling import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.cues import (
    Title,
    bare,
    cue,
    header_in,
    is_particular,
    part_labelled,
    split_label,
    title_in,
)
from lumesage.pages.layout.heads import by_heads, is_boxed, stacked
from lumesage.pages.layout.parts import OF_EXAMS, UNTITLED, Part, content, is_of_labs
from lumesage.pages.layout.sheet import Sheet, Words, level_of, text_of
from lumesage.pages.table.contents import CHINESE, is_sentence
from lumesage.pages.titles import may_be_title
from lumesage.pages.vitals import measured


def is_walled(sheet: Sheet, head: Words) -> bool:
    """Whether an upright rule closes its cell, near enough for that to be a first column."""
    right, reach = max(word.right for word in head), thresholds.NARROWEST_COLUMN
    return bool(sheet.uprights_between(right - thresholds.SLACK, right + reach, level_of(head)))


def beside_it(sheet: Sheet, head: Words, lines: list[Words]) -> str:
    """The text to its right, on its line or, as it may be centred, on those around it."""
    right, level = max(word.right for word in head), level_of(head)
    reach = thresholds.WIDEST_ROW_GAP if is_walled(sheet, head) else 1
    return "".join(
        word.text
        for line in lines
        if abs(level_of(line) - level) < reach + 1
        for word in content(sheet, line)
        if abs(word.level - level) < reach
        and word.left > right - thresholds.SLACK
        and word not in head
    )


def _side_title(sheet: Sheet, part: Part, head: Words, beside: str) -> Title | None:
    text, kind = text_of(head), part.title.kind
    title, walled = title_in(text), is_walled(sheet, head)
    if kind in ("summary", "comparison") or part_labelled(text) or is_particular(text):
        return None
    if title and title.kind in ("vitals", "department"):
        return title if kind != "department" or part.is_row else None
    is_narrow = head[-1].right - head[0].left < thresholds.WIDEST_STACK
    is_upright = walled and is_narrow and len(CHINESE.findall(text)) > 1
    if is_upright or (title and walled and title.kind == "exams"):
        return title or Title("other", text)
    is_worded = len(CHINESE.findall(beside)) >= thresholds.SHORTEST_FINDING
    if kind == "exams" and not title and walled and not (is_of_labs(text) or measured(text)):
        return Title("exam", bare(text)) if CHINESE.search(text) else None
    if not title or title.kind not in ("exam", "summary") or not (is_worded or kind == "exams"):
        return None
    if kind not in OF_EXAMS and any(
        h.role == "range" for own in part.lines for h in header_in(own)
    ):
        return title if title.kind == "summary" or is_sentence(beside) else None
    is_free = kind not in ("exam", "department") or part.is_row
    is_whole = kind == "exam" and cue("whole_exam").fullmatch(squeeze(title.name))
    return title if is_free or is_whole or title.kind == "summary" else None


def rows_apart(sheet: Sheet, part: Part, depth: int = 0) -> Iterator[Part]:
    """Titles may also stand in a table's first column, or before a colon."""
    lines, firsts = list(part.lines), []
    headers = [[heading.role for heading in header_in(line)] for line in lines]
    for number, line in enumerate(lines):
        label, end = split_label(line[0].text)
        if headers[number] or not content(sheet, line):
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

    titles: dict[tuple[Word, ...], Title] = {}
    for head in stacked(sheet, [first for first in firsts if first[0].left < edge], is_one):
        if is_listed or not (beside := beside_it(sheet, head, lines)):
            continue
        # What stands under a department in a ruled first column is another one.
        last, text = next(reversed(titles.values()), UNTITLED), text_of(head)
        is_next = last.kind == "department" and is_walled(sheet, head) and may_be_title(text)
        is_next &= not (part_labelled(text) or is_particular(text) or is_of_labs(beside))
        if title := _side_title(sheet, part, head, beside) or (is_next and Title("exam", text)):
            titles[tuple(head)] = title
    if not titles:
        yield part
        return
    first_row, *rows = by_heads(sheet, lines, list(map(list, titles)))
    yield part._replace(lines=first_row.lines)
    header = next(filter(header_in, reversed(first_row.lines)), [])
    for head, own in rows:
        row = Part(titles[tuple(head)], head, own, header=header, is_row=True)
        is_chapter = row.title.kind in ("exams", "other") and depth < 2
        yield from rows_apart(sheet, row, depth + 1) if is_chapter else [row]
