"""Sets text on A4 pages and remembers where each piece went. Sizes are pixels at 150 dpi."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

WIDTH, HEIGHT, DPI = 1240, 1754, 150
LEFT, RIGHT, TOP, BOTTOM = 90, 1150, 150, 1630
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


class Text(NamedTuple):
    role: str
    text: str
    x: float
    y: float
    size: int
    width: float
    field_id: str | None

    @property
    def corners(self) -> list[tuple[float, float]]:
        right, bottom = self.x + self.width, self.y + 1.3 * self.size
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]


class Sheet(NamedTuple):
    """One side of paper. `rules` are the heights of its horizontal lines."""

    texts: list[Text]
    rules: list[float]
    numbered: bool


@cache
def font(face: Path, size: int) -> ImageFont.FreeTypeFont:
    # Raqm is present on some machines only, and would set the same text differently there.
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20_000)
def _advance(face: Path, size: int, character: str) -> float:
    return font(face, size).getlength(character)


@lru_cache(maxsize=20_000)
def _has_glyph(face: Path, character: str) -> bool:
    def ink(text: str) -> bytes:
        return bytes(font(face, 20).getmask(text))

    return character.isspace() or ink(character) != ink("\U0010ffff")


def printable(text: str) -> str:
    """The font has only some raised digits, so all are written the way laboratory systems do."""
    return re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda found: "^" + found[0].translate(_SUPERSCRIPTS), text)


class Typesetter:
    def __init__(self, face: Path) -> None:
        self.face = face
        self.sheets: list[Sheet] = []
        self.y: float = TOP

    def new_page(self, numbered: bool = True) -> None:
        self.sheets.append(Sheet([], [], numbered))
        self.y = TOP

    def make_room(self, height: float) -> bool:
        """Turns the page if `height` does not fit, and says whether it did."""
        full = self.y + height > BOTTOM
        if full:
            self.new_page()
        return full

    def width(self, text: str, size: int) -> float:
        return sum(_advance(self.face, size, character) for character in text)

    def can_print(self, text: str) -> bool:
        return all(_has_glyph(self.face, character) for character in text)

    def wrap(self, text: str, size: int, room: float) -> list[str]:
        lines = []
        for paragraph in text.splitlines():
            line, used = "", 0.0
            for character in paragraph.expandtabs(1):
                advance = _advance(self.face, size, character)
                if line and used + advance > room:
                    lines.append(line)
                    line, used = "", 0.0
                line, used = line + character, used + advance
            lines.append(line)
        return [line for line in lines if line.strip()]

    def clip(self, text: str, size: int, room: float) -> str:
        """One line, which ends in an ellipsis if the text does not fit."""
        lines = self.wrap(" ".join(printable(text).splitlines()), size, room - size)
        return "".join(lines[:1]) + ("…" if len(lines) > 1 else "")

    def text(
        self,
        role: str,
        text: str,
        x: float | None,
        y: float,
        size: int,
        field_id: str | None = None,
    ) -> Text:
        """Centred on the page when `x` is None."""
        width = self.width(text, size)
        return Text(role, text, (WIDTH - width) / 2 if x is None else x, y, size, width, field_id)

    def put(
        self, role: str, text: str, x: float | None, size: int, field_id: str | None = None
    ) -> None:
        self.sheets[-1].texts.append(self.text(role, text, x, self.y, size, field_id))

    def rule(self, offset: float = 0) -> None:
        self.sheets[-1].rules.append(self.y + offset)

    def paragraph(self, role: str, text: str, size: int) -> None:
        for line in self.wrap(printable(text), size, RIGHT - LEFT):
            self.make_room(1.6 * size)
            self.put(role, line, LEFT, size)
            self.y += 1.6 * size
