"""What a run tells its steps, through the environment that they inherit on whichever machine."""

import json
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lumesage.core.errors import UserError
from lumesage.core.files import file_digest, read_shared_text, write_json, write_shared_text
from lumesage.core.settings.study import PARAMS

RUN_FOLDER = Path(".snakemake/run")
_RUN_IN_CHARGE = RUN_FOLDER / "in-charge"
_RUN = "LUMESAGE_RUN"
_PARENT = "LUMESAGE_RUN_PROCESS"
_SETTINGS = "LUMESAGE_RUN_SETTINGS"
_WITHHELD = "LUMESAGE_RUN_WITHHELD"


def become_parent() -> None:
    """For the Snakemake that starts steps on this machine: the user's, or a job's on a node."""
    os.environ[_PARENT] = str(os.getpid())
    os.environ.pop(_WITHHELD, None)


def is_orphaned() -> bool:
    if parent := os.environ.get(_PARENT):
        try:
            os.kill(int(parent), 0)
        except OSError:
            return True
    return bool(run_name()) and is_run_over()


@contextmanager
def in_charge() -> Iterator[None]:
    """The jobs of any earlier run end when they see this begin, and this run's when it ends."""
    RUN_FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ[_RUN] = uuid.uuid4().hex
    write_shared_text(_RUN_IN_CHARGE, os.environ[_RUN])
    try:
        yield
    finally:
        if not is_run_over():
            write_shared_text(_RUN_IN_CHARGE, "")


def run_name() -> str | None:
    return os.environ.get(_RUN)


def is_run_over() -> bool:
    with suppress(OSError):  # a file server that does not answer has not said so
        return read_shared_text(_RUN_IN_CHARGE) != run_name()
    return False


class Orders(NamedTuple):
    """What must not go on a job's command line, which a scheduler stores and others can list."""

    # Both by job: the patient's real id, and their report files.
    patients: dict[str, str]
    scans: dict[str, list[str]]
    # By step: the fingerprint of its code.
    code: dict[str, str]
    # By step: what it writes, with `{job}` for the job's name.
    outputs: dict[str, list[str]]


def _orders_file() -> Path:
    """A name for each run, so that no node can have an earlier run's in its cache."""
    return RUN_FOLDER / f"{run_name()}.json"


@contextmanager
def giving(given: Orders) -> Iterator[None]:
    for earlier in RUN_FOLDER.glob("*.json"):
        earlier.unlink()
    write_json(path := _orders_file().absolute(), given._asdict())
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


@cache
def orders() -> Orders:
    """There are none for a step that was started by hand."""
    if not run_name():
        return Orders({}, {}, {}, {})
    return Orders(**json.loads(_orders_file().read_bytes()))


def fix_settings() -> None:
    os.environ[_SETTINGS] = file_digest(Path(PARAMS))


def check_settings() -> None:
    """A result is recorded under the key that was planned, so must follow those settings."""
    if (planned := os.environ.get(_SETTINGS)) and planned != file_digest(Path(PARAMS)):
        raise UserError(f"{PARAMS} was changed during the run. Run again to go on with it.")


def _environment_at_start(process: str) -> Path:
    return Path("/proc", process, "environ")


def withhold(variables: Iterable[str]) -> None:
    """Keeps keys from a scheduler, which stores each job's environment and may log it.

    Linux still shows a process's first environment to its owner, so a step here can fetch them.
    """
    if _environment_at_start("self").exists():
        held = sorted(name for name in set(variables) if os.environ.pop(name, None) is not None)
        os.environ[_WITHHELD] = " ".join(held)


def fetch_withheld() -> None:
    if held := os.environ.get(_WITHHELD, "").split():
        for entry in _environment_at_start(os.environ[_PARENT]).read_bytes().split(b"\0"):
            name, _, value = os.fsdecode(entry).partition("=")
            if name in held:
                os.environ[name] = value
