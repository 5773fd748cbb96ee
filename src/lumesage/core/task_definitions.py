"""What each task declares in its `task.yaml`: its number, its properties and its names.

No code of a task is loaded here, so that the settings and the statistics can ask too.
`lumesage.tasks.registry` adds the code.
"""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints, ValidationError, model_validator

from lumesage.core.content import (
    BUILT_IN,
    built_in_task_folders,
    content_path,
    file_and_line,
    load_content,
    read_yaml,
    study_task_folders,
)
from lumesage.core.errors import UserError
from lumesage.core.settings.base import Model, Section, validate

# Lower numbers are kept for the built-in tasks, present and future.
FIRST_STUDY_NUMBER = 100

Code = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Name(Section):
    """A text in English and Chinese. Where only one is given, it stands for both."""

    en: Text
    zh: Text

    @model_validator(mode="before")
    @classmethod
    def _one_stands_for_both(cls, given: Any) -> Any:
        if isinstance(given, dict) and len(given) == 1:
            return dict.fromkeys(cls.model_fields, *given.values()) | given
        return dict.fromkeys(cls.model_fields, given) if isinstance(given, str) else given


class Codes(Section):
    """The closed list of values that some keys of an answer take."""

    keys: list[str]
    means: dict[str, Name]


class TaskFile(Section):
    """A `task.yaml`. docs/how-to/add-a-task.md explains each key."""

    number: int = Field(ge=1, le=9999)
    title: Name
    description: Text
    needs: Name = Name(en="results that this cohort lacks", zh="本队列所没有的结果")
    metrics: dict[Code, Name] = {}
    faults: dict[Code, Name] = {}
    kinds: dict[Code, Name] = {}
    keys: dict[str, Name] = {}
    codes: list[Codes] = []


class BuiltInTaskFile(TaskFile):
    """A `task.yaml` with the properties that only a built-in task can have."""

    # Its items are synthetic: they are about no patient, and are never pooled with the rest.
    uses_scenarios: bool = False
    # The system questions a simulated user before it answers.
    is_dialogue: bool = False
    solved_by_baseline: bool = False
    examples_in_every_language: bool = False
    # The kinds of item that alter another item.
    perturbations: dict[Code, Name] = {}


class TaskDefinition(BuiltInTaskFile):
    folder: Path
    is_built_in: bool

    @property
    def name(self) -> str:
        return self.folder.name


def validate_file(model: type[Model], given: object, path: Path) -> Model:
    """Checks what was read from a YAML file. An error names the line of the first mistake."""
    try:
        return model.model_validate(given)
    except ValidationError as error:
        return validate(model, given, file_and_line(path, *error.errors()[0]["loc"]))


@cache
def _read_definition(folder: Path, is_built_in: bool, content: bytes = b"") -> TaskDefinition:
    """Reads a `task.yaml`. `content` only keys the cache, so that an edited file is read again."""
    path = folder / "task.yaml"
    file = validate_file(BuiltInTaskFile if is_built_in else TaskFile, read_yaml(path), path)
    return TaskDefinition(**vars(file), folder=folder, is_built_in=is_built_in)


def _built_in_definitions() -> list[TaskDefinition]:
    return [_read_definition(folder, True) for folder in built_in_task_folders()]


def task_definitions() -> dict[int, TaskDefinition]:
    """The built-in tasks and the study's own, by number and in its order."""
    own = [_read_definition(f, False, (f / "task.yaml").read_bytes()) for f in study_task_folders()]
    found: dict[int, TaskDefinition] = {}
    for task in (*_built_in_definitions(), *own):
        if not task.is_built_in and task.number < FIRST_STUDY_NUMBER:
            problem = f"the numbers below {FIRST_STUDY_NUMBER} are kept for built-in tasks"
        elif task.number in found:
            problem = f"{task.number} is also the number of tasks/{found[task.number].name}"
        else:
            found[task.number] = task
            continue
        free = max(FIRST_STUDY_NUMBER, *(other.number for other in own)) + 1
        place = file_and_line(task.folder / "task.yaml", "number")
        raise UserError(f"{place}: {problem}. Give this task another, such as {free}.")
    return dict(sorted(found.items()))


def _check_number(number: int) -> int:
    if number not in (known := task_definitions()):
        listed = ", ".join(f"{n} ({task.name})" for n, task in known.items())
        raise ValueError(
            f"there is no task {number}. The tasks are {listed}. A study's own has its number "
            "in tasks/NAME/task.yaml"
        )
    return number


@cache
def scenario_tasks() -> tuple[int, ...]:
    """The numbers of the tasks whose items are synthetic scenarios, and about no patient."""
    return tuple(task.number for task in _built_in_definitions() if task.uses_scenarios)


def _check_can_have_arms(number: int) -> int:
    if number in scenario_tasks() or not task_definitions()[number].is_built_in:
        raise ValueError(
            f"a study's arms need a built-in task about patients, which {number} is not"
        )
    return number


# For a setting or a rubric that names a task.
TaskNumber = Annotated[int, AfterValidator(_check_number)]
ArmTaskNumber = Annotated[TaskNumber, AfterValidator(_check_can_have_arms)]


def task_titles() -> dict[int, str]:
    """Each task's English title, as the study has it."""
    return {int(n): texts[0] for n, texts in load_content("report/names.yaml")["tasks"].items()}


def _chinese_first(name: Name) -> list[str]:
    return [name.zh, name.en]


def _english_first(name: Name) -> list[str]:
    return [name.en, name.zh]


def _add_names(
    shared: dict[str, Any], group: str, order: Callable[[Name], list[str]], must_agree: bool
) -> None:
    """Adds each task's names of that group to `shared[group]`. One code has one name."""
    names = shared.setdefault(group, {})
    for task in task_definitions().values():
        for code, name in getattr(task, group).items():
            texts = order(name)
            known = names.setdefault(code, texts)
            if must_agree and not set(texts) <= set(known):
                place = file_and_line(task.folder / "task.yaml", group, code)
                raise UserError(
                    f"{place}: '{code}' already has a name ({' / '.join(known)}), and the report "
                    "gives a code the same name in every task. Use that name, or another code."
                )


def _study_changes(name: str, group: str) -> dict[Any, Any]:
    is_changed = content_path(name) != BUILT_IN / name
    return dict(load_content(name).get(group, {})) if is_changed else {}


def _titles_and_needs() -> dict[str, dict[str, list[str]]]:
    """Each task's title and `needs` text in English and Chinese, with the study's rewordings."""
    in_viewer = _study_changes("report/items/words.yaml", "tasks")
    in_viewer = {str(number): texts[::-1] for number, texts in in_viewer.items()}
    corrections = (_study_changes("report/chinese.yaml", part) for part in ("phrases", "stored"))
    chinese = {str(english).lower(): text for own in corrections for english, text in own.items()}
    titles, needs = {}, {}
    for task in task_definitions().values():
        number, title = str(task.number), _english_first(task.title)
        if in_viewer.get(number, title) != title:
            titles[number] = in_viewer[number]
        else:
            titles[number] = [task.title.en, chinese.get(task.title.en.lower(), task.title.zh)]
        needs[number] = [task.needs.en, chinese.get(task.needs.en.lower(), task.needs.zh)]
    return {"tasks": titles, "task_needs": needs}


def _code_lists() -> Iterator[dict[str, Any]]:
    """Yields the lists of codes, with their names, that the review app shows.

    A study's task comes first, so that it renames no built-in code.
    """
    tasks, titles = task_definitions(), load_content("report/names.yaml")["tasks"]
    for task in reversed(tasks.values()):
        for codes in task.codes:
            means = {code: _chinese_first(name) for code, name in codes.means.items()}
            yield {"keys": codes.keys, "means": means}
    numbered = {n: [f"{n} {chinese}", f"{n} {english}"] for n, (english, chinese) in titles.items()}
    yield {"keys": ["condition tasks"], "means": numbered}
    by_folder = {task.name: titles[str(number)][::-1] for number, task in tasks.items()}
    yield {"keys": ["wording"], "means": by_folder}


def _chinese_of_rubrics(task: TaskDefinition) -> dict[str, str]:
    path = task.folder / "chinese.yaml"
    texts = (read_yaml(path) if path.is_file() else None) or {}
    if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
        raise UserError(f'{file_and_line(path)}: each line must be "English text": Chinese text.')
    return texts


def add_task_names(name: str, content: dict[str, Any]) -> None:
    """Completes one of the built-in files of names with what the tasks' folders hold."""
    if name == "report/names.yaml":
        for group in ("metrics", "faults", "perturbations"):
            _add_names(content, group, _english_first, must_agree=True)
        content |= _titles_and_needs()
    elif name == "report/items/words.yaml":
        _add_names(content, "kinds", _chinese_first, must_agree=True)
    elif name == "review/terms.yaml":
        _add_names(content, "keys", _chinese_first, must_agree=False)
        content["codes"][:0] = _code_lists()
    elif name == "review/criteria.yaml":
        for task in task_definitions().values():
            content["zh"] = _chinese_of_rubrics(task) | content["zh"]
    elif name == "appendix/prose.yaml":
        for number, task in task_definitions().items():
            as_template = task.description.replace("{", "{{").replace("}", "}}")
            content["methods"][f"task_{number}"] = as_template
