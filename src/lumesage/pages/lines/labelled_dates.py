"""Finds the dates that a page prints with a label, such as 采样时间：2024-03-05 08:12."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import any_of, fold
from lumesage.core.dates import MONTH_WORD, WEEKDAY_WORD, WrittenDate, loose_date_at
from lumesage.pages.geometry import Word, enclosing
from lumesage.pages.page_words import page_words

_CLOCK = re.compile(r"[\s-]?\d\d?:\d\d(?::\d\d)?")
_LAST_YEAR = 2099
# Joins the text boxes. It is not a space, so a label cannot take a word from the box before.
_BREAK = "\t"


class LabelledDate(NamedTuple):
    """A printed date. `date` is ISO 8601, or None if ambiguous, as when day and month may swap."""

    label: str
    text: str
    date: str | None
    box: list[float]


@cache
def _label() -> re.Pattern[str]:
    """The pattern for a date's label and separator, where something like a date follows."""
    words = page_words()
    ending = rf"(?:{any_of(words.date_labels)})(?: ?/ ?time| (?:on|at))?"
    labels = (
        r"date(?: ?(?:/|&|and) ?time)? (?:of [a-z]{1,12}|[a-z]{2,12}(?:ed|wn|en))",
        f"[一-鿿]{{0,4}}?{ending}",
        rf"(?<![a-z])[a-z]{{3,12}} {ending}",
        rf"(?:{any_of(words.date_events)})(?:于|日| (?:on|at))?",
    )
    return re.compile(
        rf"({'|'.join(labels)})\s?:?\s?(?:{WEEKDAY_WORD},? )?(?=\d|{MONTH_WORD}\.?[-/ ]?\d)",
        re.IGNORECASE,
    )


def _iso(found: WrittenDate) -> str | None:
    """The date in ISO 8601, or None if it is ambiguous or implausible.

    A two-digit year is accepted only beside a month's name, as in 05MAR24.
    """
    first, second, third = found.parts
    is_clear = 4 in (len(first), len(third)) or not second.isdigit()
    day = found.day
    return day.isoformat() if day and is_clear and day.year <= _LAST_YEAR else None


def labelled_dates(words: list[Word]) -> Iterator[LabelledDate]:
    texts = [fold(word.text) for word in words]
    owners = [word for word, text in zip(words, texts, strict=True) for _ in text + _BREAK]
    line, end = _BREAK.join(texts), 0
    while label := _label().search(line, end):
        if not (found := loose_date_at(line, label.end())):
            end = label.start() + 1
            continue
        end = found.match.end("date")
        if clock := _CLOCK.match(line, end):
            end = clock.end()
        box = enclosing(word.box for word in owners[label.start() : end])
        yield LabelledDate(label[1], fold(line[found.start : end]), _iso(found), box)
