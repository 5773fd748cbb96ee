"""Questions, and the prompts that pose them."""

import json
from datetime import date
from typing import Literal, NamedTuple, NotRequired, TypedDict

Track = Literal["A", "B", "C"]


class Item(NamedTuple):
    """One question, the same on every track. `reference` is JSON that only its task reads."""

    item_id: str
    patient_id: str
    task: int
    kind: str
    language: str
    question: str
    answer_format: str
    # In the order shown, which is not the order in time.
    visit_ids: list[str]
    cutoff: date
    field_ids: list[str]
    reference: str
    # Shared by an unanswerable item and its answerable twin.
    pair_id: str | None = None


class Part(TypedDict):
    """Text, or an image by its path and digest."""

    text: NotRequired[str]
    image: NotRequired[str]
    sha256: NotRequired[str]


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    parts: list[Part]


class Prompt(NamedTuple):
    """`messages` is all that a system gets to see."""

    item_id: str
    patient_id: str
    track: Track
    messages: str

    def decoded(self) -> list[Message]:
        messages: list[Message] = json.loads(self.messages)
        return messages
