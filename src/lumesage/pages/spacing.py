"""Where characters stand in a box whose reader does not say."""

from itertools import accumulate
from unicodedata import east_asian_width


def even_edges(text: str) -> list[float]:
    widths = [2 if east_asian_width(character) in "WF" else 1 for character in text]
    total = sum(widths) or 1
    return [round(edge / total, 4) for edge in accumulate(widths, initial=0)]
