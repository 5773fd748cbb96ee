"""Turns a page's image into the one that a system may see.

`redact` erases foreign ink and burns all text that is not recognised as clinical. It then reads the
result with OCR, and burns again whatever that reading shows was missed.
"""

import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lumesage.core.files import atomic
from lumesage.core.fonts import SANS
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.pages import Line, Location, PageText
from lumesage.pages.align.text_matching import letters_of
from lumesage.pages.deidentify.clinical_words import count_words
from lumesage.pages.deidentify.date_shift import shifted_dates
from lumesage.pages.deidentify.identifiers import scrub
from lumesage.pages.deidentify.ink import InkMasks, KeptText, erase_ink
from lumesage.pages.deidentify.kept_text import TextSelection
from lumesage.pages.deidentify.known import KnownIdentifiers
from lumesage.pages.deidentify.page_lines import BoxSpan
from lumesage.pages.deidentify.pictures import TextMasks, erase_lettering, sort_pictures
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
from lumesage.pages.ocr.reader import PageReader

# A patch is a little darker than the paper: a person sees it, but OCR reads nothing at its edge.
_SHADE = 0.88
_DRAWN_SIZE = 96
# The size of the type, as a share of the region's height.
_TYPE_SHARE = 0.66
_DARK_PAPER = 100

# In heights of the text.
_PADDING, _WIDEST_LETTER, _COLON = 0.08, 1.15, 0.7
_TALL, _SHORTEST_TRACE = 1.4, 6
_SIGNATURE_BAND = Rectangle(0, -1.0, 8, 1.0)
_ROW_BAND = Rectangle(-3, 0.2, 14, -0.2)
_PATIENT_DETAILS_BAND = Rectangle(-60, 0, 60, 0)
# Burnt text that lies this far inside a kept text's box is printed over it.
_OVERPRINT = 0.3
_SURELY_TEXT = 0.9

# What one reading missed, the reading of the burnt page often finds.
_MOST_READINGS = 3
# Fewer letters than this may stand in an exam and elsewhere by chance.
_FEWEST_TELLING_LETTERS = 6


@cache
def _font() -> ImageFont.FreeTypeFont:
    # Pillow would use Raqm where it is installed, and the pixels would then differ by machine.
    return ImageFont.truetype(SANS, _DRAWN_SIZE, layout_engine=ImageFont.Layout.BASIC)


def _drawn_text(text: str, width: int, height: int) -> np.ndarray:
    """The text as a mask from 0 to 255. Text that is too long for its place is narrowed."""
    tall = round(_DRAWN_SIZE / _TYPE_SHARE)
    side = _DRAWN_SIZE // 8
    wide = max(round(_font().getlength(text)) + 2 * side, round(tall * width / height))
    sheet = Image.new("L", (wide, tall))
    ImageDraw.Draw(sheet).text((wide / 2, tall * 0.48), text, 255, _font(), anchor="mm")
    return np.asarray(sheet.resize((width, height), Image.Resampling.LANCZOS))


def _burn_one(pixels: np.ndarray, original: np.ndarray, region: Region) -> None:
    corners = np.array(region.quad, dtype=np.int32).reshape(4, 2)
    size = pixels.shape[1::-1]
    low, high = np.clip(corners.min(axis=0) - 3, 0, size), np.clip(corners.max(axis=0) + 4, 0, size)
    if (high <= low).any():
        return
    window = np.s_[low[1] : high[1], low[0] : high[0]]
    patch, corners = pixels[window], corners - low
    inside = np.zeros(patch.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, corners, (1,))
    # The paper is judged from around the region, so the fill holds nothing of what it covers.
    rim = cv2.dilate(inside, np.ones((7, 7), np.uint8)) > inside
    paper = np.percentile(original[window][rim], 65, axis=0) if rim.any() else np.full(3, 255.0)
    if region.replacement is None:
        patch[inside > 0] = (paper * _SHADE).round()
        return
    own = Frame(region.quad).own
    width, height = max(1, round(own.right - own.left)), max(1, round(own.bottom - own.top))
    upright = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    turn = cv2.getPerspectiveTransform(upright, corners.astype(np.float32))
    lettering = _drawn_text(region.replacement, width, height)
    coverage = cv2.warpPerspective(lettering, turn, inside.shape[::-1], flags=cv2.INTER_CUBIC)
    ink = 255 if paper.mean() < _DARK_PAPER else 0
    patch[inside > 0] = (paper + (ink - paper) * coverage[inside > 0, None] / 255).round()


def burn(image: Image.Image, regions: Iterable[Region]) -> Image.Image:
    """A new RGB image, with no metadata, in which each region is filled or has its new text."""
    original = np.asarray(image.convert("RGB"))
    pixels = original.copy()
    # Replacements first: a date that is part of an identifier must end up burnt.
    for region in sorted(regions, key=lambda region: region.replacement is None):
        _burn_one(pixels, original, region)
    return Image.fromarray(pixels)


class ClearedPage(NamedTuple):
    """A page whose foreign ink, at `erased`, is gone. `regions` are still to be burnt."""

    image: Image.Image
    erased: list[Region]
    regions: list[Region]
    burnt: tuple[BoxSpan, ...]
    # The outline of each piece of text that stays.
    kept: list[list[int]]


def _extent_of(page: PageText, piece: BoxSpan) -> tuple[Frame, Rectangle]:
    """The frame of the span's box, and the span's rectangle in it."""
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


def _kept_text(page: PageText, piece: BoxSpan, is_signed: bool, height: float) -> KeptText:
    frame, own = _extent_of(page, piece)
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


def _is_overprint(page: PageText, piece: BoxSpan, kept: list[list[int]]) -> bool:
    frame, own = _extent_of(page, piece)
    bounds = frame.bounds(kept)
    inset = _OVERPRINT * (bounds[:, 3:] - bounds[:, 1:2])
    shared = np.minimum(bounds[:, 2:] - inset, own[2:]) - np.maximum(bounds[:, :2] + inset, own[:2])
    return bool(((shared[:, 0] > frame.height / 2) & (shared[:, 1] > 0)).any())


def _bands(page: PageText, lines: list[list[int]], by: Rectangle) -> Iterator[list[int]]:
    """A quad around each box of the lines, with its edges moved `by` that many text heights."""
    for box in (box for line in lines for box in line):
        frame = Frame(page.quads[box])
        yield _grown(frame, frame.own, by, frame.height)


def _misread_drawings(page: PageText) -> Iterator[int]:
    """The boxes in which OCR read a drawing as text: a tracing as wwhww, a stamp's star as ★.

    They are treated as unread ink.
    """
    frames = [Frame(quad) for quad in page.quads]
    usual = np.median([frame.height for frame in frames]) if frames else 0
    for box, (text, frame) in enumerate(zip(page.texts, frames, strict=True)):
        letters, words = set(filter(str.isalnum, text.lower())), count_words(fold(text))
        is_long = frame.own.right - frame.own.left > _SHORTEST_TRACE * usual
        is_monotonous = len(letters) <= max(4, len(text) / 3) and not letters & set("023456789")
        is_trace = is_long and is_monotonous and page.confidences[box] < _SURELY_TEXT
        is_emblem = not letters and not set(text) & set("↑↓+-")
        if frame.height > _TALL * usual and (is_trace or is_emblem) and not words.clinical:
            yield box


def clear_page(
    image: Image.Image, page: PageText, lines: Sequence[Line], known: KnownIdentifiers
) -> ClearedPage:
    """Decides what is to be burnt on a page, and erases its foreign ink.

    `page` is what OCR read on `image`, and `lines` are the page reader's lines of that.
    """
    selection, raster = TextSelection(page, lines, known), Raster(image, page)
    figures = set(_misread_drawings(page))
    signed = {(label.box, label.end) for label in selection.signer_labels}
    pieces = [piece for piece in selection.kept if piece.box not in figures]
    kept = [
        _kept_text(page, each, (each.box, each.end) in signed, raster.height) for each in pieces
    ]
    quads = [text.quad for text in kept]
    regions, suspect = [], []
    for piece, kind in (each for each in selection.burnt if each[0].box not in figures):
        region = region_of(page, *piece, kind)
        suspect.append(region.quad)
        if not _is_overprint(page, piece, quads):
            regions.append(region)
    for label in selection.signer_labels:
        frame, own = _extent_of(page, label)
        suspect.append(_grown(frame, own, _SIGNATURE_BAND, raster.height))
    around = TextMasks(
        raster.mask(
            quad
            for box, (quad, text) in enumerate(zip(page.quads, page.texts, strict=True))
            if len(set(text) - set("1Il|i! 回口品")) > 1 and box not in figures
        ),
        raster.mask(quads),
        raster.mask(_bands(page, selection.personal_lines, _PATIENT_DETAILS_BAND)),
        selection.is_of_exam,
    )
    pictures = sort_pictures(raster, around)
    regions += pictures.burnt
    masks = InkMasks(
        raster.mask([*pictures.kept, *(region.quad for region in regions)]),
        raster.mask(_bands(page, selection.clinical_lines, _ROW_BAND)),
        raster.mask(suspect),
    )
    burnt = tuple(piece for piece, _ in selection.burnt)
    pixels, erased = erase_ink(raster, kept, masks)
    for picture in pictures.kept:
        erased += erase_lettering(raster, pixels, picture, around.kept)
    return ClearedPage(Image.fromarray(pixels), erased, regions, burnt, quads)


def missed_identifiers(
    reading: PageText, cleared: ClearedPage, known: KnownIdentifiers
) -> Iterator[Region]:
    """Finds what a burnt page still shows: known identifiers, and text where none was kept."""
    figures = set(_misread_drawings(reading))
    for box, text in enumerate(map(fold, reading.texts)):
        for start, end, kind in merged(known.find(text)):
            yield region_of(reading, box, start, end, kind)
        place, words = middle(reading.quads[box]), count_words(text)
        is_strange = (words.unknown > 1 and not words.is_clinical) or re.search(r"\d{6}", text)
        if not is_strange or box in figures or covers(cleared.kept, place):
            continue
        # A label and the next may be read as one, with the burnt name between them.
        if not any(covers([reading.quads[box]], middle(quad)) for quad in cleared.kept):
            yield region_of(reading, box, 0, len(text), "other")


class Redacted(NamedTuple):
    """A de-identified page: its stored image, the regions that changed, and its final reading."""

    image: Path
    sha256: str
    regions: list[Region]
    reading: PageText
    # The readings of earlier attempts, which still showed something.
    earlier_readings: tuple[PageText, ...] = ()
    # The text that was burnt, in the reading of the page as it came.
    burnt: tuple[BoxSpan, ...] = ()


def save_page(image: Image.Image, folder: Path) -> tuple[Path, str]:
    image.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    sha256 = hashlib.sha256(jpeg.getvalue()).hexdigest()
    with atomic(path := folder / f"{sha256[:24]}.jpg") as scratch:
        scratch.write_bytes(jpeg.getvalue())
    return path, sha256


def withhold(size: tuple[int, int], reader: PageReader, folder: Path) -> Redacted:
    """Saves a blank page in place of one that cannot be read, and so cannot be de-identified."""
    path, sha256 = save_page(Image.new("RGB", size, "white"), folder)
    return Redacted(path, sha256, [], reader.read(path))


def redact(
    image: Image.Image,
    text: PageText,
    lines: Sequence[Line],
    masks: list[Region],
    known: KnownIdentifiers,
    days: int,
    reader: PageReader,
    folder: Path,
) -> Redacted:
    """De-identifies a page and saves it in `folder`.

    `text` is its OCR reading and `lines` the page reader's lines. `masks` are burnt whatever they
    cover. Dates are shifted by `days`.
    """
    cleared = clear_page(image, text, lines, known)
    dates = shifted_dates(text, days) if days else []
    regions = [*masks, *cleared.regions]
    regions += [date for date in dates if covers(cleared.kept, middle(date.quad))]
    earlier: list[PageText] = []
    for readings in range(1, _MOST_READINGS + 1):
        path, sha256 = save_page(burn(cleared.image, regions), folder)
        reading = reader.read(path)
        found = [
            *missed_identifiers(reading, cleared, known),
            *(shifted_dates(reading, days) if days else ()),
        ]
        done = [region.quad for region in regions]
        left = [region for region in found if not covers(done, middle(region.quad))]
        if not left or readings == _MOST_READINGS:
            break
        regions += left
        earlier.append(reading)
    return Redacted(path, sha256, regions + cleared.erased, reading, tuple(earlier), cleared.burnt)


def lost_results(text: PageText, done: Redacted, locations: Iterable[Location]) -> Iterator[str]:
    """The field id of each result that was read on the page, and is now burnt."""
    patches = [region.quad for region in done.regions if region.kind != "ink"]
    for at in locations:
        left, top, right, bottom = np.multiply(at.box, (text.width, text.height) * 2)
        value, are_lost = at.page_value or "", []
        for box, (read, quad) in enumerate(zip(text.texts, text.quads, strict=True)):
            x, y = middle(quad)
            if (
                value
                and left <= x <= right
                and top <= y <= bottom
                and (start := read.rfind(value)) >= 0
            ):
                place = middle(region_of(text, box, start, start + len(value), "other").quad)
                is_burnt = any(p.box == box and p.start <= start < p.end for p in done.burnt)
                are_lost.append(is_burnt or covers(patches, place))
        if are_lost and all(are_lost):
            yield at.field_id


def lost_exams(
    text: PageText,
    lines: Sequence[Line],
    done: Redacted,
    exams: Iterable[ExamRow],
    known: KnownIdentifiers,
) -> Iterator[str]:
    """The source row of each exam whose words were burnt on the page, though `scrub` keeps them."""
    of_exams = {
        box for line in lines if line.part in ("finding", "conclusion") for box in line.words
    }
    pieces = ((box, letters_of(text.texts[box][start:end])) for box, start, end in done.burnt)
    burnt = [
        words
        for box, words in pieces
        if len(words) >= (2 if box in of_exams else _FEWEST_TELLING_LETTERS)
    ]
    for exam in exams:
        for written in filter(None, (exam.finding, exam.conclusion)):
            gone = [words for words in burnt if words in letters_of(written)]
            if any(words in letters_of(scrub(written, known)) for words in gone):
                yield str(exam.source_row)
                break
