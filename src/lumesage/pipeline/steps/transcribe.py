"""Writes the workbook of a cohort that has none, from what its pages say."""

from lumesage.cohort.report_files import contents_of, patient_folders, report_files
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.pages import Page, PageText
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.study import Study, input_path
from lumesage.core.tables import read_table
from lumesage.pages.transcribe.files import read_files
from lumesage.pages.transcribe.patient import transcribe_patient
from lumesage.pages.transcribe.visit_dates import read_answers
from lumesage.pages.transcribe.workbook import write_transcript
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.visit_questions import ask_user


def main(study: Study) -> None:
    cohort = study.cohort
    assert isinstance(cohort, FileCohort) and cohort.reports
    answers = read_answers(input_path(cohort.visit_dates))
    visits, questions = [], []
    for patient_id in patient_folders(
        report_files(input_path(cohort.reports)), cohort, study.split
    ):
        shard = patient_shard(patient_id)
        files = read_files(
            read_table(paths.page_index(shard), Page),
            read_table(paths.page_texts(shard), PageText),
            read_table(paths.second_texts(shard), PageText),
        )
        own = transcribe_patient(patient_id, files, answers)
        visits += own.visits
        questions += own.questions
    ask_user("transcribe", questions, cohort.visit_dates)
    labs = [row for visit in visits for row in visit.labs]
    if not labs:
        raise UserError(
            f"No report has a clear date and a lab result. Answer in {cohort.visit_dates}, and run "
            "again."
            if questions
            else f"No lab result was read in {cohort.reports}. `lumesage extract --all FILE` shows "
            "what is read in a file."
        )
    folder, names = input_path(cohort.reports), {file for visit in visits for file in visit.files}
    write_transcript(paths.TRANSCRIPT, visits, {n: contents_of(folder / n)[1] for n in names})
    rows = [*labs, *(row for visit in visits for row in visit.exams)]
    unconfirmed = sum(row.support == "unconfirmed" for row in rows)
    say(
        f"transcribe: {len(rows)} results and exams, of which {unconfirmed} are to be checked, "
        f"are in {paths.TRANSCRIPT}. To correct them, work on a copy outside {paths.RESULTS}/."
    )


if __name__ == "__main__":
    run(main)
