"""Wrappers for DVC's push, checkout and repro in a study, which `lumesage_dvc` installs.

They keep private results from remotes that are not authorised, and users' files from being lost.
"""

import inspect
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from dvc.exceptions import CheckoutError, DvcException  # type: ignore[import-untyped]
from dvc.fs import get_fs_config  # type: ignore[import-untyped]
from dvc.output import Output  # type: ignore[import-untyped]

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.settings.study import PARAMS, Study, load_current_study, load_study, workspace
from lumesage.pipeline.dvc_outputs import PRIVATE, STAGE, holds_patients, update_outs
from lumesage.pipeline.pinned import remove_appendix
from lumesage.pipeline.user_files import set_aside

# Two remotes with one URL are different storage if they differ in one of these options.
_SERVERS = ("endpointurl", "account_name", "oss_endpoint")


def _was_private(out: Any) -> bool:
    """Whether an output is private by the settings pinned with it. If those are unknown, it is."""
    if getattr(out.stage, "name", None) != STAGE or not out.hash_info:
        return False
    pinned = (each.hash_info.value for each in out.stage.params if each.def_path == PARAMS)
    params = next(pinned, None) or {}
    cohort, rubrics = params.get("cohort") or {}, params.get("rubric_set") or {}
    sources = [cohort] if cohort.get("kind") != "generated" else []
    sources += [rubrics] if rubrics.get("file") else []
    is_private = any(source.get("access", "private") == "private" for source in sources)
    return is_private and holds_patients(Path(out.def_path))


def _normalised(address: str, root: Path) -> str:
    """A remote's address in comparable form: a URL with no password, or a folder's real path."""
    if "://" in address:
        return re.sub(r"(://[^/:@]*):[^/]*@", r"\1@", address).rstrip("/")
    return str((root / Path(address).expanduser()).resolve())


def _address(config: Any, name: str, root: Path) -> str:
    remote = get_fs_config(config, name=name)
    servers = (remote[key] for key in _SERVERS if remote.get(key))
    return _normalised(" at ".join([remote["url"], *servers]), root)


def _refusal(address: str, trouble: str) -> str:
    return (
        f"WARNING: The results are private, so only their metrics go to {address}, and it is no "
        "backup. The rest has the original pages, real ids and the pseudonym key. If that remote "
        "may hold them, record the permission in config/config.yaml and run `lumesage configure`:\n"
        f"  authorised: [{{remote: {json.dumps(address, ensure_ascii=False)}, by: WHO, "
        f"date: YYYY-MM-DD, basis: WHICH APPROVAL}}]\n{trouble}"
    )


@contextmanager
def holding_back(repo: Any, chosen: str | None) -> Iterator[None]:
    """Lets DVC push private results only to the remotes in the current `authorised` setting.

    `dvc.yaml` alone cannot do that: it knows a remote only by name, and each older commit has its
    own `dvc.yaml`. `chosen` is the remote that the command names.
    """
    root = Path(repo.root_dir)
    home, trouble, refused = workspace(root), "", set()
    try:
        records = load_current_study(root).authorised
    except UserError as error:
        records, trouble = [], f"No permission could be read: {error}\n"
    allowed = {_normalised(record.remote, home) for record in records if record.remote}

    @cache  # DVC asks again after it has gone on to another commit, which has its own remotes
    def can_push(out: Any) -> bool:
        as_written, is_marked = bool(vars(out)["can_push"]), out.annot.type == PRIVATE["type"]
        if not is_marked and not (as_written and _was_private(out)):
            return as_written
        if not (name := out.remote or chosen or repo.config["core"].get("remote")):
            return False
        if (address := _address(repo.config, name, home)) not in allowed:
            refused.add(address)
        return address in allowed

    decided = property(can_push, lambda out, value: vars(out).update(can_push=value))
    try:
        with patch.object(Output, "can_push", decided, create=True):
            yield
    finally:
        for address in sorted(refused):
            print(_refusal(address, trouble), end="", file=sys.stderr, flush=True)


Command = Callable[..., Any]


@contextmanager
def _in_study(repo: Any) -> Iterator[None]:
    try:
        with chdir(repo.root_dir):
            yield
    except UserError as error:
        raise DvcException(str(error)) from None


def _settings() -> Study | None:
    """The study's settings, or None if they cannot be read, since DVC must work then too."""
    with suppress(UserError):
        return load_study()
    return None


def _are_newer_than_the_lock(repo: Any, names: list[str]) -> bool:
    """Whether `names` are outputs that `dvc.lock` does not pin yet, though it pins others.

    A run adds a folder to an older study's `dvc.yaml` before that folder is first pinned.
    """
    outs = [out for out in repo.index.outs if getattr(out.stage, "name", None) == STAGE]
    unpinned = {Path(out.fs_path).resolve() for out in outs if not out.hash_info}
    return len(unpinned) < len(outs) and {Path(name).resolve() for name in names} <= unpinned


def push(command: Command, repo: Any, *arguments: Any, **options: Any) -> Any:
    given = inspect.signature(command).bind(repo, *arguments, **options).arguments
    with holding_back(repo, given.get("remote")):
        return command(repo, *arguments, **options)


def reproduce(command: Command, repo: Any, *arguments: Any, **options: Any) -> Any:
    """Wraps `dvc repro`: first updates `dvc.yaml`, and sets aside files that the user added.

    A run would do so too late. DVC reads `dvc.yaml` before the run starts, and if no run is due it
    pins whatever is in the folders.
    """
    if not options.get("dry"):
        with _in_study(repo):
            update_outs(is_private=False)
            set_aside(None, _settings())
    return command(repo, *arguments, **options)


def checkout(command: Command, repo: Any, *arguments: Any, **options: Any) -> Any:
    """Wraps `dvc checkout`: sets aside the user's files, and removes an outdated appendix.

    `dvc pull` checks out too, and `dvc exp run` and `dvc exp apply` do so with force.
    """
    with _in_study(repo):
        set_aside((), _settings())
    changes = {}
    try:
        changes = command(repo, *arguments, **options)
    except CheckoutError as error:
        changes = error.result
        if not _are_newer_than_the_lock(repo, error.target_infos):
            raise
        changes["deleted"] += changes.pop("failed")
    finally:
        kinds = "added", "modified", "deleted", "failed"
        changed = [Path(name).resolve() for kind in kinds for name in changes.get(kind, ())]
        with _in_study(repo):
            results = paths.RESULTS.resolve()
            if any(path.is_relative_to(results) for path in changed) and remove_appendix():
                print("Removed the appendix, which was of other results.", file=sys.stderr)
    return changes
