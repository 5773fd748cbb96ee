"""A task as the pipeline uses it: its definition, with the code and the wording in its folder."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.items import Item, Language
from lumesage.core.task_definitions import TaskDefinition
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference, SampleAnswer
from lumesage.tasks.item_maker import ItemMaker, ItemOptions
from lumesage.tasks.patient_record import PatientRecord


class Task:
    def __init__(self, definition: TaskDefinition) -> None:
        self.definition = definition
        self.number, self.name = definition.number, definition.name

    def _module(self, name: str) -> ModuleType:
        return import_module(f"lumesage.tasks.{self.name}.{name}")

    @cached_property
    def _checks(self) -> ModuleType:
        return self._module("checks")

    @cached_property
    def wording(self) -> Any:
        return load_content(f"tasks/{self.name}.yaml")

    def languages_among(self, wanted: Sequence[Language]) -> list[Language]:
        """The wanted languages that the task has wording in, in order. The first gets all items."""
        return [language for language in wanted if language in self.wording]

    @property
    def errors(self) -> tuple[str, ...]:
        """Its metrics in which lower is better."""
        return tuple(getattr(self._checks, "ERRORS", ()))

    def make_items(self, record: PatientRecord, options: ItemOptions) -> list[Item]:
        """One patient's items in one language. A scenario is never added to a patient's history."""
        if self.definition.uses_scenarios:
            return []
        maker = ItemMaker(self.number, self.wording, record, options)
        return list(self._module("items").make_items(record, maker))

    def scenario_items(self, options: ItemOptions) -> list[Item]:
        """Its synthetic items in one language, which are the same whatever the cohort."""
        if not self.definition.uses_scenarios:
            return []
        return list(self._module("items").scenario_items(self.number, options))

    def metrics(self, reference: Reference) -> tuple[str, ...]:
        """The metrics that `check` would measure. An item with no answer still counts in each."""
        return tuple(self._checks.metrics(reference))

    def check(self, reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
        result: CheckResult = self._checks.check(reference, answer, context)
        return result

    def sample_answers(self, reference: Reference, language: str) -> Iterator[SampleAnswer]:
        """A right answer first, then other right ones and ones with a planted fault."""
        yield from self._module("self_test").sample_answers(reference, language)
