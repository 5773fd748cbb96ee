"""Finds report files, and matches each to a patient and a visit by id, date or folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from lumesage.cohort.report_clues import (
    IdIndex,
    periods,
    significant_length,
    stated_visit_date,
    survey,
    with_names_apart,
    without_dates,
    without_results,
    without_word,
)
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.cohort.workbook.id_spellings import alike, id_key, is_placeholder
from lumesage.core.dates import find_dates, is_only_a_date
from lumesage.core.errors import UserError
from lumesage.core.files import digest, file_digest
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Mark, Visit
from lumesage.core.records.pages import Document
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.method import Split

UNLISTED = "no visit of the transcript lists it: it is unclear, skipped, a copy or new"
UNREAD_IMAGE = "an image is matched only once a run has read it"
UNSETTLED = "no one visit's id or date is in its name or its text"
# A visit id shorter than this, such as 1, would be found in any text.
_SHORTEST_ID_IN_TEXT = 5
_SHORTEST_ID_IN_NAME = 3
_IMAGES = {".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff", ".bmp", ".webp"}
_OTHER_REPORT_FORMATS = {".doc", ".docx", ".wps", ".ofd", ".dcm", ".gif", ".zip", ".rar", ".7z"}
# Of a patient's identifiers, a name or an id card number. An employer's folder holds many people.
_PERSONAL = re.compile(r"[一-鿿]{2,4}|[0-9]{17}[0-9Xx]")


def _visible_files(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name == "__MACOSX":
            continue
        if entry.is_dir():
            yield from _visible_files(entry)
        else:
            yield entry


def is_image(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _IMAGES


def natural_order(name: str) -> list[tuple[str, int]]:
    """A key by which 2.jpg comes before 10.jpg, and scan.jpg before scan (2).jpg."""
    stem = str(PurePosixPath(name).with_suffix("")).casefold()
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", stem)]


def report_files(folder: Path) -> list[str]:
    """The PDFs and images, by their paths inside `folder`."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Check --reports or cohort.reports.")
    files = [path for path in _visible_files(folder) if path.suffix.lower() in {".pdf", *_IMAGES}]
    for path in files:
        if not path.is_file():
            raise UserError(f"{path} is a link to a file that does not exist.")
    return [path.relative_to(folder).as_posix() for path in files]


def report_notes(folder: Path) -> list[Message]:
    suffixes = Counter(path.suffix.lower() for path in _visible_files(folder))
    return [
        Message(
            "{count:d} {suffix} file(s) in the report folder were not read: "
            "only PDFs and images are.",
            count=count,
            suffix=suffix,
        )
        for suffix, count in sorted(suffixes.items())
        if suffix in _OTHER_REPORT_FORMATS
    ]


class Matcher:
    def __init__(self, visits: Iterable[Visit]) -> None:
        self._visits: dict[str, list[Visit]] = defaultdict(list)
        self._owners: dict[str, set[str]] = defaultdict(set)
        self._bearers: dict[str, set[str]] = defaultdict(set)
        for visit in visits:
            self._visits[visit.patient_id].append(visit)
            self._owners[visit.visit_id].add(visit.patient_id)
            for text in (visit.identifiers or "").splitlines():
                if _PERSONAL.fullmatch(text):
                    self._bearers[text].add(visit.patient_id)
        self._patients = IdIndex(self._visits)
        self._spelled: dict[str, set[str]] = defaultdict(set)
        for patient in self._visits:
            self._spelled[id_key(patient)].add(patient)
        self._telling_patients = IdIndex(
            patient
            for patient in self._visits
            if not patient.isdigit() or significant_length(patient) >= _SHORTEST_ID_IN_TEXT
        )
        self._personal = IdIndex(self._bearers)
        # An id made from a date says nothing about whose report it is.
        self._telling_ids = IdIndex(
            visit_id
            for visit_id, owners in self._owners.items()
            if len(owners) == 1
            and significant_length(visit_id) >= _SHORTEST_ID_IN_TEXT
            and not is_only_a_date(visit_id)
        )

    def _owners_named_in(self, text: str) -> set[str]:
        return {owner for found in self._telling_ids.within(text) for owner in self._owners[found]}

    def patient_of(self, document_id: str) -> str | None:
        """By the path alone, so that it is known before any page is read."""
        path = PurePosixPath(document_id)
        if len(path.parts) > 1 and path.parts[0] in self._visits:
            return path.parts[0]
        folders = PurePosixPath(without_dates(path.parent.as_posix())).parts
        stem = without_dates(path.stem)
        named = self._personal.within(with_names_apart(document_id))
        sources = [
            *(self._patients.equal_to(folder) for folder in folders),
            *(self._spelled.get(id_key(folder), set()) for folder in folders),
            *(self._patients.within(folder) for folder in folders),
            self._owners_named_in(document_id),
            # Inside a folder, a file called 1.pdf is a first report and not patient 1's.
            (self._telling_patients if path.parent.name else self._patients).within(stem),
            {patient for text in named for patient in self._bearers[text]},
        ]
        found = next((source for source in sources if source), set())
        return next(iter(found)) if len(found) == 1 else None

    def match(self, document: Document, page_texts: list[str]) -> Document:
        """An id outweighs a date, a date a year, and the file's name its text."""
        if document.matched_by == "list":
            return document
        unmatched = document._replace(visit_id=None, matched_by=None)
        patient = document.patient_id
        texts = [without_results(text) for text in page_texts]
        if patient is None:
            owners = set().union(*map(self._owners_named_in, texts))
            advice = f"; by its text it belongs in the folder {min(owners)}" if owners else ""
            problem = "its path names no one patient of the workbook"
            return unmatched._replace(problem=problem + advice * (len(owners) == 1))
        # A patient id such as P20230325 is no clue to the visit.
        name = without_word(str(PurePosixPath(document.document_id).with_suffix("")), patient)
        named = (self._telling_patients.within(name), *map(self._owners_named_in, (name, *texts)))
        if any(owners and patient not in owners for owners in named):
            return unmatched._replace(problem="it carries another patient's id or visit id")
        visits = self._visits[patient]
        in_name = self._with_id_in_name(visits, name)
        on_pages = [
            [visit for visit in visits if visit.visit_id in ids]
            for ids in map(self._telling_ids.within, texts)
        ]
        printed = {visit for found in on_pages for visit in found}
        if len(in_name) == 1 and printed and in_name[0] not in printed:
            return unmatched._replace(problem="its name and its text give different visit ids")
        by_date = _dated(visits, name, [without_word(text, patient) for text in page_texts])
        if by_id := _first_alone((in_name, *on_pages)):
            return document._replace(visit_id=by_id.visit_id, matched_by="id", problem=None)
        if dated := _first_alone(by_date):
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
        index = IdIndex(usable)
        ids = index.equal_to(PurePosixPath(name).name) or {
            found
            for found in index.within(without_dates(name))
            if found in name or significant_length(found) >= _SHORTEST_ID_IN_NAME
        }
        return [visit for visit in visits if visit.visit_id in ids]


def _first_alone(choices: Iterable[list[Visit]]) -> Visit | None:
    return next((visits[0] for visits in choices if len(visits) == 1), None)


def _dated(visits: list[Visit], name: str, page_texts: list[str]) -> Iterator[list[Visit]]:
    """The visits that each clue fits, surest clue first."""
    days = [(visit, visit.registered_at.date()) for visit in visits if visit.registered_at]
    in_name, stated = find_dates(name), stated_visit_date(page_texts)
    yield [visit for visit, day in days if day in in_name]
    if stated:
        yield [visit for visit, day in days if day == stated]
        return
    if not in_name and (named := periods(name)):
        yield [v for v, day in days if named & {(day.year, None), (day.year, day.month)}]
        return
    # Later pages compare with earlier visits, so only the first page with a date is believed.
    on_page = next(filter(None, map(find_dates, page_texts)), [])
    yield [visit for visit, day in days if day in on_page]


def _as_listed(documents: list[Document], marks: Iterable[Mark]) -> list[Document]:
    """In the order of the lists. `lumesage extract` lists a path as it was typed."""
    left, listed = {document.document_id: document for document in documents}, []
    for mark in marks:
        for file in mark.files if mark.visit_id else ():
            parts = PurePosixPath(file).parts
            endings = ("/".join(parts[start:]) for start in range(len(parts)))
            own = (e for e in endings if e in left and left[e].patient_id == mark.patient_id)
            if name := next(own, None):
                listed.append(left.pop(name)._replace(visit_id=mark.visit_id, problem=None))
    listed += [document._replace(visit_id=None, problem=UNLISTED) for document in left.values()]
    return [document._replace(matched_by="list") for document in listed]


def contents_of(path: Path) -> tuple[list[str], str]:
    """Each page's own text, and a digest of what the file shows."""
    return ([""], file_digest(path)) if is_image(path.name) else survey(path)


def read_documents(folder: Path, visits: list[Visit], marks: Sequence[Mark] = ()) -> list[Document]:
    """With the `marks` of a transcript, a file belongs to the visit that lists it."""
    matcher = Matcher(visits)
    documents = []
    for document_id in report_files(folder):
        path, is_pdf = folder / document_id, not is_image(document_id)
        texts, content_digest = contents_of(path)
        document = Document(
            document_id,
            matcher.patient_of(document_id),
            None,
            None,
            pages=len(texts),
            text_pages=sum(map(bool, texts)),
            content_digest=content_digest,
        )
        # A camera names a file by the day on which the photograph was taken.
        is_open = not is_pdf and document.patient_id
        documents.append(
            document._replace(problem=UNREAD_IMAGE) if is_open else matcher.match(document, texts)
        )
    return _as_listed(documents, marks) if any(mark.files for mark in marks) else documents


def patient_folders(files: Iterable[str], cohort: FileCohort, split: Split) -> dict[str, list[str]]:
    """Each patient whose reports are to be read, with their files."""
    patients, withdrawn = defaultdict(list), Withdrawn(cohort)
    for file in files:
        folder, is_inside, _ = file.partition("/")
        if not is_inside:
            raise UserError(
                f"{file} lies directly in {cohort.reports}, so it is not known whose it is. "
                "Put each patient's files in a folder of their own."
            )
        if folder != folder.strip():
            raise UserError(f"Take the spaces off the ends of the folder's name '{folder}'.")
        if folder not in withdrawn:
            patients[folder].append(file)
    for folder in filter(is_placeholder, patients):
        raise UserError(
            f"The folder '{folder}' in {cohort.reports} names no one, and may hold several "
            "people's reports. Give each person a folder with an id of their own."
        )
    if groups := alike(patients):
        raise UserError(
            f"These folders in {cohort.reports} differ only in spelling: "
            f"{'; '.join(' and '.join(group) for group in groups)}. Join one person's files in "
            "one folder, and give two people clearly different ids."
        )
    # The same draw as the split's, made here so that no one else's pages are read.
    chosen = sorted(patients, key=lambda patient: digest("sample", patient))[: withdrawn.places]
    wanted = {*chosen, *(patient for listed in split.fixed.values() for patient in listed)}
    return {patient: patients[patient] for patient in sorted(wanted & patients.keys())}
