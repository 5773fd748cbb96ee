"""A page's text boxes joined as they are read: a cell, with the lines that it wraps onto."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lumesage.privacy.page_lines import PageLines
from lumesage.privacy.regions import Frame
from lumesage.privacy.vocabulary import HAN, fold, is_han

# A text box, and a character's place in it.
Letter = tuple[int, int]

# In heights of the text.
_TOUCHING, _WORD_GAP, _LETTER_GAP = 0.2, 0.8, 2.5
_SHORTEST_FULL_LINE, _LINE_GAP, _HANGING_INDENT = 6, 1.0, 7
_LETTER_SPACING = re.compile(rf"(?<![{HAN}\d])[{HAN}](?: +[{HAN}](?![{HAN}]))+")
# As a sentence does, or a row of labels and their values.
_ENDED = re.compile(r"[。!?:]\s*$|^[^,。;]*:[^,。;]{1,5}$")
_OPENS_ITEM = re.compile(r"[(\[【]?\d{1,2}[.、)\]】](?!\d)|[^,。;]{1,8}:")


class Passage(NamedTuple):
    """`text` is folded. A space between two boxes has None among the `letters`."""

    text: str
    letters: list[Letter | None]

    def boxes(self, start: int, end: int) -> list[int]:
        return list(dict.fromkeys(letter[0] for letter in self.letters[start:end] if letter))


def _gap(lines: PageLines, before: int, after: int) -> float:
    frame = Frame(lines.page.quads[before])
    return float(frame.bounds([lines.page.quads[after]])[0, 0] - frame.own.right) / frame.height


def _cells(lines: PageLines) -> Iterator[list[int]]:
    texts = lines.page.texts
    for line in lines.lines:
        cell = line.boxes[:1]
        within_labels = {
            piece.box for label in line.labels for piece in line.pieces(label.start, label.end)[1:]
        }
        for before, after in pairwise(line.boxes):
            first, second = texts[before].strip(), texts[after].strip(" :：")
            is_spaced = len(first) == len(second) == 1 and is_han(first) and is_han(second)
            is_apart = _gap(lines, before, after) > (_LETTER_GAP if is_spaced else _WORD_GAP)
            if is_apart and after not in within_labels:
                yield cell
                cell = []
            cell.append(after)
        yield cell


def _wraps(lines: PageLines, cells: list[list[int]]) -> dict[int, int]:
    """For each cell that may go on in the next line, the cell in which it does."""
    page = lines.page
    following: dict[int, int] = {}
    firsts = np.array([page.quads[cell[0]] for cell in cells], float)
    is_single = np.array(
        [
            len(cell) == len(page.texts[cell[0]]) == 1 and is_han(page.texts[cell[0]])
            for cell in cells
        ]
    )
    for number, cell in enumerate(cells):
        frame = Frame(page.quads[cell[0]])
        own, height = frame.around([page.quads[box] for box in cell]), frame.height
        is_full = own.right - own.left > _SHORTEST_FULL_LINE * height
        is_ended = _ENDED.search(fold("".join(page.texts[box] for box in cell)))
        if not is_single[number] and (is_ended or not is_full):
            continue
        lefts, tops, rights, bottoms = frame.bounds(firsts).T
        is_next = ((tops + bottoms) / 2 > own.bottom) & (tops < own.bottom + _LINE_GAP * height)
        if is_single[number]:
            # Written downward.
            is_next &= (
                is_single & (abs(lefts - own.left) < height / 2) & (tops < own.bottom + height / 2)
            )
        is_next &= (rights > own.left - 2 * height) & (lefts < own.left + _HANGING_INDENT * height)
        is_next &= lefts > own.left - _HANGING_INDENT * height
        if is_next.any():
            below = int(np.where(is_next, abs(lefts - own.left), np.inf).argmin())
            opening = fold(page.texts[cells[below][0]]).lstrip()
            is_wider = rights[below] > own.right + 3 * height
            if not (is_wider or _OPENS_ITEM.match(opening) or below in following.values()):
                following[number] = below
    return following


def _letters(lines: PageLines, cell: list[int]) -> list[tuple[str, Letter | None]]:
    letters: list[tuple[str, Letter | None]] = []
    for before, box in pairwise([-1, *cell]):
        if letters and _gap(lines, before, box) > _TOUCHING:
            letters.append((" ", None))
        letters += [(each, (box, place)) for place, each in enumerate(fold(lines.page.texts[box]))]
    spaced = _LETTER_SPACING.finditer("".join(each for each, _ in letters))
    dropped = {n for match in spaced for n in range(*match.span()) if letters[n][0] == " "}
    return [letter for n, letter in enumerate(letters) if n not in dropped]


def passages(lines: PageLines) -> Iterator[Passage]:
    """Each text box is in exactly one."""
    cells = list(_cells(lines))
    following = _wraps(lines, cells) if cells else {}
    left = dict.fromkeys(range(len(cells)))
    for first in range(len(cells)):
        letters: list[tuple[str, Letter | None]] = []
        number: int | None = first
        while number in left:
            del left[number]
            more = _letters(lines, cells[number])
            if letters and letters[-1][0].isascii() and more[0][0].isascii():
                is_numeric = not (letters[-1][0].isalpha() or more[0][0].isalpha())
                letters += [] if is_numeric else [(" ", None)]
            letters += more
            number = following.get(number)
        if letters:
            yield Passage("".join(each for each, _ in letters), [at for _, at in letters])
