"""Which side of the split each visit is on."""

from typing import Literal, NamedTuple

Partition = Literal["train", "development", "hidden_test", "public"]


class Assignment(NamedTuple):
    """`partition` is null for a visit that takes no part, and `left_out` then says why."""

    patient_id: str
    visit_id: str
    partition: Partition | None
    evaluated: bool
    left_out: str | None = None
    fold: int | None = None
