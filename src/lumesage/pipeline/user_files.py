"""Finds files that a person saved among the results, and moves them before they are deleted."""

import filecmp
import json
import re
import shutil
import sys
from base64 import urlsafe_b64decode
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import atomic, file_digest, write_text
from lumesage.core.settings.study import Study, workspace
from lumesage.pipeline.graph import PINNED_FOLDERS
from lumesage.pipeline.jobs.concealer import Concealer
from lumesage.pipeline.written_files import PINNED_LISTS, Written

_INCOMPLETE = Path(".snakemake/incomplete")
_SYSTEM_FILES = (".snakemake_timestamp", ".DS_Store", "Thumbs.db")
# The files that jobs write into folders. Used if a job left no list: after a kill, or in 0.1.0.
_IN_A_FOLDER = re.compile(
    r".*/[0-9a-f]{24}\.jpg"
    r"|results/cohort/reports/[^/]+/[^/]+\.pdf"
    r"|results/report/(items|public/examples)/(.*\.js|viewer\.css|fonts/[^/]+)"
    r"|results/appendix/(appendix\.pdf|preamble\.tex|tables/.*\.(tex|csv)|figures/.*\.(svg|pdf))"
)
# Version 0.1.0 asked for these to be filled in, and a later job then recorded the edited file.
_FORMS = (paths.UNRESOLVED, paths.LANGUAGE_ERRORS, paths.TRANSCRIPT)
# A checkout writes a result and its record in any order.
_CHECKOUT_SECONDS = 60


def result_of(record: Path) -> Path | None:
    """The result that a Snakemake record is about. Its name is the result's path in base 64."""
    with suppress(ValueError):
        if (path := urlsafe_b64decode(record.name).decode()).startswith(f"{paths.RESULTS}/"):
            return Path(path)
    return None


def _records(folder: Path) -> dict[Path, Path]:
    return {result: record for record in folder.glob("*") if (result := result_of(record))}


class UserFiles:
    """Tells the files that a user added to the results, or edited, from those that a run wrote."""

    def __init__(self) -> None:
        self._written = Written()
        self._records, self._unfinished = _records(paths.PROVENANCE), _records(_INCOMPLETE)
        self._outputs = {*self._records, *self._unfinished, paths.APPENDIX}
        self._folders = {each for path in self._outputs for each in (path, *path.parents)}

    def under(self, folder: Path) -> Iterator[Path]:
        """Every file under `folder`. A link to a folder is not followed, except to results."""
        for path in sorted(folder.iterdir()) if folder.is_dir() else ():
            if path.is_dir() and (not path.is_symlink() or path in self._folders):
                yield from self.under(path)
            else:
                yield path

    def is_added(self, path: Path) -> bool:
        """Whether no run made a file of this name."""
        is_scratch = any(part.startswith(".partial-") for part in path.parts)
        if is_scratch or path.name in _SYSTEM_FILES or path == paths.PSEUDONYM_KEY:
            return False
        if path.parent == PINNED_LISTS:
            return not re.fullmatch("[0-9a-f]+", path.name)
        if path.parent == paths.PROVENANCE:
            return not result_of(path)
        if path in self._outputs or self._written.lists_any([path]):
            return False
        if self._outputs.isdisjoint(path.parents) or self.is_left_off_its_list(path):
            return True
        return not _IN_A_FOLDER.fullmatch(path.as_posix())

    def is_left_off_its_list(self, path: Path) -> bool:
        """Whether `path` lies in the output folder of a finished job that did not write it."""
        holders = self._outputs.intersection(path.parents)
        is_listed = self._written.lists_any(holders) and holders.isdisjoint(self._unfinished)
        return is_listed and path.name not in _SYSTEM_FILES and not self._written.lists_any([path])

    def is_edited(self, path: Path) -> bool:
        if not path.is_file() or not self._unfinished.keys().isdisjoint([path, *path.parents]):
            return False
        if self._written.lists_any([path]):
            return not self._written.is_unchanged(path)
        if path not in self._records:
            return False
        known = self._checksums.get(path.as_posix())
        if known and file_digest(path) not in known:
            return True
        age = path.stat().st_mtime - self._records[path].stat().st_mtime
        return age > _CHECKOUT_SECONDS and (not known or path in _FORMS)

    def is_surely_edited(self, path: Path) -> bool:
        """`is_edited`, but false where a result that DVC restored could be mistaken for an edit."""
        return (path in _FORMS or self._written.lists_any([path])) and self.is_edited(path)

    @cached_property
    def _checksums(self) -> dict[str, set[str]]:
        """The checksums that Snakemake recorded of each result that another job has read."""
        found = defaultdict(set)
        for record in self._records.values():
            with suppress(ValueError):
                read = json.loads(record.read_bytes()).get("input_checksums") or {}
                for name, checksum in read.items():
                    found[name].add(checksum.rpartition(":")[2])
        return found


# A run or a checkout may empty these. It leaves alone what else is in results/.
RUN_FOLDERS = (*PINNED_FOLDERS, paths.PROVENANCE, paths.APPENDIX)
RUN_FILES = (
    *(paths.AUDIT, paths.ITEMS, paths.PROMPTS),
    *(paths.REPLIES, paths.SCORES, paths.METRICS),
)
_MOST_NAMED = 20


def copy_aside(path: Path) -> tuple[Path, bool]:
    """Copies a file to `set-aside/`, replacing nothing. Returns the copy, and whether it is new."""
    folder = workspace() / paths.SET_ASIDE
    # Such a file may well hold patients' data, and an older study's .gitignore lacks this folder.
    write_text(folder / ".gitignore", "*\n")
    first = folder / path.relative_to(paths.RESULTS)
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
    heading = f"Runs replace what is in {paths.RESULTS}/, so these files of yours were set aside:"
    message = "\n  ".join([heading, *lines])
    if not study or study.hides_ids:
        message = Concealer(paths.SET_ASIDE.name, study.scans if study else None).message(message)
    print(message, file=sys.stderr, flush=True)


def set_aside(spared: Collection[Path] | None, study: Study | None) -> None:
    """Moves what a person added, and copies what they edited, except in the `spared` results.

    `spared=None` spares them all. `study` is None if its settings cannot be read.
    """
    own, lines = UserFiles(), []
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
                f"{path} is yours, and cannot be moved to {paths.SET_ASIDE}/: {error.strerror}. "
                f"Move it out of {paths.RESULTS}/."
            ) from None
        if is_added or is_new:
            how = "" if is_added else ", as you edited it"
            lines.append(f"{path}{how} -> {copy.relative_to(workspace())}")
    if lines:
        _tell(lines, study)
