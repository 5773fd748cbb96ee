"""The tasks by their numbers in the protocol."""

from collections.abc import Iterator
from typing import Any, Protocol

from lumesage.records.items import Item
from lumesage.settings.method import Items, Scoring
from lumesage.tasks import change, locate, missing
from lumesage.tasks.answers import Answer
from lumesage.tasks.chart import Chart


class Task(Protocol):
    def make_items(self, chart: Chart, settings: Items) -> Iterator[Item]: ...

    def metrics(self, reference: dict[str, Any]) -> tuple[str, ...]:
        """What `check` would measure. An item that got no answer still counts in each."""

    def check(
        self, reference: dict[str, Any], answer: Answer, settings: Scoring
    ) -> dict[str, bool]: ...


TASKS: dict[int, Task] = {1: locate, 3: change, 5: missing}
