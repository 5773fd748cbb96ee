"""Questions, and the prompts that pose them."""

import json
from datetime import date
from typing import Literal, NamedTuple, NotRequired, TypedDict, get_args

Track = Literal["A", "B", "C"]
Language = Literal["zh", "en", "hi", "es", "ar", "fr", "bn", "pt"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
# Its items are scenarios: they are about no patient, and are never pooled with the rest.
DIALOGUE = 7


def question_of(item_id: str) -> str:
    """The part of an id that an item shares with its translations."""
    return item_id.rpartition("-")[2]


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
    # JSON: see records/edits.py.
    edits: str = "[]"
    # The item that this one is a perturbation of.
    base_id: str | None = None
    # JSON: all that the simulated user of a dialogue can say.
    script: str | None = None


Reason = Literal["blank_page", "burnt", "edit_not_read_back", "twin"]
REASONS: dict[Reason, str] = {
    "blank_page": "Items dropped, as their page is shown blank",
    "burnt": "Items dropped, as their result or exam was burnt",
    "edit_not_read_back": "Items dropped, as their edit was not read back as meant",
    "twin": "Items dropped with their twin or base",
}


class Dropped(NamedTuple):
    """An item that was drawn, and is asked on no track."""

    item_id: str
    patient_id: str
    task: int
    reason: Reason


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
    script: str | None = None

    def decoded(self) -> list[Message]:
        messages: list[Message] = json.loads(self.messages)
        return messages
