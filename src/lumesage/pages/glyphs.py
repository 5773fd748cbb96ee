"""The characters that a PDF page shows, and where."""

import cmath
import io
import logging
import math
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5
from typing import Any, NamedTuple

import numpy as np
from fontTools import agl
from fontTools.ttLib import TTFont
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTLine, LTRect
from pdfminer.pdffont import PDFTrueTypeFont
from pdfminer.pdfinterp import PDFPageInterpreter
from pdfminer.pdftypes import stream_value
from pdfminer.utils import apply_matrix_pt, apply_matrix_rect
from pdfplumber.page import Page, PDFPageAggregatorWithMarkedContent

# Fonts without a bounding box are common and harmless, and pdfminer warns once for each use.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

_INVISIBLE_MODES = (3, 7)
_SYMBOLIC = 4
_GRID = 40
# Pictures with no text over them may fill this share of a page before they may be its content.
_MOST_BARE_PICTURE = 0.2
# Some writers map a glyph to the radical that looks the same. NFKC knows only the Kangxi block.
_RADICALS = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
    | dict(
        zip(
            "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳戶黒靑",
            "母民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟户黑青",
            strict=True,
        )
    )
    | {"⼾": "户"}
)


class Glyph(NamedTuple):
    """Points are complex numbers on the page as shown, from its top left."""

    text: str
    middle: complex
    direction: complex
    width: float
    size: float


@lru_cache(maxsize=8)
def _by_glyph_name(font: PDFTrueTypeFont) -> dict[int, str]:
    """What an embedded font calls its glyphs, in Adobe's names or the usual names of signs."""
    if "FontFile2" not in font.descriptor:
        return {}
    program = TTFont(io.BytesIO(stream_value(font.descriptor["FontFile2"]).get_data()))
    return {
        code & 0xFF: agl.toUnicode(name) or html5.get(name.partition(".")[0] + ";", "")
        for table in (program["cmap"].tables if "cmap" in program else ())
        for code, name in table.cmap.items()
        if code >> 8 in (0, 0xF0)
    }


class _Device(PDFPageAggregatorWithMarkedContent):
    """Leaves out invisible text, which pdfplumber does not tell from the rest."""

    hidden = 0

    def render_char(self, *arguments: Any) -> float:
        advance = super().render_char(*arguments)
        font, code = arguments[1], arguments[5]
        # pdfminer would read such a code as ASCII, and so report a lone arrow as "!".
        symbolic = isinstance(font, PDFTrueTypeFont) and font.flags & _SYMBOLIC
        if symbolic and font.unicode_map and code not in font.unicode_map.cid2unichr:
            char: Any = self.cur_item._objs[-1]
            char._text = _by_glyph_name(font).get(code) or "\ufffd"
        return advance

    def render_string(self, textstate: Any, *arguments: Any) -> None:
        shown = len(self.cur_item._objs)
        super().render_string(textstate, *arguments)
        if textstate.render in _INVISIBLE_MODES:
            self.hidden += len(self.cur_item._objs) - shown
            del self.cur_item._objs[shown:]


def _drawn(item: Any) -> Iterator[Any]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _drawn(child)
    else:
        yield item


def _shown_area(page: Page) -> tuple[float, float, float, float]:
    """The crop box in pdfminer's layout, where the page is already turned."""
    source = page.page_obj
    x0, y0, x1, y1 = source.mediabox
    turns = {90: (0, -1, 1, 0, -y0, x1), 180: (-1, 0, 0, -1, x1, y1), 270: (0, 1, -1, 0, y1, -x0)}
    matrix = turns.get(source.rotate, (1, 0, 0, 1, -x0, -y0))
    media, crop = (apply_matrix_rect(matrix, box) for box in (source.mediabox, source.cropbox))
    (left, bottom), (right, top) = map(max, media[:2], crop[:2]), map(min, media[2:], crop[2:])
    return left, bottom, right, top


def _glyph(char: LTChar, left: float, top: float) -> Glyph:
    origin, ahead = (complex(*apply_matrix_pt(char.matrix, (x, 0))) for x in (0, char.adv or 1e-6))
    angle, width = cmath.phase(ahead - origin), abs(ahead - origin)
    cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
    size = (char.height - width * sin) / cos if cos > sin else (char.width - width * cos) / sin
    middle = complex((char.x0 + char.x1) / 2 - left, top - (char.y0 + char.y1) / 2)
    return Glyph(char.get_text().translate(_RADICALS), middle, cmath.rect(1, -angle), width, size)


def shown_glyphs(page: Page) -> list[Glyph] | None:
    """None if much of what the page shows is a picture or a drawing, which may be of text."""
    device = _Device(page.pdf.rsrcmgr, pageno=page.page_number)
    PDFPageInterpreter(page.pdf.rsrcmgr, device).process_page(page.page_obj)
    left, bottom, right, top = _shown_area(page)

    def cell(x: float, y: float) -> tuple[int, int]:
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return round(_GRID * min(1, max(0, down))), round(_GRID * min(1, max(0, across)))

    bare, glyphs, outlines = np.zeros((_GRID, _GRID), dtype=bool), [], 0
    for item in _drawn(device.get_result()):
        if isinstance(item, LTImage):
            (y0, x0), (y1, x1) = cell(item.x0, item.y1), cell(item.x1, item.y0)
            bare[y0:y1, x0:x1] = True
        elif isinstance(item, LTChar):
            glyph = _glyph(item, left, top)
            if 0 <= glyph.middle.real <= right - left and 0 <= glyph.middle.imag <= top - bottom:
                glyphs.append(glyph)
                row, column = cell(item.x0, item.y0)
                if glyph.text.strip():
                    bare[max(0, row - 2) : row + 2, max(0, column - 8) : column + 8] = False
        elif isinstance(item, LTCurve) and not isinstance(item, LTLine | LTRect):
            # The dashes of a broken rule are filled shapes too, but have few corners.
            outlines += item.fill and len(item.pts) > 6
    pictured = bare.mean() > _MOST_BARE_PICTURE
    return None if pictured or max(outlines, device.hidden) > len(glyphs) else glyphs


def shown_size(page: Page) -> tuple[float, float]:
    """The width and height in points of the page as a viewer shows it: turned and cropped."""
    left, bottom, right, top = _shown_area(page)
    return right - left, top - bottom
