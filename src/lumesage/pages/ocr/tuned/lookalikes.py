"""Tells apart, by their ink, the characters that the network confuses."""

import re
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from lumesage.pages.ocr.tuned.patches import Patch, edges, is_wide, usual_width
from lumesage.pages.ocr.tuned.recognition import SURE, Character, confidence_of, text_of
from lumesage.pages.ocr.tuned.shapes import Box, bounds

# Away from other Chinese characters, these are the signs that they resemble.
_SIGNS = {"十": "+", "土": "±", "士": "±", "一": "-"}
_LONE_SIGN = re.compile(
    r"(?<![一-鿿])(?:[十土士](?![一-鿿、])|(?<=[\d+])一(?=\d|$)|(?<=[一-鿿][(（])一(?=[)）]))"
)
# Where they are too narrow to be Chinese, these are signs too.
_HALF_WIDTH = dict.fromkeys("木米水氺冰术本", "*") | {"十": "+", "一": "-"}
_HALF_WIDTH_RUN = re.compile(f"(?<![一-鿿])[{''.join(_HALF_WIDTH)}]+(?![一-鿿])")
_STARS_SURE = 0.7
# Each Greek letter differs from its Latin look-alikes by a stroke below the line.
_GREEK = {"y": "γ", "Y": "γ", "r": "γ", "v": "γ", "B": "β", "u": "μ"}
_MAYBE_GREEK = re.compile(
    r"(?<![A-Za-z])(?:[yYrv](?=[-–~]|GT|[一-鿿])|B(?=[\d一-鿿-])|u(?=[a-zA-Z]))"
)
_MAYBE_OTHER_CASE = re.compile(r"(?:^|(?<=I))[uv](?=/L$)|^P(?=g$)")
# In small print the foot of an L breaks off, and is read as a point.
_BROKEN_L = re.compile(r"(?:[A-Za-z1]/[md]?|^[×xX*]?10\D\d{1,2}/)[1IlL][.,，。]$|^f[1IlL][.,，。]$")
_MAYBE_LITRE = re.compile(r"(?<=[A-Za-z]/[mdμu])[lI1]$")
_LITRES = re.compile(r"[A-Za-z]/m([lL])$")
_CLOSING = {"(": ")", "（": "）", "[": "]"}
# Characters that can look identical. The context decides, if the network gave both as candidates.
_IF_IN_DOUBT = [
    (re.compile(r"(?<![A-Za-z]{2})l(?= ?U)|^1(?=U/)"), "I"),
    (
        re.compile(r"(?<=[A-Za-z][a-z])1(?=1?[a-z]{2}|/[A-Z])|(?<=[A-Za-z][a-z][1l])1(?=[a-z]{2})"),
        "l",
    ),
    (re.compile(r"(?<=HbA)[lI](?=[cC])"), "1"),
    (re.compile(r"(?<=\d)O(?=[\d.]|I?U/)|(?<=\d\.)O(?![A-HJ-TV-Za-z])"), "0"),
    (re.compile(r"[「|](?=[^\[」]+\])"), "["),
    (re.compile(r"^[89](?=/d?L$)"), "g"),
    (re.compile(r"^•(?= ?\d)"), "*"),
    # A comma between thousands has three digits after it.
    (re.compile(r"(?<=\d)[,，](?= ?\d{1,2}(?![\d,，一-鿿]))"), "."),
    (re.compile(r"(?<=[A-Za-zα-ω])[~–](?=[一-鿿])"), "-"),
]


def dashes(patch: Patch) -> list[Character]:
    """Reads a cell that holds only dashes, which the network cannot. Empty for any other cell."""
    solid = patch.ink & (patch.dark > 130)
    if bounds(solid).height > 0.4 * patch.size or bounds(patch.ink).height > 0.6 * patch.size:
        return []
    found = []
    for whole in patch.glyphs:
        glyph = bounds(solid[:, whole.left : whole.right], whole.left)
        if not glyph.width:
            continue
        glyph = glyph._replace(left=whole.left, right=whole.right)
        spread = cv2.moments(cv2.subtract(patch.dark[glyph.grown(1, 1).window], np.array([70.0])))
        flatness = (spread["mu20"] / (spread["mu02"] + spread["m00"] / 12)) ** 0.5
        # Pale ink above or below may be dust, or the stem of a thin plus sign.
        is_clear = whole.height <= 0.4 * patch.size
        if flatness < (1.3 if is_clear else 2.2) or not 0.24 < glyph.width / patch.size < 1.5:
            return []
        text = "-" if glyph.width < 0.85 * patch.size else "—"
        sure = min(0.99 if is_clear else 0.65, flatness / 1.8)
        found.append(Character(text, (glyph.left + glyph.right) / 2, sure, {}))
    return found


def stars(reading: list[Character], patch: Patch) -> list[Character]:
    """Reads a row of asterisks by its low, evenly repeated ink. Empty for any other cell."""
    text, ink = text_of(reading), bounds(patch.ink)
    is_read = confidence_of(reading) >= SURE and not any(map(is_wide, text))
    if is_read or text.isdigit() or not 0.25 < ink.height / patch.usual_size < 0.7:
        return []
    marks = cv2.GaussianBlur(patch.dark, (3, 3), 0)[ink.window].astype(float)
    rows = marks.mean(axis=1)
    # Plus signs have most of their ink in one row, and equals signs none in the middle.
    if rows.max() > 1.9 * np.median(rows) or rows[len(rows) // 2] < 0.6 * rows.max():
        return []
    pitches = range(round(0.35 * patch.usual_size), round(0.75 * patch.usual_size))
    likeness, pitch = max(
        (
            (np.corrcoef(marks[:, pitch:].ravel(), marks[:, :-pitch].ravel())[0, 1], pitch)
            for pitch in pitches
            if ink.width > 2.5 * pitch and min(marks[:, pitch:].std(), marks[:, :-pitch].std())
        ),
        default=(0, 1),
    )
    if likeness < 0.7:
        return []
    count = round(ink.width / pitch + 0.1)
    places = ink.left + (np.arange(count) + 0.5) * ink.width / count
    return [Character("*", x, _STARS_SURE, {}) for x in places.tolist()]


def _has_a_foot(letter: Box, patch: Patch) -> bool:
    """Whether the letter is L and not l, judged by a foot that reaches right of its stem."""
    mark = np.maximum(patch.dark[letter.window].astype(float) - 40, 0)
    stem = int(mark[: len(mark) * 2 // 3].sum(axis=0).argmax()) if mark.size else 0
    foot = np.flatnonzero(mark[len(mark) * 3 // 4 :, stem:].any(axis=0))
    return bool(len(foot) > 0.33 * patch.size and foot[-1] > 0.42 * letter.height)


def _descends(place: int, reading: list[Character], boxes: list[Box], size: float) -> bool:
    nearby = list(zip(reading, boxes, strict=True))[place + 1 : place + 6]
    baselines = [
        box.bottom - is_wide(character.text) * 0.1 * size
        for character, box in nearby
        if character.text.isalnum() and character.text not in "gjpqyQJ" and box.height
    ]
    return bool(baselines) and boxes[place].bottom > float(np.median(baselines)) + 0.11 * size


def _swaps(reading: list[Character], patch: Patch) -> Iterator[tuple[int, str]]:
    """The index and the right character for each look-alike that was misread."""
    text = text_of(reading)
    for found in _LONE_SIGN.finditer(text):
        yield found.start(), _SIGNS[found[0]]
    for found in _HALF_WIDTH_RUN.finditer(text):
        span = edges(reading, patch)[found.start() : found.end() + 1]
        if patch.ink_between(span[0], span[-1]).width < 0.68 * len(found[0]) * patch.usual_size:
            yield from enumerate(map(_HALF_WIDTH.__getitem__, found[0]), found.start())
    if _MAYBE_LITRE.search(text) and _has_a_foot(
        patch.ink_between(*edges(reading, patch)[-2:]), patch
    ):
        yield len(text) - 1, "L"
    if places := [found.start() for found in _MAYBE_GREEK.finditer(text)]:
        boxes = [patch.ink_between(*span) for span in pairwise(edges(reading, patch))]
        for place in places:
            if _descends(place, reading, boxes, patch.size):
                yield place, _GREEK[text[place]]
    if text == "S" and bounds(patch.ink).height < 0.7 * patch.usual_size:
        yield 0, "s"
    if places := [found.start() for found in _MAYBE_OTHER_CASE.finditer(text)]:
        boxes = [patch.ink_between(*span) for span in pairwise(edges(reading, patch))]
        for place in places:
            # The unit's last letter is the yardstick: a tall L, or a short g.
            own, last = boxes[place], boxes[-1]
            if own.top < last.top + 0.12 * patch.size and text[place] != "P":
                yield place, "U"
            elif own.top > last.top - 0.12 * patch.size and text[place] == "P":
                yield place, "p"
    for pattern, other in _IF_IN_DOUBT:
        for found in pattern.finditer(text):
            if other in reading[found.start()].rivals:
                yield found.start(), other


def told_apart(reading: list[Character], patch: Patch) -> list[Character]:
    """The reading with look-alike characters corrected, and a dropped last bracket restored."""
    result = list(reading)
    for place, text in _swaps(reading, patch):
        old = reading[place]
        same = {text, old.text, *(k for k, v in (_SIGNS | _GREEK).items() if v == text)}
        confidence = sum(old.rivals.get(other, 0) for other in sorted(same))
        result[place] = old._replace(text=text, confidence=min(confidence, 0.99))
    if _BROKEN_L.search(text_of(result)):
        result[-2:] = [result[-2]._replace(text="L")]
    return _with_closing_bracket(result, patch)


def _with_closing_bracket(reading: list[Character], patch: Patch) -> list[Character]:
    """Adds the faint last bracket that the network drops, if one was left open."""
    unclosed = re.search(r"[(（\[](?=[^()（）\[\]]+$)", text_of(reading))
    if not unclosed or not patch.glyphs:
        return reading
    last, size = patch.glyphs[-1], patch.size
    is_unread = last.left - reading[-1].x > (0.15 + usual_width(reading[-1].text) / 2) * size
    if is_unread and last.height > 0.75 * size and last.width < 0.35 * size:
        return [*reading, Character(_CLOSING[unclosed[0]], (last.left + last.right) / 2, 0.7, {})]
    return reading


def with_consistent_litres(readings: list[list[Character]]) -> list[list[Character]]:
    """Turns ml into mL on a page where most such units read mL: an L's foot fades first."""
    endings = [_LITRES.search(text_of(reading)) for reading in readings]
    letters = [ending[1] for ending in endings if ending]
    if letters.count("L") <= letters.count("l"):
        return readings
    return [
        [*reading[:-1], reading[-1]._replace(text="L")] if ending else reading
        for reading, ending in zip(readings, endings, strict=True)
    ]


def _is_simplified(text: str) -> bool:
    return bool(text.encode("gb2312", "ignore"))


def with_consistent_script(readings: list[list[Character]]) -> list[list[Character]]:
    """On a page of simplified Chinese, prefers a simplified rival reading, such as 黄 for 黃."""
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
