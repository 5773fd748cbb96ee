"""Finds dates in text, and writes another day in the same spelling."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HAN_WEEKDAYS = "一二三四五六日"
_MONTH_NAME = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + "|sept"
_WEEKDAY_NAME = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _WEEKDAYS)

CLOCK = re.compile(r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?!\d)")
_OPEN = r"(?<!\d)(?<!\d\.)"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_NAMED = rf"(?<![a-z])(?P<month>{_MONTH_NAME})(?![a-z])"
_DAY = r"(?P<day>\d\d?)(?P<ordinal>st|nd|rd|th)?"
# OCR often glues the time to the day.
_CLOSE = r"(?:(?=\d\d:\d\d)|(?!\d))"
_REST = (
    rf"(?:[ ,(]{{0,2}}(?:(?:星期|周)(?P<weekday>[{_HAN_WEEKDAYS}天])"
    rf"|(?P<weekday_name>{_WEEKDAY_NAME})\b))?(?:[ T]?{CLOCK.pattern})?"
)
_WHOLE = [
    rf"(?<!\d){_YEAR}\s?年\s?(?P<month>\d\d?)\s?月\s?(?P<day>\d\d?){_CLOSE}(?:\s?[日号])?",
    rf"{_OPEN}{_YEAR} ?[-/一] ?(?P<month>\d\d?) ?[-/一] ?(?P<day>\d\d?){_CLOSE}(?!\.\d)",
    # OCR also glues a date to the number in front of it.
    rf"(?<=\d){_YEAR}-(?P<month>[01]\d)-(?P<day>[0-3]\d){_CLOSE}(?!\.\d)",
    rf"{_OPEN}{_YEAR}\. ?(?P<month>\d\d?)\. ?(?P<day>\d\d?){_CLOSE}(?!\.\d)",
    rf"{_OPEN}{_DAY}[ -]?{_NAMED}[ ,.-]{{0,2}}{_YEAR}{_CLOSE}",
    rf"{_NAMED}\.? ?{_DAY}(?:, ?| ){_YEAR}{_CLOSE}",
    rf"{_OPEN}{_YEAR}[ -]{_NAMED}[ -]{_DAY}{_CLOSE}",
    rf"{_OPEN}(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark){_YEAR}{_CLOSE}",
]
_COMPACT = (
    rf"{_OPEN}{_YEAR}(?P<month>\d\d)(?P<day>\d\d)"
    rf"(?:(?:[01]\d|2[0-3])[0-5]\d(?:[0-5]\d)?)?{_CLOSE}"
)
_HAN_DIGIT = "[〇零○O一二三四五六七八九]"
# These tell when, but do not give a day that can be moved.
_PARTIAL = [
    rf"(?<!\d){_YEAR}\s?年(?:\s?\d\d?\s?月份?|度)?(?!龄)",
    r"(?<![\d.])(?:\d\d年)?(?:1[0-2]|0?[1-9])月\s?[0-3]?\d[日号]",
    r"(?<![\d.])\d\d年(?:1[0-2]|0?[1-9])月",
    rf"[一二]{_HAN_DIGIT}{{3}}年(?:[一二三四五六七八九十]{{1,2}}月(?:[一二三四五六七八九十]{{1,3}}日)?)?",
    rf"{_OPEN}(?<!\d-){_YEAR}[-/](?:0[1-9]|1[0-2])(?![\d.])",
    rf"{_OPEN}(?:0[1-9]|1[0-2])/{_YEAR}(?![\d.])",
    rf"(?:{_OPEN}\d\d?[ -])?{_NAMED}[ ,.-]{{1,2}}{_YEAR}(?!\d)",
    rf"{_OPEN}\d\d-{_NAMED}-\d\d(?!\d)",
    rf"{_OPEN}\d\d(?P<mark>[-/.])\d\d(?P=mark)\d\d(?= ?\d\d:\d\d)",
    rf"{_OPEN}\d\d/[0-3]\d/[0-3]\d(?![\d./])",
]
# Beside a date label, any digits in the manner of a date are one, however OCR has mangled them.
_LABELLED = r"\d{2,8}+(?:[-/.年月 ]\d{1,6}+(?![:\d])){1,2}|\d{4,14}+"


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


_WHOLE_PATTERNS = [_compiled(pattern + _REST) for pattern in _WHOLE]
_PARTIAL_PATTERNS = [_compiled(pattern) for pattern in _PARTIAL]
_COMPACT_PATTERN, _LABELLED_PATTERN = _compiled(_COMPACT + _REST), _compiled(_LABELLED)


class WrittenDate(NamedTuple):
    """With its weekday and time, if it has them. `day` is None unless it is beyond doubt."""

    start: int
    end: int
    day: date | None
    match: re.Match[str]


def _parts(match: re.Match[str]) -> tuple[str, str] | None:
    """The groups that hold the month and the day."""
    if "first" not in match.re.groupindex:
        return "month", "day"
    if int(match["first"]) > 12:
        return "second", "first"
    return ("first", "second") if int(match["second"]) > 12 else None


def _whole(match: re.Match[str]) -> WrittenDate:
    day = None
    if parts := _parts(match):
        month = match[parts[0]].lower()
        number = int(month) if month.isdigit() else [m[:3] for m in _MONTHS].index(month[:3]) + 1
        with suppress(ValueError):
            day = date(int(match["year"]), number, int(match[parts[1]]))
    return WrittenDate(*match.span(), day, match)


def written_dates(text: str) -> Iterator[WrittenDate]:
    """Those that need no label, whole ones first. They may overlap. `text` is folded."""
    for pattern in _WHOLE_PATTERNS:
        yield from map(_whole, pattern.finditer(text))
    for pattern in _PARTIAL_PATTERNS:
        yield from (WrittenDate(*match.span(), None, match) for match in pattern.finditer(text))


def compact_dates(text: str) -> Iterator[WrittenDate]:
    """Such as 20230506, which may as well be a number."""
    return (found for found in map(_whole, _COMPACT_PATTERN.finditer(text)) if found.day)


def date_at(text: str, start: int = 0) -> WrittenDate | None:
    for pattern in (*_WHOLE_PATTERNS, _COMPACT_PATTERN):
        match = pattern.match(text, start)
        if match and ((found := _whole(match)).day or pattern is not _COMPACT_PATTERN):
            return found
    return None


def labelled_date_at(text: str, start: int) -> WrittenDate | None:
    if found := date_at(text, start):
        return found
    match = _LABELLED_PATTERN.match(text, start)
    return WrittenDate(*match.span(), None, match) if match else None


def _in_case_of(model: str, word: str) -> str:
    word = word if model.lower() in _MONTHS + _WEEKDAYS and model.lower() != "may" else word[:3]
    return word.upper() if model.isupper() else word if model.islower() else word.title()


def respelt(written: WrittenDate, day: date) -> list[tuple[int, int, str]]:
    """The changes, as start, end and new text, that turn a whole date into `day`."""
    match, parts = written.match, _parts(written.match)
    assert parts is not None
    numbers = [match[part] for part in parts if match[part].isdigit()]
    is_padded = any(number[0] == "0" for number in numbers) or (
        all(len(number) == 2 for number in numbers) and len(numbers) == 2 and "年" not in match[0]
    )
    width = 2 if is_padded else 1
    month = match[parts[0]]
    new = {
        "year": str(day.year),
        parts[0]: f"{day.month:0{width}}"
        if month.isdigit()
        else _in_case_of(month, _MONTHS[day.month - 1]),
        parts[1]: f"{day.day:0{width}}",
        "ordinal": {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}.get(
            day.day, "th"
        ),
        "weekday": _HAN_WEEKDAYS[day.weekday()],
        "weekday_name": _in_case_of(match["weekday_name"] or "", _WEEKDAYS[day.weekday()]),
    }
    present = match.groupdict()
    return sorted((*match.span(name), text) for name, text in new.items() if present.get(name))
