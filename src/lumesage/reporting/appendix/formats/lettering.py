"""What the PDF and LaTeX share: which characters can be printed, and where a line may break."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont

from lumesage.core import fonts
from lumesage.reporting.appendix.document import Cell, Table

# Stands where a long name or digest may break. Each format turns it into a break of its own.
BREAK = "\u200b"
# The first is the figures' font, and covers most other alphabets and symbols.
FONTS = (
    Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans.ttf",
    fonts.SERIF,
    *(font.file for font in fonts.web_fonts().values()),
)
# Arabic templates isolate what is filled in. None of these reaches beyond its own line.
DIRECTION_MARKS = "\u200e\u200f\u2066\u2067\u2068\u2069"
_UNSEEN = "\n\u200c\u200d" + DIRECTION_MARKS
_LONGEST_WORD = 16
_LONG_WORD = re.compile(r"[!-~]{11,}")
# Up to a separator, but never one inside a number.
_PIECE = re.compile(r"(?:[^_./:,-]|(?<=\d)[.,](?=\d))+[_./:,-]?|.")
_LINE, _PADDING, _LONGEST_FIGURE, _LONGEST_TITLE = 128, 2, 28, 18


@cache
def _glyphs() -> frozenset[int]:
    codes: set[int] = set()
    for path in FONTS:
        with TTFont(path, lazy=True) as font:
            codes.update(font.getBestCmap())
    return frozenset(codes)


def _printed(character: str) -> str:
    if character in _UNSEEN or " " <= character <= "~":
        return character
    if character.isspace():
        return " "
    # Any other control could reverse its neighbours, a number among them.
    is_visible = unicodedata.category(character)[0] != "C" and ord(character) in _glyphs()
    return character if is_visible else f"<U+{ord(character):04X}>"


def _breakable(word: re.Match[str]) -> str:
    pieces = []
    for piece in _PIECE.findall(word[0]):
        pieces += re.findall(".{1,8}", piece) if len(piece) > _LONGEST_WORD else [piece]
    return BREAK.join(pieces)


def printable(text: str) -> str:
    """A character that no font has is named, and so is not lost."""
    shown = "".join(map(_printed, text))
    return _LONG_WORD.sub(_breakable, shown)


def is_right_to_left(line: str) -> bool:
    """By the most letters, since a line may open with a placeholder or a JSON key."""
    kinds = [unicodedata.bidirectional(c) for c in re.sub(r'\{\w+\}|"\w+"', "", line)]
    return kinds.count("AL") + kinds.count("R") > kinds.count("L")


def _length(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _least(cell: Cell) -> float:
    if cell.values:
        return min(len(cell.text) + 1, _LONGEST_FIGURE)
    return min(max(map(len, cell.text.split()), default=1), _LONGEST_WORD)


def column_shares(table: Table) -> list[float]:
    """Of the page's width. Figures stay on one line, and the longest texts wrap first."""
    least, most = [], []
    for title, *cells in zip(map(Cell, table.header), *table.rows, strict=True):
        # Titles are bold, and asides smaller.
        least.append(max([1.2 * _least(title), *map(_least, cells)]) + _PADDING)
        lines = [_length(line) for cell in cells for line in cell.text.split("\n")]
        asides = [0.9 * _length(cell.aside) for cell in cells]
        most.append(max([1.2 * min(len(title.text), _LONGEST_TITLE), *lines, *asides]) + _PADDING)
    for step in range(400, -1, -1):
        widths = [max(a, min(b, step / 20 * b**0.5)) for a, b in zip(least, most, strict=True)]
        if sum(widths) <= _LINE:
            break
    return [round(width / sum(widths), 4) for width in widths]
