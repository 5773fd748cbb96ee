"""The user in a dialogue, who can say only what a fact table holds."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel

from lumesage.core.content import load_content
from lumesage.core.records.items import ChatMessage
from lumesage.tasks import answers
from lumesage.tasks.answer_fields import code
from lumesage.tasks.auxiliary_calls import object_schema, request_attempts, whole_object
from lumesage.tasks.check_types import Answer

PICK_SCHEMA = object_schema(topic={"type": ["string", "null"]})


class Script(BaseModel, frozen=True):
    """What the simulated user can say: `facts` by topic, and `unknown` to any other question."""

    language: str
    facts: dict[str, str]
    unknown: str
    most_questions: int


@cache
def _picking() -> Any:
    topics = list(load_content("tasks/dialogue.yaml")["topics"])
    return load_content("tasks/simulated_user.yaml") | {"topics": topics}


def _question(table: Script, said: list[str]) -> Answer | None:
    answer = answers.read_answer(said[-1], table.language)
    if answer is None or answer["status"] != "question" or len(said) > table.most_questions:
        return None
    return answer


def user_says(script: str, said: list[str], heard: str | None = None) -> str | None:
    """The reply to the last of the system's texts. None ends the dialogue."""
    table = Script.model_validate_json(script)
    question = _question(table, said)
    if question is None:
        return None
    return table.facts.get(heard or code(question.get("ask")), table.unknown)


def topic_requests(
    script: str, said: list[str], attempts: int
) -> Iterator[list[ChatMessage]] | None:
    """Requests for a model to map a free-form question to a topic. It is shown no fact.

    None if the question already names a topic of the menu.
    """
    question, words = _question(Script.model_validate_json(script), said), _picking()
    if question is None or code(question.get("ask")) in words["topics"]:
        return None
    asked = [question.get(key) for key in ("ask", "message") if question.get(key)]
    return request_attempts(words, {"question": asked, "topics": words["topics"]}, attempts)


def read_topic(text: str) -> str | None:
    """The topic that the model picked, or "" if it picked none. None if the reply is unreadable."""
    topic = whole_object(text).get("topic", False)
    return "" if topic is None else topic if topic in _picking()["topics"] else None
