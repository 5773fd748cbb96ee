"""Reads by their shape the symbols that the network gets wrong: arrows, exponents, dashes and ↵."""

import re
from dataclasses import replace

import cv2
import numpy as np

from lumesage.pages.ocr.tuned.patches import Patch, is_wide, spaced
from lumesage.pages.ocr.tuned.recognition import (
    DOUBTFUL,
    SURE,
    Character,
    Recogniser,
    doubted,
    text_of,
)
from lumesage.pages.ocr.tuned.shapes import Box, blobs, morph, resized, runs

_UPRIGHT_STROKES = "1Il|!tf†个"


def _arrow(patch: Patch, glyph: Box, is_no_digit: bool) -> Character | None:
    """The glyph as ↑ or ↓, if it is an upright stem with a head that spreads to both sides."""
    mark = np.maximum(patch.dark[glyph.grown(1, 0).window].astype(float) - 30, 0)
    height = len(mark)
    tip, neck = round(0.08 * height), round(0.42 * height)
    for text, rows in (("↑", mark), ("↓", mark[::-1])):
        widths = rows.sum(axis=1) + 1
        head, tail = widths[tip:neck].mean(), widths[-neck : height - tip].mean()
        if head < (1.35 if is_no_digit else 1.55) * tail or widths[0] > 0.85 * widths.max():
            continue
        centres = rows @ np.arange(rows.shape[1]) / widths
        top, middle, foot = (
            np.average(centres[part], weights=widths[part])
            for part in (np.s_[tip:neck], np.s_[neck : -neck // 2], np.s_[-neck:])
        )
        # The flag of a 1 and the bar of a 7 lie to one side of the stem.
        aside = abs(top - middle - 1.2 * (middle - foot)), abs(top - middle) / 1.5
        leeway = (0.075 if is_no_digit or text == "↓" else 0.04) * height
        if min(aside) < leeway and abs(middle - foot) < 1.25 * leeway:
            sure = min(0.95, 0.35 + 0.25 * head / tail)
            return Character(text, (glyph.left + glyph.right) / 2, sure, {})
    return None


def _slim_and_apart(patch: Patch) -> list[Box]:
    """The glyphs that could be arrows: slim ones, with a clear gap after them."""
    glyphs, size = patch.glyphs, patch.size
    return [
        glyph
        for place, glyph in enumerate(glyphs)
        if glyph.height > max(1.35 * glyph.width, 0.5 * size, 6)
        and (place == 0 or glyph.left - glyphs[place - 1].right > 0.12 * size)
        and (place == len(glyphs) - 1 or glyphs[place + 1].left - glyph.right > 0.4 * size)
    ]


def _outgrows_digits(glyph: Box, patch: Patch) -> bool:
    others = [g.height for g in patch.glyphs if 0 < glyph.left - g.left < 3 * patch.size]
    return glyph.height > 1.15 * max(others, default=glyph.height)


def with_arrows(reading: list[Character], patch: Patch) -> list[Character]:
    """The reading with ↑ or ↓ wherever the ink shows an arrow that was missed or misread."""
    for glyph in _slim_and_apart(patch):
        reach = glyph.grown(0.22 * patch.size, 0)
        before = [c for c in reading if c.x < reach.left]
        after = [c for c in reading if c.x > reach.right]
        on = reading[len(before) : len(reading) - len(after)]
        is_a_part = len(patch.glyphs) > 1 and any(
            is_wide(c.text) and abs(c.x - glyph.left) < 0.55 * patch.size for c in before[-1:] + on
        )
        is_read = any(
            c.text in "↑↓+±[]" or (c.confidence > SURE and c.text not in " " + _UPRIGHT_STROKES)
            for c in on
        )
        # The f of "Of" has a stem and a head too.
        is_a_part |= bool(re.fullmatch("[A-Za-z][ft] ?", text_of(before[-1:] + on)))
        # A faint bracket may look like an arrow too, but no arrow stands inside a Chinese name.
        is_a_part |= bool(re.fullmatch("[一-鿿]{2}", text_of(before[-1:] + after[:1])))
        if is_a_part or is_read or text_of(before[-1:]) == ".":
            continue
        is_no_digit = text_of(before).strip()[-1:].isdigit() and _outgrows_digits(glyph, patch)
        if found := _arrow(patch, glyph, is_no_digit):
            reading = spaced([*before, found, *after], patch)
        elif is_no_digit:
            reading = [*before[:-1], *doubted([before[-1], *on]), *after]
    return reading


# A 10 that may have an exponent, whatever the raised digits after it were misread as.
_POWER = re.compile(r"10(?!\^\d)(?=[^/]{0,3}/|[^\w.]{1,2}[Ll]|\d{0,2}[⁰¹²³⁴-⁹°])")
# What follows the caret in 10^9/L, and cannot end a range such as 10~15/HP.
POWER_OF_A_UNIT = re.compile(r"[1-9] ?/|1[12] ?/ ?[Ll1I](?!P)")
_TAKEN_FOR_CARET = re.compile(rf"""(?<![\d.])10[~°℃"“”'‘’:`](?={POWER_OF_A_UNIT.pattern})""")


def _raised(patch: Patch, one: Character, zero: Character) -> tuple[Box, Box] | None:
    """The boxes of a printed 10 and of the raised mark after it, if there is one."""
    ten = patch.ink_between(one.x - 0.1 * patch.size, max(zero.x, one.x + 0.4 * patch.size))
    solid = patch.ink & (patch.dark > 90)
    low = solid[round(ten.bottom - 0.26 * ten.height) :].any(axis=0)
    high = solid[: round(ten.top + 0.2 * ten.height)].any(axis=0)
    for start, stop in runs(~low):
        follows = one.x + 0.4 * ten.height < start < zero.x + 0.9 * ten.height
        if follows and high[start:stop].sum() >= 0.2 * ten.height:
            # The raised mark starts after the zero's round side, at the palest column.
            first = start + int(
                patch.dark[:, start : start + 1 + ten.height // 6].sum(axis=0).argmin()
            )
            top = replace(patch, ink=patch.ink[: round(ten.bottom - 0.26 * ten.height)])
            mark = top.ink_between(first, stop)
            if mark.height > 0.3 * ten.height and mark.width:
                return ten, mark
    return None


def _caret(x: float) -> Character:
    return Character("^", x, 1, {})


def with_exponents(reading: list[Character], patch: Patch, network: Recogniser) -> list[Character]:
    """The reading with each power of ten written with a caret, as in 10^9/L."""
    carets = {found.end() - 1 for found in _TAKEN_FOR_CARET.finditer(text_of(reading))}
    reading = [_caret(c.x) if place in carets else c for place, c in enumerate(reading)]
    for found in reversed(list(_POWER.finditer(text_of(reading)))):
        reading = _with_exponent(reading, found.start(), patch, network)
    return reading


def _with_exponent(
    reading: list[Character], place: int, patch: Patch, network: Recogniser
) -> list[Character]:
    """The reading with the exponent of the 10 at `place` written as ^ and digits.

    The raised mark is enlarged, set on the line, and read again between its neighbours.
    """
    found = _raised(patch, reading[place], reading[place + 1])
    if found is None:
        return reading
    ten, mark = found
    before, after = reading[: place + 2], reading[place + 2 :]
    slash = text_of(after[:4]).find("/")
    # The top of the slash in 10/09 or 10/HP is raised too.
    if slash == 0 and (text_of(after[1:2]).isdigit() or mark.left > after[0].x - 0.1 * ten.height):
        return reading
    on_the_line = [c for c in after[:slash] if c.text.isdigit() and c.x > mark.right]
    if slash > 0 and on_the_line and after[slash].x - mark.right > 0.6 * ten.height:
        # The mark is a sign, with the power written after it.
        is_star = after[0].text == "*" and after[0].confidence > DOUBTFUL
        rest = [*on_the_line, *after[slash:]]
        is_caret = not is_star and POWER_OF_A_UNIT.match(text_of(rest))
        return [*before, _caret(mark.left), *rest] if is_caret else reading
    zoom = ten.height / mark.height
    enlarged = resized(patch.dark[mark.window], mark.width * zoom, ten.height)
    middle = np.pad(
        enlarged, [(ten.top, len(patch.dark) - ten.bottom), (2, round(0.25 * patch.size))]
    )
    start, stop = max(0, round(ten.left - 0.4 * patch.size)), round(mark.right + 2 * patch.size)
    head = patch.dark[:, start : mark.left]
    dark = np.hstack([head, middle, patch.dark[:, mark.right : stop]])
    (again,) = network.read([replace(patch, dark=dark, ink=dark > 90).strip(1.4)])
    again = [character for character in again if character.text != " "]
    read = re.search(r"10(\d{1,2})(?!\d)(/?)", text_of(again))
    if read is None:
        return reading if "*" in text_of(after[:1]) else [*doubted(before), *after]
    step = mark.width / len(read[1])
    digits = [
        digit._replace(x=mark.left + (number + 0.5) * step)
        for number, digit in enumerate(again[read.start(1) : read.end(1)])
    ]
    if slash >= 0:
        rest = after[slash:]
    else:
        rest = [c for c in after if c.x > mark.right + 0.1 * patch.size and c.text != "%"]
        rest[:0] = [again[read.end(1)]._replace(x=mark.right + 1)] if read[2] else []
    # The ten was read twice, and the doubt in the first reading came from the exponent.
    tens = [
        old._replace(x=min(old.x, mark.left - 1), confidence=new.confidence)
        for old, new in zip(before[-2:], again[read.start() :], strict=False)
    ]
    return [*before[:-2], *tens, _caret(mark.left), *digits, *rest]


# A page has paragraph marks only if this many are found, and they end this share of its lines.
_FEWEST_MARKS, _LEAST_SHARE_OF_LINES = 4, 0.15
# A mark is at most this dark, as a share of the print.
_PALE = 0.75
_ALIKE = 0.8


def _is_a_hook(mark: np.ndarray) -> bool:
    """Whether it is shaped like ↵: a stem at the top right, and a point at the lower left."""
    height, width = mark.shape
    top, left = mark[: max(1, height // 4)].sum(axis=0), mark[:, : max(1, width // 3)].sum(axis=1)
    stem = np.average(np.arange(width) + 0.5, weights=top + 1e-6) / width
    point = np.average(np.arange(height) + 0.5, weights=left + 1e-6) / height
    return bool(stem > 0.58 and point > 0.52)


def _ends_a_line(box: Box, ink: np.ndarray, size: float) -> bool:
    """Whether there is bare paper after the box, above it and below it."""
    around = box.grown(0, 0.3 * size)._replace(left=box.left + box.width // 2)
    after = around._replace(left=box.right + 1, right=box.right + round(0.7 * size))
    above, below = around._replace(bottom=max(0, box.top - 2)), around._replace(top=box.bottom + 2)
    return not any(ink[side.window].any() for side in (after, above, below))


def paragraph_marks(dark: np.ndarray, ink: np.ndarray, size: float, lines: int) -> np.ndarray:
    """A mask of the grey ↵ marks in a screenshot of a Word document.

    The marks that stand clear are averaged into a template, which finds those that touch print.
    """
    found = np.zeros(ink.shape, bool)
    _, boxes, _ = blobs(ink)
    peaks = [dark[box.window].max() for box in boxes if box.height > 0.6 * size]
    palest_print = _PALE * np.median(peaks or [0])
    hooks = [
        box
        for box in boxes
        if 0.25 * size < box.height < min(0.8 * size, 1.3 * box.width)
        and max(5, size / 3) < box.width < min(1.1 * size, 2.2 * box.height)
        and dark[box.window].max() < palest_print
        and _ends_a_line(box, ink, size)
        and _is_a_hook(dark[box.window])
    ]
    # The loose foot of an L is a pale hook too, but it does not end so many lines.
    if len(hooks) < max(_FEWEST_MARKS, _LEAST_SHARE_OF_LINES * lines):
        return found
    width, height = np.median([(box.width, box.height) for box in hooks], axis=0).astype(int)
    # The template includes paper above, below and after the mark. Print may touch it on the left.
    shape = int(width) + 2, int(height) + 6
    middles = [(box.right + 2.5 - shape[0] / 2, box.level - 0.5) for box in hooks]
    pattern = np.median([cv2.getRectSubPix(dark, shape, middle) for middle in middles], axis=0)
    likeness = cv2.matchTemplate(dark, pattern.astype(np.uint8), cv2.TM_CCOEFF_NORMED)
    is_best = likeness >= cv2.dilate(likeness, np.ones((5, 5), np.uint8))
    for y, x in np.argwhere(is_best & (likeness > _ALIKE)).tolist():
        box = Box(x - 1, y + 3, x + width - 1, y + 3 + height)
        peak = dark[box._replace(left=box.left + width // 3).window].max()
        if 0.6 * pattern.max() < peak < palest_print and _ends_a_line(box, ink, size):
            found[box.grown(1, 2).window] = True
    return np.asarray(found & ~morph(dark > palest_print, cv2.MORPH_DILATE, 3, 3))


_DASHES = re.compile(r"\.?[-–—－−一]{1,2}")
_TAKEN_FOR_TILDE = re.compile(r"""[-–—°"“”'‘’:.7]?""")
_INKED = 95


def _digit_rows(patch: Patch, digits: list[Character]) -> np.ndarray:
    """The patch's rows of pixels from the top of its digits to their baseline."""
    reach = 0.2 * patch.size
    around = [patch.dark[:, max(0, round(c.x - reach)) : round(c.x + reach) + 1] for c in digits]
    profile = np.hstack(around).mean(axis=1) if digits else np.zeros(1)
    inked = runs(profile > 0.4 * np.sort(profile)[len(profile) * 3 // 5] + 5, 1)
    top, bottom = max(inked, key=lambda run: run[1] - run[0], default=(0, 0))
    return patch.dark[top:bottom]


def _hyphens(rows: np.ndarray, read: str) -> str:
    """The dash between two digits as -, -- or —, judged by its ink. If unclear, it stays `read`."""
    height = len(rows)
    band = rows[round(0.25 * height) : round(0.82 * height)].astype(float)
    peaks, masses = band.max(axis=0), band.sum(axis=0)
    is_thin = (band > 0.6 * peaks).sum(axis=0) < 0.33 * height
    inked = is_thin & (peaks > max(0.5 * np.quantile(peaks, 0.85), 60))
    bars = [(a, b) for a, b in runs(inked) if b - a > 0.19 * height]
    if not 1 <= len(bars) <= 2:
        return read
    lengths = [(b - a) / height for a, b in bars]
    if len(bars) == 2:
        first, second = (band[:, a:b].mean(axis=1) for a, b in bars)
        are_level = abs(first.argmax() - second.argmax()) <= max(1, 0.08 * height)
        are_alike = min(lengths) > 0.55 * max(lengths) and sum(lengths) > 0.5
        return "--" if are_level and are_alike else read
    left, middle, right = np.array_split(masses[slice(*bars[0])], 3)
    dip = middle.min() / min(left.max(), right.max()) if len(right) else 1
    if lengths[0] > 1.05:
        # Only in print large enough to show a gap does the lack of one mean a long dash.
        return "—" if dip > 0.9 and height >= 16 and read != "--" else "--"
    if lengths[0] > 0.65:
        return "--" if dip < 0.62 else read
    return "-" if read in ("–", "—", "一") else read


def _between_digits(reading: list[Character], start: int, stop: int, size: float) -> slice | None:
    """The characters read for a mark in these columns, if a digit stands on either side."""
    digits = [place for place, c in enumerate(reading) if c.text.isdigit()]
    inset = 0.22 * (stop - start)
    before = [p for p in digits if start - 0.7 * size < reading[p].x < start + inset]
    after = [p for p in digits if stop - inset < reading[p].x < stop + 0.7 * size]
    return slice(before[-1] + 1, after[0]) if before and after else None


def _raised_sign(reading: list[Character], span: slice, width: float, height: int) -> str | None:
    read = text_of(reading[span]).strip()
    # Two sevens in a row also leave a stretch with ink at the top alone, but a shorter one.
    has_room = width > 0.62 and reading[span.stop].x - reading[span.start - 1].x > 1.1 * height
    if not _TAKEN_FOR_TILDE.fullmatch(read) or (read in ("", "7", ".") and not has_room):
        return None
    follows_ten = text_of(reading[: span.start]).endswith("10")
    return "^" if follows_ten and POWER_OF_A_UNIT.match(text_of(reading[span.stop :])) else "~"


def with_separators(reading: list[Character], patch: Patch) -> list[Character]:
    """The reading with the tildes and dashes between digits corrected by their ink.

    Song fonts set the tilde level with the tops of the digits, and the network takes it for a 7 or
    a degree sign, or drops it. It also runs two hyphens together.
    """
    digits = [c for c in reading if c.text.isdigit()]
    if len(digits) < 2 or len(rows := _digit_rows(patch, digits)) < 6:
        return reading
    height, result = len(rows), list(reading)
    top, low, foot = (
        rows[round(a * height) : round(b * height)].max(axis=0) > _INKED
        for a, b in ((0, 0.25), (0.5, 1), (0.82, 1))
    )
    for raised, blank in ((True, ~low), (False, ~top & ~foot)):
        for start, stop in runs(blank):
            if stop - start < 0.45 * height:
                continue
            if (span := _between_digits(result, start, stop, patch.size)) is None:
                continue
            old = [c for c in result[span] if c.text != " "]
            read, text = text_of(old), None
            quarter = (stop - start) // 4
            if raised and top[start + quarter : stop - quarter].mean() > 0.6:
                text = _raised_sign(result, span, (stop - start) / height, height)
            elif not raised and _DASHES.fullmatch(read):
                # The tip of a 4 lies level with a hyphen, and would pass for another.
                tip = round(0.27 * height) * (result[span.stop].text == "4")
                text = _hyphens(rows[:, start : stop - tip], read)
            if text and text != read:
                places = np.linspace(start, stop, len(text) + 2)[1:-1].tolist()
                places = np.clip(places, result[span.start - 1].x, result[span.stop].x).tolist()
                # If this splits one number into two, lower the confidence so that a person checks
                # it.
                sure = DOUBTFUL if read in ("", "7", ".") else 0.9
                result[span] = [
                    Character(mark, x, sure, {}) for mark, x in zip(text, places, strict=True)
                ]
    return result
