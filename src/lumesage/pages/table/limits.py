"""Refuses a page that no table is as full as, since trying every cut of it would take minutes."""

from collections.abc import Iterable

from lumesage.pages import thresholds
from lumesage.pages.geometry import Word
from lumesage.pages.table.cells import count_pieces


class OverfullError(Exception):
    """The page is then named as one that could not be read, with its text kept as it came."""


def check_size(lines: list[list[Word]]) -> None:
    words = [word for line in lines for word in line]
    if len(words) > thresholds.MOST_PAGE_WORDS or any(
        len(word.text) > thresholds.LONGEST_WORD for word in words
    ):
        raise OverfullError
    pieces = map(count_pieces, lines)
    if sum(count * min(count, thresholds.MOST_PIECES) for count in pieces) > thresholds.MOST_CUTS:
        raise OverfullError


def check_deal(lines: Iterable[list[Word]], columns: int) -> None:
    if sum(map(count_pieces, lines)) * columns > thresholds.MOST_PLACINGS:
        raise OverfullError
