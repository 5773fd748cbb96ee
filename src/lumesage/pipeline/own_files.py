"""Tells the files that a run made from those that a person saved or edited among them."""

import json
import re
from base64 import urlsafe_b64decode
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from lumesage.records import layout
from lumesage.records.files import file_digest
from lumesage.records.written import PINNED_LISTS, Written

_INCOMPLETE = Path(".snakemake/incomplete")
_LITTER = (".snakemake_timestamp", ".DS_Store", "Thumbs.db")
# What a job's folder holds, for where there is no list: after a kill, and from version 0.1.0.
_IN_A_FOLDER = re.compile(
    r".*/[0-9a-f]{24}\.jpg"
    r"|results/cohort/reports/[^/]+/[^/]+\.pdf"
    r"|results/report/(items|public/examples)/(.*\.js|viewer\.css|fonts/[^/]+)"
    r"|results/appendix/(appendix\.pdf|preamble\.tex|tables/.*\.(tex|csv)|figures/.*\.(svg|pdf))"
)
# Version 0.1.0 asked for these to be filled in, and a later job then recorded the edited file.
_FORMS = (layout.UNRESOLVED, layout.LANGUAGE_ERRORS, layout.TRANSCRIPT)
# A checkout writes a result and its record in any order.
_CHECKOUT_SECONDS = 60


def result_of(record: Path) -> Path | None:
    """Snakemake names a record by its result's path, in base 64."""
    with suppress(ValueError):
        if (path := urlsafe_b64decode(record.name).decode()).startswith(f"{layout.RESULTS}/"):
            return Path(path)
    return None


def _records(folder: Path) -> dict[Path, Path]:
    return {result: record for record in folder.glob("*") if (result := result_of(record))}


class OwnFiles:
    def __init__(self) -> None:
        self._written = Written()
        self._records, self._unfinished = _records(layout.PROVENANCE), _records(_INCOMPLETE)
        self._outputs = {*self._records, *self._unfinished, layout.APPENDIX}
        self._folders = {each for path in self._outputs for each in (path, *path.parents)}

    def under(self, folder: Path) -> Iterator[Path]:
        """Every file there. A link to a folder counts as one, unless results lie behind it."""
        for path in sorted(folder.iterdir()) if folder.is_dir() else ():
            if path.is_dir() and (not path.is_symlink() or path in self._folders):
                yield from self.under(path)
            else:
                yield path

    def is_added(self, path: Path) -> bool:
        """Whether no run made a file of this name."""
        is_scratch = any(part.startswith(".partial-") for part in path.parts)
        if is_scratch or path.name in _LITTER or path == layout.PSEUDONYM_KEY:
            return False
        if path.parent == PINNED_LISTS:
            return not re.fullmatch("[0-9a-f]+", path.name)
        if path.parent == layout.PROVENANCE:
            return not result_of(path)
        if path in self._outputs or self._written.lists_any([path]):
            return False
        if self._outputs.isdisjoint(path.parents) or self.is_left_off_its_list(path):
            return True
        return not _IN_A_FOLDER.fullmatch(path.as_posix())

    def is_left_off_its_list(self, path: Path) -> bool:
        """Whether it lies in the folder of a finished job that did not write it."""
        holders = self._outputs.intersection(path.parents)
        is_listed = self._written.lists_any(holders) and holders.isdisjoint(self._unfinished)
        return is_listed and path.name not in _LITTER and not self._written.lists_any([path])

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
        """Without a list, a result that a checkout restored can pass for an edited one."""
        return (path in _FORMS or self._written.lists_any([path])) and self.is_edited(path)

    @cached_property
    def _checksums(self) -> dict[str, set[str]]:
        """Of each result that another job has read."""
        found = defaultdict(set)
        for record in self._records.values():
            with suppress(ValueError):
                read = json.loads(record.read_bytes()).get("input_checksums") or {}
                for name, checksum in read.items():
                    found[name].add(checksum.rpartition(":")[2])
        return found
