"""Rubrics and severe errors, as their files define them."""

from collections.abc import Collection
from functools import cache
from typing import Any, Literal

from pydantic import Field

from lumesage.core.content import (
    content_path,
    file_and_line,
    load_content,
    load_folder,
    original_path,
)
from lumesage.core.errors import UserError
from lumesage.core.records.scores import SEVERE
from lumesage.core.settings.base import Section, validate
from lumesage.core.task_definitions import (
    TaskDefinition,
    TaskNumber,
    task_definitions,
    validate_file,
)


class Condition(Section):
    """Which items a criterion applies to. An empty list means any.

    `free_text` holds if the item asks for prose or the reply has some.
    """

    tasks: tuple[TaskNumber, ...] = ()
    kinds: tuple[str, ...] = ()
    free_text: bool = False
    reference_has: str | None = None


class ByMetric(Section):
    metric: str


class ByFault(Section):
    """Decides that a criterion is met if the checks find `fault`.

    If they do not, it is not met when `alone` is true, and is otherwise left to a grader.
    """

    fault: str
    alone: bool = True


class Examples(Section):
    met: str
    not_met: str


class Criterion(Section):
    version: int = Field(ge=1)
    behaviour: str
    condition: Condition
    decided_by: ByMetric | ByFault | Literal["judgement"]
    examples: Examples

    @property
    def needs_no_grader(self) -> bool:
        decider = self.decided_by
        return decider.alone if isinstance(decider, ByFault) else decider != "judgement"


class Rubric(Criterion):
    evidence: Literal["document", "calculation", "scenario", "clinical_judgement"]
    direction: Literal["positive", "negative"]
    weight: float = Field(gt=0)

    @property
    def points(self) -> float:
        return self.weight if self.direction == "positive" else -self.weight


class SevereError(Criterion):
    title: str
    opportunity: str


class _SevereErrors(Section):
    version: int
    errors: dict[str, SevereError]


def task_of_rubric(name: str) -> TaskDefinition | None:
    """The task in whose folder the rubric lies, if any."""
    folder = original_path(f"rubrics/{name}.yaml").parents[1]
    return next((task for task in task_definitions().values() if task.folder == folder), None)


def _rubric(name: str, given: Any) -> Rubric:
    """Validates a rubric's file. A rubric in a study's own task folder is limited to that task."""
    path, task = content_path(f"rubrics/{name}.yaml"), task_of_rubric(name)
    if not task or task.is_built_in or not isinstance(given, dict):
        return validate_file(Rubric, given, path)
    rubric = validate_file(Rubric, {"version": 1, "condition": {}} | given, path)
    if set(rubric.condition.tasks) - {task.number}:
        raise UserError(
            f"{file_and_line(path, 'condition', 'tasks')}: a rubric in this folder applies to task "
            f"{task.number} alone. Delete `tasks`, or move the file to content/rubrics/."
        )
    condition = rubric.condition.model_copy(update={"tasks": (task.number,)})
    return rubric.model_copy(update={"condition": condition})


@cache
def rubrics() -> dict[str, Rubric]:
    return {name: _rubric(name, given) for name, given in load_folder("rubrics/").items()}


def rubrics_in_use(tasks: Collection[int]) -> dict[str, Rubric]:
    """All rubrics except those of a study's own tasks outside `tasks`, which may be drafts."""
    owners = {name: task_of_rubric(name) for name in rubrics()}
    unused = {n for n, t in owners.items() if t and not t.is_built_in and t.number not in tasks}
    return {name: rubric for name, rubric in rubrics().items() if name not in unused}


@cache
def severe_errors() -> dict[str, SevereError]:
    content = load_content("severe_errors.yaml")
    return validate(_SevereErrors, content, "content/severe_errors.yaml").errors


def all_criteria() -> dict[str, Criterion]:
    """The rubrics by name, and each severe error under the name of its metric."""
    return {**rubrics(), **{SEVERE + name: error for name, error in severe_errors().items()}}
