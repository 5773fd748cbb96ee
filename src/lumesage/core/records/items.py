"""Questions, the edits that they make to reports, and the prompts that pose them."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict, get_args

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from lumesage.core import messages
from lumesage.core.content import built_in_languages, language_codes
from lumesage.core.files import digest
from lumesage.core.task_definitions import scenario_tasks

Track = Literal["A", "B", "C"]


def _check_language(code: str) -> str:
    if code not in built_in_languages() and code not in (known := language_codes()):
        raise ValueError(
            f"there is no language '{code}'. Known: {', '.join(known)}. To add it, run "
            f"`lumesage language {code}` and translate the file that it writes"
        )
    return code


# A code in content/languages.yaml.
Language = Annotated[str, AfterValidator(_check_language)]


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
    # JSON: a list of `Edit`.
    edits: str = "[]"
    # The item that this one is a perturbation of.
    base_id: str | None = None
    # JSON: all that the simulated user of a dialogue can say.
    script: str | None = None

    @property
    def is_scenario(self) -> bool:
        """Whether it is synthetic: about no patient, and never pooled with those that are."""
        return self.task in scenario_tasks()

    @property
    def is_dialogue(self) -> bool:
        return self.script is not None


Reason = Literal["blank_page", "burnt", "edit_not_read_back", "twin"]
REASONS: dict[Reason, str] = {
    "blank_page": messages.Message("Items dropped, as their page is shown blank"),
    "burnt": messages.Message("Items dropped, as their result or exam was redacted"),
    "edit_not_read_back": messages.Message(
        "Items dropped, as their edit was not read back as meant"
    ),
    "twin": messages.Message("Items dropped with their twin or base"),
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


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    parts: list[Part]


class Prompt(NamedTuple):
    """One item on one track. `messages` is JSON, and is all that a system gets to see."""

    item_id: str
    patient_id: str
    track: Track
    messages: str
    script: str | None = None

    def decoded(self) -> list[ChatMessage]:
        messages: list[ChatMessage] = json.loads(self.messages)
        return messages


Cell = Literal["name", "value", "unit", "range", "flag"]
CELLS: tuple[Cell, ...] = get_args(Cell)
# Panel, name, value, unit, range and flag, as a prompt lists a result.
Row = tuple[str | None, str, str | None, str | None, str | None, str | None]
# A reprinted report gives each result as an object: each key, with the cell's place in a `Row`.
ROW_KEYS = {"项目": 1, "参考范围": 4, "提示": 5, "单位": 3, "结果": 2, "检验组": 0}


def row_of(keyed: Mapping[str, str | None]) -> list[str | None]:
    return [keyed[key] for key in sorted(ROW_KEYS, key=ROW_KEYS.__getitem__)]


class _Edit(BaseModel, frozen=True, extra="forbid"):
    visit_id: str


class Retype(_Edit, frozen=True):
    """Prints other text in one cell of a result's row. No text leaves the cell blank."""

    kind: Literal["retype"] = "retype"
    field_id: str
    cell: Cell
    text: str | None


class HideRow(_Edit, frozen=True):
    kind: Literal["hide_row"] = "hide_row"
    field_id: str


class Reword(_Edit, frozen=True):
    """Prints another conclusion for the exam in that row of the workbook."""

    kind: Literal["reword"] = "reword"
    source_row: int
    conclusion: str


class AddPage(_Edit, frozen=True):
    """One more page at the end of the report. Its text is Chinese, as the reports are."""

    kind: Literal["add_page"] = "add_page"
    title: str
    lines: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()


class Redate(_Edit, frozen=True):
    """Moves every date in the report."""

    kind: Literal["redate"] = "redate"
    days: int


class Reverse(_Edit, frozen=True):
    """Shows the report's pages last to first."""

    kind: Literal["reverse"] = "reverse"


class Reprint(_Edit, frozen=True):
    """The same facts, laid out another way. Page numbers may change."""

    kind: Literal["reprint"] = "reprint"


Edit = Retype | HideRow | Reword | AddPage | Redate | Reverse | Reprint
_EDITS = TypeAdapter(tuple[Annotated[Edit, Field(discriminator="kind")], ...])


def encode(edits: Iterable[Edit]) -> str:
    return _EDITS.dump_json(tuple(edits)).decode()


@lru_cache(maxsize=4096)
def decode(text: str) -> tuple[Edit, ...]:
    edits: tuple[Edit, ...] = _EDITS.validate_json(text)
    return edits


def edits_of(visit_id: str, edits: Iterable[Edit]) -> tuple[Edit, ...]:
    return tuple(edit for edit in edits if edit.visit_id == visit_id)


def view_id(visit_id: str, edits: Iterable[Edit]) -> str:
    """The id of a visit's report with these edits. Items with the same edits share its pages."""
    own = edits_of(visit_id, edits)
    return f"{visit_id}~{digest(encode(own))[:12]}" if own else visit_id


# Separates the item's id from the arm's name, in the id of an arm's prompt.
ARM_MARK = "@"


class Arm(NamedTuple):
    """One item in one arm (experimental condition) of a study.

    `is_touched` says that injected noise reached what the item asks about.
    """

    item_id: str
    name: str
    is_touched: bool = False


class Trace(NamedTuple):
    """A wrong answer on track C, once for each misreading of what it was asked about.

    `report` counts in the order of the prompt. `box` is the row's place on its page.
    """

    system: str
    item_id: str
    patient_id: str
    repeat: int
    right_on_b: bool
    outcome: Literal["misread", "input_right", "no_answer"]
    kind: str | None = None
    report: int | None = None
    page: int | None = None
    name: str | None = None
    expected: str | None = None
    read: str | None = None
    field_id: str | None = None
    box: list[float] | None = None
