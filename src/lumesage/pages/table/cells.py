"""Lists the ways to cut a line into cells, and removes OCR's artefacts from its words.

OCR both glues neighbouring cells into one box and splits one cell into several. So a word is cut
into pieces, each cut with a cost, and a cell is a run of pieces.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lumesage.cohort.facts.results import parse_word
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.dates import YEAR
from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import (
    ARROWS,
    CHINESE,
    fit,
    is_clerical,
    is_known_test,
    is_sentence,
)
from lumesage.pages.table.ocr_corrections import correct_lookalikes
from lumesage.pages.thresholds import CUT_AT_SCRIPT_CHANGE, CUT_AT_SPACE, CUT_ELSEWHERE, GOOD_FIT

_POWER_OF_TEN = re.compile(r"[×xX*]?10[\^~*Ee`]?[\d⁰-⁹¹²³°]{1,2}/")
# Dot leaders, a colon that leads to the result, and table rules that were read as characters.
_FILLER = re.compile(r"^[:：]|\s[:：]$|\s+|[.·_…]{3,}|…+|[|｜丨]")
# A date, an id, or a run of dashes or stars.
_NEVER_CUT = re.compile(rf"{YEAR}[-/年]\d\d?[-/月]\d|\d{{10}}|^[-—]+$|^\*+(?:\.\*+)?$")
_DASHES = "[-~～〜—–－一]{1,4}"
_RANGE_WITH_A_GAP = re.compile(
    rf"(?:-?[\d.]+ ?{_DASHES}|[<>≤≥＜＞]=?)\|-?\d|-?[\d.]+\|{_DASHES}(?:$| ?\d[\d.]*(?![-~\d.]))"
)
_KINDS = ("name", "value", "range", "unit", "flag", "code")

_PARAGRAPH_MARKS = "↵↩¶⏎↲⮐↔←↙¤"
_PARAGRAPH_MARK = re.compile(f"[{_PARAGRAPH_MARKS}]")
# OCR's misreadings of paragraph marks. They count only on a page whose names or headings end in
# them.
_MISREAD_MARKS = "eCcJ<‹«」』┘√+'’‘·。，、€↓"


class Piece(NamedTuple):
    """Characters `start` to `end` of a word. `cut` is the cost of cutting the word before them."""

    word: Word
    start: int
    end: int
    cut: float

    def _edge(self, place: int) -> float:
        return self.word.left + self.word.edges[place] * (self.word.right - self.word.left)

    @property
    def left(self) -> float:
        return self._edge(self.start)

    @property
    def right(self) -> float:
        return self._edge(self.end)


class Cell(NamedTuple):
    """A run of pieces that may be one cell of a table.

    `glued` is the higher cost of the cuts at its two ends, and 0 if it has its boxes to itself.
    `cost` is that of the cut at its start plus those of joining its boxes.
    """

    text: str
    left: float
    right: float
    pieces: tuple[Piece, ...]
    glued: float
    cost: float

    @property
    def edges(self) -> tuple[float, float, float]:
        return self.left, (self.left + self.right) / 2, self.right

    @property
    def level(self) -> float:
        return self.pieces[0].word.level


def _script(character: str) -> str:
    if character.isdigit() or character == ".":
        return "digit"
    return "chinese" if CHINESE.match(character) else "letter" if character.isalpha() else "sign"


def ends_a_unit(text: str, place: int) -> bool:
    """Whether the letter at this place is the last of a unit, as in million/mcL, and no flag."""
    before = re.split(r"[\s\d]", text[:place])[-1]
    is_attached = before[-1:].isalpha() and not CHINESE.match(before[-1])
    return text[:place].rstrip().endswith("/") or (is_attached and not before.endswith(("L", "l")))


def _cut_cost(text: str, place: int) -> float:
    """The cost of cutting the text before the character at `place`."""
    before, after = text[place - 1], text[place]
    if before in ARROWS or after in ARROWS:
        return CUT_ELSEWHERE if before == after else thresholds.CUT_AT_ARROW
    if _script(before) != _script(after) or _script(before) == "sign":
        return CUT_AT_SCRIPT_CHANGE
    if _script(before) == "chinese":
        is_word = any(parse_word(text[place : place + length]) for length in (2, 3))
        return CUT_AT_SCRIPT_CHANGE if is_word and place > 1 else CUT_ELSEWHERE
    flag_letter = after in "HL" and place == len(text) - 1 and not ends_a_unit(text, place)
    return (
        CUT_AT_SCRIPT_CHANGE if flag_letter or _POWER_OF_TEN.match(text, place) else CUT_ELSEWHERE
    )


def _pieces(word: Word, borders: Sequence[float] = ()) -> Iterator[Piece]:
    """The word's pieces. A run of like characters is cut only near a column's edge in `borders`."""
    text = word.text
    is_misread_bracket = correct_lookalikes("name", text).count("[") > text.count("[")
    if is_sentence(text) or is_clerical(text) or _NEVER_CUT.search(text) or is_misread_bracket:
        yield Piece(word, 0, len(text), 0)
        return
    inside = [
        x
        for x in borders
        if word.left + thresholds.INSIDE_A_BOX < x < word.right - thresholds.INSIDE_A_BOX
    ]
    gaps = [0, *(end for filler in _FILLER.finditer(text) for end in filler.span()), len(text)]
    for start, end in zip(gaps[::2], gaps[1::2], strict=True):
        cut = CUT_AT_SPACE if start else 0.0
        for place in range(start + 1, end):
            cost, x = _cut_cost(text, place), Piece(word, place, end, 0).left
            if cost < CUT_ELSEWHERE or any(
                abs(x - border) < thresholds.NEAR_BORDER for border in inside
            ):
                yield Piece(word, start, place, cut)
                start, cut = place, cost
        if start < end:
            yield Piece(word, start, end, cut)


def count_pieces(words: list[Word]) -> int:
    return sum(1 for word in words for _ in _pieces(word))


def _is_spaced_range(start: str, rest: str) -> bool:
    """Whether the two texts are one range, printed with its bounds in columns of their own."""
    return bool(_RANGE_WITH_A_GAP.match(f"{start}|{rest}"))


def cells_from(pieces: Sequence[Piece], first: int) -> Iterator[Cell]:
    """Each cell that could start at piece `first`, shortest first."""
    start = pieces[first]
    text, cost, last = "", start.cut, start
    for end, piece in enumerate(pieces[first : first + thresholds.MOST_PIECES], first + 1):
        own = piece.word.text[piece.start : piece.end]
        if text and piece.word is last.word:
            text += piece.word.text[last.end : piece.start]
        elif text:
            gap = piece.left - last.right
            chinese = CHINESE.match(text[-1]) and CHINESE.match(own)
            if gap > thresholds.WIDEST_GAP * (2 if chinese and len(own) == 1 else 1):
                return
            if _is_spaced_range(text, piece.word.text[piece.start :]):
                cost += thresholds.JOIN_RANGE_GAP * max(0, gap)
            else:
                cost += thresholds.JOIN + (
                    thresholds.JOIN_SPACED_GAP if chinese and len(own) == 1 else thresholds.JOIN_GAP
                ) * max(0, gap)
            text += " " if gap > thresholds.SPACE_WIDTH and not chinese else ""
        text, last = text + own, piece
        glued = max(start.cut, pieces[end].cut if end < len(pieces) else 0)
        yield Cell(text, start.left, piece.right, tuple(pieces[first:end]), glued, cost)


def is_overlay(word: Word) -> bool:
    """Whether the box is of a stamp or a watermark: tilted, or far too large for a cell."""
    return (
        word.askew
        or word.height > thresholds.TALLEST_CELL
        or word.right - word.left > thresholds.WIDEST_CHARACTER * len(word.text)
    )


def whole_cell(word: Word) -> Cell:
    return Cell(word.text, word.left, word.right, (Piece(word, 0, len(word.text), 0),), 0, 0)


def kind_of(text: str) -> str:
    """The kind of column that the text fits best."""
    return max(_KINDS, key=lambda kind: fit(kind, text))


@lru_cache(maxsize=2048)
def plain_cells(word: Word) -> list[Cell]:
    """The word's best cells by content alone. It is cut only if it makes no sense whole."""
    pieces = list(_pieces(word))
    best: dict[int, tuple[float, list[Cell]]] = {0: (0.0, [])}
    for first in range(len(pieces)):
        score, cells = best[first]
        for end, cell in enumerate(cells_from(pieces, first), first + 1):
            suits = fit(kind_of(cell.text), cell.text)
            spaces = cell.text.count(" ") if suits < GOOD_FIT else 0
            total = (
                score
                + suits
                - thresholds.CELL_PRICE
                - cell.cost / 2
                - thresholds.INNER_SPACE * spaces
            )
            if end not in best or total > best[end][0]:
                best[end] = (total, [*cells, cell])
    return best[len(pieces)][1]


def with_whole_ranges(cells: list[Cell]) -> list[Cell]:
    """Joins neighbouring cells that are the parts of one range."""
    whole: list[Cell] = []
    for cell in cells:
        whole.append(cell)
        for count in (3, 2):
            parts = whole[-count:]
            spaced = len(parts) == count and all(
                b.left - a.right < thresholds.WIDEST_GAP
                and _is_spaced_range("".join(part.text for part in parts[:place]), b.text)
                for place, (a, b) in enumerate(pairwise(parts), 1)
            )
            text = " ".join(part.text for part in parts)
            # A negative number alone after another is a result more often than half a range.
            if (
                spaced
                and fit("range", text) > thresholds.CLEAR_FIT
                and not re.fullmatch(r"-[\d.]+", cell.text)
            ):
                pieces = tuple(piece for part in parts for piece in part.pieces)
                whole[-count:] = [parts[0]._replace(text=text, right=cell.right, pieces=pieces)]
                break
    return whole


def pieces_of(word: Word, borders: Sequence[float]) -> list[Piece]:
    """The word's pieces, given the columns' edges in `borders`.

    A well-formed unit is never cut, and any other well-formed cell only at an edge.
    """
    well_formed = {
        place: kind_of(cell.text)
        for cell in plain_cells(word)
        if fit(kind_of(cell.text), cell.text) > thresholds.SURE_FIT
        for place in range(cell.pieces[0].start + 1, cell.pieces[-1].end)
    }
    pieces: list[Piece] = []
    for piece in _pieces(word, borders):
        kind = well_formed.get(piece.start)
        # A known name may still be a code and a name, each in its own column.
        scripts = {_script(character) for character in word.text[piece.start - 1 : piece.start + 1]}
        beside_code = kind == "name" and "chinese" in scripts
        if kind is None or piece.cut == CUT_AT_SPACE or beside_code:
            pieces.append(piece)
        elif kind != "unit" and any(
            abs(piece.left - border) < thresholds.NEAR_BORDER for border in borders
        ):
            pieces.append(piece._replace(cut=CUT_ELSEWHERE))
        else:
            pieces[-1] = pieces[-1]._replace(end=piece.end)
    return pieces


def without_doubled_letters(words: list[Word]) -> list[Word]:
    """The line with each character that two overlapping boxes both read kept only once."""
    kept = words[:1]
    for before, word in pairwise(words):
        end = len(before.text)
        last, first = Piece(before, end - 1, end, 0), Piece(word, 0, 1, 0)
        same_place = abs(last.left + last.right - first.left - first.right) < thresholds.SAME_PLACE
        if same_place and before.text[-1] == word.text[0] and len(word.text) > 1:
            word = word._replace(text=word.text[1:], edges=word.edges[1:])
        kept.append(word)
    return kept


def _is_term(text: str) -> bool:
    is_name = CHINESE.search(text) and is_known_test(text)
    return bool(is_name) or squeeze(text) in page_words().headers


def _misread_marks(words: list[Word]) -> str:
    """The characters that OCR read this page's paragraph marks as."""
    ends = Counter(
        word.text[-1]
        for word in words
        if word.text[-1] in _MISREAD_MARKS and word.confidence < 1 and _is_term(word.text[:-1])
        if not (word.text[-1].isalpha() and is_known_test(word.text))
    )
    return "".join(ends) if ends.total() >= thresholds.FEWEST_MARKS else ""


def _ends_in_a_mark(text: str, misreadings: str) -> bool:
    rest, last = text[:-1], text[-1]
    if last not in misreadings or not rest:
        return False
    # After a result, a plus or an arrow may be real, and not a misread mark.
    if last in f"+{ARROWS}" and kind_of(rest) == "value":
        return False
    whole, cut = (fit(kind_of(each), each) for each in (text, rest))
    return cut > whole or (cut == whole and not (last.isalpha() and is_known_test(text)))


def _without_marks(word: Word, misreadings: str, has_marks: bool) -> Word | None:
    # In an empty cell the mark stands alone, and is read as nearly anything.
    is_lone = len(word.text) == 1 and not word.text.isdigit() and word.text not in f"+-±*{ARROWS}"
    if (
        has_marks
        and is_lone
        and (word.confidence < thresholds.SURE_CHARACTER or word.text in misreadings)
    ):
        return None
    text = _PARAGRAPH_MARK.sub(" ", word.text).rstrip()
    if text and _ends_in_a_mark(text, misreadings):
        text = text[:-1].rstrip()
    if text == word.text:
        return word
    if not text:
        return None
    start = len(text) - len(text.lstrip())
    return word._replace(text=text[start:], edges=word.edges[start : len(text) + 1])


def without_paragraph_marks(lines: list[list[Word]]) -> list[list[Word]]:
    """The lines without the paragraph marks of a Word screenshot, and without emptied lines."""
    words = [word for line in lines for word in line]
    misreadings = _misread_marks(words)
    has_marks = (
        bool(misreadings) or sum(bool(_PARAGRAPH_MARK.search(word.text)) for word in words) > 1
    )
    cleaned = (
        [kept for word in line if (kept := _without_marks(word, misreadings, has_marks))]
        for line in lines
    )
    return [line for line in cleaned if line]
