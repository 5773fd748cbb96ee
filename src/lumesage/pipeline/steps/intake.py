"""Reads the workbook, and lists the report files."""

from lumesage.cohort.report_files import read_documents, report_notes
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.cohort.workbook.reader import read_cohort
from lumesage.core import paths
from lumesage.core.messages import write_messages
from lumesage.core.records.cohort import Mark
from lumesage.core.records.cohort_tables import save_cohort
from lumesage.core.records.pages import Document
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.study import Study, input_path
from lumesage.core.tables import write_table
from lumesage.pages.align.bases import marks_for_current_files
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    own = isinstance(study.cohort, FileCohort) and study.cohort.workbook
    made = paths.TRANSCRIPT if study.reports_alone else paths.WORKBOOK
    withdrawn = Withdrawn(study.cohort)
    whole = read_cohort(input_path(own) if own else made, study.reading, withdrawn)
    cohort, left = withdrawn.without(whole), withdrawn.count(v.patient_id for v in whole.visits)
    documents, notes = [], list(cohort.notes)
    if study.scans:
        # Against all visits, or a report of one who has withdrawn could pass for another's.
        documents = read_documents(input_path(study.scans), whole.visits, whole.marks)
        documents = withdrawn.documents_without(documents, input_path(study.scans))
        notes += report_notes(input_path(study.scans))
    save_cohort(paths.INTAKE, cohort)
    write_table(paths.DOCUMENTS, Document, documents)
    write_table(paths.MARKS, Mark, marks_for_current_files(cohort.marks, documents))
    write_messages(paths.INTAKE_NOTES, {"format": 1, "notes": notes, "withdrawn": left})
    visits, labs, exams = len(cohort.visits), len(cohort.labs), len(cohort.exams)
    say(f"intake: {visits} visits, {labs} lab rows, {exams} exams")
    if left["patients"]:
        say(f"intake: patients who have withdrawn, and are left out: {left['patients']}")
    for note in notes:
        say(f"intake: {note}")


if __name__ == "__main__":
    run(main)
