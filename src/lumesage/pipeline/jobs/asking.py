"""Puts the study's prompts to a system of any kind, and plays the user in its dialogues."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.calls import FINAL, Call
from lumesage.core.records.items import Prompt
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.systems import Role, SystemSettings
from lumesage.core.tables import stream_table
from lumesage.pipeline.jobs.calls import Connections
from lumesage.systems.calling import Caller, User, ask_prompts
from lumesage.tasks.dialogue.simulated_user import (
    PICK_SCHEMA,
    Script,
    read_topic,
    topic_requests,
    user_says,
)

# The schema of any answer. Each task adds keys of its own.
ANSWER_SCHEMA = {
    "type": "object",
    "properties": {"status": {"type": "string"}},
    "required": ["status"],
    "additionalProperties": True,
}


def _stop_for_the_user(role: Role, connections: Connections, turn: Call, status: str) -> None:
    assert role.system
    if (
        not connections.is_dry_run
        and connections.settings.systems[role.system].on_failure == "stop"
    ):
        raise UserError(
            f"The simulated user's model gave no usable reply ({status}) in {turn.item_id}, which "
            f"is no fault of {turn.system}. Choose another simulated_user.system, or raise "
            f"simulated_user.attempts. To count such dialogues against {turn.system}, set "
            f"system.{role.system}.on_failure=record."
        )


def simulated_user(role: Role, connections: Connections) -> User:
    """Makes the simulated user of the dialogues, who follows a script.

    The role's model, if any, finds the topic of a question that is asked in free text.
    """
    model = connections.live_caller(role.system, PICK_SCHEMA) if role.system else None

    def user(turn: Call, script: str, said: list[str]) -> tuple[list[Call], str | None]:
        if not model or not (requests := topic_requests(script, said, role.attempts)):
            return [], user_says(script, said)
        calls, heard = model.until_readable(turn._replace(speaker="user"), requests, read_topic)
        calls[-1] = calls[-1]._replace(heard=heard)
        status = calls[-1].decoded().status
        if heard is None and status in {*FINAL, "context_overflow", "over_limit"}:
            _stop_for_the_user(role, connections, turn, "unreadable" if status == "ok" else status)
        return calls, None if heard is None else user_says(script, said, heard)

    return user


def _page_reader(ocr: Ocr) -> object:
    # Slow to import, and only the built-in systems need it.
    from lumesage.pipeline.jobs.page_reader import page_reader

    return page_reader(ocr)


def prompt_files(system: SystemSettings) -> list[Path]:
    """The files of prompts that a system is asked: the benchmark's, and any study's arms.

    The arms' file exists only while that study is selected. Controls skip it.
    """
    if paths.ARM_PROMPTS.is_file() and not system.is_control:
        return [paths.PROMPTS, paths.ARM_PROMPTS]
    return [paths.PROMPTS]


def _most_questions(script: str) -> int:
    return Script.model_validate_json(script).most_questions


def ask_through(
    caller: Caller, name: str, system: SystemSettings, user: User
) -> Iterator[list[Call]]:
    """Yields the calls of each of the study's prompts."""
    prompts = (prompt for path in prompt_files(system) for prompt in stream_table(path, Prompt))
    has_asked_all = True
    for calls in ask_prompts(name, caller, prompts, user, _most_questions):
        # Where the user's model has failed, a dialogue's later turns were never reached.
        has_asked_all &= calls[-1].speaker != "user"
        yield calls
    caller.check_finished(has_asked_all)


def ask_all(
    name: str, system: SystemSettings, ocr: Ocr, user_role: Role, connections: Connections
) -> Iterator[list[Call]]:
    user = simulated_user(user_role, connections)
    context = connections.context(name, ANSWER_SCHEMA)
    caller = connections.connect(system, context._replace(page_reader=partial(_page_reader, ocr)))
    return ask_through(caller, name, system, user)
