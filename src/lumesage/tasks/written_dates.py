"""Reads a date as any of the eight languages writes it."""

import re
from datetime import date
from functools import cache

from lumesage.tasks.notation import Glossary, phrases, unaccented

_LONGEST = 60
_TIME = re.compile(r"[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:\d\d)?$")
_APART = "[-/.,، 年月]+"
_YEAR_FIRST = re.compile(
    rf"(?P<year>\d{{4}}){_APART}M?(?P<month>\d\d?){_APART}(?P<day>\d\d?) ?[日号]?"
)
_NAMED = (
    re.compile(rf"(?P<day>\d\d?)(?:{_APART})?M(?P<month>\d\d?){_APART}(?P<year>\d{{4}})"),
    re.compile(rf"M(?P<month>\d\d?){_APART}(?P<day>\d\d?){_APART}(?P<year>\d{{4}})"),
)
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4})")


@cache
def _glossary() -> Glossary:
    months = {f"M{number} ": names for number, names in enumerate(phrases()["months"], 1)}
    return Glossary(months, {" ": phrases()["date_fillers"]})


def _valid(year: str, month: str, day: str) -> date | None:
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        return None


def read_date(text: str, language: str | None = None) -> date | None:
    """03/04/2024 is a date only in a language that puts the day first. 15/04/2024 always is."""
    if len(text) > _LONGEST:
        return None
    text = _glossary().translate(_TIME.sub("", unaccented(text))).strip()
    for shape in (_YEAR_FIRST, *_NAMED):
        if found := shape.fullmatch(text):
            return _valid(**found.groupdict())
    if not (found := _YEAR_LAST.fullmatch(text)):
        return None
    first, _, second, year = found.groups()
    day_first, month_first = _valid(year, second, first), _valid(year, first, second)
    if day_first and month_first and day_first != month_first:
        return day_first if language in phrases()["day_first"] else None
    return day_first or month_first
