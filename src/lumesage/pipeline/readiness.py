"""Finds a wrong key, model name or file before the long steps that come ahead of the calls."""

from collections.abc import Collection

from lumesage.records.calls import Call
from lumesage.records.items import Message
from lumesage.scoring.rubric_sets import read_examples
from lumesage.settings.study import Study, input_path
from lumesage.settings.systems import Imported
from lumesage.steps.asking import check_replies_exist
from lumesage.steps.switchboard import Switchboard

_TRIAL: list[Message] = [{"role": "user", "parts": [{"text": "Say OK."}]}]


def check_ready(study: Study, jobs: Collection[tuple[str, str]]) -> None:
    """`jobs` are those about to run. A model that has answered may need no call, so is let be."""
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
    board = Switchboard(study.terms)
    for name, endpoint in study.endpoints.items():
        if name not in called or board.store.has_answered(endpoint.base_url, endpoint.model):
            continue
        # Only a real call can settle it, and that raises the error which names the setting.
        if not board.system(name).seems_ready():
            board.endpoint(name).call(Call(name, "B", "trial", "", 0), _TRIAL)
