"""Finds a wrong API key, model name or file before the long steps that precede the calls."""

from collections.abc import Collection

from lumesage.core.settings.study import Study, input_path
from lumesage.pages.ocr.engines import check_engine
from lumesage.pipeline.jobs.asking import ANSWER_SCHEMA
from lumesage.pipeline.jobs.calls import Connections
from lumesage.scoring.judge import VERDICT_SCHEMA
from lumesage.scoring.rubric_sets import read_examples
from lumesage.tasks.dialogue.simulated_user import PICK_SCHEMA


def _try_out(name: str, study: Study, is_asked: bool) -> None:
    """Makes a trial call to a live system, with the kind of request that its job will send."""
    in_role = VERDICT_SCHEMA if name == study.judge.system else PICK_SCHEMA
    schema = ANSWER_SCHEMA if is_asked else None if name in study.tested else in_role
    shows_pages = is_asked and "A" in study.tracks and study.live_systems[name].images
    connections = Connections(study.call_settings)
    with connections.exclusive(
        [name], lambda: print(f"{name}: waiting for another job on its endpoint")
    ):
        connections.live_caller(name, schema).make_trial_call(shows_pages)


def check_ready(study: Study, jobs: Collection[tuple[str, str]]) -> None:
    """Checks the inputs of the `jobs` about to run, and makes a trial call to each new model.

    A model that has answered before may need no call, so its trial waits until one is due.
    """
    steps, asked = {step for step, _ in jobs}, {job for step, job in jobs if step == "ask"}
    if "own_ocr" in steps:
        check_engine(study.ocr)
    for name in sorted(asked):
        study.system[name].check_inputs(name)
    called: set[str | None] = {*asked, study.simulated_user.system} if asked else set()
    if "rubric_set" in steps and study.rubric_set.file:
        read_examples(input_path(study.rubric_set.file))
        called |= study.tested_live_systems.keys()
    if steps & {"judge", "rubric_set"}:
        called.add(study.judge.system)
    store = Connections(study.call_settings).store
    for name, system in study.live_systems.items():
        if name in called and not store.has_answered(system.address, system.model_name):
            _try_out(name, study, name in asked)
