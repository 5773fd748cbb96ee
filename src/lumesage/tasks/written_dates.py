"""Reads a date as an answer in any of the languages writes it."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache

from lumesage.cohort.facts.vocabulary import any_of
from lumesage.core.dates import MONTHS, CellDate, only_day, pattern_for, read_cell
from lumesage.core.languages import cldr_locale, languages
from lumesage.tasks.notation import Glossary, phrases, unaccented

_LONGEST = 60
_ORDERS = ("DMY", "MDY")
# With mixed marks, as in 1.5-2000, three numbers are a range.
_ONE_MARK = re.compile(r"\d ?([-/.]) ?\d\d? ?\1 ?\d{4}")


def _cldr_month_names(language: str) -> Iterator[tuple[int, str]]:
    """Each month's number with each of its names. 3月 and 三月 are numbers, and left out."""
    locale = cldr_locale(language)
    for widths in locale.months.values() if locale else ():
        for number, name in (*widths["wide"].items(), *widths["abbreviated"].items()):
            if not re.search(r"\d|月", name):
                yield number, name.rstrip(".")


@cache
def english_months() -> Glossary:
    """Translates months' names, from CLDR and the content file, into those of `core.dates`."""
    known: dict[str, list[str]] = {month: [] for month in MONTHS}
    for language in languages():
        for number, name in _cldr_month_names(language):
            known[MONTHS[number - 1]].append(name)
    # Where two languages have one word for different months, the content file decides.
    return Glossary(known, dict(zip(MONTHS, phrases()["months"], strict=True)))


@cache
def _fillers() -> Glossary:
    return Glossary({" ": phrases()["date_fillers"]})


def _is_no_number(found: CellDate, text: str) -> bool:
    """Any field may be tried as a date, so it needs a four-digit year and marks round its month."""
    first, _, third = found.parts
    if not found.is_evident:
        return len(third) == 4 and bool(_ONE_MARK.search(text))
    has_year = len(third) == 4 or (len(first) == 4 and first.isdigit())
    return has_year and not re.search(r"(?<![.\d])\d{8}", text)


def read_date(text: str, language: str | None = None) -> date | None:
    """03/04/2024 is a date only in a language that puts the day first. 15/04/2024 always is."""
    if len(text) > _LONGEST:
        return None
    text = unaccented(text)
    if any(map(str.isalpha, text)):
        text = _fillers().translate(english_months().translate(text))
    found = read_cell(text, _ORDERS)
    if not found or not _is_no_number(found, text):
        return None
    if language and languages()[language].day_first and "DMY" in found.readings:
        return found.readings["DMY"]
    return only_day(found.readings)


def pattern_in_prose(day: date) -> str:
    """`pattern_for`, and the day's three numbers with a word between, as in 2024년 3월 5일."""
    filler = f" ?(?i:{any_of(map(unaccented, phrases()['date_fillers']))}) ?"
    numbers = str(day.year), f"0?{day.month}", f"0?{day.day}"
    worded = f"{filler.join(numbers)}|{filler.join(reversed(numbers))}"
    return f"{pattern_for(day)}|(?<![0-9])(?:{worded})(?![0-9])"
