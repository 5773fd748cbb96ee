"""Sets text on pages and remembers where each piece went. Sizes are pixels at 150 dpi."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import ImageFont

from lumesage.synthetic.layouts import Align, Layout

DPI = 150
A4 = 1240, 1754
RAISED_SIZE = 0.66
_PAPER = {"a4": A4, "a5_landscape": (1240, 874)}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_EM = 1000

Box = tuple[float, float, float, float]
Style = Literal["plain", "bold", "red", "raised", "signed"]
# A role, and some text that has it.
Span = tuple[str, str]


class Text(NamedTuple):
    role: str
    text: str
    x: float
    y: float
    size: int
    width: float
    field_id: str | None = None
    style: Style = "plain"

    @property
    def box(self) -> Box:
        return self.x, self.y + 0.08 * self.size, self.x + self.width, self.y + 1.26 * self.size


class Drawing(NamedTuple):
    """A barcode, a stamp or the like. `text` is what it encodes or says."""

    role: str
    text: str
    box: Box


class Sheet(NamedTuple):
    """One side of paper. A rule runs from its box's first corner to the second."""

    texts: list[Text]
    rules: list[Box]
    shades: list[Box]
    drawings: list[Drawing]
    numbered: bool


@cache
def font(face: Path, size: float) -> ImageFont.FreeTypeFont:
    # Raqm is present on some machines only, and would set the same text differently there.
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20_000)
def advance(face: Path, character: str) -> float:
    """A character's width as a share of the type size, which is the same at any resolution."""
    return font(face, _EM).getlength(character) / _EM


@lru_cache(maxsize=20_000)
def _has_glyph(face: Path, character: str) -> bool:
    def ink(text: str) -> bytes:
        return bytes(font(face, 20).getmask(text))

    return character.isspace() or ink(character) != ink("\U0010ffff")


def printable(text: str) -> str:
    """The text with superscripts written as ^9, since the font has only some raised digits."""
    return re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda found: "^" + found[0].translate(_SUPERSCRIPTS), text)


def glyphs(text: str, style: Style) -> Iterator[tuple[str, bool]]:
    """The characters that are drawn, and whether each is raised."""
    runs = re.split(r"\^(-?\d+)", text) if style == "raised" else [text]
    for index, run in enumerate(runs):
        for character in run:
            yield character, index % 2 == 1


def aligned(x: float, width: float, align: Align) -> float:
    """The left edge of something `width` wide whose left end, centre or right end is at `x`."""
    return x - width * {"left": 0, "centre": 0.5, "right": 1}[align]


class Typesetter:
    def __init__(self, face: Path, layout: Layout) -> None:
        self.face, self.size = face, layout.size
        self.paper = _PAPER[layout.paper]
        self.left, self.top, self.right, self.bottom = layout.frame
        self.sheets: list[Sheet] = []
        self.y: float = self.top

    @property
    def sheet(self) -> Sheet:
        return self.sheets[-1]

    def new_page(self, numbered: bool = True) -> None:
        self.sheets.append(Sheet([], [], [], [], numbered))
        self.y = self.top

    def make_room(self, height: float) -> None:
        if self.y + height > self.bottom:
            self.new_page()

    def width(self, text: str, size: int, style: Style = "plain") -> float:
        return size * sum(
            advance(self.face, character) * (RAISED_SIZE if raised else 1)
            for character, raised in glyphs(text, style)
        )

    def can_print(self, text: str) -> bool:
        return all(_has_glyph(self.face, character) for character in text)

    def wrap_spans(self, spans: Iterable[Span], size: int, room: float) -> list[list[Span]]:
        lines: list[list[Span]] = [[]]
        used = 0.0
        for role, text in spans:
            for character in text.replace("\t", " "):
                breaks = character.splitlines() == [""]
                step = size * advance(self.face, character)
                if breaks or (used and used + step > room):
                    lines.append([])
                    used = 0
                if not breaks:
                    lines[-1].append((role, character))
                    used += step
        return [
            [(role, "".join(c for _, c in run)) for role, run in groupby(line, lambda c: c[0])]
            for line in lines
            if any(not character.isspace() for _, character in line)
        ]

    def wrap(self, text: str, size: int, room: float) -> list[str]:
        return [line[0][1] for line in self.wrap_spans([("", text)], size, room)]

    def clip(self, text: str, size: int, room: float) -> str:
        """One line, which ends in an ellipsis if the text does not fit."""
        lines = self.wrap(" ".join(printable(text).splitlines()), size, room - size)
        return "".join(lines[:1]) + ("…" if len(lines) > 1 else "")

    def line(
        self, spans: Iterable[Span], x: float, y: float, size: int, style: Style = "plain"
    ) -> Iterator[Text]:
        """Sets spans one after another on a line. Their boxes leave out the spaces around them."""
        for role, text in spans:
            if ink := text.strip():
                start = x + self.width(text[: text.index(ink)], size)
                yield Text(role, ink, start, y, size, self.width(ink, size, style), None, style)
            x += self.width(text, size, style)

    def put(self, role: str, text: str, x: float, size: int) -> None:
        self.sheet.texts.extend(self.line([(role, text)], x, self.y, size))

    def paragraph(self, *spans: Span) -> None:
        given = [(role, printable(text)) for role, text in spans]
        for line in self.wrap_spans(given, self.size, self.right - self.left):
            self.make_room(1.6 * self.size)
            self.sheet.texts.extend(self.line(line, self.left, self.y, self.size))
            self.y += 1.6 * self.size
