"""Asks the user, in the visit-dates form, which visit each unclear report file belongs to."""

from lumesage.core import paths
from lumesage.core.settings.study import input_path
from lumesage.core.tables import write_table
from lumesage.pages.transcribe.visit_dates import Question, add_questions
from lumesage.pipeline.jobs.process import say


def ask_user(step: str, questions: list[Question], setting: str) -> None:
    write_table(paths.questions(step), Question, questions)
    if questions:
        add_questions(input_path(setting), questions)
        say(
            f"{step}: the visit of {len(questions)} file(s) is unclear, so they are left out. "
            f"Answer in {setting} and run again."
        )
