"""Puts the files whose visit is unclear to the user."""

from lumesage.records import layout
from lumesage.records.tables import write_table
from lumesage.settings.study import input_path
from lumesage.steps.running import say
from lumesage.transcription.visit_dates import Question, add_questions


def ask_user(step: str, questions: list[Question], setting: str) -> None:
    write_table(layout.questions(step), Question, questions)
    if questions:
        add_questions(input_path(setting), questions)
        say(
            f"{step}: the visit of {len(questions)} file(s) is unclear, so they are left out. "
            f"Answer in {setting} and run again."
        )
