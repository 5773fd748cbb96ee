"""Tables that set a test's results of several years side by side."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lumesage.facts.flags import split_arrow
from lumesage.pages.geometry import enclosing
from lumesage.pages.layout.cues import before_particulars, header_in
from lumesage.pages.layout.sheet import Sheet, Words, text_of
from lumesage.pages.table.contents import is_sentence
from lumesage.pages.table.headings import Heading

_RESULTS = ("dated", "previous", "value")


class Compared(NamedTuple):
    """`when` is the heading of its column, as printed."""

    name: str
    when: str
    value: str
    unit: str | None
    flag: str | None
    box: list[float]


def compared(sheet: Sheet, lines: list[Words]) -> Iterator[Compared]:
    headings: list[Heading] = []
    for line in lines:
        if header := header_in(line):
            headings = header
            continue
        if not headings or any(is_sentence(word.text) for word in line):
            continue
        cells: dict[Heading, Words] = {}
        for word in before_particulars(line):
            for piece in (sheet.piece(word, *at.span()) for at in re.finditer(r"\S+", word.text)):
                under = max(
                    headings, key=lambda h: min(h.right, piece.right) - max(h.left, piece.left)
                )
                cells.setdefault(under, []).append(piece)
        name, unit = (
            text_of([w for heading, cell in cells.items() if heading.role == role for w in cell])
            for role in ("name", "unit")
        )
        for heading, cell in cells.items():
            value, flag = split_arrow(text_of(cell, " "))
            if name and value and heading.role in _RESULTS:
                box = enclosing(word.box for word in cell)
                yield Compared(name, heading.text, value, unit or None, flag, box)
