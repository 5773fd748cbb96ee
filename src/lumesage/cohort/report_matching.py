"""Matches a report file to a patient and a visit, by the ids and dates in its path and text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from pathlib import PurePosixPath

from lumesage.cohort.workbook.id_spellings import id_key
from lumesage.core.content import load_content
from lumesage.core.dates import YEAR, YEAR_AND_MONTH, find_dates, is_only_a_date
from lumesage.core.records.cohort import Visit
from lumesage.core.records.pages import Document

# The last words of a problem, before the id of the patient whom the report seems to be about.
BELONGS_IN = "belongs in the folder "
UNSETTLED = "no one visit's id or date is in its name or its text"
# A visit id shorter than this, such as 1, would be found in any text.
_SHORTEST_ID_IN_TEXT = 5
_SHORTEST_ID_IN_NAME = 3
# The identifiers that mark one person: a name or an id card number, but not an employer.
_PERSONAL = re.compile(r"[一-鿿]{2,4}|[0-9]{17}[0-9Xx]")
_TOKEN = re.compile(r"[a-z0-9]+|[^\W\da-z_]+")
_DATE = re.compile(rf"(?<![0-9A-Za-z]){YEAR_AND_MONTH}(?![0-9A-Za-z])")
_PERIOD = re.compile(rf"(?<![0-9A-Za-z])({YEAR})(?:[-._年/](0?[1-9]|1[0-2]))?(?![0-9A-Za-z])")
_SHORT_NUMBER = re.compile(r"(?<![0-9A-Za-z_-])\d{1,7}(?![0-9A-Za-z_-])")
_LABEL_CHARACTERS = 12


@cache
def _words() -> dict[str, re.Pattern[str]]:
    words = load_content("report_words.yaml")
    patterns = {
        "visit_date": (
            rf"(?P<other>(?:{words['other_visit']}) ?)?(?:{words['visit_date']})"
            r"[\s:]{0,9}(?P<date>[\d 年月/._-]{8,20})"
        ),
        "id_label": rf"(?:{words['id_label']})[\s:]*$",
        "joined": words["joined_to_names"],
    }
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}


def _tokens(text: str) -> tuple[str, ...]:
    words = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    # Spreadsheets drop the zeros that file names keep.
    return tuple((word.lstrip("0") or "0") if word.isdigit() else word for word in words)


class _IdIndex:
    """Finds ids as whole words, so that P1 is not found in P10."""

    def __init__(self, identifiers: Iterable[str]) -> None:
        self._ids: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for identifier in identifiers:
            self._ids[_tokens(identifier)].add(identifier)
        self._lengths = sorted({len(tokens) for tokens in self._ids if tokens}, reverse=True)

    def equal_to(self, text: str) -> set[str]:
        found = self._ids.get(_tokens(text), set())
        return {text} if text in found else found

    def within(self, text: str) -> set[str]:
        """The ids found in `text`. If they differ in their number of words, only the longest."""
        tokens = _tokens(text)
        for length in self._lengths:
            runs = (tokens[start : start + length] for start in range(len(tokens)))
            if found := {match for run in runs for match in self._ids.get(run, ())}:
                # 007 and 7 may be two ids; then only the exact spelling counts.
                return found if len(found) == 1 else _spelled_exactly(found, text) or found
        return set()


def _spelled_exactly(ids: set[str], text: str) -> set[str]:
    if len(set(map(_tokens, ids))) > 1:
        return set()
    return {each for each in ids if _without_word(text, each) != text}


def _significant_length(identifier: str) -> int:
    """An id's length without punctuation and leading zeros."""
    return len("".join(_tokens(identifier)))


def _without_word(text: str, word: str) -> str:
    return re.sub(rf"(?<![0-9A-Za-z]){re.escape(word)}(?![0-9A-Za-z])", " ", text)


def _without_dates(path: str) -> str:
    """Removes a path's dates, even across folders, so that the 03 of 2024/03/ is no patient id."""
    return _DATE.sub(" ", path)


def _with_names_apart(path: str) -> str:
    """The path without words that are joined to a person's name, as in 测试甲体检报告."""
    return _words()["joined"].sub(" ", path)


def _without_results(text: str) -> str:
    """Removes short numbers with no id label before them, so that a result is not read as an id."""

    def kept(number: re.Match[str]) -> str:
        before = text[max(0, number.start() - _LABEL_CHARACTERS) : number.start()]
        return number[0] if _words()["id_label"].search(before.replace("：", ":")) else " "

    return _SHORT_NUMBER.sub(kept, text)


def _stated_visit_date(page_texts: list[str]) -> date | None:
    """The date most often labelled as the visit's own. A comparison table has earlier ones."""
    stated = Counter(
        day
        for text in page_texts
        for match in _words()["visit_date"].finditer(unicodedata.normalize("NFKC", text))
        if not match["other"]
        for day in find_dates(match["date"])[:1]
    )
    return stated.most_common(1)[0][0] if stated else None


def _periods(path: str) -> set[tuple[int, int | None]]:
    """The years in a path, each with its month if it has one."""
    found = _PERIOD.finditer(unicodedata.normalize("NFKC", path))
    return {(int(match[1]), int(match[2]) if match[2] else None) for match in found}


class ReportMatcher:
    """Matches reports to the given visits. Where clues disagree, a report is left unmatched."""

    def __init__(self, visits: Iterable[Visit]) -> None:
        self._visits: dict[str, list[Visit]] = defaultdict(list)
        self._owners: dict[str, set[str]] = defaultdict(set)
        self._patients_by_identifier: dict[str, set[str]] = defaultdict(set)
        for visit in visits:
            self._visits[visit.patient_id].append(visit)
            self._owners[visit.visit_id].add(visit.patient_id)
            for text in (visit.identifiers or "").splitlines():
                if _PERSONAL.fullmatch(text):
                    self._patients_by_identifier[text].add(visit.patient_id)
        self._patients = _IdIndex(self._visits)
        self._spelled: dict[str, set[str]] = defaultdict(set)
        for patient in self._visits:
            self._spelled[id_key(patient)].add(patient)
        self._distinctive_patients = _IdIndex(
            patient
            for patient in self._visits
            if not patient.isdigit() or _significant_length(patient) >= _SHORTEST_ID_IN_TEXT
        )
        self._personal = _IdIndex(self._patients_by_identifier)
        # An id made from a date says nothing about whose report it is.
        self._distinctive_visit_ids = _IdIndex(
            visit_id
            for visit_id, owners in self._owners.items()
            if len(owners) == 1
            and _significant_length(visit_id) >= _SHORTEST_ID_IN_TEXT
            and not is_only_a_date(visit_id)
        )

    def _owners_named_in(self, text: str) -> set[str]:
        return {
            owner
            for found in self._distinctive_visit_ids.within(text)
            for owner in self._owners[found]
        }

    def patient_of(self, document_id: str) -> str | None:
        """Whose report this is, by its path alone, so that it is known before a page is read."""
        path = PurePosixPath(document_id)
        if len(path.parts) > 1 and path.parts[0] in self._visits:
            return path.parts[0]
        folders = PurePosixPath(_without_dates(path.parent.as_posix())).parts
        stem = _without_dates(path.stem)
        named = self._personal.within(_with_names_apart(document_id))
        sources = [
            *(self._patients.equal_to(folder) for folder in folders),
            *(self._spelled.get(id_key(folder), set()) for folder in folders),
            *(self._patients.within(folder) for folder in folders),
            self._owners_named_in(document_id),
            # Inside a folder, a file called 1.pdf is a first report and not patient 1's.
            (self._distinctive_patients if path.parent.name else self._patients).within(stem),
            {patient for text in named for patient in self._patients_by_identifier[text]},
        ]
        found = next((source for source in sources if source), set())
        return next(iter(found)) if len(found) == 1 else None

    def match(self, document: Document, page_texts: list[str]) -> Document:
        """The document with its visit, or with the reason why it has none.

        An id outweighs a date, a date outweighs a year, and the file's name outweighs its text.
        """
        if document.matched_by == "list":
            return document
        unmatched = document._replace(visit_id=None, matched_by=None)
        patient = document.patient_id
        texts = [_without_results(text) for text in page_texts]
        if patient is None:
            owners = set().union(*map(self._owners_named_in, texts))
            problem = "its path names no one patient of the workbook"
            if len(owners) == 1:
                problem += f"; by its text it {BELONGS_IN}{min(owners)}"
            return unmatched._replace(problem=problem)
        # A patient id such as P20230325 is no clue to the visit.
        name = _without_word(str(PurePosixPath(document.document_id).with_suffix("")), patient)
        named = (
            self._distinctive_patients.within(name),
            *map(self._owners_named_in, (name, *texts)),
        )
        if any(owners and patient not in owners for owners in named):
            return unmatched._replace(problem="it carries another patient's id or visit id")
        visits = self._visits[patient]
        in_name = self._with_id_in_name(visits, name)
        on_pages = [
            [visit for visit in visits if visit.visit_id in ids]
            for ids in map(self._distinctive_visit_ids.within, texts)
        ]
        printed = {visit for found in on_pages for visit in found}
        if len(in_name) == 1 and printed and in_name[0] not in printed:
            return unmatched._replace(problem="its name and its text give different visit ids")
        by_date = _visits_by_date(
            visits, name, [_without_word(text, patient) for text in page_texts]
        )
        if by_id := _first_unique((in_name, *on_pages)):
            return document._replace(visit_id=by_id.visit_id, matched_by="id", problem=None)
        if dated := _first_unique(by_date):
            return document._replace(visit_id=dated.visit_id, matched_by="date", problem=None)
        return unmatched._replace(problem=UNSETTLED)

    @staticmethod
    def _with_id_in_name(visits: list[Visit], name: str) -> list[Visit]:
        # 2.pdf may be a second file rather than visit 2.
        usable = (
            visit.visit_id
            for visit in visits
            if not is_only_a_date(visit.visit_id)
            and not (visit.visit_id.isdigit() and len(visit.visit_id) < _SHORTEST_ID_IN_NAME)
        )
        index = _IdIndex(usable)
        ids = index.equal_to(PurePosixPath(name).name) or {
            found
            for found in index.within(_without_dates(name))
            if found in name or _significant_length(found) >= _SHORTEST_ID_IN_NAME
        }
        return [visit for visit in visits if visit.visit_id in ids]


def _first_unique(choices: Iterable[list[Visit]]) -> Visit | None:
    return next((visits[0] for visits in choices if len(visits) == 1), None)


def _visits_by_date(visits: list[Visit], name: str, page_texts: list[str]) -> Iterator[list[Visit]]:
    """The visits that each clue fits, surest clue first."""
    days = [(visit, visit.registered_at.date()) for visit in visits if visit.registered_at]
    in_name, stated = find_dates(name), _stated_visit_date(page_texts)
    yield [visit for visit, day in days if day in in_name]
    if stated:
        yield [visit for visit, day in days if day == stated]
        return
    if not in_name and (named := _periods(name)):
        yield [v for v, day in days if named & {(day.year, None), (day.year, day.month)}]
        return
    # Later pages compare with earlier visits, so only the first page with a date is believed.
    on_page = next(filter(None, map(find_dates, page_texts)), [])
    yield [visit for visit, day in days if day in on_page]
