"""Rows whose first cell names them: which lines stand beside which head.

A head may stand on the first line of its row, in its middle or at its foot, and may wrap.
"""

from bisect import bisect_right
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from lumesage.pages import thresholds
from lumesage.pages.layout.sheet import Sheet, Words, level_of


class Headed(NamedTuple):
    """`head` is empty for the lines before the first one."""

    head: Words
    lines: list[Words]


def stacked(
    sheet: Sheet, cells: list[Words], is_one: Callable[[Words, Words], bool]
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


def is_boxed(sheet: Sheet, upper: Words, lower: Words) -> bool:
    """Whether the two have rules around them, so that the lack of one between them tells."""
    top, bottom, x = upper[0].level, lower[-1].level, upper[0].middle
    reach = thresholds.CLOSING_GAP
    around = (
        sheet.rules_between(top - reach, top, x),
        sheet.rules_between(bottom, bottom + reach, x),
    )
    return all(around)


def _top(
    sheet: Sheet, head: Words, lines: list[Words], floor: float, ceiling: float, before: Words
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


def by_heads(sheet: Sheet, lines: list[Words], heads: list[Words]) -> list[Headed]:
    """Each head, from the top, with the rest of the lines of its row."""
    taken = {word for head in heads for word in head}
    rest = [own for line in lines if (own := [word for word in line if word not in taken])]
    tops: list[float] = []
    ceilings = [head[0].level for head in heads[1:]]
    for number, (head, ceiling) in enumerate(zip(heads, [*ceilings, 1e9], strict=False)):
        floor, before = (tops[-1], heads[number - 1]) if number else (-1e9, [])
        tops.append(max(floor, _top(sheet, head, rest, floor, ceiling, before)))
    rows = [Headed(head, []) for head in ([], *heads)]
    for line in rest:
        rows[bisect_right(tops, level_of(line))].lines.append(line)
    return rows
