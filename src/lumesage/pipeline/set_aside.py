"""Takes a person's files out of the way before a run or a checkout would delete them."""

import filecmp
import shutil
import sys
from collections.abc import Collection
from itertools import count
from pathlib import Path

from lumesage.pipeline.graph import PINNED_FOLDERS
from lumesage.pipeline.own_files import OwnFiles
from lumesage.records import layout
from lumesage.records.errors import UserError
from lumesage.records.files import atomic, write_text
from lumesage.settings.study import Study, workspace
from lumesage.steps.concealing import Concealer

# A run or a checkout may empty these. It leaves alone what else is in results/.
RUN_FOLDERS = (*PINNED_FOLDERS, layout.PROVENANCE, layout.APPENDIX)
RUN_FILES = (
    *(layout.AUDIT, layout.ITEMS, layout.PROMPTS),
    *(layout.REPLIES, layout.SCORES, layout.METRICS),
)
_MOST_NAMED = 20


def copy_aside(path: Path) -> tuple[Path, bool]:
    """Where its copy is, and whether that is new. An earlier copy is never replaced."""
    folder = workspace() / layout.SET_ASIDE
    # Such a file may well hold patients' data, and an older study's .gitignore lacks this folder.
    write_text(folder / ".gitignore", "*\n")
    first = folder / path.relative_to(layout.RESULTS)
    for number in count(1):
        copy = first.with_stem(f"{first.stem} ({number})") if number > 1 else first
        if not (copy.exists() or copy.is_symlink()):
            break
        if copy.is_file() and path.is_file() and filecmp.cmp(path, copy, shallow=False):
            return copy, False
    with atomic(copy) as scratch:
        if path.is_file():
            shutil.copy2(path, scratch)
        else:
            scratch.symlink_to(path.resolve())
    return copy, True


def _tell(lines: list[str], study: Study | None) -> None:
    if more := lines[_MOST_NAMED:]:
        lines = [*lines[:_MOST_NAMED], f"and {len(more)} more"]
    heading = f"Runs replace what is in {layout.RESULTS}/, so these files of yours were set aside:"
    message = "\n  ".join([heading, *lines])
    if not study or study.hides_ids:
        message = Concealer(layout.SET_ASIDE.name, study.scans if study else None).message(message)
    print(message, file=sys.stderr, flush=True)


def set_aside(spared: Collection[Path] | None, study: Study | None) -> None:
    """Moves what a person added, and copies what they edited, but for the `spared` results.

    `spared=None` spares them all. `study` is None if its settings cannot be read.
    """
    own, lines = OwnFiles(), []
    for path in (*RUN_FILES, *(path for folder in RUN_FOLDERS for path in own.under(folder))):
        is_added = path not in RUN_FILES and own.is_added(path)
        is_spared = spared is None or any(each in spared for each in (path, *path.parents))
        if not is_added and (is_spared or not own.is_edited(path)):
            continue
        try:
            copy, is_new = copy_aside(path)
            if is_added:
                path.unlink()
        except OSError as error:
            raise UserError(
                f"{path} is yours, and cannot be moved to {layout.SET_ASIDE}/: {error.strerror}. "
                f"Move it out of {layout.RESULTS}/."
            ) from None
        if is_added or is_new:
            how = "" if is_added else ", as you edited it"
            lines.append(f"{path}{how} -> {copy.relative_to(workspace())}")
    if lines:
        _tell(lines, study)
