"""What a run tells its steps, on whichever machine they run.

Steps inherit environment variables that name the run, its process and its settings. By those they
find the run's manifest, and notice when the run has ended or its settings have changed.
"""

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
_CURRENT_RUN = RUN_FOLDER / "in-charge"
_RUN = "LUMESAGE_RUN"
_PARENT = "LUMESAGE_RUN_PROCESS"
_SETTINGS = "LUMESAGE_RUN_SETTINGS"
_WITHHELD = "LUMESAGE_RUN_WITHHELD"


def become_parent() -> None:
    """Makes this process the one that its steps watch: the user's Snakemake, or one on a node."""
    os.environ[_PARENT] = str(os.getpid())
    os.environ.pop(_WITHHELD, None)


def is_orphaned() -> bool:
    """Whether the Snakemake that started this step has died, or its run is over."""
    if parent := os.environ.get(_PARENT):
        try:
            os.kill(int(parent), 0)
        except OSError:
            return True
    return bool(run_name()) and is_run_over()


@contextmanager
def as_current_run() -> Iterator[None]:
    """Names this run as the folder's current one. The jobs of any other run then exit."""
    RUN_FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ[_RUN] = uuid.uuid4().hex
    write_shared_text(_CURRENT_RUN, os.environ[_RUN])
    try:
        yield
    finally:
        if not is_run_over():
            write_shared_text(_CURRENT_RUN, "")


def run_name() -> str | None:
    return os.environ.get(_RUN)


def is_run_over() -> bool:
    with suppress(OSError):  # while the file server does not answer, the job goes on
        return read_shared_text(_CURRENT_RUN) != run_name()
    return False


class Manifest(NamedTuple):
    """What jobs need from the plan. It is in a file, as other users can read a command line."""

    # Both by job: the patient's real id, and their report files.
    patients: dict[str, str]
    scans: dict[str, list[str]]
    # By step: the fingerprint of its code.
    code: dict[str, str]
    # By step: what it writes, with `{job}` for the job's name.
    outputs: dict[str, list[str]]


def _manifest_file() -> Path:
    """Named after the run, so that no node reads an earlier run's from its cache."""
    return RUN_FOLDER / f"{run_name()}.json"


@contextmanager
def published(planned: Manifest) -> Iterator[None]:
    """Keeps the manifest's file in place for as long as the run lasts."""
    for earlier in RUN_FOLDER.glob("*.json"):
        earlier.unlink()
    write_json(path := _manifest_file().absolute(), planned._asdict())
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


@cache
def manifest() -> Manifest:
    """The current run's manifest, which is empty for a step that was started by hand."""
    if not run_name():
        return Manifest({}, {}, {}, {})
    return Manifest(**json.loads(_manifest_file().read_bytes()))


def record_settings() -> None:
    os.environ[_SETTINGS] = file_digest(Path(PARAMS))


def check_settings() -> None:
    """Refuses settings that changed after planning, since a result gets the planned key."""
    if (planned := os.environ.get(_SETTINGS)) and planned != file_digest(Path(PARAMS)):
        raise UserError(f"{PARAMS} was changed during the run. Run again to go on with it.")


def _environment_at_start(process: str) -> Path:
    return Path("/proc", process, "environ")


def withhold(variables: Iterable[str]) -> None:
    """Takes API keys out of the environment, which a scheduler stores with each job and may log.

    Linux still shows a process's initial environment to its owner, so a step on this machine can
    get them back with `fetch_withheld`.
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
