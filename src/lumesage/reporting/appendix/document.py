"""The appendix as data, with nothing of any format. Every string is plain text."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

Value = str | int | float | bool | None


class Cell(NamedTuple):
    """`values` are what `text` and the smaller `aside` were rounded from, by name."""

    text: str
    aside: str = ""
    values: Mapping[str, Value] = {}
    # Left for the authors to fill in.
    is_blank: bool = False


class Table(NamedTuple):
    """`marks` say how far it can be trusted, and go wherever it is copied."""

    name: str
    caption: str
    header: list[str]
    rows: list[list[Cell]]
    note: str = ""
    marks: str = ""


class Figure(NamedTuple):
    name: str
    caption: str
    svg: str


class Bullets(NamedTuple):
    lines: list[str]


class Heading(NamedTuple):
    text: str


# A string is a paragraph.
Block = str | Heading | Bullets | Table | Figure


class Section(NamedTuple):
    name: str
    title: str
    blocks: list[Block]


class Document(NamedTuple):
    title: str
    marks: str
    opening: list[str]
    sections: list[Section]

    @property
    def tables(self) -> list[Table]:
        return [b for section in self.sections for b in section.blocks if isinstance(b, Table)]

    @property
    def figures(self) -> list[Figure]:
        return [b for section in self.sections for b in section.blocks if isinstance(b, Figure)]


Row = Iterable[Cell | str | int]


def as_cell(given: Cell | str | int) -> Cell:
    if isinstance(given, int):
        return Cell(f"{given:,}", values={"": given})
    return Cell(given) if isinstance(given, str) else given
