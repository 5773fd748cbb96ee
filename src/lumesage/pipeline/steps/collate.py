"""Puts each visit's photographs together, in page order."""

from collections import Counter, defaultdict

from lumesage.cohort.report_files import is_image
from lumesage.cohort.report_matching import ReportMatcher
from lumesage.core import paths
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.cohort_tables import stream_visits
from lumesage.core.records.collation import Collated
from lumesage.core.records.pages import Document, Page, PageText
from lumesage.core.settings.study import Study, input_path
from lumesage.core.tables import count_rows, read_table, stream_table, write_table
from lumesage.pages.transcribe.files import collate, read_files
from lumesage.pages.transcribe.patient import sort_photographs
from lumesage.pages.transcribe.visit_dates import Question, read_answers
from lumesage.pipeline.jobs.participants import evaluated_patients
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.visit_questions import ask_user


def _pages(patient_id: str) -> list[Page]:
    return read_table(paths.page_index(patient_shard(patient_id)), Page)


def _as_listed() -> list[Collated]:
    """Groups each visit's files as they are listed in a workbook transcribed from the pages."""
    listed: dict[str | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for document in stream_table(paths.DOCUMENTS, Document):
        if document.visit_id:
            listed[document.patient_id][document.visit_id].append(document.document_id)
    collation: list[Collated] = []
    for patient_id in evaluated_patients():
        counts = Counter(page.document_id for page in _pages(patient_id))
        for visit_id, files in listed[patient_id].items():
            collation += collate(patient_id, visit_id, files, counts)
    return collation


def _as_read(visit_dates: str) -> tuple[list[Collated], list[Question]]:
    answers, matcher = (
        read_answers(input_path(visit_dates)),
        ReportMatcher(stream_visits(paths.INTAKE)),
    )
    collation, questions = [], []
    for patient_id in evaluated_patients():
        texts = read_table(paths.page_texts(patient_shard(patient_id)), PageText)
        files = read_files(_pages(patient_id), texts)
        images = {name: file for name, file in files.items() if is_image(name)}
        own = sort_photographs(patient_id, images, answers, matcher)
        collation += own.collation
        questions += own.questions
    return collation, questions


def main(study: Study) -> None:
    is_transcript = count_rows(paths.MARKS)
    collation, questions = (_as_listed(), []) if is_transcript else _as_read(study.visit_dates)
    write_table(paths.COLLATION, Collated, collation)
    ask_user("collate", questions, study.visit_dates)
    placed = [row.document_id for row in collation if not row.problem]
    say(f"collate: {len(placed)} image files make {len(set(placed))} reports")


if __name__ == "__main__":
    run(main)
