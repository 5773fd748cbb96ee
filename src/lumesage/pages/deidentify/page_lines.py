"""Arranges a page's text as lines and as passages, and keeps the box of every character.

A passage is one cell of text, joined over the lines that it wraps onto.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lumesage.core.records.pages import PageText
from lumesage.pages.deidentify.labels import find_labels
from lumesage.pages.deidentify.regions import Frame, position
from lumesage.pages.deidentify.vocabulary import HAN, fold, is_han, vocabulary
from lumesage.pages.geometry import group_lines

# In heights of the text.
_NEAR_GAP = 4.0
_REACH_BELOW = 2.5
_SURELY_READ = 0.9
# A range, a unit or a flag.
_LAB_ROW = re.compile(r"\d\.\d+\s?[-~]{1,2}\s?\d|/[dmμu]?[Ll]\b|/HP|[<>≤≥]\s?\d|[↑↓%]|[阴阳]性")
_TABLE_HEADER = re.compile(r"结\s*果|参\s*考|测定值|result|reference|range", re.I)
_PERSONAL = ("name", "id_number", "birth_date", "phone")
# How many lines from a personal label still belong to the patient's details.
_BLOCK_REACH = 2
_SEAL = re.compile(f"[{HAN}]{{0,3}}印|[{HAN}]")

# A text box, and a character's place in it.
CharacterRef = tuple[int, int]

# In heights of the text.
_TOUCHING, _WORD_GAP, _LETTER_GAP = 0.2, 0.8, 2.5
_SHORTEST_FULL_LINE, _LINE_GAP, _HANGING_INDENT = 6, 1.0, 7
_LETTER_SPACING = re.compile(rf"(?<![{HAN}\d])[{HAN}](?: +[{HAN}](?![{HAN}]))+")
# Text that does not wrap onto the next line: a finished sentence, or a label and its value.
_ENDED = re.compile(r"[。!?:]\s*$|^[^,。;]*:[^,。;]{1,5}$")
_OPENS_ITEM = re.compile(r"[(\[【]?\d{1,2}[.、)\]】](?!\d)|[^,。;]{1,8}:")


class BoxSpan(NamedTuple):
    """Characters `start` to `end` of the page's text box `box`."""

    box: int
    start: int
    end: int


def _is_near(page: PageText, before: int, after: int) -> bool:
    quad, following = page.quads[before], page.quads[after]
    height = np.hypot(quad[6] - quad[0], quad[7] - quad[1])
    return bool(np.hypot(following[0] - quad[2], following[1] - quad[3]) < _NEAR_GAP * height)


class TextLine:
    """One line's text.

    Boxes that stand close together are joined by a space, and others by a tab.
    """

    def __init__(self, page: PageText, boxes: list[int]) -> None:
        self.boxes = boxes
        self.starts: list[int] = []
        self._lengths = [len(page.texts[box]) for box in boxes]
        parts: list[str] = []
        length = 0
        for place, box in enumerate(boxes):
            if place:
                parts.append(" " if _is_near(page, boxes[place - 1], box) else "\t")
                length += 1
            self.starts.append(length)
            parts.append(page.texts[box])
            length += len(page.texts[box])
        self.raw = "".join(parts)
        self.text = fold(self.raw)
        self.labels = find_labels(self.text)
        self.is_lab_row = bool(_LAB_ROW.search(self.text))
        self.is_in_table = self.is_lab_row or bool(_TABLE_HEADER.search(self.text))
        self.is_about_person = any(
            label.meaning.kept == "person"
            or (label.meaning.is_sure and label.meaning.kind in _PERSONAL)
            for label in self.labels
            if label.has_colon or label.has_own_cell
        )

    def pieces(self, start: int, end: int) -> list[BoxSpan]:
        """The spans of text boxes that make up characters `start` to `end` of the line."""
        places = range(bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1))
        pieces = (
            BoxSpan(
                self.boxes[place],
                max(0, start - self.starts[place]),
                min(self._lengths[place], end - self.starts[place]),
            )
            for place in places
        )
        return [piece for piece in pieces if piece.start < piece.end]


class PageLines:
    def __init__(self, page: PageText) -> None:
        self.page = page
        self.lines = [TextLine(page, [word.index for word in line]) for line in group_lines(page)]
        self.line_of = {box: line for line in self.lines for box in line.boxes}
        self._start_of = {
            box: start
            for line in self.lines
            for box, start in zip(line.boxes, line.starts, strict=True)
        }
        self._quads = np.array(page.quads, dtype=float)
        sides = self._quads.reshape(-1, 4, 2)[:, 3] - self._quads.reshape(-1, 4, 2)[:, 0]
        self.usual_height = float(np.median(np.linalg.norm(sides, axis=1))) if page.texts else 0.0
        self._has_text = np.array([bool(text.strip()) for text in page.texts])

    def is_in_patient_block(self, line: TextLine) -> bool:
        """Whether the line is among the patient's details, where 单位 means an employer."""
        place = self.lines.index(line)
        around = self.lines[max(0, place - _BLOCK_REACH) : place + _BLOCK_REACH + 1]
        return not line.is_in_table and any(near.is_about_person for near in around)

    def whole(self, box: int) -> BoxSpan:
        return BoxSpan(box, 0, len(self.page.texts[box]))

    def ends_box(self, piece: BoxSpan) -> bool:
        return not self.page.texts[piece.box][piece.end :].strip(" _")

    def follows_label(self, box: int) -> bool:
        """Whether a label stands just before the box, which is then that label's value."""
        return any(
            label.end == self._start_of[box] - 1 and (label.begins_word or label.has_colon)
            for label in self.line_of[box].labels
        )

    def is_scrawl(self, box: int) -> bool:
        """Whether the box looks like misread handwriting or a seal, and not a label or result."""
        line, start = self.line_of[box], self._start_of[box]
        text = fold(self.page.texts[box])
        if (
            len(text) > (8 if text.isascii() else 4)
            or line.is_lab_row
            or vocabulary().not_value.match(text)
        ):
            return False
        if not any(map(str.isalpha, text)) or _TABLE_HEADER.search(text):
            return False
        if any(label.start < start + len(text) and start < label.end for label in line.labels):
            return False
        return bool(_SEAL.fullmatch(text)) or self.page.confidences[box] < _SURELY_READ

    def below(self, pieces: list[BoxSpan]) -> int | None:
        """The nearest box under a stretch of one line."""
        first, last = pieces[0], pieces[-1]
        frame = Frame(self.page.quads[last.box])
        lefts, tops, rights, bottoms = frame.bounds(self._quads).T
        is_one_box = first.box == last.box
        left = position(self.page, last.box, frame, first.start) if is_one_box else lefts[first.box]
        is_under = (
            self._has_text
            & ((tops + bottoms) / 2 > frame.own.bottom)
            & (tops < frame.own.bottom + _REACH_BELOW * frame.height)
            & (lefts < position(self.page, last.box, frame, last.end))
            & (rights > left)
        )
        return int(np.where(is_under, tops, np.inf).argmin()) if is_under.any() else None

    def beside(self, box: int) -> list[int]:
        """The boxes close to the box's right, even if larger or off its line, from the top."""
        frame = Frame(self.page.quads[box])
        lefts, tops, _, bottoms = frame.bounds(self._quads).T
        shared = np.minimum(bottoms, frame.own.bottom) - np.maximum(tops, frame.own.top)
        gaps = (lefts - frame.own.right) / frame.height
        is_beside = (
            self._has_text & (shared > 0.15 * frame.height) & (gaps > -1) & (gaps < _NEAR_GAP)
        )
        return sorted(
            (int(n) for n in np.flatnonzero(is_beside) if n != box), key=lambda n: tops[n]
        )


class Passage(NamedTuple):
    """Folded text, and each character's box and index in it. A space between boxes has None."""

    text: str
    letters: list[CharacterRef | None]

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
    """Maps each cell that may wrap onto the next line to the cell that continues it."""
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


def _letters(lines: PageLines, cell: list[int]) -> list[tuple[str, CharacterRef | None]]:
    letters: list[tuple[str, CharacterRef | None]] = []
    for before, box in pairwise([-1, *cell]):
        if letters and _gap(lines, before, box) > _TOUCHING:
            letters.append((" ", None))
        letters += [(each, (box, place)) for place, each in enumerate(fold(lines.page.texts[box]))]
    spaced = _LETTER_SPACING.finditer("".join(each for each, _ in letters))
    dropped = {n for match in spaced for n in range(*match.span()) if letters[n][0] == " "}
    return [letter for n, letter in enumerate(letters) if n not in dropped]


def passages(lines: PageLines) -> Iterator[Passage]:
    """The page's passages. Each text box is in exactly one."""
    cells = list(_cells(lines))
    following = _wraps(lines, cells) if cells else {}
    left = dict.fromkeys(range(len(cells)))
    for first in range(len(cells)):
        letters: list[tuple[str, CharacterRef | None]] = []
        number: int | None = first
        while number in left:
            del left[number]
            more = _letters(lines, cells[number])
            if letters and letters[-1][0].isascii() and more[0][0].isascii():
                is_numeric = not (letters[-1][0].isalpha() or more[0][0].isalpha())
                if not is_numeric:
                    letters.append((" ", None))
            letters += more
            number = following.get(number)
        if letters:
            yield Passage("".join(each for each, _ in letters), [at for _, at in letters])
