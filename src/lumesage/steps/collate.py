"""Puts each visit's photographs together, in page order."""

from collections import Counter, defaultdict

from lumesage.intake.reports import Matcher, is_image
from lumesage.records import layout
from lumesage.records.cohort_tables import stream_visits
from lumesage.records.collation import Collated
from lumesage.records.pages import Document, Page, PageText
from lumesage.records.pseudonyms import patient_shard
from lumesage.records.tables import count_rows, read_table, stream_table, write_table
from lumesage.settings.study import Study, input_path
from lumesage.steps.participants import evaluated_patients
from lumesage.steps.questions import ask_user
from lumesage.steps.running import run, say
from lumesage.transcription.files import collate, read_files
from lumesage.transcription.patient import sort_photographs
from lumesage.transcription.visit_dates import Question, read_answers


def _pages(patient_id: str) -> list[Page]:
    return read_table(layout.page_index(patient_shard(patient_id)), Page)


def _as_listed() -> list[Collated]:
    """A transcript lists each visit's files itself."""
    listed: dict[str | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for document in stream_table(layout.DOCUMENTS, Document):
        if document.visit_id:
            listed[document.patient_id][document.visit_id].append(document.document_id)
    collation: list[Collated] = []
    for patient_id in evaluated_patients():
        counts = Counter(page.document_id for page in _pages(patient_id))
        for visit_id, files in listed[patient_id].items():
            collation += collate(patient_id, visit_id, files, counts)
    return collation


def _as_read(visit_dates: str) -> tuple[list[Collated], list[Question]]:
    answers, matcher = read_answers(input_path(visit_dates)), Matcher(stream_visits(layout.INTAKE))
    collation, questions = [], []
    for patient_id in evaluated_patients():
        texts = read_table(layout.page_texts(patient_shard(patient_id)), PageText)
        files = read_files(_pages(patient_id), texts)
        images = {name: file for name, file in files.items() if is_image(name)}
        own = sort_photographs(patient_id, images, answers, matcher)
        collation += own.collation
        questions += own.questions
    return collation, questions


def main(study: Study) -> None:
    is_transcript = count_rows(layout.MARKS)
    collation, questions = (_as_listed(), []) if is_transcript else _as_read(study.visit_dates)
    write_table(layout.COLLATION, Collated, collation)
    ask_user("collate", questions, study.visit_dates)
    placed = [row.document_id for row in collation if not row.problem]
    say(f"collate: {len(placed)} image files make {len(set(placed))} reports")


if __name__ == "__main__":
    run(main)
