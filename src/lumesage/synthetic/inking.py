"""Draws a sheet as it leaves the printer."""

import random
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from lumesage.records import fonts
from lumesage.synthetic.figures import FIGURES, Colour
from lumesage.synthetic.typesetting import RAISED_SIZE, Sheet, Text, advance, font, glyphs

# Drawn finer than any scan, so that each glyph can stand on a whole pixel.
FINENESS = 2
_INK, _RULE, _SHADE = (20, 20, 20), (105, 105, 105), (228, 234, 241)
_INKS: dict[str, Colour] = {"red": (200, 20, 25), "signed": (25, 35, 100)}


@lru_cache(maxsize=8000)
def _glyph(face: Path, size: int, character: str, bold: bool) -> Image.Image:
    """A square mask, two sizes wide, with the baseline starting at (size / 2, 3 * size / 2)."""
    mask = Image.new("L", (2 * size, 2 * size))
    origin = size // 2, 3 * size // 2
    # Toner spreads a little; the serif's hairlines would otherwise vanish in a scan.
    spread = size / 45 if bold else 0.3 * (face == fonts.SERIF)
    ImageDraw.Draw(mask).text(origin, character, 255, font(face, size), "ls", stroke_width=spread)
    return mask


def _write(image: Image.Image, face: Path, text: Text) -> None:
    x, hand = text.x, random.Random(text.text)
    for character, raised in glyphs(text.text, text.style):
        size = text.size * (RAISED_SIZE if raised else 1)
        baseline = text.y + text.size * (0.64 if raised else 1)
        pixels = round(FINENESS * size)
        mask = _glyph(face, pixels, character, text.style == "bold")
        if text.style == "signed":
            mask = _glyph(fonts.SERIF, pixels, character, True)
            mask = mask.rotate(hand.uniform(4, 16), Image.Resampling.BILINEAR)
        corner = round(FINENESS * x) - pixels // 2, round(FINENESS * baseline) - 3 * pixels // 2
        image.paste(_INKS.get(text.style, _INK), corner, mask)
        x += size * advance(face, character)


def inked(sheet: Sheet, face: Path, paper: tuple[int, int]) -> Image.Image:
    image = Image.new("RGB", (FINENESS * paper[0], FINENESS * paper[1]), "white")
    pen = ImageDraw.Draw(image)
    for shade in sheet.shades:
        pen.rectangle([FINENESS * edge for edge in shade], _SHADE)
    for drawing in sheet.drawings:
        left, top, right, bottom = (round(FINENESS * edge) for edge in drawing.box)
        draw, colour = FIGURES[drawing.role]
        image.paste(colour, (left, top), draw(drawing.text, (right - left, bottom - top)))
    for rule in sheet.rules:
        pen.line([round(FINENESS * end) for end in rule], _RULE, FINENESS)
    for text in sheet.texts:
        _write(image, face, text)
    return image
