"""Moves every date by the same number of days, and removes those that cannot be moved."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from lumesage.core.dates import (
    MONTH_NAME,
    YEAR,
    WrittenDate,
    compact_dates,
    date_at,
    loose_date_at,
    respelt,
    written_dates,
)
from lumesage.core.records.pages import PageText
from lumesage.pages.deidentify.labels import find_labels, labelled_values
from lumesage.pages.deidentify.numbers import MEASURE, shaped_identifiers
from lumesage.pages.deidentify.page_lines import PageLines
from lumesage.pages.deidentify.regions import Frame, Region, region_of
from lumesage.pages.deidentify.vocabulary import Kind, fold, rewritten, vocabulary

_GAP = re.compile(r"[\s_|]{0,8}")
_BARE_YEAR = re.compile(r"(?<![^\s|(\"])(?:19[89]\d|20[0-4]\d)(?:\.(?:0[1-9]|1[0-2]))?(?![\d.~/-])")
_BEFORE_TIME = re.compile(r"(?<=\d)(?=\d\d[:：]\d\d)")
_ANY_DIGIT = re.compile(r"\d")
# Beside a date label, any digits in the manner of a date are one, however OCR has mangled them.
_MANGLED = re.compile(r"\d{2,8}+(?:[-/.年月 ]\d{1,6}+(?![:\d])){1,2}|\d{4,14}+")
# A result or a range is written in neither of these ways.
_UNLIKE_A_RESULT = re.compile(rf"\d\d?([-/.])\d\d?\1\d\d|.*{MONTH_NAME}.*", re.IGNORECASE)


class _Change(NamedTuple):
    start: int
    end: int
    kind: Kind
    replacement: str | None


def labelled_date_at(text: str, start: int) -> WrittenDate | None:
    """Reads the date at `start`, just after a date label, even if OCR has mangled it.

    Its `day` is set only if it would also be read as a date without the label.
    """
    if found := date_at(text, start):
        return found
    if mangled := _MANGLED.match(text, start):
        return WrittenDate(mangled, {})
    loose = loose_date_at(text, start)
    unlike = loose and _UNLIKE_A_RESULT.fullmatch(text, start, loose.match.end("date"))
    return WrittenDate(unlike, {}) if unlike else None


def _column_headings(text: str) -> Iterator[WrittenDate]:
    """Finds years and compact dates that head a table's columns.

    The line must have no other number, since in a lab row they would be values.
    """
    years = [WrittenDate(match, {}) for match in _BARE_YEAR.finditer(text)]
    headings = sorted([*years, *compact_dates(text)], key=lambda found: found.start)
    rest = rewritten(text, ((found.start, found.end, "") for found in headings))
    if not headings or _ANY_DIGIT.search(rest):
        return
    if any(MEASURE.match(text, found.end) for found in headings):
        return
    has_only_headings = len(headings) > 1 and not any(map(str.isalpha, rest))
    if has_only_headings or vocabulary().column_header.search(rest):
        yield from headings


def _changes(raw: str, days: int, dated_from: tuple[int, ...] = ()) -> list[_Change]:
    """Each date in the text with its shifted form, or with None if it must be removed.

    `dated_from` are places where the page's layout says that a date begins.
    """
    text = fold(raw)
    labels = find_labels(text)
    identifiers = [span for _, spans in labelled_values(text, labels) for span in spans]
    births = [
        span for span in (*identifiers, *shaped_identifiers(text)) if span.kind == "birth_date"
    ]
    after_labels = [
        gap.end()
        for label in labels
        if label.meaning.kept == "date" and (gap := _GAP.match(text, label.end))
    ]
    announced = [
        found
        for start in (*after_labels, *dated_from)
        if (found := labelled_date_at(text, start)) and (found.day or _is_date_like(text, found))
    ]
    changes = [_Change(span.start, span.end, span.kind, None) for span in births]
    taken = {place for span in births for place in range(span.start, span.end)}
    dates = [*written_dates(text), *announced, *_column_headings(text)]
    for found in sorted(dates, key=lambda found: (not found.day, found.start - found.end)):
        if taken.isdisjoint(places := range(found.start, found.end)):
            taken.update(places)
            changes.append(_Change(found.start, found.end, "date", _moved(raw, found, days)))
    return sorted(changes)


def _is_date_like(text: str, found: WrittenDate) -> bool:
    """Whether the digits after a date label look like a date, and not like a result.

    The word for time also ends the names of tests: 凝血酶原时间 12.5 is a result.
    """
    written = found.match[0]
    has_year = re.match(rf"{YEAR}(?!\.\d$)|\d{{6}}", written)
    is_date = has_year or _UNLIKE_A_RESULT.fullmatch(written)
    return bool(is_date) and not MEASURE.match(text, found.end)


def _moved(raw: str, found: WrittenDate, days: int) -> str | None:
    # 05/05/2023 does not show whether the day or the month comes first, so it cannot be rewritten.
    if found.day is None or len(found.readings) > 1:
        return None
    changes = respelt(found, found.day + timedelta(days))
    return rewritten(
        raw[found.start : found.end],
        ((start - found.start, end - found.start, text) for start, end, text in changes),
    )


def shift_in_text(text: str, days: int) -> str:
    """Shifts each date in the text by `days`.

    A birth date, or a date that cannot be moved safely, becomes the placeholder.
    """
    placeholder = vocabulary().placeholder
    changes = _changes(text, days)
    return rewritten(text, ((c.start, c.end, c.replacement or placeholder) for c in changes))


def _under_date_labels(lines: PageLines) -> Iterator[int | None]:
    for line in lines.lines:
        for label in line.labels:
            if label.meaning.kept == "date" and label.begins_word:
                yield lines.below(line.pieces(label.start, label.end))


def _spaced(date_and_time: str) -> str:
    """Puts back the space before a time, which OCR often drops."""
    return _BEFORE_TIME.sub(" ", " ".join(date_and_time.split()))


def shifted_dates(page: PageText, days: int) -> list[Region]:
    """A region for each date. Its replacement is None if the date has to be burnt."""
    lines = PageLines(page)
    under_labels = set(_under_date_labels(lines))
    regions = []
    for line in lines.lines:
        dated_from = tuple(
            start for box, start in zip(line.boxes, line.starts, strict=True) if box in under_labels
        )
        for start, end, kind, replacement in _changes(line.raw, days, dated_from):
            quads = [region_of(page, *piece, kind).quad for piece in line.pieces(start, end)]
            frame = Frame(quads[0])
            whole = frame.quad(frame.around(quads))
            regions.append(Region(kind, whole, replacement and _spaced(replacement)))
    return regions
