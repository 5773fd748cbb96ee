"""Finds a wrong key, model name or file before the long steps that come ahead of the calls."""

import threading
from collections.abc import Collection

from lumesage.core.settings.study import Study, input_path
from lumesage.core.settings.systems import Imported
from lumesage.pipeline.jobs.asking import ANSWER_SCHEMA, check_replies_exist
from lumesage.pipeline.jobs.calls import Switchboard
from lumesage.scoring.judge import VERDICT_SCHEMA
from lumesage.scoring.rubric_sets import read_examples
from lumesage.tasks.dialogue.simulated_user import PICK_SCHEMA


def _try_out(name: str, study: Study, is_asked: bool) -> None:
    """With the request that its work will make."""
    in_role = VERDICT_SCHEMA if name == study.judge.system else PICK_SCHEMA
    schema = ANSWER_SCHEMA if is_asked else None if name in study.tested else in_role
    shows_pages = is_asked and "A" in study.tracks and study.endpoints[name].images
    board = Switchboard(study.terms)
    with board.turn([name], lambda: print(f"{name}: waiting for another job on its endpoint")):
        board.trial(board.system(name, schema)).make(shows_pages, threading.Event())


def check_ready(study: Study, jobs: Collection[tuple[str, str]]) -> None:
    """`jobs` are those about to run.

    A model that has answered before may need no call, so its trial waits until one is due.
    """
    steps, asked = {step for step, _ in jobs}, {job for step, job in jobs if step == "ask"}
    for name in sorted(asked):
        if isinstance(settings := study.system[name], Imported):
            check_replies_exist(name, settings)
    called: set[str | None] = {*asked, study.simulated_user.system} if asked else set()
    if "rubric_set" in steps and study.rubric_set.file:
        read_examples(input_path(study.rubric_set.file))
        called |= study.tested_endpoints.keys()
    if steps & {"judge", "rubric_set"}:
        called.add(study.judge.system)
    store = Switchboard(study.terms).store
    for name, endpoint in study.endpoints.items():
        if name in called and not store.has_answered(endpoint.base_url, endpoint.model):
            _try_out(name, study, name in asked)
