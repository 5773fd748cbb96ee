"""Reads the fields of an answer that choose from a closed list."""

import re
from functools import cache

from lumesage.facts.spelling import by_spelling, fold, squeeze
from lumesage.records.content import load_content
from lumesage.tasks import answers


def code(value: object) -> str:
    """A code such as see_doctor_soon, in any case or spacing. A list of guesses matches none."""
    return re.sub(r"[\s_-]+", "_", fold(answers.text(value) or "").lower())


@cache
def _truths() -> dict[str, str]:
    return by_spelling(load_content("tasks/choices.yaml")["truths"])


def truth(value: object) -> bool | None:
    found = _truths().get(squeeze(answers.text(value) or ""))
    return None if found is None else found == "true"
