"""Replies and references in the terms of the answer format, so that they can be compared."""

import json
from typing import NamedTuple

from lumesage.core.records.items import Item
from lumesage.reporting.items.shards import as_json
from lumesage.tasks.answers import FREE_TEXT, read_answer
from lumesage.tasks.auxiliary_calls import whole_object
from lumesage.tasks.registry import TASKS


class Turn(NamedTuple):
    """`answer` is JSON: what the scoring read in `text`. Unless `is_all`, the text has more."""

    text: str
    answer: str | None = None
    is_all: bool = False


def system_turn(text: str, language: str) -> Turn:
    if not (answer := read_answer(text, language)):
        return Turn(text)
    return Turn(text, as_json(answer), bool(whole_object(text)))


def right_answer(item: Item) -> str:
    """As JSON: the first of the self-test's, without its sample prose."""
    right = next(TASKS[item.task].sample_answers(json.loads(item.reference), item.language))
    asked = {"ask": [earlier["ask"] for earlier in right.earlier]} if right.earlier else {}
    return as_json(asked | {k: v for k, v in right.answer.items() if k not in FREE_TEXT})
