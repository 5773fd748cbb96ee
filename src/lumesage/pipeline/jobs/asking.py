"""The work of putting the prompts to a system of any kind."""

from collections.abc import Callable, Iterator
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.records.calls import FINAL, Call
from lumesage.core.records.items import Message, Prompt
from lumesage.core.records.withdrawals import withdrawn_keys
from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.study import input_path, workspace
from lumesage.core.settings.systems import Baseline, Control, Endpoint, Imported, Role
from lumesage.core.tables import stream_table
from lumesage.pipeline.jobs.calls import Switchboard
from lumesage.systems.calling import Caller, System
from lumesage.systems.conversing import User, converse_all
from lumesage.systems.dry_run import Rehearsal
from lumesage.systems.imported import ImportedSystem, reply_files
from lumesage.tasks.dialogue.simulated_user import (
    PICK_SCHEMA,
    Script,
    read_topic,
    topic_requests,
    user_says,
)

# Each task has its own further keys.
ANSWER_SCHEMA = {
    "type": "object",
    "properties": {"status": {"type": "string"}},
    "required": ["status"],
    "additionalProperties": True,
}


def _stop_for_the_user(role: Role, board: Switchboard, turn: Call, status: str) -> None:
    assert role.system
    if not board.is_rehearsal and board.terms.endpoints[role.system].on_failure == "stop":
        raise UserError(
            f"The simulated user's model gave no usable reply ({status}) in {turn.item_id}, which "
            f"is no fault of {turn.system}. Choose another simulated_user.system, or raise "
            f"simulated_user.attempts. To count such dialogues against {turn.system}, set "
            f"system.{role.system}.on_failure=record."
        )


def simulated_user(role: Role, board: Switchboard) -> User:
    model = board.endpoint(role.system, PICK_SCHEMA) if role.system else None

    def user(turn: Call, script: str, said: list[str]) -> tuple[list[Call], str | None]:
        if not model or not (askings := topic_requests(script, said, role.attempts)):
            return [], user_says(script, said)
        calls, heard = model.until_readable(turn._replace(speaker="user"), askings, read_topic)
        calls[-1] = calls[-1]._replace(heard=heard)
        status = calls[-1].decoded().status
        if heard is None and status in {*FINAL, "context_overflow", "over_limit"}:
            _stop_for_the_user(role, board, turn, "unreadable" if status == "ok" else status)
        return calls, None if heard is None else user_says(script, said, heard)

    return user


def _built_in(settings: Baseline | Control, ocr: Ocr) -> System:
    # These are slow to import, and an endpoint needs none of them.
    from lumesage.pages.lines.report import LineStore
    from lumesage.pipeline.jobs.page_reader import page_reader
    from lumesage.systems.baseline import BaselineSystem
    from lumesage.systems.controls import ControlSystem

    reading = page_reader(ocr), LineStore(workspace() / paths.STATE).rebuild_lines
    if settings.kind == "control":
        return ControlSystem(settings, *reading)
    return BaselineSystem(*reading)


def prompt_files(is_control: bool) -> list[Path]:
    """A study's arms are there only while it is selected, since a run removes strays."""
    has_arms = paths.ARM_PROMPTS.is_file() and not is_control
    return [paths.PROMPTS, *[paths.ARM_PROMPTS] * has_arms]


def _converse(
    name: str, caller: Caller, user: User, is_control: bool = False
) -> Iterator[list[Call]]:
    def expect_the_rest(messages: list[Message], script: str, turn: int) -> None:
        if isinstance(caller, Rehearsal):
            caller.expect_turns(messages, Script.model_validate_json(script).most_questions - turn)

    prompts = (p for path in prompt_files(is_control) for p in stream_table(path, Prompt))
    return converse_all(name, caller, prompts, user, expect_the_rest)


def imported_calls(
    name: str,
    settings: Imported,
    user: User,
    when_missing: Callable[[str, list[Message]], None] = lambda exchange, messages: None,
) -> Iterator[list[Call]]:
    system = ImportedSystem(settings, reply_files(input_path(settings.replies)), when_missing)
    is_whole = True
    for calls in _converse(name, Caller(system, None), user):
        is_whole &= calls[-1].speaker != "user"
        yield calls
    # Where the user's side has failed, the later turns' ids were never reached.
    if is_whole:
        system.check_all_were_asked(name, withdrawn_keys(workspace(), system.unasked))


def _with_every_reply(name: str, settings: Imported, user: User) -> Iterator[list[Call]]:
    missing: set[str] = set()
    yield from imported_calls(name, settings, user, lambda exchange, _: missing.add(exchange))
    if missing:
        raise UserError(
            f"Prompts with no reply in {settings.replies}: {len(missing):,}. `snakemake export` "
            f'lists them. Where {name} itself gave none, write "text": null. To count them all '
            f"against it, set system.{name}.on_failure=record."
        )


def check_replies_exist(name: str, settings: Imported) -> None:
    if not any(file.stat().st_size for file in reply_files(input_path(settings.replies))):
        raise UserError(
            f"No .jsonl file at {settings.replies} holds a reply (system.{name}.replies). "
            "`snakemake export` writes the prompts to be answered."
        )


def ask_all(
    name: str,
    settings: Baseline | Control | Endpoint | Imported,
    ocr: Ocr,
    user_role: Role,
    board: Switchboard,
) -> Iterator[list[Call]]:
    user = simulated_user(user_role, board)
    if isinstance(settings, Imported):
        may_lack_replies = board.is_rehearsal or settings.on_failure == "record"
        return (imported_calls if may_lack_replies else _with_every_reply)(name, settings, user)
    if isinstance(settings, Endpoint):
        return _converse(name, board.endpoint(name, ANSWER_SCHEMA), user)
    caller = board.built_in(name, _built_in(settings, ocr))
    return _converse(name, caller, user, isinstance(settings, Control))
