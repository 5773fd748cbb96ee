"""Finds the report files in a folder, and records what each holds and whose it is."""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from pdfplumber.page import Page

from lumesage.cohort.report_matching import ReportMatcher
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.cohort.workbook.id_spellings import alike, is_placeholder
from lumesage.core.errors import UserError
from lumesage.core.files import digest, file_digest
from lumesage.core.messages import Message
from lumesage.core.pdf import each_page, open_pdf
from lumesage.core.records.cohort import Mark, Visit
from lumesage.core.records.pages import MAX_PIXELS, Document
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.method import Split

UNLISTED = "no visit of the transcript lists it: it is unclear, skipped, a copy or new"
UNREAD_IMAGE = "an image is matched only once a run has read it"
_IMAGES = {".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff", ".bmp", ".webp"}
_OTHER_REPORT_FORMATS = {".doc", ".docx", ".wps", ".ofd", ".dcm", ".gif", ".zip", ".rar", ".7z"}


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
    """Notes on the files that look like reports, but are in formats that are not read."""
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


def _as_listed(documents: list[Document], marks: Iterable[Mark]) -> list[Document]:
    """Gives each document the visit that lists it in a transcript, in the order of the lists.

    `lumesage extract` lists a path as it was typed, so paths are matched by their ends.
    """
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


def _page_contents(path: Path, page: Page) -> tuple[str, list[bytes]]:
    text = page.extract_text().strip()
    shown = [f"{text}\0{len(page.curves)}\0".encode()]
    for image in page.images:
        if math.prod(image["srcsize"]) > MAX_PIXELS:
            raise UserError(
                f"{path}, page {page.page_number}, holds a picture over the limit of "
                f"{MAX_PIXELS // 10**6} million pixels. Scan it at 600 dpi or less."
            )
        shown.append(image["stream"].get_rawdata() or image["stream"].get_data())
    return text, shown


def pdf_contents(path: Path) -> tuple[list[str], str]:
    """Each page's text, and a digest of all that the pages show.

    A damaged page counts as empty here. It is reported when it is drawn.
    """
    content, texts, damage = hashlib.sha256(), [], []
    with open_pdf(path) as pdf:
        for page in each_page(pdf):
            try:
                text, shown = _page_contents(path, page)
            except UserError:
                raise
            except Exception as error:  # the PDF parsers raise many kinds for a damaged page
                text, shown = "", []
                damage.append(error)
            texts.append(text)
            content.update(b"".join(shown))
        if len(damage) == len(texts):
            raise damage[0]
    return texts, content.hexdigest()


def contents_of(path: Path) -> tuple[list[str], str]:
    """Each page's own text, and a digest of what the file shows."""
    return ([""], file_digest(path)) if is_image(path.name) else pdf_contents(path)


def read_documents(folder: Path, visits: list[Visit], marks: Sequence[Mark] = ()) -> list[Document]:
    """A record of each report in `folder`, matched to its visit where that can be done.

    With the `marks` of a transcript, a file belongs to the visit that lists it.
    """
    matcher = ReportMatcher(visits)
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
        awaits_ocr = not is_pdf and document.patient_id
        documents.append(
            document._replace(problem=UNREAD_IMAGE)
            if awaits_ocr
            else matcher.match(document, texts)
        )
    return _as_listed(documents, marks) if any(mark.files for mark in marks) else documents


def patient_folders(files: Iterable[str], cohort: FileCohort, split: Split) -> dict[str, list[str]]:
    """Maps each patient who is to be read to their files, in a study with no workbook."""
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
