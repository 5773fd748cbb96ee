"""Tables for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from unicodedata import east_asian_width


def _width(text: str) -> int:
    """In a terminal's columns, of which a Chinese character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def aligned(header: Sequence[str], rows: Iterable[list[str]]) -> Iterator[str]:
    table = [header, *rows]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = zip(row, widths, strict=True)
        yield "  ".join(text + " " * (width - _width(text)) for text, width in cells).rstrip()
