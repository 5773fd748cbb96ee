"""What a file's pages say of the visit that they belong to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from lumesage.facts.spelling import fold, squeeze
from lumesage.intake.dates import find_dates
from lumesage.pages.labelled_dates import LabelledDate
from lumesage.pages.reading import PageReading
from lumesage.privacy.names import has_form_of_name
from lumesage.records.content import load_content

_NUMBER = r"(?=[a-z-]*\d)[a-z\d][a-z\d-]{4,}"
_VALUES = {
    "visit_number": _NUMBER,
    "name": r"[一-鿿]{2,4}?(?=性 ?别|年 ?龄|先生|女士|[^一-鿿*]|$)(?! ?:)",
    "sex": r"男|女|male|female",
    "age": r"\d{1,3}(?![\d.~-]| ?(?:个?月|天|日|周(?!岁)|[md]\b|mo|day))",
}


class Clues(NamedTuple):
    """`dates` are by kind, as in visit_clues.yaml. `sure_dates` were also read a second time."""

    file: str
    dates: dict[str, set[date]]
    sure_dates: set[date]
    # Whatever their labels.
    all_dates: list[date]
    visit_numbers: set[str]
    all_numbers: set[str]
    printed_page: int | None
    names: set[str]

    def dated(self, *kinds: str) -> set[date]:
        return {day for kind in kinds for day in self.dates.get(kind, ())}


@cache
def _labelled(label: str) -> re.Pattern[str]:
    words = load_content("visit_clues.yaml")[label]
    # Another word before the label makes it someone else's, such as a doctor's name.
    start = "(?<![一-鿿])" if label == "name" else "(?<![a-z])(?<!上次)"
    return re.compile(f"{start}(?:{words}) ?:? ?({_VALUES[label]})", re.IGNORECASE)


@cache
def _kinds() -> dict[str, re.Pattern[str]]:
    kinds = load_content("visit_clues.yaml")["dates"]
    return {kind: re.compile(words, re.IGNORECASE) for kind, words in kinds.items()}


def _texts(pages: Iterable[PageReading]) -> list[str]:
    return [fold(line.text) for page in pages for line in page.lines]


def labelled_values(label: str, pages: Iterable[PageReading]) -> Counter[str]:
    """`label` is name, sex, age or visit_number."""
    values = (value.lower() for text in _texts(pages) for value in _labelled(label).findall(text))
    # Beside an empty field stands the next label.
    return Counter(filter(has_form_of_name, values) if label == "name" else values)


def _heads_columns(found: LabelledDate, page: PageReading) -> bool:
    """A comparison of years has one label before several dates."""
    printed = squeeze(found.label) + ":?" + re.escape(squeeze(found.text))
    return any(re.search(rf"{printed}(19|20)\d\d\D", squeeze(line.text)) for line in page.lines)


def _kind_of(label: str) -> str | None:
    """By its last word: 体检报告日期 is a report's date, and no visit's."""
    ends = {kind: found.end() for kind, own in _kinds().items() for found in own.finditer(label)}
    return None if "unrelated" in ends else max(ends, key=ends.__getitem__, default=None)


def dates_by_kind(page: PageReading) -> Iterator[tuple[str, date]]:
    for found in page.dates:
        if found.date and (kind := _kind_of(found.label)) and not _heads_columns(found, page):
            yield kind, date.fromisoformat(found.date)


def _all_dates(pages: Sequence[PageReading]) -> list[date]:
    labelled = [date.fromisoformat(d.date) for page in pages for d in page.dates if d.date]
    return labelled + [day for text in _texts(pages) for day in find_dates(text)]


def read_clues(
    file: str, pages: Sequence[PageReading], second: Sequence[PageReading] | None = None
) -> Clues:
    """Without a `second` reading, dates are taken as read, and names are not compared."""
    dates = defaultdict(set)
    for kind, day in (dated for page in pages for dated in dates_by_kind(page)):
        dates[kind].add(day)
    printed = (line.printed_page for page in pages[:1] for line in page.lines)
    return Clues(
        file,
        dict(dates),
        set(_all_dates(pages)) & set(_all_dates(pages if second is None else second)),
        _all_dates(pages),
        set(labelled_values("visit_number", pages)),
        {number for text in _texts(pages) for number in re.findall(_NUMBER, text.lower())},
        next(printed, None),
        set(labelled_values("name", pages) & labelled_values("name", second or ())),
    )
