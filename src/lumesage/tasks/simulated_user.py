"""The user in a dialogue, who can say only what a fact table holds."""

from pydantic import BaseModel

from lumesage.tasks import answers
from lumesage.tasks.choices import code


class Script(BaseModel, frozen=True):
    """`facts` are by topic. Any other question gets `unknown`."""

    language: str
    facts: dict[str, str]
    unknown: str
    most_questions: int


def user_says(script: str, said: list[str]) -> str | None:
    """The reply to the last of the system's texts. None ends the dialogue."""
    table = Script.model_validate_json(script)
    answer = answers.read_answer(said[-1], table.language)
    if answer is None or answer["status"] != "question" or len(said) > table.most_questions:
        return None
    return table.facts.get(code(answer.get("ask")), table.unknown)
