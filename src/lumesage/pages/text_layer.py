"""Extracts a PDF page's own text in the form that OCR gives, if it matches what the page shows."""

import cmath
import io
import logging
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from fontTools import agl
from fontTools.ttLib import TTFont
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTLine, LTRect
from pdfminer.pdffont import PDFTrueTypeFont
from pdfminer.pdfinterp import PDFPageInterpreter
from pdfminer.pdftypes import stream_value
from pdfminer.utils import apply_matrix_pt, apply_matrix_rect
from pdfplumber.page import Page, PDFPageAggregatorWithMarkedContent
from PIL import Image

from lumesage.core.records.pages import PageText
from lumesage.pages.text_visibility import Area, blanked_areas

# Fonts without a bounding box are common and harmless, and pdfminer warns once for each use.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

# PDF's text rendering modes that draw nothing, and its flag for a font of symbols.
_INVISIBLE_MODES = (3, 7)
_SYMBOLIC = 4
# Pictures are measured on a grid with this many cells a side.
_GRID = 40
# A page needs OCR if pictures with no text over them cover more than this share of it.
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

KEY = "text layer"
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")


class Glyph(NamedTuple):
    """One drawn character. Points are complex numbers, x + yj, from the shown page's top left."""

    text: str
    middle: complex
    direction: complex
    width: float
    size: float


@lru_cache(maxsize=8)
def _by_glyph_name(font: PDFTrueTypeFont) -> dict[int, str]:
    """Each character code's text, guessed from the names of an embedded font's glyphs."""
    if "FontFile2" not in font.descriptor:
        return {}
    program = TTFont(io.BytesIO(stream_value(font.descriptor["FontFile2"]).get_data()))
    return {
        code & 0xFF: agl.toUnicode(name) or html5.get(name.partition(".")[0] + ";", "")
        for table in (program["cmap"].tables if "cmap" in program else ())
        for code, name in table.cmap.items()
        if code >> 8 in (0, 0xF0)
    }


class _VisibleTextDevice(PDFPageAggregatorWithMarkedContent):
    """A pdfminer device that leaves out invisible text, which pdfplumber would keep."""

    hidden = 0

    def render_char(self, *arguments: Any) -> float:
        advance = super().render_char(*arguments)
        font, code = arguments[1], arguments[5]
        # pdfminer would read a symbol font's unmapped code as ASCII, and so an arrow as "!".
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


def _leaf_items(item: Any) -> Iterator[Any]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _leaf_items(child)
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
    """The page's visible characters.

    None if much of the page is a picture or a drawing, which may hold text that only OCR can read.
    """
    device = _VisibleTextDevice(page.pdf.rsrcmgr, pageno=page.page_number)
    PDFPageInterpreter(page.pdf.rsrcmgr, device).process_page(page.page_obj)
    left, bottom, right, top = _shown_area(page)

    def cell(x: float, y: float) -> tuple[int, int]:
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return round(_GRID * min(1, max(0, down))), round(_GRID * min(1, max(0, across)))

    bare, glyphs, outlines = np.zeros((_GRID, _GRID), dtype=bool), [], 0
    for item in _leaf_items(device.get_result()):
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


def _is_garbage(glyphs: list[Glyph]) -> bool:
    """Whether the text is nonsense, as from a font with no map to Unicode.

    Such a font yields placeholders, or letters of unrelated scripts.
    """
    text = "".join(glyph.text for glyph in glyphs if not glyph.text.isspace())
    # GB2312 holds everyday Chinese, with the Greek letters and signs that reports use.
    unusual = sum(c.isalpha() and not c.encode("gb2312", "ignore") for c in text)
    traditional = all(c.encode("big5", "ignore") for c in text if "一" <= c <= "鿿")
    chinese = any("一" <= c <= "鿿" for c in text)
    signs = sum(c in "!\"#$&';?@\\`{}" for c in text)
    return (
        bool(_UNMAPPED.search(text))
        or signs > 0.15 * len(text)
        or (unusual > 0.15 * len(text) and not (chinese and traditional))
    )


def _continues_run(run: list[Glyph], glyph: Glyph) -> bool:
    last, size = run[-1], max(run[0].size, glyph.size)
    offset = (glyph.middle - last.middle) / last.direction
    gap = offset.real - (glyph.width + last.width) / 2
    turned = abs(glyph.direction - last.direction) > 0.02
    # A Chinese font may give a narrow sign, such as μ, the width of a whole character.
    overlap = 0.6 if last.width > 0.9 * last.size and last.text < "\u2e80" else 0.3
    return not turned and -overlap * size < gap < 0.7 * size and abs(offset.imag) <= 0.55 * size


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Groups the glyphs, in drawing order, into runs of text that have no wide gap."""
    run: list[Glyph] = []
    seen: set[tuple[str, float, int, int]] = set()
    for glyph in glyphs:
        # Drops duplicates: bold is often faked by printing a glyph twice, slightly offset.
        step = round(max(glyph.width, 0.1) / 4, 3)
        x, y = round(glyph.middle.real / step), round(glyph.middle.imag / step)
        near = ((glyph.text, step, x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        if not glyph.text.strip() or not seen.isdisjoint(near):
            continue
        seen.add((glyph.text, step, x, y))
        if run and not _continues_run(run, glyph):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def _join_touching(runs: list[list[Glyph]]) -> Iterator[list[Glyph]]:
    """Joins runs that touch, since raised digits and other fonts may be drawn apart."""
    ends: dict[tuple[int, int], list[Glyph]] = {}
    for run in sorted(runs, key=lambda run: (run[0].middle / run[0].direction).real):
        start = run[0].middle / run[0].direction - run[0].width / 2
        x, y = round(start.real), round(start.imag)
        reach = min(round(run[0].size), 12)
        near = ((x + dx, y + dy) for dx in (0, -1, 1) for dy in range(-reach // 2, reach // 2 + 1))
        key = next((key for key in near if key in ends), None)
        if key and _continues_run(ends[key], run[0]):
            run = ends.pop(key) + run
        end = run[-1].middle / run[-1].direction + run[-1].width / 2
        key = round(end.real), round(end.imag)
        if key in ends:
            yield ends[key]
        ends[key] = run
    yield from ends.values()


def _as_text_box(run: list[Glyph]) -> tuple[str, list[complex], list[float]]:
    """The run's text, its four corners, and where each character begins as a share of its width."""
    body = max(run, key=lambda glyph: round(glyph.size, 1))
    places = [(glyph.middle - body.middle) / body.direction for glyph in run]
    text, starts, end = "", [], places[0].real - run[0].width / 2
    for glyph, place in zip(run, places, strict=True):
        start = place.real - glyph.width / 2
        if start - end > 0.2 * body.size:
            text += " "
            starts.append(end)
        raised = glyph.size < 0.85 * body.size and place.imag < -0.12 * body.size
        text += glyph.text.translate(_RAISED) if raised else glyph.text
        starts += [start + glyph.width * n / len(glyph.text) for n in range(len(glyph.text))]
        end = start + glyph.width
    # The box is made as tall as OCR's would be, so that text heights agree between the two.
    first, half = starts[0], 0.62j * body.size
    corners = [first - half, end - half, end + half, first + half]
    edges = [round((edge - first) / max(end - first, 1e-6), 4) for edge in (*starts, end)]
    return text, [body.middle + corner * body.direction for corner in corners], edges


def _outside(areas: list[Area], glyphs: list[Glyph], wide: float, tall: float) -> list[Glyph]:
    def is_inside(glyph: Glyph) -> bool:
        x, y = glyph.middle.real / wide, glyph.middle.imag / tall
        return any(left < x < right and top < y < bottom for left, top, right, bottom in areas)

    return [glyph for glyph in glyphs if not is_inside(glyph)]


def text_layer(page: Page, shown: pypdfium2.PdfPage, image: Image.Image) -> PageText | None:
    """The page's own text, placed in the pixels of `image`, or None if the page needs OCR.

    `page` and `shown` are the same page in pdfplumber and in pdfium, and `image` is its rendering.
    A blank page has an empty text.
    """
    glyphs = shown_glyphs(page)
    if glyphs is None or _is_garbage(glyphs) or (blanked := blanked_areas(shown)) is None:
        return None
    (width, height), (wide, tall) = image.size, shown_size(page)
    kept = _outside(blanked, glyphs, wide, tall)
    # With most of its text gone, what the page shows is likely to be a picture or a drawing.
    if 2 * len(kept) < len(glyphs):
        return None
    runs = [_as_text_box(run) for run in _join_touching(list(_runs(kept)))]
    if not runs and (page.images or page.annots):
        return None
    quads = [
        [round(z) for c in corners for z in (c.real * width / wide, c.imag * height / tall)]
        for _, corners, _ in runs
    ]
    texts, edges = [run[0] for run in runs], [run[2] for run in runs]
    sure = [1.0] * len(runs)
    from lumesage.pages.ocr.graphics import find_graphics  # OpenCV is slow to load

    text = PageText("", "", page.page_number, KEY, width, height, texts, quads, sure, edges)
    return text._replace(**find_graphics(image, quads))
