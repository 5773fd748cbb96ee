"""Finds a mistake in the code or wording of a study's own tasks before any work is done."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.fingerprint import fingerprint
from lumesage.core.settings.study import Study
from lumesage.core.store import Store
from lumesage.core.task_definitions import TaskDefinition, task_definitions
from lumesage.tasks.digests import MODULES, whole_digest


def check_study_tasks(study: Study, state: Path) -> None:
    """Tries each chosen one on an invented patient. A pass is remembered until anything changes."""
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
    """What real systems give: a refusal, keys left out, and values of the wrong type."""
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
