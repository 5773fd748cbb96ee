"""Tries a study's own tasks and languages on an invented patient, before any other work."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from lumesage.core.content import file_and_line, language_files
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.fingerprint import fingerprint
from lumesage.core.records.items import Item
from lumesage.core.settings.method import Items
from lumesage.core.settings.study import Study
from lumesage.core.store import Store
from lumesage.core.task_definitions import TaskDefinition, task_definitions
from lumesage.pipeline.language_check import require_complete
from lumesage.tasks.digests import MODULES, items_digest, whole_digest


def check_study_tasks(study: Study, state: Path) -> None:
    """Tries the study's own selected tasks on an invented patient. A pass is cached."""
    own = [
        task for task in map(task_definitions().get, study.tasks) if task and not task.is_built_in
    ]
    if not own:
        return
    store, key = Store(state / "tasks-tried"), None
    if all((task.folder / f"{name}.py").is_file() for task in own for name in MODULES):
        settings = study.languages, study.items.model_dump(), study.hides_summary
        key = digest(fingerprint(__name__), whole_digest(study.tasks), settings)
        if store.get(key):
            return
    for task in own:
        _try(task, study)
    if key:
        store.put(key, True, durable=False)


def _careless_answers(right: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Careless answers that real systems give: a refusal, missing keys and wrong types."""
    yield {"status": "insufficient"}
    yield {"status": "answered"}
    junk: Any
    for junk in (None, "?", [], [None], {}, True):
        yield dict.fromkeys(right, junk) | {"status": "answered"}


def _try(definition: TaskDefinition, study: Study) -> None:
    # Slow to import, and a study with no task of its own needs none of it.
    from lumesage.pipeline.jobs.example_patient import example_case
    from lumesage.tasks.answers import read_answer
    from lumesage.tasks.check_types import CheckContext
    from lumesage.tasks.patient_record import patient_record_of
    from lumesage.tasks.sampling import in_each_language
    from lumesage.tasks.study_task import StudyTask

    task = StudyTask(definition)
    task.check_files()
    if not (languages := task.languages_among(study.languages)):
        raise UserError(
            f"tasks/{task.name}/wording.yaml is in {', '.join(task.wording)}, and the study's "
            f"languages are {', '.join(study.languages)}. Add one of these to the other."
        )
    make = partial(task.make_items, patient_record_of(example_case()))
    draw = partial(in_each_language, make, study.items, languages, study.hides_summary)
    if (items := list(draw())) != list(draw()):
        raise UserError(
            f"tasks/{task.name}/items.py makes other items each time that it is run. Choose with "
            "maker.shuffled or maker.draw, and not with `random`."
        )
    for item in items:
        reference, context = json.loads(item.reference), CheckContext(study.scoring, item.language)
        samples = [sample.answer for sample in task.sample_answers(reference, item.language)]
        for given in (*samples, *_careless_answers(samples[0])):
            if answer := read_answer(json.dumps(given), item.language):
                task.check(reference, answer, context)


# The baseline parses a question by its quotation marks, its dates and a few of its words. If a
# translation misled it, its score in that language would show a limit that is not there.


# Enough for every kind of question in each of its phrasings.
_ITEMS = Items(per_task=40)


def check_languages(study: Study, state: Path) -> None:
    """Checks that each language is fully translated, and that the baseline can read it.

    The baseline's trial is not repeated until something that bears on it changes.
    """
    for code in study.languages:
        require_complete(code, study.tasks)
    codes = [code for code in study.languages if code in language_files()]
    if not (codes and any(own.is_built_in for own in study.system.values())):
        return
    tasks = [task for task in study.tasks if task_definitions()[task].solved_by_baseline]
    store = Store(state / "languages-tried")
    key = digest(fingerprint(__name__), items_digest(tasks), codes)
    if not store.get(key):
        for code in codes:
            for task in tasks:
                try_baseline(code, task)
        store.put(key, True, durable=False)


def _baseline_answers(code: str, number: int) -> Iterator[tuple[Item, list[Any]]]:
    """Each item of an invented patient, with the baseline's replies without their free text."""
    # Slow to import, and a study in the built-in languages needs none of it.
    from lumesage.core.settings.ocr import Ocr
    from lumesage.pages.ocr.reader import PageReader
    from lumesage.pipeline.jobs.example_patient import example_case
    from lumesage.systems.baseline.system import BaselineSystem
    from lumesage.tasks.answers import FREE_TEXT
    from lumesage.tasks.dialogue.simulated_user import user_says
    from lumesage.tasks.item_maker import ItemOptions
    from lumesage.tasks.patient_record import patient_record_of
    from lumesage.tasks.registry import TASKS
    from lumesage.tracks.evidence import evidence_of
    from lumesage.tracks.prompts import pose

    case, task, options = example_case(), TASKS[number], ItemOptions(_ITEMS, code)
    baseline, evidence = BaselineSystem(PageReader(Ocr(), Path())), evidence_of(case)
    for item in task.make_items(patient_record_of(case), options) + task.scenario_items(options):
        messages = pose(item, "B", evidence).decoded()
        said = [baseline.reply(messages)]
        while item.script and (heard := user_says(item.script, said)):
            messages.append({"role": "assistant", "parts": [{"text": said[-1]}]})
            messages.append({"role": "user", "parts": [{"text": heard}]})
            said.append(baseline.reply(messages))
        turns = map(json.loads, said)
        yield item, [{k: v for k, v in turn.items() if k not in FREE_TEXT} for turn in turns]


def try_baseline(code: str, task: int) -> None:
    """Raises UserError unless the baseline gives the same answers in `code` as in Chinese."""
    pairs = zip(_baseline_answers(code, task), _baseline_answers("zh", task), strict=True)
    for (item, answer), (_, expected) in pairs:
        if answer != expected:
            name = task_definitions()[task].name
            place = file_and_line(language_files()[code][-1], f"tasks/{name}.yaml")
            raise UserError(
                f"{place}: the baseline misreads task {task} in '{code}', so its score would be "
                f"too low. It went wrong on:\n  {item.question}\nA question must have no digits, "
                "“ ” or 「 」 beyond the English's, and an answer format its JSON unchanged. The "
                f"section baseline_{name}.yaml, if there is one, must fit your wording. Or leave "
                "the baseline and the controls out of `system`."
            )
