"""Tells apart, by their ink, the characters that the network confuses."""

import re
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from lumesage.pages.tuned.patches import Patch
from lumesage.pages.tuned.placing import edges, is_wide
from lumesage.pages.tuned.recognition import Character, text_of
from lumesage.pages.tuned.shapes import Box, blobs, bounds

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
    whole = bounds(patch.ink)
    if whole.height > 0.4 * patch.size:
        return []
    found = []
    for glyph in glyphs:
        spread = cv2.moments(cv2.subtract(patch.dark[glyph.grown(1, 1).window], np.array([70.0])))
        flatness = (spread["mu20"] / (spread["mu02"] + spread["m00"] / 12)) ** 0.5
        if flatness < 1.4 or not 0.24 * patch.size < glyph.width < 1.5 * patch.size:
            return []
        text = "-" if glyph.width < 0.85 * patch.size else "—"
        found.append(Character(text, (glyph.left + glyph.right) / 2, min(0.99, flatness / 1.8), {}))
    return found


def arrow(patch: Patch, glyph: Box) -> Character | None:
    """An upright stem with a head that spreads to both sides, a little short of one end."""
    mark = np.maximum(patch.dark[glyph.grown(1, 0).window].astype(float) - 30, 0)
    for text, rows in (("↑", mark), ("↓", mark[::-1])):
        widths, split = rows.sum(axis=1) + 1, round(0.45 * len(rows))
        centres = rows @ np.arange(rows.shape[1]) / widths
        widest, stem = int(widths[:split].argmax()), widths[split:]
        axis = np.polyfit(np.arange(split, len(rows)), centres[split:], 1, w=stem)
        if (
            widest >= 0.14 * len(rows)
            and np.median(stem) < 0.2 * patch.size * mark.max()
            and widths[widest] > 1.5 * np.median(stem)
            and stem[len(stem) // 3 :].max() < 1.35 * np.median(stem)
            and abs(centres[widest] - np.polyval(axis, widest)) < 0.14 * glyph.width
        ):
            return Character(text, (glyph.left + glyph.right) / 2, 0.85, {})
    return None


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
    if text == "S" and bounds(patch.ink).height < 0.7 * patch.usual_size:
        yield 0, "s"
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


def _is_doubled(before: Character, after: Character, patch: Patch) -> bool:
    """Two hyphens between digits, even where blur has joined them: they pale in the middle."""
    span = np.s_[:, max(0, round(before.x)) : round(after.x) + 1]
    dark = patch.dark[span]
    _, marks, _ = blobs(patch.ink[span] & (dark > 70))
    inner = [mark for mark in marks if mark.left > 0 and mark.right < dark.shape[1]]
    bars = [
        m
        for m in inner
        if m.height < min(0.27 * patch.size, m.width) and m.width > 0.17 * patch.size
    ]
    if len(bars) != 1 or bars[0].width < max(6, 0.45 * patch.size):
        return len(bars) == 2
    left, middle, right = np.array_split(dark[bars[0].grown(0, 1).window].sum(axis=0), 3)
    return bool(middle.min() < 0.85 * min(left.max(), right.max()))


def with_double_hyphens(reading: list[Character], patch: Patch) -> list[Character]:
    result = list(reading)
    for found in reversed(list(re.finditer(r"(?<=\d)-(?=\d)", text_of(reading)))):
        before, dash, after = reading[found.start() - 1 : found.end() + 1]
        if _is_doubled(before, after, patch):
            halves = (before.x + 3 * dash.x) / 4, (3 * dash.x + after.x) / 4
            result[found.start() : found.end()] = [dash._replace(x=x) for x in halves]
    return result


def _is_simplified(text: str) -> bool:
    return bool(text.encode("gb2312", "ignore"))


def in_the_pages_script(readings: list[list[Character]]) -> list[list[Character]]:
    """On a page of simplified characters, a near tie such as 黃 or 黄 goes their way."""
    chinese = [c.text for reading in readings for c in reading if "一" <= c.text <= "鿿"]
    if sum(map(_is_simplified, chinese)) < 0.95 * len(chinese):
        return readings

    def settled(old: Character) -> Character:
        if _is_simplified(old.text) or not "一" <= old.text <= "鿿":
            return old
        rivals = [
            (p, text) for text, p in old.rivals.items() if _is_simplified(text) and is_wide(text)
        ]
        chance, text = max(rivals, default=(0, ""))
        return old._replace(text=text) if chance > 0.01 else old

    return [[settled(character) for character in reading] for reading in readings]
