"""Reads by its ink the mark between two numbers: one hyphen, two, or a raised tilde.

Song faces set the tilde level with the tops of the digits, and the network takes it for a 7 or a
degree sign, or drops it. It also runs two hyphens together.
"""

import re

import numpy as np

from lumesage.pages.tuned.exponents import POWER_OF_A_UNIT
from lumesage.pages.tuned.patches import Patch
from lumesage.pages.tuned.recognition import DOUBTFUL, Character, text_of
from lumesage.pages.tuned.shapes import runs

_DASHES = re.compile(r"\.?[-–—－−一]{1,2}")
_TAKEN_FOR_TILDE = re.compile(r"""[-–—°"“”'‘’:.7]?""")
_INKED = 95


def _digit_rows(patch: Patch, digits: list[Character]) -> np.ndarray:
    """The patch from the tops of its digits to their feet."""
    reach = 0.2 * patch.size
    around = [patch.dark[:, max(0, round(c.x - reach)) : round(c.x + reach) + 1] for c in digits]
    profile = np.hstack(around).mean(axis=1) if digits else np.zeros(1)
    inked = runs(profile > 0.4 * np.sort(profile)[len(profile) * 3 // 5] + 5, 1)
    top, bottom = max(inked, key=lambda run: run[1] - run[0], default=(0, 0))
    return patch.dark[top:bottom]


def _hyphens(rows: np.ndarray, read: str) -> str:
    """`rows` holds the gap between two digits, and perhaps their bulging sides."""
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
                # Where one number has become two, a person should look.
                sure = DOUBTFUL if read in ("", "7", ".") else 0.9
                result[span] = [
                    Character(mark, x, sure, {}) for mark, x in zip(text, places, strict=True)
                ]
    return result
