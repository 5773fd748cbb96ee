"""The tasks by their numbers in the protocol."""

from collections.abc import Iterator
from typing import Protocol

from lumesage.core.records.items import Item
from lumesage.tasks import (
    change,
    comparability,
    dialogue,
    integration,
    locate,
    missing,
    perturbation,
    readers,
)
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference, SampleAnswer
from lumesage.tasks.item_maker import ItemOptions
from lumesage.tasks.patient_record import PatientRecord


class Task(Protocol):
    # What a cohort must have for the task to have items, as the report says it.
    NEEDS: str
    # Metrics in which lower is better.
    ERRORS: tuple[str, ...]

    def make_items(self, record: PatientRecord, options: ItemOptions) -> Iterator[Item]: ...

    def metrics(self, reference: Reference) -> tuple[str, ...]:
        """What `check` would measure. An item that got no answer still counts in each."""

    def check(self, reference: Reference, answer: Answer, context: CheckContext) -> CheckResult: ...

    def sample_answers(self, reference: Reference, language: str) -> Iterator[SampleAnswer]:
        """A right answer first, then other right ones and ones with a planted fault."""


TASKS: dict[int, Task] = {
    1: locate,
    2: comparability,
    3: change,
    4: integration,
    5: missing,
    6: readers,
    7: dialogue,
    8: perturbation,
}
