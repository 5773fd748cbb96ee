"""Leaves on a page only what is recognised as clinical."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from lumesage.core.records.pages import Line, PageText
from lumesage.pages.deidentify.clinical_words import wording
from lumesage.pages.deidentify.identifiers import Known
from lumesage.pages.deidentify.ink import Grounds, KeptText, erase_ink
from lumesage.pages.deidentify.kept_text import PageVerdict
from lumesage.pages.deidentify.page_lines import Piece
from lumesage.pages.deidentify.pictures import Surroundings, erase_lettering, sort_pictures
from lumesage.pages.deidentify.raster import Raster
from lumesage.pages.deidentify.regions import (
    Frame,
    Rectangle,
    Region,
    covers,
    middle,
    position,
    region_of,
)
from lumesage.pages.deidentify.vocabulary import fold, merged

# In heights of the text.
_PADDING, _WIDEST_LETTER, _COLON = 0.08, 1.15, 0.7
_TALL, _SHORTEST_TRACE = 1.4, 6
_SIGNATURE = Rectangle(0, -1.0, 8, 1.0)
_ROW = Rectangle(-3, 0.2, 14, -0.2)
_PARTICULARS = Rectangle(-60, 0, 60, 0)
# Burnt text that lies this far inside a kept text's box is printed over it.
_OVERPRINT = 0.3
_SURELY_TEXT = 0.9


class Cleared(NamedTuple):
    """`image` has lost its foreign ink, which was at `erased`. `regions` are still to be burnt."""

    image: Image.Image
    erased: list[Region]
    regions: list[Region]
    burnt: tuple[Piece, ...]
    # The outline of each piece of text that stays.
    kept: list[list[int]]


def _stretch(page: PageText, piece: Piece) -> tuple[Frame, Rectangle]:
    frame, text = Frame(page.quads[piece.box]), page.texts[piece.box]
    left = (
        position(page, piece.box, frame, piece.start)
        if text[: piece.start].strip()
        else frame.own.left
    )
    right = (
        position(page, piece.box, frame, piece.end)
        if text[piece.end :].strip()
        else frame.own.right
    )
    return frame, frame.own._replace(left=left, right=right)


def _grown(frame: Frame, own: Rectangle, by: Sequence[float], height: float) -> list[int]:
    return frame.quad(Rectangle(*np.add(own, np.multiply(by, height))))


def _kept_text(page: PageText, piece: Piece, is_signed: bool, height: float) -> KeptText:
    frame, own = _stretch(page, piece)
    starts = [position(page, piece.box, frame, n) for n in range(piece.start, piece.end)]
    if is_signed:
        # OCR may stretch a label's box over a signature that it does not read.
        last = _WIDEST_LETTER if page.texts[piece.box][piece.end - 1].isalpha() else _COLON
        own = own._replace(right=min(own.right, starts[-1] + last * height))
    letters = [
        frame.quad(own._replace(left=left, right=right))
        for left, right, letter in zip(
            starts, [*starts[1:], own.right], page.texts[piece.box][piece.start :], strict=False
        )
        if not letter.isspace()
    ]
    return KeptText(_grown(frame, own, (-_PADDING, -_PADDING, _PADDING, _PADDING), height), letters)


def _is_overprint(page: PageText, piece: Piece, kept: list[list[int]]) -> bool:
    frame, own = _stretch(page, piece)
    bounds = frame.bounds(kept)
    inset = _OVERPRINT * (bounds[:, 3:] - bounds[:, 1:2])
    shared = np.minimum(bounds[:, 2:] - inset, own[2:]) - np.maximum(bounds[:, :2] + inset, own[:2])
    return bool(((shared[:, 0] > frame.height / 2) & (shared[:, 1] > 0)).any())


def _bands(page: PageText, lines: list[list[int]], by: Rectangle) -> Iterator[list[int]]:
    for box in (box for line in lines for box in line):
        frame = Frame(page.quads[box])
        yield _grown(frame, frame.own, by, frame.height)


def _figures(page: PageText) -> Iterator[int]:
    """The boxes in which OCR took a drawing for text: a trace for wwhww, a stamp's star for ★.

    They are judged as unread ink is.
    """
    frames = [Frame(quad) for quad in page.quads]
    usual = np.median([frame.height for frame in frames]) if frames else 0
    for box, (text, frame) in enumerate(zip(page.texts, frames, strict=True)):
        letters, words = set(filter(str.isalnum, text.lower())), wording(fold(text))
        is_long = frame.own.right - frame.own.left > _SHORTEST_TRACE * usual
        is_monotonous = len(letters) <= max(4, len(text) / 3) and not letters & set("023456789")
        is_trace = is_long and is_monotonous and page.confidences[box] < _SURELY_TEXT
        is_emblem = not letters and not set(text) & set("↑↓+-")
        if frame.height > _TALL * usual and (is_trace or is_emblem) and not words.clinical:
            yield box


def clear_page(image: Image.Image, page: PageText, lines: Sequence[Line], known: Known) -> Cleared:
    """`page` is what OCR read on `image`, and `lines` are what the reader made of that."""
    verdict, raster = PageVerdict(page, lines, known), Raster(image, page)
    figures = set(_figures(page))
    signed = {(label.box, label.end) for label in verdict.signer_labels}
    pieces = [piece for piece in verdict.kept if piece.box not in figures]
    kept = [
        _kept_text(page, each, (each.box, each.end) in signed, raster.height) for each in pieces
    ]
    quads = [text.quad for text in kept]
    regions, suspect = [], []
    for piece, kind in (each for each in verdict.burnt if each[0].box not in figures):
        region = region_of(page, *piece, kind)
        suspect.append(region.quad)
        if not _is_overprint(page, piece, quads):
            regions.append(region)
    for label in verdict.signer_labels:
        frame, own = _stretch(page, label)
        suspect.append(_grown(frame, own, _SIGNATURE, raster.height))
    around = Surroundings(
        raster.mask(
            quad
            for box, (quad, text) in enumerate(zip(page.quads, page.texts, strict=True))
            if len(set(text) - set("1Il|i! 回口品")) > 1 and box not in figures
        ),
        raster.mask(quads),
        raster.mask(_bands(page, verdict.personal_lines, _PARTICULARS)),
        verdict.is_of_exam,
    )
    pictures = sort_pictures(raster, around)
    regions += pictures.burnt
    grounds = Grounds(
        raster.mask([*pictures.kept, *(region.quad for region in regions)]),
        raster.mask(_bands(page, verdict.clinical_lines, _ROW)),
        raster.mask(suspect),
    )
    burnt = tuple(piece for piece, _ in verdict.burnt)
    pixels, erased = erase_ink(raster, kept, grounds)
    for picture in pictures.kept:
        erased += erase_lettering(raster, pixels, picture, around.kept)
    return Cleared(Image.fromarray(pixels), erased, regions, burnt, quads)


def left_over(reading: PageText, cleared: Cleared, known: Known) -> Iterator[Region]:
    """In the reading of a burnt page: known identifiers, and text where none was kept."""
    figures = set(_figures(reading))
    for box, text in enumerate(map(fold, reading.texts)):
        for start, end, kind in merged(known.find(text)):
            yield region_of(reading, box, start, end, kind)
        place, words = middle(reading.quads[box]), wording(text)
        is_strange = (words.unknown > 1 and not words.is_clinical) or re.search(r"\d{6}", text)
        if not is_strange or box in figures or covers(cleared.kept, place):
            continue
        # A label and the next may be read as one, with the burnt name between them.
        if not any(covers([reading.quads[box]], middle(quad)) for quad in cleared.kept):
            yield region_of(reading, box, 0, len(text), "other")
