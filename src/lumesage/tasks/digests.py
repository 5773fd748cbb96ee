"""Digests of the tasks' folders, for rerun keys and locks. No code of a task is run.

The registry loads a task by the name of its folder, so no fingerprint finds it through an import.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from lumesage.core.content import load_content
from lumesage.core.files import digest, file_digest
from lumesage.core.fingerprint import content_digest, fingerprint
from lumesage.core.study_code import code_digest, source_files
from lumesage.core.task_definitions import TaskDefinition, task_definitions

MODULES = ("items", "checks", "self_test")
# Not digested as data: the first four are digested by their parsed content, where they are read.
_NOT_DATA = re.compile(
    r"(task|wording|chinese)\.yaml|rubrics/.*"
    # Notes, and what Python, editors and file managers leave behind.
    r"|(.*/)?(__pycache__/.*|\..*|readme[^/]*|thumbs\.db|desktop\.ini)|.*~",
    re.IGNORECASE,
)


def code_files(task: TaskDefinition) -> set[Path]:
    """A study's task's three modules, and all that they import from the study."""
    present = (name for name in MODULES if (task.folder / f"{name}.py").is_file())
    targets = (f"tasks.{task.name}.{name}" for name in present)
    return {file for target in targets for file in source_files(target, f"Task {task.number}")}


def _data_files(task: TaskDefinition) -> dict[str, str]:
    """The digest of each data file, and of each unimported Python file, which may yet be loaded."""
    others = set(task.folder.rglob("*")) - code_files(task)
    files = {path.relative_to(task.folder).as_posix(): path for path in others}
    return {
        name: file_digest(path)
        for name, path in sorted(files.items())
        if path.is_file() and not _NOT_DATA.fullmatch(name)
    }


def _study_code(task: TaskDefinition, modules: Iterable[str]) -> str:
    """A digest of those modules of a study's task, their imports from the study, and its data."""
    code = [code_digest(f"tasks.{task.name}.{name}", f"Task {task.number}") for name in modules]
    return digest(code, _data_files(task))


def _code(task: TaskDefinition, modules: Iterable[str]) -> object:
    if task.is_built_in:
        return [fingerprint(f"lumesage.tasks.{task.name}.{name}") for name in modules]
    return _study_code(task, modules), fingerprint("lumesage.tasks.api")


def _wording(task: TaskDefinition) -> str:
    name = f"tasks/{task.name}.yaml"
    return content_digest(name) if task.is_built_in else json.dumps(load_content(name), default=str)


def items_digest(chosen: Iterable[int]) -> str:
    """A digest of all that decides the chosen tasks' items."""
    tasks = map(task_definitions().__getitem__, chosen)
    return digest([(t.number, t.uses_scenarios, _code(t, ["items"]), _wording(t)) for t in tasks])


def whole_digest(chosen: Iterable[int]) -> str:
    """A digest of every built-in task, and of the study's own tasks that are chosen."""
    numbers = set(chosen)
    return digest(
        [
            (task.model_dump(mode="json", exclude={"folder"}), _code(task, MODULES), _wording(task))
            for number, task in task_definitions().items()
            if task.is_built_in or number in numbers
        ]
    )


def locked_digest(task: TaskDefinition) -> str:
    """A digest of all in a study's task that decides a finding, without LumeSage's own code."""
    return digest(_study_code(task, ["items", "checks"]), _wording(task), list(task.metrics))
