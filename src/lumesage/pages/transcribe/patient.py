"""Turns one patient's files into visits: transcripts, or documents to match with a workbook."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from lumesage.cohort.report_files import is_image
from lumesage.cohort.report_matching import UNSETTLED, ReportMatcher
from lumesage.cohort.workbook.linking import UNDATED
from lumesage.core.records.collation import Collated, collated
from lumesage.core.records.pages import Document
from lumesage.pages.deidentify.identifiers import learn, scrub
from lumesage.pages.text_layer import KEY as TEXT_LAYER
from lumesage.pages.transcribe.files import ReadFile, collate, duplicate_files
from lumesage.pages.transcribe.grouping import NO_DATE, Unclear, group_files, in_page_order
from lumesage.pages.transcribe.transcript import ReadDocument, Transcript, transcribe
from lumesage.pages.transcribe.visit_dates import Question

NOT_IN_WORKBOOK = "the workbook has no one visit with its date or number"
Answers = Mapping[str, date | None]


class TranscribedPatient(NamedTuple):
    visits: list[Transcript]
    questions: list[Question]


class SortedPhotographs(NamedTuple):
    collation: list[Collated]
    questions: list[Question]


def _questions(patient_id: str, unclear: Mapping[str, Unclear]) -> list[Question]:
    return [
        Question(patient_id, file, reason, suggestion.isoformat() if suggestion else None)
        for file, (reason, suggestion) in unclear.items()
    ]


def _page_counts(files: Mapping[str, ReadFile]) -> dict[str, int]:
    return {name: len(file.pages) for name, file in files.items()}


def _document(files: list[ReadFile], collation: list[Collated]) -> ReadDocument:
    starts = {row.file: row.first_page for row in collation}
    texts = collated((text for file in files for text in file.texts), collation)
    # Photographs are read anew in their order, since a table or an exam may run on.
    whole = files[0]
    if len(files) > 1:
        second = collated((text for file in files for text in file.second or ()), collation)
        whole = ReadFile("", [], texts, second)
    return ReadDocument(
        whole.readings,
        whole.second_readings,
        {
            starts.get(file.name, 1) + page.page - 1: (file.name, page.page)
            for file in files
            for page in file.pages
        },
        frozenset(text.page for text in texts if text.key == TEXT_LAYER),
    )


def _documents(names: list[str], files: Mapping[str, ReadFile]) -> Iterator[ReadDocument]:
    if collation := list(collate("", "", names, _page_counts(files))):
        yield _document([files[row.file] for row in collation], collation)
    yield from (_document([files[name]], []) for name in names if not is_image(name))


def transcribe_patient(
    patient_id: str, files: Mapping[str, ReadFile], answers: Answers
) -> TranscribedPatient:
    """A transcript of each visit, and questions about files whose visit is unclear.

    `files` is keyed by path within the report folder, which starts with the patient's own folder.
    """
    paths = {name: PurePosixPath(name).parts for name in files}
    folders = {name: "/".join(parts[:2]) for name, parts in paths.items() if len(parts) > 2}
    repeats = duplicate_files(files.values())
    clues = (file.clues() for file in files.values() if file.name not in repeats)
    grouping = group_files(clues, folders, answers)
    known = learn((text for file in files.values() for text in file.texts), ())
    visits = [
        transcribe(
            patient_id,
            day.isoformat(),
            day,
            list(_documents(names, files)),
            partial(scrub, known=known),
        )
        for day, names in grouping.visits.items()
    ]
    # A patient with no clear visit is still counted, as left out.
    nothing = transcribe(patient_id, UNDATED, None, [])
    return TranscribedPatient(visits or [nothing], _questions(patient_id, grouping.unclear))


def sort_photographs(
    patient_id: str, images: Mapping[str, ReadFile], answers: Answers, matcher: ReportMatcher
) -> SortedPhotographs:
    """Groups a patient's photographs into documents, each of which must be a workbook's visit."""
    parents = {name: PurePosixPath(name).parent for name in images}
    folders = {
        name: parent.as_posix()
        for name, parent in parents.items()
        if matcher.patient_of(f"{parent.parent}/-") == patient_id
    }
    repeats, counts = duplicate_files(images.values()), _page_counts(images)
    clues = {name: file.clues() for name, file in images.items() if name not in repeats}
    visits, unclear = group_files(clues.values(), folders, answers)
    # A folder's name may say which visit it is, where its pages do not.
    undated = defaultdict(list)
    for name, why in unclear.items():
        if name in folders and why.reason == NO_DATE:
            undated[folders[name]].append(clues[name])
    groups = [(day.isoformat(), names) for day, names in visits.items()]
    collation: list[Collated] = []
    for label, names in [*groups, *(("", in_page_order(own)) for own in undated.values())]:
        rows = list(collate(patient_id, label, names, counts))
        texts = [" ".join(text.texts) for name in names for text in images[name].texts]
        document = Document(rows[0].document_id, patient_id, None, None, len(texts), 0)
        if matcher.match(document, texts).problem != UNSETTLED or answers.keys() >= set(names):
            collation += rows
            unclear = {name: why for name, why in unclear.items() if name not in names}
        elif label:
            unclear |= dict.fromkeys(names, Unclear(NOT_IN_WORKBOOK))
    problems = dict.fromkeys(images, "it is to be skipped")
    problems |= dict.fromkeys(repeats, "it is a copy of another file")
    problems |= {name: why.reason for name, why in unclear.items()}
    placed = {row.file for row in collation}
    collation += [
        Collated(patient_id, name, name, 1, counts[name], problem)
        for name, problem in problems.items()
        if name not in placed
    ]
    return SortedPhotographs(collation, _questions(patient_id, unclear))
