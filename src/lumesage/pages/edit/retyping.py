"""Makes `Retype`, `HideRow` and `Reword` in a page's pixels, and reads them back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from lumesage.cohort.facts.units import same_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.errors import UserError
from lumesage.core.records.items import Edit, HideRow, Retype, Reword
from lumesage.core.records.pages import PageText, Place
from lumesage.pages.align.text_matching import letters_of
from lumesage.pages.deidentify.regions import Frame
from lumesage.pages.deidentify.vocabulary import rewritten
from lumesage.pages.edit.lettering import DrawnText, PrintedLine
from lumesage.synthetic.typesetting import printable


class Change(NamedTuple):
    """The new text of one text box. `kind` is that of the last edit to it."""

    kind: str
    place: Place
    text: str
    is_reflagged: bool


def _split_over_lines(text: str, places: list[Place]) -> Iterator[str]:
    """A wrapped cell's new text, line by line. Each but the last takes as much as it held."""
    for place in places[:-1]:
        yield text[: place.end - place.start]
        text = text[place.end - place.start :]
    yield text


def _new_texts(edit: Edit, places: Sequence[Place]) -> Iterator[tuple[Place, str]]:
    match edit:
        case Retype():
            owner, cell, text = edit.field_id, str(edit.cell), edit.text or ""
        case Reword():
            owner, cell, text = str(edit.source_row), "conclusion", edit.conclusion
        case HideRow():
            owner, cell, text = edit.field_id, "", ""
        case _:
            return
    own = [place for place in places if place.owner == owner and cell in ("", place.cell)]
    if not own:
        raise UserError(
            f"An item cannot be shown: the place of the {cell or 'row'} that it edits ({owner}) is "
            "not known. Leave its task out of `tasks`, or set tracks=[B]."
        )
    for place, part in zip(
        own, _split_over_lines(" ".join(printable(text).split()), own), strict=True
    ):
        yield place, f" {part}" if part and place.start == place.end else part


def changes(edits: Sequence[Edit], places: Sequence[Place]) -> dict[int, list[Change]]:
    """The text boxes that a report's edits change, by page. `places` are the report's."""
    pieces: dict[tuple[float, ...], dict[tuple[int, int], str]] = defaultdict(dict)
    last = {}
    for edit in edits:
        for place, text in _new_texts(edit, places):
            key = place.report_page, *place.quad
            pieces[key][place.start, place.end], last[key] = text, (edit.kind, place)
    by_page = defaultdict(list)
    reflagged = {e.field_id for e in edits if isinstance(e, Retype) and e.cell == "flag"}
    for key, (kind, place) in last.items():
        text = rewritten(place.text, ((*span, new) for span, new in sorted(pieces[key].items())))
        if text != place.text:
            by_page[place.report_page].append(
                Change(kind, place, text.strip(), place.owner in reflagged)
            )
    return by_page


def _in_pixels(place: Place, size: tuple[int, int]) -> list[float]:
    return [at * size[n % 2] for n, at in enumerate(place.quad)]


def _anchor(place: Place, places: Sequence[Place], size: tuple[int, int]) -> float:
    """The alignment of the cell's column: 0 for left, 0.5 for centred and 1 for right."""
    frame = Frame(_in_pixels(place, size))
    same = (p for p in places if (p.report_page, p.cell) == (place.report_page, place.cell))
    spans = frame.bounds([_in_pixels(other, size) for other in same])[:, ::2]
    spans = spans[(spans[:, 0] < frame.own.right) & (spans[:, 1] > frame.own.left)]
    # Centred and right have a penalty of one pixel, so that equally long cells count as left.
    return min((0, 0.5, 1), key=lambda at: np.std(spans @ (1 - at, at)) + bool(at))


def retype(
    image: Image.Image, on_page: list[Change], places: Sequence[Place]
) -> tuple[Image.Image, list[DrawnText]]:
    """The page with the changes made, and where each change's text now stands."""
    original = np.asarray(image.convert("RGB"))
    pixels, drawn = original.copy(), []
    lines = [PrintedLine(original, _in_pixels(c.place, image.size), c.place.text) for c in on_page]
    for line in lines:
        line.wipe(pixels)
    for line, (_, place, text, is_reflagged) in zip(lines, on_page, strict=True):
        if text:
            # Red ink is a flag too, and may no longer be true.
            ink = np.full(3, line.ink.min()) if is_reflagged else line.ink
            drawn.append(line.draw(pixels, text, _anchor(place, places, image.size), ink))
        else:
            drawn.append(DrawnText([round(at) for at in _in_pixels(place, image.size)], True))
    return Image.fromarray(pixels), drawn


def _read_in(quad: list[int], reading: PageText) -> str:
    """The text that was read inside `quad`: the characters whose middles lie in it."""
    frame = Frame(quad)
    found: list[tuple[float, str]] = []
    boxes = zip(frame.bounds(reading.quads), reading.texts, reading.edges, strict=True)
    for (left, top, right, bottom), text, edges in boxes:
        if frame.own.top < (top + bottom) / 2 < frame.own.bottom:
            middles = left + (right - left) * np.add(edges[:-1], edges[1:]) / 2
            found += zip(middles, text, strict=True)
    slack = frame.height / 8
    inside = (pair for pair in found if frame.own.left - slack < pair[0] < frame.own.right + slack)
    return "".join(character for _, character in sorted(inside))


def reads_back(change: Change, drawn: DrawnText, before: PageText, after: PageText) -> bool:
    """Whether OCR reads the change as it was meant, on the page `after` the edit."""
    quad, fits = drawn
    # OCR may still make out text that was squeezed too far for a person, or for another model.
    if not fits:
        return False
    read = _read_in(quad, after)
    # A blank proves nothing unless the text was read there before. OCR often misses a lone mark.
    if not change.text and len(change.place.text) > 1 and not _read_in(quad, before):
        return False
    if change.place.cell == "conclusion":
        return letters_of(read) == letters_of(change.text)
    is_unit = change.place.cell == "unit" and bool(read and change.text)
    return squeeze(read) == squeeze(change.text) or (is_unit and same_unit(read, change.text))
