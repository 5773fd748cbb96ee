"""One patient's files as they were read, and what each says of the visit that it belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.cohort.report_files import is_image
from lumesage.core.content import load_content
from lumesage.core.dates import YEAR, find_dates
from lumesage.core.files import digest
from lumesage.core.records.collation import Collated
from lumesage.core.records.pages import Document, Page, PageText
from lumesage.pages.deidentify.names import has_form_of_name
from lumesage.pages.lines.labelled_dates import LabelledDate
from lumesage.pages.lines.report import PageReading, problem_with, read_pages

_NUMBER = r"(?=[a-z-]*\d)[a-z\d][a-z\d-]{4,}"
_VALUES = {
    "visit_number": _NUMBER,
    "name": r"[一-鿿]{2,4}?(?=性 ?别|年 ?龄|先生|女士|[^一-鿿*]|$)(?! ?:)",
    "sex": r"男|女|male|female",
    "age": r"\d{1,3}(?![\d.~-]| ?(?:个?月|天|日|周(?!岁)|[md]\b|mo|day))",
}


class VisitClues(NamedTuple):
    """What a file prints that may show which visit it belongs to.

    `dates` is keyed by the kinds in visit_clues.yaml. `sure_dates` were found by both readings.
    """

    file: str
    dates: dict[str, set[date]]
    sure_dates: set[date]
    # Every date in the file, labelled or not.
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
    """Counts the values printed after a kind of `label`: name, sex, age or visit_number."""
    values = (value.lower() for text in _texts(pages) for value in _labelled(label).findall(text))
    # After an empty name field the match would be the next label, so the form is checked.
    return Counter(filter(has_form_of_name, values) if label == "name" else values)


def _heads_columns(found: LabelledDate, page: PageReading) -> bool:
    """Whether the date is the first of several after one label, as in a comparison of years."""
    printed = squeeze(found.label) + ":?" + re.escape(squeeze(found.text))
    return any(re.search(rf"{printed}{YEAR}\D", squeeze(line.text)) for line in page.lines)


def _kind_of(label: str) -> str | None:
    """The kind of date that a label gives, by its last word: 体检报告日期 is a report's date."""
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
) -> VisitClues:
    """The file's clues. With no `second` reading, all dates count as sure and no name is kept."""
    dates = defaultdict(set)
    for kind, day in (dated for page in pages for dated in dates_by_kind(page)):
        dates[kind].add(day)
    printed = (line.printed_page for page in pages[:1] for line in page.lines)
    return VisitClues(
        file,
        dict(dates),
        set(_all_dates(pages)) & set(_all_dates(pages if second is None else second)),
        _all_dates(pages),
        set(labelled_values("visit_number", pages)),
        {number for text in _texts(pages) for number in re.findall(_NUMBER, text.lower())},
        next(printed, None),
        set(labelled_values("name", pages) & labelled_values("name", second or ())),
    )


def collated_documents(listed: Iterable[Document], collation: Iterable[Collated]) -> list[Document]:
    """The documents, with the photographs of each visit merged into one."""
    places, members = {row.file: row for row in collation}, defaultdict(list)
    for document in listed:
        at = places.get(document.document_id)
        members[at.document_id if at else document.document_id].append(document)
    documents = []
    for document_id, (first, *others) in members.items():
        if at := places.get(first.document_id):
            own = [first, *others]
            first = first._replace(
                document_id=document_id,
                pages=sum(places[file.document_id].pages for file in own),
                content_digest=digest(sorted(file.content_digest or "" for file in own)),
            )
            if at.problem:
                first = first._replace(visit_id=None, matched_by="list", problem=at.problem)
        documents.append(first)
    return documents


@dataclass
class ReadFile:
    """One file's pages and their text.

    `texts` omits illegible pages, and `second` is their second reading.
    """

    name: str
    pages: list[Page]
    texts: list[PageText]
    second: list[PageText] | None

    @cached_property
    def readings(self) -> list[PageReading]:
        return list(read_pages(self.texts))

    @cached_property
    def second_readings(self) -> list[PageReading]:
        return self.readings if self.second == self.texts else list(read_pages(self.second or ()))

    def clues(self) -> VisitClues:
        second = None if self.second is None else self.second_readings
        return read_clues(self.name, self.readings, second)


def read_files(
    pages: Sequence[Page], texts: Sequence[PageText], second: Iterable[PageText] | None = None
) -> dict[str, ReadFile]:
    """Groups pages by file. A page with a text layer counts as its own second reading."""
    again = {(text.document_id, text.page): text for text in second or ()}
    files: dict[str, ReadFile] = {}
    for page, text in zip(pages, texts, strict=True):
        new = ReadFile(page.document_id, [], [], None if second is None else [])
        file = files.setdefault(page.document_id, new)
        file.pages.append(page)
        if not problem_with(page, text):
            file.texts.append(text)
            if file.second is not None:
                file.second.append(again.get((text.document_id, text.page), text))
    return files


def duplicate_files(files: Iterable[ReadFile]) -> set[str]:
    """The names of the files whose pages are identical to an earlier file's."""
    names = defaultdict(list)
    for file in files:
        if file.texts:
            names[tuple(page.sha256 for page in file.pages)].append(file.name)
    return {name for same in names.values() for name in same[1:]}


def collate(
    patient_id: str, visit: str, files: Iterable[str], page_counts: Mapping[str, int]
) -> Iterator[Collated]:
    """Numbers the pages of a visit's image files as one document. `visit` is its date or its id."""
    images, first_page = list(filter(is_image, files)), 1
    for file in images:
        folder = PurePosixPath(images[0]).parent
        # A folder may hold several patients' files, each named for its own.
        whose = "" if patient_id in folder.parts else patient_id
        document_id = folder / " ".join(filter(None, (whose, visit, "photographs")))
        yield Collated(patient_id, file, document_id.as_posix(), first_page, page_counts[file])
        first_page += page_counts[file]
