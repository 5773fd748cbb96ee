"""Keeps a study's `dvc.yaml` up to date: every result pinned, and private ones held back."""

import sys
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.content import read_yaml
from lumesage.core.files import atomic
from lumesage.pipeline.graph import PINNED_FOLDERS

DVC_FILE = Path("dvc.yaml")
STAGE = "pipeline"
# Any DVC obeys `push: false`. By `type: private`, dvc_guard lifts that for an authorised remote.
PRIVATE = {"push": False, "type": "private"}
_AGGREGATES = (paths.METRICS, paths.PLOT_DATA.parent)


def holds_patients(out: Path) -> bool:
    return out.parts[:1] == paths.RESULTS.parts and out not in _AGGREGATES


def unmarked(text: str) -> str:
    """The text of a `dvc.yaml` without the marks of private outputs."""
    return text.replace(", push: false, type: private", "")


def _outs(document: Any) -> Any:
    stages = document.get("stages") if isinstance(document, dict) else None
    return (stages or {}).get(STAGE, {}).get("outs")


def _path(out: Any) -> Path:
    return Path(out if isinstance(out, str) else next(iter(out)))


def _missing(outs: list[Any]) -> list[Path]:
    """The folders of results that `outs` lacks, because a later LumeSage added them."""
    pinned = set(map(_path, outs))
    return [folder for folder in PINNED_FOLDERS if pinned.isdisjoint([folder, *folder.parents])]


def _can_be_pushed(out: Any) -> bool:
    options = {} if isinstance(out, str) else next(iter(out.values())) or {}
    return holds_patients(_path(out)) and options.get("push") is not False


def update_outs(is_private: bool) -> None:
    """Adds missing folders to `dvc.yaml`, and marks its outputs as private if the study is.

    Marks are never removed, since the pinned results may still be those of a private cohort.
    """
    outs = _outs(read_yaml(DVC_FILE)) if DVC_FILE.is_file() else None
    if not outs or not (_missing(outs) or (is_private and any(map(_can_be_pushed, outs)))):
        return
    from ruamel.yaml import YAML

    # This reader keeps the user's comments and layout.
    editor = YAML()
    editor.indent(mapping=2, sequence=4, offset=2)
    editor.width, editor.preserve_quotes = 4096, True
    document = editor.load(DVC_FILE)
    outs, changes = _outs(document), []
    for folder in _missing(outs):
        outs.append(editor.load(f"{folder.as_posix()}: {{persist: true}}"))
        changes.append(f"pins {folder}")
    if held := [at for at, out in enumerate(outs) if is_private and _can_be_pushed(out)]:
        changes.append("keeps private results from any remote that is not in `authorised`")
    for at in held:
        if isinstance(outs[at], str):
            outs[at] = editor.load(f"{outs[at]}: {{}}")
        ((name, options),) = outs[at].items()
        outs[at][name] = options = {} if options is None else options
        options.update(PRIVATE)
    with atomic(DVC_FILE) as scratch:
        editor.dump(document, scratch)
    print(f"{DVC_FILE} now {', and '.join(changes)}. Commit it.", file=sys.stderr, flush=True)
