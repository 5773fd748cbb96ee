"""Each takes DVC's own command and its arguments, and runs it with what a study needs around it."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import Any

from dvc.exceptions import CheckoutError, DvcException  # type: ignore[import-untyped]

from lumesage.pipeline.dvc_guard.outs import STAGE, update_outs
from lumesage.pipeline.dvc_guard.pushing import holding_back
from lumesage.pipeline.pinned import remove_appendix
from lumesage.pipeline.set_aside import set_aside
from lumesage.records import layout
from lumesage.records.errors import UserError
from lumesage.settings.study import Study, load_study

Command = Callable[..., Any]


@contextmanager
def _in_study(repo: Any) -> Iterator[None]:
    try:
        with chdir(repo.root_dir):
            yield
    except UserError as error:
        raise DvcException(str(error)) from None


def _settings() -> Study | None:
    """DVC must work even if they are broken."""
    with suppress(UserError):
        return load_study()
    return None


def _are_newer_than_the_lock(repo: Any, names: list[str]) -> bool:
    """A run adds a folder to an older study's `dvc.yaml` before it is first pinned."""
    outs = [out for out in repo.index.outs if getattr(out.stage, "name", None) == STAGE]
    unpinned = {Path(out.fs_path).resolve() for out in outs if not out.hash_info}
    return len(unpinned) < len(outs) and {Path(name).resolve() for name in names} <= unpinned


def push(command: Command, repo: Any, *arguments: Any, **options: Any) -> Any:
    given = inspect.signature(command).bind(repo, *arguments, **options).arguments
    with holding_back(repo, given.get("remote")):
        return command(repo, *arguments, **options)


def reproduce(command: Command, repo: Any, *arguments: Any, **options: Any) -> Any:
    """DVC reads `dvc.yaml` before the run starts, and pins all that is there if nothing is due."""
    if not options.get("dry"):
        with _in_study(repo):
            update_outs(is_private=False)
            set_aside(None, _settings())
    return command(repo, *arguments, **options)


def checkout(command: Command, repo: Any, *arguments: Any, **options: Any) -> Any:
    """Also part of `dvc pull`, and with force of `dvc exp run` and `dvc exp apply`."""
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
            results = layout.RESULTS.resolve()
            if any(path.is_relative_to(results) for path in changed) and remove_appendix():
                print("Removed the appendix, which was of other results.", file=sys.stderr)
    return changes
