"""Puts `lumesage.pipeline.dvc_guard` around DVC's commands, in a study and nowhere else.

DVC has no plugins, so `lumesage_dvc.pth` imports this as Python starts. It does nothing until DVC
is imported, and imports LumeSage only in a study, whose Snakefile may want another copy of it.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False  # importing `typing` would slow every start
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any


def _is_study(root: str) -> bool:
    from pathlib import Path

    files = Path(root, "params.yaml"), Path(root, "config/config.yaml")
    return any(path.is_file() and b"\nconfig_digest:" in path.read_bytes() for path in files)


def _guarded(name: str, command: Any) -> Any:
    from functools import wraps

    @wraps(command)
    def guarded(repo: Any, *arguments: Any, **options: Any) -> Any:
        if not _is_study(repo.root_dir):
            return command(repo, *arguments, **options)
        from lumesage.pipeline import dvc_guard

        return getattr(dvc_guard, name)(command, repo, *arguments, **options)

    return guarded


class _AfterImport:
    """An import hook. `dvc.repo` takes each command from a module of the same name."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in ("dvc.repo.push", "dvc.repo.checkout", "dvc.repo.reproduce"):
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path)
        execute, command = spec.loader.exec_module, name.rpartition(".")[2]

        def execute_and_guard(module: Any) -> None:
            execute(module)
            setattr(module, command, _guarded(command, getattr(module, command)))

        spec.loader.exec_module = execute_and_guard
        return spec  # type: ignore[no-any-return]


sys.meta_path.insert(0, _AfterImport)
