"""Joins the boxes of one title, label or heading that is letter-spaced, stacked or wrapped."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.layout.cues import (
    heading_role,
    is_administrative,
    is_qualifier,
    is_test,
    part_labelled,
    title_in,
)
from lumesage.pages.layout.flat_page import FlatPage, Words, level_of
from lumesage.pages.lines.vitals import measurement_kind
from lumesage.pages.table.cell_fit import CHINESE

_SPACED = re.compile(r"[【\[]?[一-鿿](?: [一-鿿])*")
_ENDS_LABEL = re.compile(r"[一-鿿](?: [一-鿿])*\s*[:：】\]]")
_LONGEST_PHRASE = 8


def _is_known_phrase(text: str) -> bool:
    text = squeeze(text)
    cues = (title_in, part_labelled, is_administrative, heading_role, measurement_kind, is_test)
    return any(cue(text) for cue in cues)


def _letter_spaced_length(flat_page: FlatPage, line: Words) -> int:
    """How many of the line's first words spell one letter-spaced phrase."""
    run = 1
    for count, (before, word) in enumerate(pairwise(line[:_LONGEST_PHRASE]), 2):
        is_near = word.left - before.right < thresholds.WIDEST_LETTER_SPACE
        is_ruled = flat_page.uprights_between(before.right, word.left, word.level)
        if not (_SPACED.fullmatch(before.text) and is_near) or is_ruled:
            break
        if _ENDS_LABEL.match(word.text):
            return count
        if _SPACED.fullmatch(word.text) and _is_known_phrase("".join(w.text for w in line[:count])):
            run = count
    return run


def _without_letter_spacing(flat_page: FlatPage, line: Words) -> Iterator[Word]:
    while line:
        run = _letter_spaced_length(flat_page, line)
        spaced = re.match(r"[【\[]?[一-鿿](?: [一-鿿])+(?![一-鿿])", line[0].text)
        yield flat_page.join(line[:run]) if run > 1 or spaced else line[0]
        line = line[run:]


def _stacked_phrase(flat_page: FlatPage, word: Word, lines: list[Words]) -> Words:
    """The word and those under it in `lines` that make one phrase with it, from the top."""
    column, phrase = [word], [word]
    for line in lines:
        last = column[-1]
        under = [
            w for w in line if w.left < last.middle < w.right or last.left < w.middle < last.right
        ]
        if not under and level_of(line) - last.level < thresholds.WRAPPED_LINE:
            continue
        if len(under) != 1 or not 0.5 < under[0].level - last.level < thresholds.STACKED_LINE:
            break
        if (
            flat_page.rules_between(last.level, under[0].level, last.middle)
            or len(under[0].text) > 8
        ):
            break
        column.append(under[0])
        text = "".join(word.text for word in column)
        if all(len(word.text) == 1 for word in column):
            borders = flat_page.uprights_between(last.left - 1.5, last.right + 1.5, last.level)
            is_between_rules = len(borders) > 1 and all(map(CHINESE.match, text))
            is_one = _is_known_phrase(text) or is_between_rules
        else:
            # 心电图 over 检查所见 is a title over its label, and 心律 over 小结 an item over one.
            is_over_label = part_labelled(under[0].text) and not is_qualifier(word.text)
            is_label = bool(heading_role(text)) and not (title_in(word.text) or is_over_label)
            is_one = is_label and len(column) == 2 and all(CHINESE.match(w.text) for w in column)
        phrase = list(column) if is_one else phrase
    return phrase


def with_phrases_joined(flat_page: FlatPage) -> list[Words]:
    """The page's lines, with each letter-spaced, stacked or wrapped phrase joined into one word."""
    lines = [list(_without_letter_spacing(flat_page, line)) for line in flat_page.without_marks()]
    joined: Words = []
    for number, line in enumerate(lines):
        for word in [word for word in line if len(word.text) < 4 and not word.askew]:
            below = [own for own in lines[number + 1 : number + 2 * _LONGEST_PHRASE] if own]
            if len(phrase := _stacked_phrase(flat_page, word, below)) > 1:
                joined.append(flat_page.join(phrase))
                for own in (line, *below):
                    own[:] = [other for other in own if other not in phrase]
    lines = [line for line in lines if line]
    for word in joined:
        levels = list(map(level_of, lines))
        beside = [n for n, at in enumerate(levels) if abs(at - word.level) < thresholds.LEVEL_WITH]
        if beside and not lines[beside[0]][0].askew:
            lines[beside[0]] = sorted([*lines[beside[0]], word], key=lambda own: own.left)
        else:
            lines.insert(bisect_left(levels, word.level), [word])
    return lines
