"""Finds report files and matches each to a visit, by id or by date."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from lumesage.intake.dates import find_dates
from lumesage.records.cohort import Visit
from lumesage.records.errors import UserError
from lumesage.records.pages import Document
from lumesage.records.pdf import open_pdf

UNSETTLED = "no one visit's id or date is in its name or its text"
# A visit id shorter than this, such as 1, would be found in any text.
_SHORTEST_ID_IN_TEXT = 5
_OTHER_REPORT_FORMATS = {".jpg", ".jpeg", ".png", ".tif", ".tiff", ".doc", ".docx", ".zip", ".rar"}
_TOKEN = re.compile(r"[a-z0-9]+|[^\W\da-z_]+")


def _visible_files(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name == "__MACOSX":
            continue
        if entry.is_dir():
            yield from _visible_files(entry)
        else:
            yield entry


def report_files(folder: Path) -> list[str]:
    """The PDFs, by their paths inside `folder`."""
    if not folder.is_dir():
        raise UserError(f"The report folder {folder} does not exist (cohort.reports).")
    pdfs = [path for path in _visible_files(folder) if path.suffix.lower() == ".pdf"]
    for path in pdfs:
        if not path.is_file():
            raise UserError(f"{path} is a link to a file that does not exist.")
    return [path.relative_to(folder).as_posix() for path in pdfs]


def report_notes(folder: Path) -> list[str]:
    suffixes = Counter(path.suffix.lower() for path in _visible_files(folder))
    return [
        f"{count} {suffix} file(s) in the report folder were not read: only PDFs are."
        for suffix, count in sorted(suffixes.items())
        if suffix in _OTHER_REPORT_FORMATS
    ]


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
        tokens = _tokens(text)
        for length in self._lengths:
            runs = (tokens[start : start + length] for start in range(len(tokens)))
            if found := {match for run in runs for match in self._ids.get(run, ())}:
                return found
        return set()


class Matcher:
    def __init__(self, visits: Iterable[Visit]) -> None:
        self._visits: dict[str, list[Visit]] = defaultdict(list)
        self._owners: dict[str, set[str]] = defaultdict(set)
        for visit in visits:
            self._visits[visit.patient_id].append(visit)
            self._owners[visit.visit_id].add(visit.patient_id)
        self._patients = _IdIndex(self._visits)
        self._visit_ids = _IdIndex(self._owners)
        # An id made from a date says nothing about whose report it is.
        self._telling_ids = _IdIndex(
            visit_id
            for visit_id, owners in self._owners.items()
            if len(owners) == 1
            and len(visit_id) >= _SHORTEST_ID_IN_TEXT
            and len("".join(_tokens(visit_id))) >= _SHORTEST_ID_IN_TEXT
            and not (len(visit_id) <= len("YYYY-MM-DD") and find_dates(visit_id))
        )

    def _owners_named_in(self, text: str) -> set[str]:
        return {owner for found in self._telling_ids.within(text) for owner in self._owners[found]}

    def patient_of(self, document_id: str) -> str | None:
        path = PurePosixPath(document_id)
        folders = path.parts[:-1]
        sources = [
            *(self._patients.equal_to(folder) for folder in folders),
            *(self._patients.within(_without_dates(folder)) for folder in folders),
            self._owners_named_in(document_id),
            # Inside a folder, a file called 1.pdf is a first report and not patient 1's.
            set() if folders else self._patients.within(_without_dates(path.stem)),
        ]
        found = next((source for source in sources if source), set())
        return next(iter(found)) if len(found) == 1 else None

    def match(self, document: Document, page_texts: list[str]) -> Document:
        """By the file's name if that settles it, else by the first page that does."""
        unmatched = document._replace(visit_id=None, matched_by=None)
        if document.patient_id is None:
            return unmatched._replace(problem="its path names no one patient of the workbook")
        path = PurePosixPath(document.document_id)
        name = "/".join((*path.parts[1:-1], path.stem))
        for text in (name, *page_texts):
            owners = self._owners_named_in(text)
            if owners and document.patient_id not in owners:
                return unmatched._replace(problem="it carries another patient's visit id")
        visits = self._visits[document.patient_id]
        whole_name = self._visit_ids.equal_to(path.stem) if len(path.stem) > 2 else set()
        for ids, text in ((whole_name, name), *((set(), text) for text in page_texts)):
            ids = ids | self._telling_ids.within(text)
            days = set(find_dates(text))
            by_id = [visit for visit in visits if visit.visit_id in ids]
            by_date = [v for v in visits if v.registered_at and v.registered_at.date() in days]
            if len(by_id) == 1:
                return document._replace(visit_id=by_id[0].visit_id, matched_by="id", problem=None)
            if len(by_date) == 1:
                visit_id = by_date[0].visit_id
                return document._replace(visit_id=visit_id, matched_by="date", problem=None)
        return unmatched._replace(problem=UNSETTLED)


def _without_dates(text: str) -> str:
    return re.sub(r"(?:19|20)\d\d[-._年]\d\d?[-._月]\d\d?", " ", text)


def read_documents(folder: Path, visits: list[Visit]) -> list[Document]:
    matcher = Matcher(visits)
    documents = []
    for document_id in report_files(folder):
        content = hashlib.sha256()
        texts = []
        with open_pdf(folder / document_id) as pdf:
            for page in pdf.pages:
                texts.append(page.extract_text().strip())
                content.update(f"{texts[-1]}\0{len(page.curves)}\0".encode())
                for image in page.images:
                    stream = image["stream"]
                    content.update(stream.get_rawdata() or stream.get_data())
                page.close()
        document = Document(
            document_id,
            matcher.patient_of(document_id),
            None,
            None,
            pages=len(texts),
            text_pages=sum(map(bool, texts)),
            content_digest=content.hexdigest(),
        )
        documents.append(matcher.match(document, texts))
    return documents
