"""Finds parts of a page that stand side by side, and the gutters between a table's columns."""

from collections.abc import Iterator
from itertools import pairwise

from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.cues import (
    header_in,
    is_administrative,
    part_labelled,
    split_label,
    title_in,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of, x_of
from lumesage.pages.table.cell_fit import is_sentence
from lumesage.pages.table.headings import headings_in

# No report has more columns of text, and each costs a pass over the page.
_MOST_COLUMNS = 4


def gutter(flat_page: FlatPage, lines: list[Words], left: float, right: float) -> float:
    """The x between `left` and `right` that best parts two columns.

    It is at a vertical rule, or else in the widest gap that the fewest words cross.
    """
    words = [word for line in lines for word in line if word.right > left and word.left < right]
    ruled = [x for line in lines for x in flat_page.uprights_between(left, right, level_of(line))]
    if len(ruled) > len(lines) / 2:
        return ruled[len(ruled) // 2]
    edges = {x for word in words for x in (word.left, word.right) if left < x < right}
    _, _, x = min(
        (sum(word.left < (a + b) / 2 < word.right for word in words), a - b, (a + b) / 2)
        for a, b in pairwise(sorted([left, *edges, right]))
    )
    return x


def cut_at(flat_page: FlatPage, line: Words, x: float) -> tuple[Words, Words]:
    """The line's words left and right of `x`. A word that runs through a rule there is split."""
    words = []
    for word in line:
        crosses = word.left + 0.7 < x < word.right - 0.7
        if crosses and flat_page.uprights_between(x - 0.5, x + 0.5, word.level):
            words += flat_page.cut(
                word, min(range(len(word.text)), key=lambda n: abs(x_of(word, n) - x))
            )
        else:
            words.append(word)
    return [w for w in words if w.middle < x], [w for w in words if w.middle >= x]


def _kind_started_by(word: Word) -> str | None:
    """The kind of part that the word starts, if it is a title or an exam's label."""
    title = title_in(word.text)
    if word.askew or is_administrative(word.text):
        return None
    return part_labelled(word.text) or (title and title.kind)


def _second_column(
    flat_page: FlatPage, lines: list[Words], number: int
) -> tuple[Word, Word] | None:
    """Two titles or labels side by side at line `number`, left one first, if they start columns."""
    line = lines[number]
    if any(
        heading.role in ("name", "unit", "range")
        for heading in header_in(line) or headings_in(line) or ()
    ):
        return None
    above = lines[number - 1] if number else []
    is_aligned = len(above) == len(line) and all(
        abs(a.left - b.left) < 0.5 and b.level - a.level < 3
        for a, b in zip(above, line, strict=True)
    )
    # A row of a table, such as 眼底 beside 豹纹状眼底.
    if is_aligned and not any(map(_kind_started_by, above)) and not part_labelled(line[0].text):
        return None
    for word in line:
        if not (kind := _kind_started_by(word)):
            continue
        beside = [
            other
            for near in lines[max(0, number - 1) : number + 2]
            for other in near
            if abs(other.level - word.level) < 1 and other.right < word.left
            if other.left < word.left - thresholds.NARROWEST_COLUMN
        ]
        for other in reversed(beside):
            # Two panels of lab results are one table's sides, and 提示 alone heads their flags.
            kinds = {kind, _kind_started_by(other)}
            is_text = is_sentence(other.text) and kind in ("exam", "department")
            is_flags = split_label(word.text)[0] == "提示" == word.text and "finding" not in kinds
            are_alike = (
                None not in kinds and len({k in ("finding", "conclusion") for k in kinds}) == 1
            )
            if (are_alike or is_text) and kinds != {"labs"} and not is_flags:
                return other, word
    return None


def _crosses(line: Words, x: float) -> bool:
    return any(word.left + 0.5 < x < word.right - 0.5 and not word.askew for word in line)


def _end_of_columns(lines: list[Words], start: int, x: float) -> int:
    """The first line after `start` that is no longer divided into two columns at `x`."""
    end = next((n for n in range(start + 1, len(lines)) if _crosses(lines[n], x)), len(lines))
    for number in range(start + 1, end):
        first, title = lines[number][0], title_in(lines[number][0].text)
        has_partner = any(
            _kind_started_by(word) or is_sentence(word.text)
            for near in lines[number - 1 : number + 2]
            for word in near
            if word.left > x and abs(word.level - first.level) < 1
        )
        if title and first.right < x and not has_partner and len(lines[number]) <= 2:
            return number
    return end


def reading_order_blocks(
    flat_page: FlatPage, lines: list[Words], columns: int = 1
) -> Iterator[list[Words]]:
    """The lines as blocks in reading order: a left column comes whole before the right one.

    `columns` counts the depth of the recursion.
    """
    done = number = 0
    while number < len(lines) and columns < _MOST_COLUMNS:
        if not (pair := _second_column(flat_page, lines, number)):
            number += 1
            continue
        first, second = pair
        start = number - 1 if number > done and first in lines[number - 1] else number
        near = [
            line
            for line in lines[start : start + 6]
            if level_of(line) - second.level < 2 * thresholds.CLOSING_GAP
        ]
        # A column's title is at its left edge, unless something under it starts further left.
        x = second.left - 0.2
        starts = [w.left for line in near for w in line if first.right < w.left < x - 1 < w.right]
        if starts or any(_crosses(line, x) for line in near[:3]):
            x = gutter(flat_page, near[:3], first.right, second.left)
        x = min([x, *flat_page.uprights_between(x - 3, x, second.level + 2)[-1:]])
        end = max(number + 1, _end_of_columns(lines, number, x))
        yield lines[done:start]
        for side in zip(*(cut_at(flat_page, line, x) for line in lines[start:end]), strict=True):
            yield from reading_order_blocks(flat_page, [line for line in side if line], columns + 1)
        done = number = end
    yield lines[done:]
