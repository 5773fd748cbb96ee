"""What a study adds to a run."""

from typing import Literal, NamedTuple

# An arm's prompt goes by its item's id, this, and the arm's name.
ARM_MARK = "@"


class Arm(NamedTuple):
    """`is_touched` says that injected noise reached what the item asks about."""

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
