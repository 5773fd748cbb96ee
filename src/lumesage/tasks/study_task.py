"""A study's own task. Its code is run behind checks, so that a mistake names its file and line."""

import inspect
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from pydantic import Field, RootModel

from lumesage.core.content import file_and_line, load_content, read_yaml
from lumesage.core.content_values import suggestion
from lumesage.core.errors import UserError
from lumesage.core.records.items import Edit, Item, Language
from lumesage.core.records.scores import SEVERE
from lumesage.core.settings.base import Section
from lumesage.core.study_code import contained, load_target, running, wrong_arguments
from lumesage.core.task_definitions import Code, TaskDefinition, Text, validate_file
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference, SampleAnswer
from lumesage.tasks.digests import code_files
from lumesage.tasks.item_maker import ItemMaker, ItemOptions
from lumesage.tasks.patient_record import LocatedResult, PatientRecord
from lumesage.tasks.task import Task

# Each module, with the function that it must define and that function's parameters.
_REQUIRED = {
    "items": ("make_items", ("record", "maker")),
    "checks": ("check", ("reference", "answer", "context")),
    "self_test": ("sample_answers", ("reference", "language")),
}
# Scoring, the leakage check and the item viewer give these keys of a reference their own meaning.
_RESERVED_KEYS = ("exams", "expects", "lines", "secrets")
# Scoring adds rows of its own under these names.
_RESERVED_METRICS = ("unsupported_number", "invariance", "sensitivity", "rubric_score")


class _Wording(Section):
    questions: dict[Code, list[Text]] = Field(min_length=1)
    answer_format: Text | dict[Code, Text]
    words: dict[str, Text] = {}


class _WordingFile(RootModel[dict[Language, _Wording]]):
    root: dict[Language, _Wording] = Field(min_length=1)


def _require_json(value: object, what: str) -> None:
    if not isinstance(value, dict):
        raise TypeError(f"{what} must be a dict, and not {type(value).__name__}")
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"{what} is not JSON: {error}. Give a date or a Decimal as str(...), a set as a list"
        ) from None


class _CheckedMaker(ItemMaker):
    """An `ItemMaker` that raises on a bad item at once, so the error names the study's line."""

    def __init__(
        self, task: TaskDefinition, wording: Any, record: PatientRecord, options: ItemOptions
    ) -> None:
        super().__init__(task.number, wording, record, options)
        self._named_kinds = task.kinds
        self.made: dict[str, Item] = {}

    def item(
        self,
        kind: str,
        about: list[LocatedResult],
        visit_ids: list[str],
        reference: Reference,
        pair_id: str | None = None,
        edits: Sequence[Edit] = (),
        variant: str = "",
        **blanks: object,
    ) -> Item:
        if kind not in (kinds := self.wording["questions"]):
            raise ValueError(f"wording.yaml has no question '{kind}'. {suggestion(kind, kinds)}")
        if not isinstance(about, list) or not all(isinstance(r, LocatedResult) for r in about):
            raise TypeError("`about` must be a list of the record's results")
        shown = set(visit_ids)
        if not shown or len(shown) < len(visit_ids) or not shown <= self._record.checkups.keys():
            raise ValueError("`visit_ids` must list one or more of the record's visits, each once")
        _require_json(reference, "the reference")
        if reserved := [key for key in _RESERVED_KEYS if key in reference]:
            raise ValueError(f"the reference's key '{reserved[0]}' is reserved. Use another")
        try:
            item = super().item(
                kind, about, visit_ids, reference, pair_id, edits, str(variant), **blanks
            )
        except KeyError as error:
            blank = error.args[0]
            raise ValueError(
                f"the question '{kind}' in wording.yaml has the blank {{{blank}}}. Pass {blank}=..."
            ) from None
        # A rubric for the kind still applies, and no date or id is taken for a kind.
        if item.kind not in self._named_kinds:
            item = item._replace(kind=kind)
        if item.item_id in self.made:
            raise ValueError(
                "this item would have the id of an earlier one, as their kind, results, visits "
                "and blanks are the same. Make it once, or tell them apart with variant=..."
            )
        self.made[item.item_id] = item
        return item


class StudyTask(Task):
    def _module(self, name: str) -> ModuleType:
        path, (function, parameters) = self.definition.folder / f"{name}.py", _REQUIRED[name]
        wanted = f"def {function}({', '.join(parameters)})"
        if not path.is_file():
            raise UserError(f"{file_and_line(path)} is missing. It must hold `{wanted}`.")
        with self._running(f"loading {name}.py"):
            module: ModuleType = load_target(f"tasks.{self.name}.{name}", f"Task {self.number}")
        if wrong_arguments(getattr(module, function, None), *parameters):
            raise UserError(f"{file_and_line(path)} must hold `{wanted}`.")
        return module

    def _mistake(self, function: Callable[..., object], problem: str) -> UserError:
        """An error about what a study's function returned, which names the line of its `def`."""
        place = f"tasks/{self.name}"
        with suppress(AttributeError):
            code = inspect.unwrap(function).__code__
            place = f"{file_and_line(Path(code.co_filename))}, line {code.co_firstlineno}"
        return UserError(f"{place}: {getattr(function, '__name__', 'the function')} {problem}")

    @contextmanager
    def _running(self, doing: str) -> Iterator[None]:
        def in_its_keys() -> list[Path]:
            return [*code_files(self.definition), *self.definition.folder.rglob("*.py")]

        task = f"Task {self.number}"
        with contained(in_its_keys, task), running(f"{task} failed while {doing}."):
            yield

    def _iterate(self, function: Callable[..., Any], *arguments: object) -> Iterable[Any]:
        given = function(*arguments)
        if not isinstance(given, Iterable) or isinstance(given, Item | SampleAnswer | dict | str):
            got = type(given).__name__
            raise self._mistake(function, f"must use `yield` or return a list. It returned {got}.")
        return given

    @cached_property
    def wording(self) -> Any:
        path = self.definition.folder / "wording.yaml"
        if not path.is_file():
            raise UserError(f"{file_and_line(path)} is missing. It must hold the questions.")
        given = read_yaml(path)
        if isinstance(given, dict):
            given.pop("version", None)
        wording = validate_file(_WordingFile, given, path).model_dump()
        kinds = {kind for own in wording.values() for kind in own["questions"]}
        for language, own in wording.items():
            formats = own["answer_format"]
            for kind in sorted(kinds):
                if not own["questions"].get(kind):
                    place = file_and_line(path, language, "questions")
                    raise UserError(f"{place}: {language} needs a question of the kind '{kind}'.")
                text = formats if isinstance(formats, str) else formats.get(kind, "")
                if '"status"' not in text or '"answered"' not in text:
                    raise UserError(
                        f"{file_and_line(path, language, 'answer_format')}: a reply is read only "
                        f"if it has a status, so the format for '{kind}' must ask for "
                        '{"status": "answered" | "insufficient", ...}.'
                    )
        return wording

    @cached_property
    def _all_metrics(self) -> tuple[str, ...]:
        for name in self.definition.metrics:
            if name in _RESERVED_METRICS or name.startswith(SEVERE):
                place = file_and_line(self.definition.folder / "task.yaml", "metrics", name)
                raise UserError(f"{place}: scoring uses the name '{name}' itself. Use another.")
        return tuple(dict.fromkeys(("correct", *self.definition.metrics)))

    @cached_property
    def _named_faults(self) -> list[str]:
        return list(load_content("report/names.yaml")["faults"])

    def _require_named(self, function: Callable[..., object], faults: Iterable[object]) -> None:
        """Raises on an undeclared fault, since faults are published and must not hold results."""
        for fault in faults:
            if fault not in self._named_faults:
                hint = suggestion(str(fault), self._named_faults)
                problem = f"gives the fault '{fault}'. Name it under `faults` in task.yaml. {hint}"
                raise self._mistake(function, problem)

    def check_files(self) -> None:
        """Raises UserError unless each file is there, loads, and defines what it must."""
        for name in _REQUIRED:
            self._module(name)
        assert self.wording
        errors = getattr(self._checks, "ERRORS", ())
        if not isinstance(errors, list | tuple | set) or set(errors) - {*self._all_metrics[1:]}:
            raise UserError(
                f"tasks/{self.name}/checks.py: ERRORS must be a list of metrics that task.yaml "
                f"names ({', '.join(self._all_metrics[1:]) or 'it names none'})."
            )

    def make_items(self, record: PatientRecord, options: ItemOptions) -> list[Item]:
        """The first `items.per_task` items. The study's code gets its own copy of the record."""
        function, record = self._module("items").make_items, deepcopy(record)
        maker = _CheckedMaker(self.definition, self.wording, record, options)
        with self._running("making items"):
            items = list(islice(self._iterate(function, record, maker), options.settings.per_task))
        for item in items:
            if not isinstance(item, Item) or maker.made.pop(item.item_id, None) != item:
                problem = "must yield only what maker.item(...) returns, unchanged, and each once."
                raise self._mistake(function, problem)
        return items

    def metrics(self, reference: Reference) -> tuple[str, ...]:
        """The item's metrics: all that task.yaml names, unless checks.py says which apply."""
        if not (function := getattr(self._checks, "metrics", None)):
            return self._all_metrics
        with self._running("listing an item's metrics"):
            names = list(self._iterate(function, deepcopy(reference)))
        if "correct" not in names or not all(name in self._all_metrics for name in names):
            problem = f"must return 'correct' and any others of {self._all_metrics}, not {names}."
            raise self._mistake(function, problem)
        return tuple(dict.fromkeys(names))

    def check(self, reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
        function, wanted = self._checks.check, self.metrics(reference)
        with self._running("checking an answer, which may lack any key but `status`"):
            result = function(deepcopy(reference), deepcopy(answer), context)
        if not (
            isinstance(result, CheckResult)
            and isinstance(result.metrics, dict)
            and isinstance(result.faults, set | frozenset | list | tuple)
        ):
            problem = "must return CheckResult({metric: True or False}, [fault, ...])."
            raise self._mistake(function, problem)
        if result.metrics.keys() != set(wanted):
            problem = f"must measure {list(wanted)}, and measured {list(result.metrics)}."
            raise self._mistake(function, problem)
        for name, value in result.metrics.items():
            if not isinstance(value, bool | np.bool_):
                problem = f"must give True or False for '{name}', not {type(value).__name__}."
                raise self._mistake(function, problem)
        self._require_named(function, result.faults)
        if result.metrics["correct"] and result.faults:
            raise self._mistake(function, "calls an answer correct, and also gives it a fault.")
        metrics = {name: bool(value) for name, value in result.metrics.items()}
        return CheckResult(metrics, frozenset(result.faults))

    def sample_answers(self, reference: Reference, language: str) -> Iterator[SampleAnswer]:
        function = self._module("self_test").sample_answers
        with self._running("making sample answers"):
            samples = list(self._iterate(function, deepcopy(reference), language))
        if not samples or not all(isinstance(s, SampleAnswer) for s in samples) or samples[0].fault:
            raise self._mistake(function, "must yield each as a SampleAnswer, a right one first.")
        for sample in samples:
            try:
                _require_json(sample.answer, "the answer")
            except TypeError as error:
                raise self._mistake(function, f"yields a sample in which {error}.") from None
            if sample.answer.get("status") not in ("answered", "insufficient"):
                raise self._mistake(function, 'must give each answer a "status" of the format.')
        self._require_named(function, (sample.fault for sample in samples if sample.fault))
        return iter(samples)
