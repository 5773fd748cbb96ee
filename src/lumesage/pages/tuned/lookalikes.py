"""Tells apart, by their ink, the characters that the network confuses."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lumesage.pages.tuned.patches import Patch
from lumesage.pages.tuned.placing import edges, is_wide
from lumesage.pages.tuned.recognition import Character, text_of
from lumesage.pages.tuned.shapes import Box

# Away from other Chinese characters, these are the signs that they resemble.
_SIGNS = {"十": "+", "土": "±", "士": "±", "一": "-"}
_LONE_SIGN = re.compile(
    r"(?<![一-鿿])(?:[十土士](?![一-鿿、])|(?<=[\d+])一(?=\d|$)|(?<=[一-鿿][(（])一(?=[)）]))"
)
# Each differs from its Latin look-alikes by a stroke below the line.
_GREEK = {"y": "γ", "Y": "γ", "r": "γ", "v": "γ", "B": "β", "u": "μ"}
_MAYBE_GREEK = re.compile(r"(?<![A-Za-z])(?:[yYrv](?=-|GT|[一-鿿])|B(?=[\d一-鿿-])|u(?=[a-zA-Z]))")
_L_BEFORE_CAPITAL = re.compile(r"(?<![A-Za-z]{2})l(?=U)|^1(?=U/)")


def dashes(patch: Patch) -> list[Character]:
    """A cell of flat bars and nothing else, which the network does not read at all."""
    glyphs = patch.glyphs()
    whole = patch.ink_between(0, patch.box.width)
    if whole.height > 0.33 * patch.size:
        return []
    found = []
    for glyph in glyphs:
        mark = patch.dark[glyph.window].astype(float)
        thickness = mark.sum(axis=1).sum() / mark.sum(axis=1).max()
        flatness = glyph.width / thickness
        if flatness < 1.4:
            return []
        text = "-" if glyph.width < 0.85 * patch.size else "—"
        found.append(Character(text, (glyph.left + glyph.right) / 2, min(0.99, flatness / 2), {}))
    return found


def _descends(place: int, reading: list[Character], boxes: list[Box], size: float) -> bool:
    nearby = list(zip(reading, boxes, strict=True))[place + 1 : place + 6]
    baselines = [
        box.bottom - is_wide(character.text) * 0.1 * size
        for character, box in nearby
        if character.text.isalnum() and character.text not in "gjpqyQJ" and box.height
    ]
    return bool(baselines) and boxes[place].bottom > float(np.median(baselines)) + 0.11 * size


def _swaps(reading: list[Character], patch: Patch) -> Iterator[tuple[int, str]]:
    text = text_of(reading)
    for found in _LONE_SIGN.finditer(text):
        yield found.start(), _SIGNS[found[0]]
    if places := [found.start() for found in _MAYBE_GREEK.finditer(text)]:
        boxes = [patch.ink_between(*span) for span in pairwise(edges(reading, patch))]
        for place in places:
            if _descends(place, reading, boxes, patch.size):
                yield place, _GREEK[text[place]]
    # In many fonts these are the same ink, and only the next letter's case can tell.
    for found in _L_BEFORE_CAPITAL.finditer(text):
        if "I" in reading[found.start()].rivals:
            yield found.start(), "I"


def told_apart(reading: list[Character], patch: Patch) -> list[Character]:
    result = list(reading)
    for place, text in _swaps(reading, patch):
        old = reading[place]
        same = {text, old.text, *(k for k, v in (_SIGNS | _GREEK).items() if v == text)}
        confidence = sum(old.rivals.get(other, 0) for other in sorted(same))
        result[place] = old._replace(text=text, confidence=min(confidence, 0.99))
    return result
