"""Dates that a page prints with a label, such as 采样时间：2024-03-05 08:12."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import any_of, fold
from lumesage.pages.geometry import Word, enclosing
from lumesage.pages.page_words import page_words

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    r"\d{1,4} ?[-/.年] ?\d\d? ?[-/.月] ?(?:\d{4}(?!:)|\d\d?)日?|(?:19|20)\d{6}(?!\d)"
    rf"|\d{{4}}[-/ ]{_MONTH}[-/ ]\d\d?(?!\d)"
    rf"|{_DAY}[-/. ]?{_MONTH},?[-/ ]?(?:(?:19|20)\d\d|\d\d(?![\d:]))"
    rf"|{_MONTH}[-/ ]?{_DAY}(?:, ?|[-/ ])(?:19|20)\d\d"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_CLOCK = r"(?:[ -]?\d\d?:\d\d(?::\d\d)?)?"
# Stands between text boxes. A label's first word is not taken from the box before it.
_BREAK = "\t"


class LabelledDate(NamedTuple):
    """`date` is ISO 8601, and None where the day and the month could be either way round."""

    label: str
    text: str
    date: str | None
    box: list[float]


@cache
def _pattern() -> re.Pattern[str]:
    words = page_words()
    ending = rf"(?:{any_of(words.date_labels)})(?: ?/ ?time| (?:on|at))?"
    labels = (
        r"date(?: ?(?:/|&|and) ?time)? (?:of [a-z]{1,12}|[a-z]{2,12}(?:ed|wn|en))",
        f"[一-鿿]{{0,4}}?{ending}",
        rf"(?<![a-z])[a-z]{{3,12}} {ending}",
        rf"(?:{any_of(words.date_events)})(?:于|日| (?:on|at))?",
    )
    label, date = "|".join(labels), _DATE.replace(" ?", r"\s?")
    clock = _CLOCK.replace("[ -]", r"[\s-]")
    return re.compile(
        rf"({label})\s?:?\s?{_WEEKDAY}(?P<text>(?P<day>{date}){clock})", re.IGNORECASE
    )


def _iso(text: str) -> str | None:
    parts = re.findall(r"\d+|(?<![a-z])[a-z]{3}", text.lower())
    if len(parts) == 1:
        parts = [text[:4], text[4:6], text[6:]]
    if len(parts[0]) == 4:
        formats = ["%Y %m %d", "%Y %b %d"]
    elif re.search("[A-Za-z]", text):
        formats = ["%d %b %Y", "%b %d %Y", "%d %b %y"]
    else:
        formats = ["%d %m %Y", "%m %d %Y"]
    days = set()
    for form in formats:
        with suppress(ValueError):
            days.add(datetime.strptime(" ".join(parts), form).date())
    return days.pop().isoformat() if len(days) == 1 and 1900 <= min(days).year < 2100 else None


def labelled_dates(words: list[Word]) -> Iterator[LabelledDate]:
    texts = [fold(word.text) for word in words]
    owners = [word for word, text in zip(words, texts, strict=True) for _ in text + _BREAK]
    for found in _pattern().finditer(_BREAK.join(texts)):
        box = enclosing(word.box for word in owners[found.start() : found.end()])
        yield LabelledDate(found[1], fold(found["text"]), _iso(found["day"]), box)
