"""Refuses a page that no table is as full as, since trying every cut of it would take minutes."""

from lumesage.pages.geometry import Word
from lumesage.pages.table.cells import _MOST_PIECES, count_pieces

_MOST_PAGE_WORDS = 3000
_LONGEST_WORD = 600
_MOST_CUTS = 50_000


class OverfullError(Exception):
    """The page is then named as one that could not be read, with its text kept as it came."""


def check_size(lines: list[list[Word]]) -> None:
    words = [word for line in lines for word in line]
    if len(words) > _MOST_PAGE_WORDS or any(len(word.text) > _LONGEST_WORD for word in words):
        raise OverfullError
    pieces = map(count_pieces, lines)
    if sum(count * min(count, _MOST_PIECES) for count in pieces) > _MOST_CUTS:
        raise OverfullError
