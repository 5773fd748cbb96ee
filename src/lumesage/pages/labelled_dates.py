"""Dates that a page prints with a label, such as 采样时间：2024-03-05 08:12."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lumesage.facts.spelling import any_of, fold
from lumesage.intake.dates import find_dates
from lumesage.pages.geometry import Word, enclosing
from lumesage.pages.vocabulary import page_words

_DATE = r"\d{1,4} ?[-/.年] ?\d\d? ?[-/.月] ?(?:\d{4}(?!:)|\d\d?)日?|(?:19|20)\d{6}(?!\d)"
_CLOCK = r"(?:[ -]?\d\d?:\d\d(?::\d\d)?)?"


class LabelledDate(NamedTuple):
    """`date` is ISO 8601, and None unless the year is printed first and in full."""

    label: str
    text: str
    date: str | None
    box: list[float]


def labelled_dates(words: list[Word]) -> Iterator[LabelledDate]:
    endings = any_of(page_words().date_labels)
    label = f"(?:[一-鿿]{{0,4}}?|(?:[a-z]{{1,12}} )?)(?:{endings})(?: of birth)?"
    texts = [fold(word.text) for word in words]
    owners = [word for word, text in zip(words, texts, strict=True) for _ in f"{text} "]
    for found in re.finditer(f"({label}) ?:? ?((?:{_DATE}){_CLOCK})", " ".join(texts), re.I):
        # The clock is cut off first, since OCR often drops the space before it.
        days = find_dates(re.split(r"[ -]?\d\d:", found[2])[0].replace(" ", ""))
        box = enclosing(word.box for word in owners[found.start() : found.end()])
        yield LabelledDate(found[1], found[2], days[0].isoformat() if days else None, box)
