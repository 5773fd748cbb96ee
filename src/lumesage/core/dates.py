"""The grammar of written dates: finds them in text, reads a whole cell, and respells them.

A date is three parts. Their order (YMD, MDY or DMY) is taken from the spelling where that shows
it. Otherwise there is a reading for each order that fits, and none is preferred. The more surely
a date is expected, the looser the spelling that is accepted:

| Where | Function |
|---|---|
| Anywhere in a text | `find_dates`, `year_first_dates`, `written_dates`, `date_at` |
| After a label | `loose_date_at` |
| A cell or field that holds nothing else | `read_cell` |
| Prose that should name a known day | `pattern_for` |

Months are named in English. For other languages, translate the names first.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, time
from functools import cache
from typing import NamedTuple

ORDERS = ("YMD", "MDY", "DMY")
# MIMIC hides its dates by moving them into the years from 2100 to 2215.
YEARS = range(1900, 2216)
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HAN_WEEKDAYS = "一二三四五六日"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_ORDINALS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
_LONGEST_CELL = 200


def _full_or_short(names: Iterable[str]) -> str:
    return "|".join(f"{name[:3]}(?:{name[3:]})?" for name in names)


def _parts(first: str, gap: str, second: str, next_gap: str, third: str) -> str:
    return f"(?P<first>{first}){gap}(?P<second>{second}){next_gap}(?P<third>{third})"


# Pieces of patterns. Callers build on the public ones, which are all meant to ignore case.
YEAR = r"(?:19|20)\d\d"
MONTH_NAME = rf"(?<![a-z])(?:{_full_or_short(MONTHS)}|sept)(?![a-z])"
# A month's first three letters with any ending, which may be foreign or misread.
MONTH_WORD = rf"(?:{'|'.join(_MONTH_NUMBERS)})[a-z]{{0,6}}"
WEEKDAY_WORD = rf"(?:{'|'.join(name[:3] for name in _WEEKDAYS)})[a-z]{{0,6}}"
# A year and a month, with or without the day. As 2010.5 shows, it may as well be a number.
YEAR_AND_MONTH = rf"{YEAR}[-/._年]\d\d?(?:[-/._月]\d\d?)?"
YEAR_LAST = _parts(r"\d\d?", "(?P<mark>[-/.])", r"\d\d?", "(?P=mark)", YEAR)
CLOCK = re.compile(r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?!\d)")

_ANY_YEAR = r"(?:(?:19|2[01])\d\d|220\d|221[0-5])"
_NUMBER, _ORDINAL = r"\d\d?", "(?:st|nd|rd|th)?"
_DAY = _NUMBER + _ORDINAL
_VALID_MONTH, _VALID_DAY = "(?:1[0-2]|0?[1-9])", r"(?:3[01]|[12]\d|0?[1-9])"
_HAN_DIGIT, _HAN_NUMBER = "[〇零○O一二三四五六七八九]", "[一二三四五六七八九十]"
_NO_DIGIT_BEFORE, _NO_DECIMAL_AFTER = r"(?<!\d)", r"(?!\.\d)"
_START = rf"{_NO_DIGIT_BEFORE}(?<!\d\.)"
# OCR often drops the space between a date and its time.
_END = r"(?:(?=\d\d:\d\d)|(?!\d))"
_WEEKDAY_AND_TIME = (
    rf"(?:[ ,(]{{0,2}}(?:(?:星期|周)(?P<weekday>[{_HAN_WEEKDAYS}天])"
    rf"|(?P<weekday_name>{_full_or_short(_WEEKDAYS)})\b))?(?:[ T]?{CLOCK.pattern})?"
)


def _pattern(*pieces: str) -> str:
    return f"(?P<date>{''.join(pieces)}){_WEEKDAY_AND_TIME}"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compiles a pattern on first use, since most steps need only a few of them."""
    return re.compile(pattern, re.IGNORECASE)


def _with_month_named(month: str) -> tuple[str, str, str]:
    """The patterns for 5 March 2024, March 5th, 2024 and 2024-Mar-05, given one for the month."""
    return (
        _parts(_DAY, "[-/. ]?", month, "[-/., ]{0,3}", YEAR),
        _parts(month, r"\.?[-/ ]?", _DAY, "(?:, ?|[-/ ])", YEAR),
        _parts(YEAR, "[-/ ]", month, "[-/ ]", _DAY) + _END,
    )


# 2024年3月5日
_CHINESE = _pattern(
    _parts(_ANY_YEAR, r"\s*+年\s*+", _NUMBER, r"\s*+月\s*+", _NUMBER),
    rf"{_END}(?:\s?[日号])?",
)
# 2024-03-05, 2024/3/5, 2024.3.5 and 2024_03_05, also after the 1. of a numbered list.
_ONE_MARK = _NO_DIGIT_BEFORE + _parts(
    _ANY_YEAR, "(?P<mark>[-/._])", _VALID_MONTH, "(?P=mark)", _VALID_DAY
)
_WITH_ONE_MARK = _pattern(_ONE_MARK, _END)
# OCR also joins a date to the number in front of it.
_AFTER_A_NUMBER = _pattern(
    r"(?<=\d)",
    _parts(YEAR, "(?P<mark>[-/])", r"[01]\d", "(?P=mark)", r"[0-3]\d"),
    _END + _NO_DECIMAL_AFTER,
)
# OCR adds spaces, and reads a dash as 一. These patterns match impossible days too.
_SPACED = tuple(
    _pattern(_START, _parts(YEAR, mark, _NUMBER, mark, _NUMBER), _END, _NO_DECIMAL_AFTER)
    for mark in (" ?[-/一] ?", r"\. ?")
)
# 2024年03-05, but not the span 2024年10-12月.
_MIXED_MARKS = _pattern(
    _START, _parts(YEAR, "[-/.年]", r"[01]\d", "[-/.月]", r"[0-3]\d"), r"(?![\d月]|\.\d)"
)
_DAY_THEN_NAME, _NAME_THEN_DAY, _YEAR_THEN_NAME = _with_month_named(MONTH_NAME)
_WHOLE = (
    _CHINESE,
    *_SPACED,
    _AFTER_A_NUMBER,
    # Not within a version number such as 1.2.2019.1.2.
    _pattern(r"(?<!\.\d\.)(?<!\.\d\d\.)", _ONE_MARK, _END, _NO_DECIMAL_AFTER),
    # In "1.May 2024" the 1 numbers a list.
    _pattern(_START, r"(?!\d\d?\.[a-z]++\.? )", _DAY_THEN_NAME, _END),
    _pattern(_NAME_THEN_DAY, _END),
    _pattern(_START, _YEAR_THEN_NAME),
    _pattern(_START, YEAR_LAST, _END),
)
# 20240305, which may as well be a number.
_EIGHT_DIGITS = _parts(YEAR, "", r"\d\d", "", r"\d\d")
_HOUR_AND_MINUTE = r"(?:[01]\d|2[0-3])[0-5]\d"
_COMPACT = _pattern(_START, _EIGHT_DIGITS, rf"(?:{_HOUR_AND_MINUTE}(?:[0-5]\d)?)?", _END)
_YEAR_FIRST = (_CHINESE, *_SPACED, _WITH_ONE_MARK, _AFTER_A_NUMBER, _MIXED_MARKS)
# Without the spaced spellings: 2000 - 3 - 5 may be a result, an empty cell and a range.
_UNSPACED = (
    _CHINESE,
    _WITH_ONE_MARK,
    _AFTER_A_NUMBER,
    _pattern(_NO_DIGIT_BEFORE, _EIGHT_DIGITS, rf"(?:{_HOUR_AND_MINUTE}[0-5]\d)?(?!\d)"),
)
_LOOSE = (
    _pattern(
        _parts(r"\d{1,4}", r"\s?[-/.年]\s?", _NUMBER, r"\s?[-/.月]\s?", r"\d{4}(?!:)|\d\d?"), "日?"
    ),
    _pattern(_EIGHT_DIGITS, r"(?!\d)"),
    *map(_pattern, _with_month_named(rf"{MONTH_WORD}\.?")),
    _pattern(_parts(_DAY, "[-/. ]?", MONTH_WORD, r"\.?,?[-/ ]?", r"\d\d"), r"(?![\d:])"),
)
# Partial dates, which lack the day, the year or the century, or are not written in digits.
_PARTIAL = (
    rf"(?<!\d){YEAR}\s?年(?:\s?\d\d?\s?月份?|度)?(?!龄)",
    rf"(?<![\d.])(?:\d\d年)?{_VALID_MONTH}月\s?[0-3]?\d[日号]",
    rf"(?<![\d.])\d\d年{_VALID_MONTH}月",
    rf"[一二]{_HAN_DIGIT}{{3}}年(?:{_HAN_NUMBER}{{1,2}}月(?:{_HAN_NUMBER}{{1,3}}日)?)?",
    rf"{_START}(?<!\d-){YEAR}[-/](?:0[1-9]|1[0-2])(?![\d.])",
    rf"{_START}(?:0[1-9]|1[0-2])/{YEAR}(?![\d.])",
    rf"(?:{_START}\d\d?[ -])?{MONTH_NAME}[ ,.-]{{1,2}}{YEAR}(?!\d)",
    rf"{_START}\d\d?(?P<mark>[-/]){MONTH_NAME}(?P=mark)\d\d(?!\d)",
    rf"{_START}\d\d(?P<mark>[-/.])\d\d(?P=mark)\d\d(?= ?\d\d:\d\d)",
    rf"{_START}\d\d/[0-3]\d/[0-3]\d(?![\d./])",
)
_GROUPS = ("first", "second", "third")
_YEAR_SOMEWHERE = re.compile(_ANY_YEAR)


def _is_name(part: str) -> bool:
    return part[0].isalpha()


def _in_order(parts: Sequence[str], order: str) -> date | None:
    year, month, day = (parts[order.index(letter)].lower() for letter in "YMD")
    try:
        # Two-digit years run from 1969 to 2068, as for strptime.
        century = (2000 if int(year) < 69 else 1900) if len(year) == 2 else 0
        number = _MONTH_NUMBERS[month[:3]] if _is_name(month) else int(month)
        found = date(century + int(year), number, int(day.rstrip("stndrh")))
    except (KeyError, ValueError, OverflowError):
        return None
    return found if found.year in YEARS else None


def _readings(parts: Sequence[str], orders: Iterable[str]) -> dict[str, date]:
    return {order: day for order in orders if (day := _in_order(parts, order))}


def _evident_order(parts: Sequence[str], text: str, orders: Sequence[str] = ORDERS) -> str | None:
    """The order that the spelling shows. `orders` settles only what a spelling leaves open."""
    if len(parts[0]) == 4 and parts[0].isdigit():
        return "YDM" if "YDM" in orders else "YMD"
    if "年" in text:
        return "YMD"
    if _is_name(parts[0]):
        return "MDY"
    if _is_name(parts[1]):
        return "YMD" if list(orders) == ["YMD"] and len(parts[2]) < 4 else "DMY"
    return None


def only_day(readings: dict[str, date]) -> date | None:
    """The day on which all readings agree, if there is one."""
    days = set(readings.values())
    return days.pop() if len(days) == 1 else None


class WrittenDate(NamedTuple):
    """A date found in a text, with the day that it means in each possible order, such as DMY.

    `readings` is empty for a partial or impossible date.

    `match` includes a weekday and a time after the date. Its group `date` is without them.
    """

    match: re.Match[str]
    readings: dict[str, date]

    @property
    def start(self) -> int:
        return self.match.start()

    @property
    def end(self) -> int:
        return self.match.end()

    @property
    def day(self) -> date | None:
        return only_day(self.readings)

    @property
    def parts(self) -> tuple[str, ...]:
        """The three parts of a complete date, as they are written."""
        return self.match.group(*_GROUPS)


def _read(match: re.Match[str]) -> WrittenDate:
    parts = match.group(*_GROUPS)
    order = _evident_order(parts, match["date"])
    return WrittenDate(match, _readings(parts, [order] if order else ORDERS))


def _first_at(patterns: Iterable[str], text: str, start: int) -> WrittenDate | None:
    for pattern in patterns:
        if match := _compiled(pattern).match(text, start):
            return _read(match)
    return None


def _at_each_year(patterns: Sequence[str], text: str) -> Iterator[WrittenDate]:
    position = 0
    while year := _YEAR_SOMEWHERE.search(text, position):
        if found := _first_at(patterns, text, year.start()):
            yield found
        position = found.match.end("date") if found and found.day else year.start() + 1


def find_dates(text: str) -> list[date]:
    """Finds the valid year-first dates in free text or a file name, in order, 20240305 included."""
    found = _at_each_year(_UNSPACED, unicodedata.normalize("NFKC", text))
    return [day for each in found if (day := each.day)]


def is_only_a_date(identifier: str) -> bool:
    """Whether an id is just a date, and so says nothing about whose visit it is."""
    return len(identifier) <= len("YYYY-MM-DD") and bool(find_dates(identifier))


def year_first_dates(text: str) -> Iterator[WrittenDate]:
    """Finds year-first dates in half-width text, in order, even impossible ones. Skips 20240305."""
    return _at_each_year(_YEAR_FIRST, text)


def written_dates(text: str) -> Iterator[WrittenDate]:
    """Finds the dates that need no label: first complete dates, then partial ones.

    They may overlap. `text` must be half-width.
    """
    for pattern in _WHOLE:
        yield from map(_read, _compiled(pattern).finditer(text))
    for pattern in _PARTIAL:
        yield from (WrittenDate(match, {}) for match in _compiled(pattern).finditer(text))


def compact_dates(text: str) -> Iterator[WrittenDate]:
    """Finds valid dates with no separators, such as 20240305, which could also be numbers."""
    return (found for found in map(_read, _compiled(_COMPACT).finditer(text)) if found.day)


def date_at(text: str, start: int = 0) -> WrittenDate | None:
    """The whole date, or valid compact one, that begins at `start`."""
    if found := _first_at(_WHOLE, text, start):
        return found
    compact = _first_at([_COMPACT], text, start)
    return compact if compact and compact.day else None


def loose_date_at(text: str, start: int) -> WrittenDate | None:
    """The date at `start`, where a label announces one. Allows mixed separators and short years."""
    return _first_at(_LOOSE, text, start)


def pattern_for(day: date) -> str:
    """A pattern for `day` as prose may write it, allowing a few words round the month's name."""
    number, year = f"0?{day.day}", str(day.year)
    name = f"(?<![a-z])(?:{_full_or_short([MONTHS[day.month - 1]])})(?![a-z])"
    month, marks = f"(?:0?{day.month}|{name})", "[-/.,،年月 ]{1,3}"
    words = rf"(?:(?!{MONTH_NAME})[^0-9\n]){{0,8}}"
    spellings = (
        *map(marks.join, ((year, month, number), (number, month, year), (month, number, year))),
        *map(words.join, ((number, name, year), (name, number, year), (year, number, name))),
    )
    return f"(?<![0-9])(?:{'|'.join(spellings)})(?![0-9])"


def _in_style_of(model: str, name: str) -> str:
    """The name of a month or weekday, as short and in the same case as `model`."""
    name = name if model.lower() in MONTHS + _WEEKDAYS and model.lower() != "may" else name[:3]
    return name.upper() if model.isupper() else name if model.islower() else name.title()


def respelt(written: WrittenDate, day: date) -> list[tuple[int, int, str]]:
    """The changes (start, end, new text) that turn a date with one reading into `day`."""
    match, (order,) = written.match, written.readings
    year_group, month_group, day_group = (_GROUPS[order.index(letter)] for letter in "YMD")
    old_month, old_day = match[month_group], match[day_group].lower().rstrip("stndrh")
    numbers = [part for part in (old_month, old_day) if part.isdigit()]
    is_padded = any(number[0] == "0" for number in numbers) or (
        [len(number) for number in numbers] == [2, 2] and "年" not in match[0]
    )
    width = 2 if is_padded else 1
    ordinal = "" if match[day_group].isdigit() else _ORDINALS.get(day.day, "th")
    new = {
        year_group: str(day.year),
        month_group: f"{day.month:0{width}}",
        day_group: f"{day.day:0{width}}{ordinal}",
        "weekday": _HAN_WEEKDAYS[day.weekday()],
        "weekday_name": _in_style_of(match["weekday_name"] or "", _WEEKDAYS[day.weekday()]),
    }
    if _is_name(old_month):
        new[month_group] = _in_style_of(old_month, MONTHS[day.month - 1])
    return sorted((*match.span(group), text) for group, text in new.items() if match[group])


_CUT_NAMES = "|".join(name[:end] for name in MONTHS for end in range(len(name), 2, -1))
_CELL_PART = rf"\d++{_ORDINAL}|{_CUT_NAMES}"
_CELL_PARTS = (
    _parts(_CELL_PART, r"[-/.,،年\s]*", _CELL_PART, r"[-/.,،月\s]*", r"\d+") + r"\s?[日号]?"
)
_CELL_WEEKDAY = re.compile(rf"\(?(?:(?:星期|周)[{_HAN_WEEKDAYS}天]|\b{WEEKDAY_WORD}\.?)\)?")
_CELL_CLOCK = re.compile(
    r"(?:(?<=[\d日])t)?(?P<before>上午|中午|下午|早上|晚上|凌晨)?\s*(?<!\d)(?P<hour>\d\d?)[:时点]"
    r"(?:(?P<minute>\d\d?)(?:[:分](?:(?P<second>\d\d?)(?:[.,:]\d+)?秒?)?)?)?"
    r"\s*(?P<after>[ap]\.?m\.?|上午|下午)?\s*(?:z|utc|(?:utc|gmt)?[+-]\d\d(?::?\d\d)?)?$"
)
# Oracle writes 05-3月 -24 08.05.00.000 上午 by default, and Java mar 05 08:05:00 cst 2024.
_ORACLE = re.compile(
    r"(\d\d?)-(\d\d?月|[a-z]{3}) ?-(\d{2,4})(?: (\d\d)\.(\d\d)\.(\d\d)[.\d]*+(.*))?"
)
_JAVA = re.compile(r"([a-z]{3} \d\d?) (\d\d:\d\d:\d\d) [a-z]{3} (\d{4})")
_COMPACT_WITH_CLOCK = re.compile(r"(\d{8})[t _-]?(\d\d)(\d\d)(\d\d)?")


class CellDate(NamedTuple):
    """A cell that is a date. `is_evident` if its spelling alone shows the order of its parts."""

    parts: tuple[str, ...]
    readings: dict[str, date]
    is_evident: bool
    clock: time


def _split_clock(spelling: str) -> tuple[str, time]:
    """The text before the time of day, and that time. Raises ValueError for an impossible one.

    A time zone is dropped: the day that counts is the clinic's own.
    """
    if compact := _COMPACT_WITH_CLOCK.fullmatch(spelling):
        return compact[1], time(int(compact[2]), int(compact[3]), int(compact[4] or 0))
    if not (clock := _CELL_CLOCK.search(spelling)):
        return spelling.rstrip("."), time()
    hour = int(clock["hour"])
    if (half := clock["before"] or clock["after"]) and hour <= 12:
        is_afternoon = half[0] in "p下晚" or (half == "中午" and hour % 12 < 6)
        hour = hour % 12 + (12 if is_afternoon else 0)
    day = spelling[: clock.start()].rstrip(" ,-_:")
    return day, time(hour, int(clock["minute"] or 0), int(clock["second"] or 0))


def _ordinary_spelling(text: str) -> str:
    """Normalises a date cell: half-width, lower case, no weekday, no program-specific format."""
    text = _CELL_WEEKDAY.sub("", unicodedata.normalize("NFKC", text).lower()).strip(" ,'")
    if java := _JAVA.fullmatch(text):
        return f"{java[1]} {java[3]} {java[2]}"
    if oracle := _ORACLE.fullmatch(text):
        day, month, year, *clock, half = oracle.groups()
        names = {f"{number}月": name for number, name in enumerate(MONTHS, 1)}
        text = f"{day}-{names.get(month.lstrip('0'), month)}-{year}"
        return f"{text} {':'.join(clock)}{half}" if clock[0] else text
    # pandas writes 20240305.0 when a column of whole numbers has a gap.
    return text[:8] if len(text) == 10 and re.fullmatch(r"\d{8}\.0", text) else text


def read_cell(text: str, orders: Sequence[str] = ORDERS) -> CellDate | None:
    """Reads a text that is one date, with or without a weekday and a time, in each of `orders`."""
    if len(text) > _LONGEST_CELL:
        return None
    try:
        day, clock = _split_clock(_ordinary_spelling(text))
    except ValueError:
        return None
    parts: tuple[str, ...]
    if len(day) == 8 and day.isdecimal():
        parts = day[:4], day[4:6], day[6:]
        if "YDM" in orders or not _in_order(parts, "YMD"):
            parts = day[:2], day[2:4], day[4:]
    elif match := _compiled(_CELL_PARTS).fullmatch(day):
        parts = tuple(part if _is_name(part) else part.rstrip("stndrh") for part in match.groups())
    else:
        return None
    order = _evident_order(parts, day, orders)
    readings = _readings(parts, [order] if order else orders)
    return CellDate(parts, readings, bool(order), clock) if readings else None


def read_clock(text: str) -> time | None:
    """The time of day, if the text is nothing else."""
    with suppress(ValueError):
        day, clock = _split_clock(unicodedata.normalize("NFKC", text).lower())
        return None if day else clock
    return None
