"""Every task by its number: the built-in ones, and those in the study's own `tasks/`.

A task is found by its folder, which holds:

    task.yaml       its number, titles and properties, and the names of its codes
    wording.yaml    its questions and answer formats, by language
    items.py        `make_items`, or `scenario_items` if it uses scenarios
    checks.py       `check`, `metrics` and `ERRORS`
    self_test.py    `sample_answers`
    rubrics/        one file for each rubric, and their Chinese in chinese.yaml

Each module is imported when it is first needed. `digests` brings them into the rerun keys.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from lumesage.core.task_definitions import task_definitions
from lumesage.tasks.study_task import StudyTask
from lumesage.tasks.task import Task


@cache
def _tasks_seen_from(directory: Path) -> dict[int, Task]:
    return {
        number: Task(definition) if definition.is_built_in else StudyTask(definition)
        for number, definition in task_definitions().items()
    }


class _Registry(Mapping[int, Task]):
    """Which study's tasks it holds depends on the working directory."""

    def __getitem__(self, number: int) -> Task:
        return _tasks_seen_from(Path.cwd())[number]

    def __iter__(self) -> Iterator[int]:
        return iter(_tasks_seen_from(Path.cwd()))

    def __len__(self) -> int:
        return len(_tasks_seen_from(Path.cwd()))


TASKS: Mapping[int, Task] = _Registry()
