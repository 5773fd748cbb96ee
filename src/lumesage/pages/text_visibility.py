"""Finds the text that a PDF page holds but does not show, by rendering it with and without text.

Text can be transparent, clipped, in a layer that is off, in the colour of its background, or under
something else. One test finds all of these: such text changes no pixel.
"""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

# Left, top, right and bottom, as fractions of the page as shown.
Area = tuple[float, float, float, float]

_LONG_SIDE = 1700
# A pixel must change by more than this, out of 255, to count. The palest watermarks do.
_LEAST_VISIBLE_CHANGE = 6
_PALE = 128
# A character counts as shown if its visible ink spans this share of its width and of its height.
_LEAST_SHOWN_SHARE = 0.5
_MOST_DRAWINGS = 8
_INVISIBLE_MODES = pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP
# Annotations that can put words on the page, which the page's own text then lacks.
_TEXT_ANNOTATIONS = (
    pdfium.FPDF_ANNOT_WIDGET,
    pdfium.FPDF_ANNOT_FREETEXT,
    pdfium.FPDF_ANNOT_STAMP,
    pdfium.FPDF_ANNOT_INK,
)


class _Character(NamedTuple):
    """One character. `ink` is the box of its strokes and `place` its box in the line, in pixels."""

    code: int
    ink: np.ndarray
    place: np.ndarray

    @property
    def size(self) -> float:
        return float(max(self.place[2:] - self.place[:2]))


class _TextObject(NamedTuple):
    """One of pdfium's text objects, which is drawn or left out as a whole."""

    handle: pypdfium2.PdfObject
    characters: list[_Character]


def _rendered(page: pypdfium2.PdfPage, annotations: bool = True) -> np.ndarray:
    scale = _LONG_SIDE / max(page.get_size())
    bitmap = page.render(scale=scale, draw_annots=annotations, may_draw_forms=annotations)
    return np.array(bitmap.to_numpy()[..., :3])


def _difference(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    apart = np.maximum(one, other) - np.minimum(one, other)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))


def _has_text_annotation(page: pypdfium2.PdfPage) -> bool:
    """Whether an annotation may put words on the page.

    A digital signature's seal does not count.
    """
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, index)
        kind, field = pdfium.FPDFAnnot_GetSubtype(annotation), (ctypes.c_ushort * 4)()
        pdfium.FPDFAnnot_GetStringValue(annotation, b"FT", field, ctypes.sizeof(field))
        pdfium.FPDFPage_CloseAnnot(annotation)
        if kind in _TEXT_ANNOTATIONS and "".join(map(chr, field[:3])) != "Sig":
            return True
    return False


def _to_pixels(page: pypdfium2.PdfPage, width: int, height: int) -> np.ndarray:
    """The matrix that takes a row (x, y, 1) on the page to its place in the drawing."""
    corners = [(0, 0), (width, 0), (0, height)]
    positions = pypdfium2.PdfPosConv(page, (0, 0, width, height, 0))
    return np.linalg.solve([(*positions.to_page(*corner), 1) for corner in corners], corners)


def _is_aslant(text: pypdfium2.PdfTextPage, index: int) -> bool:
    """Whether the character is set at a slant. Such a watermark may lie behind a table's fills."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    return abs(math.sin(2 * math.atan2(matrix.b, matrix.a))) > 0.3


def _bounds_on_the_page(text: pypdfium2.PdfObject) -> tuple[float, ...]:
    bounds, form = text.get_bounds(), text.container
    while form:
        bounds, form = form.get_matrix().on_rect(*bounds), form.container
    return tuple(bounds)


def _text_objects(page: pypdfium2.PdfPage, width: int, height: int) -> list[_TextObject]:
    to_pixels = _to_pixels(page, width, height)
    texts = page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT])
    pieces = {ctypes.addressof(text.raw.contents): _TextObject(text, []) for text in texts}
    with closing(page.get_textpage()) as text:
        for index in range(text.count_chars()):
            code = pdfium.FPDFText_GetUnicode(text, index)
            handle = pdfium.FPDFText_GetTextObject(text, index)
            piece = pieces.get(ctypes.addressof(handle.contents)) if handle else None
            if piece is None or chr(code).isspace() or _is_aslant(text, index):
                continue
            if pdfium.FPDFTextObj_GetTextRenderMode(handle) in _INVISIBLE_MODES:
                continue
            boxes = [text.get_charbox(index, loose) for loose in (False, True)]
            # Inside a form, pdfium misplaces a character that is spelt out by /ActualText.
            if piece.handle.container and boxes[0] == boxes[1]:
                boxes = [_bounds_on_the_page(piece.handle)] * 2
            corners = np.reshape(boxes, (4, 2)) @ to_pixels[:2] + to_pixels[2]
            ink, place = np.sort(corners.reshape(2, 2, 2), axis=1)
            x, y = place.mean(axis=0)
            if 0 <= x < width and 0 <= y < height:
                piece.characters.append(_Character(code, ink.ravel(), place.ravel()))
    return [piece for piece in pieces.values() if piece.characters]


def _non_overlapping_groups(pieces: list[_TextObject]) -> list[list[_TextObject]]:
    """Groups the text objects so that none in a group overlap, and each one's ink can be tested."""
    inks = [np.array([character.ink for character in piece.characters]) for piece in pieces]
    starts = np.array([ink[:, :2].min(axis=0) + 0.5 for ink in inks])
    ends = np.array([ink[:, 2:].max(axis=0) - 0.5 for ink in inks])
    numbers = np.zeros(len(pieces), int)
    groups = defaultdict(list)
    for index, piece in enumerate(pieces):
        overlaps = ((starts[:index] < ends[index]) & (ends[:index] > starts[index])).all(axis=1)
        taken = set(numbers[:index][overlaps].tolist())
        numbers[index] = min(set(range(len(taken) + 1)) - taken)
        groups[numbers[index]].append(piece)
    return list(groups.values())


def _window(box: np.ndarray) -> tuple[slice, slice]:
    """The pixel slices just inside the box, clear of its neighbours' ink. A tiny box is widened."""

    def span(start: float, end: float) -> slice:
        inset = 0.5 if end - start > 4 else -0.5
        return slice(max(0, round(start + inset)), max(0, round(end - inset)))

    return span(box[1], box[3]), span(box[0], box[2])


def _is_shown(character: _Character, changed: np.ndarray) -> bool:
    # Punctuation is shown if any of it is visible. A substitute font may draw it outside its box.
    if not chr(character.code).isalnum():
        return bool(
            changed[_window(character.place)].any() or changed[_window(character.ink)].any()
        )
    seen = changed[_window(character.ink)]
    for axis in (0, 1):
        inked = np.flatnonzero(seen.any(axis=axis))
        if not len(inked) or inked[-1] - inked[0] + 3 < _LEAST_SHOWN_SHARE * seen.shape[1 - axis]:
            return False
    return True


def _has_glyph(character: _Character, piece: _TextObject) -> bool:
    """Whether pdfium can draw the character here.

    It cannot if the font is neither embedded nor installed, though another viewer would show the
    character.
    """
    font = pdfium.FPDFTextObj_GetFont(piece.handle)
    if pdfium.FPDFFont_GetIsEmbedded(font):
        left, top, right, bottom = character.ink
        return bool(min(right - left, bottom - top) > 0.1)
    return bool(pdfium.FPDFFont_GetGlyphPath(font, character.code, 1))


def _is_watermark(piece: _TextObject, difference: np.ndarray, usual_size: float) -> bool:
    """Whether the text is large and pale."""
    return (
        piece.characters[0].size > 2 * usual_size
        and _LEAST_VISIBLE_CHANGE
        < max(difference[_window(character.ink)].max(initial=0) for character in piece.characters)
        < _PALE
    )


def _hidden_characters(
    page: pypdfium2.PdfPage, groups: list[list[_TextObject]]
) -> Iterator[_Character]:
    sizes = [c.size for group in groups for piece in group for c in piece.characters]
    usual_size = median(sizes or [0])
    for text in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        pdfium.FPDFPageObj_SetIsActive(text, False)
    bare = _rendered(page)
    for group in groups:
        for piece in group:
            pdfium.FPDFPageObj_SetIsActive(piece.handle, True)
        difference = _difference(_rendered(page), bare)
        changed = difference > _LEAST_VISIBLE_CHANGE
        for piece in group:
            pdfium.FPDFPageObj_SetIsActive(piece.handle, False)
            if not _is_watermark(piece, difference, usual_size):
                unshown = (c for c in piece.characters if not _is_shown(c, changed))
                yield from (character for character in unshown if _has_glyph(character, piece))


def blanked_areas(page: pypdfium2.PdfPage) -> list[Area] | None:
    """The areas where the page holds a character but shows bare paper.

    None if the text layer cannot be trusted: something else is shown in a character's place, or the
    page shows words that are not in its text. As a side effect, `page` no longer draws its text.
    """
    shown = _rendered(page)
    if _has_text_annotation(page) and (shown != _rendered(page, annotations=False)).any():
        return None
    height, width = shown.shape[:2]
    groups = _non_overlapping_groups(_text_objects(page, width, height))
    if len(groups) > _MOST_DRAWINGS:
        return None
    areas = []
    for character in _hidden_characters(page, groups):
        instead = shown[_window(character.place)]
        if instead.size and np.ptp(instead, axis=(0, 1)).max() > 2 * _LEAST_VISIBLE_CHANGE:
            return None
        left, top, right, bottom = character.place
        areas.append((left / width, top / height, right / width, bottom / height))
    return areas
