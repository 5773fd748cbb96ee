"""Finds in the tables of results which patient each reading, call, label and prompt is about."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lumesage.core import paths
from lumesage.core.settings.study import Study, workspace
from lumesage.core.settings.systems import SystemSettings
from lumesage.core.tables import record_name, stream_table, write_table
from lumesage.pipeline.forget.study_files import error_forms
from lumesage.review.database import ReviewDatabase
from lumesage.systems.imported import exchange_id

_SUBJECTS = ("field_id", "answer_id", "item_id")
# The tables that list a whole cohort or all its items.
_FULL_LISTS = ("Visit", "Item")


class Copy(NamedTuple):
    """A result's bytes, and the name that it has or had under `results/`, if that is known."""

    path: Path
    name: str


class Owned(NamedTuple):
    patient_id: str
    key: str


def copies_in(results: Path) -> list[Copy]:
    files = (path for path in results.rglob("*") if path.is_file() or path.is_symlink())
    return [Copy(path, path.relative_to(results).as_posix()) for path in files]


def rows_of(path: Path, *columns: str) -> Iterator[tuple[Any, ...]]:
    """These columns of any Parquet table, or no rows if it lacks one of them."""
    with pq.ParquetFile(path) as file:
        if set(columns) <= set(file.schema_arrow.names):
            for batch in file.iter_batches(1000, columns=list(columns), use_threads=False):
                yield from zip(*(batch[name].to_pylist() for name in columns), strict=True)


def names_in(path: Path) -> set[str]:
    with suppress(pa.ArrowException, OSError):
        return {name for (name,) in rows_of(path, "patient_id") if name}
    return set()


def _index() -> Path:
    return workspace() / paths.OWNERS


class Owners:
    """An index from keys to the names (ids or pseudonyms) of the patients that they are about.

    It has every key of a store. Of the ids of facts, answers, items and exported prompts, it has
    only the `wanted`. A prompt has ids for each of the `systems` that it is exported to.
    """

    def __init__(self, wanted: Collection[str], systems: Collection[SystemSettings] = ()) -> None:
        self._wanted, self._systems = wanted, systems
        self.of_key: dict[str, set[str]] = defaultdict(set)
        self.names_in: dict[Path, set[str]] = {}
        self.tables: dict[str, list[Copy]] = defaultdict(list)
        for name, key in stream_table(_index(), Owned) if _index().is_file() else ():
            self.of_key[key].add(name)

    def _keys(self, path: Path, kind: str) -> Iterator[tuple[str | None, str]]:
        yield from rows_of(path, "patient_id", "key")
        for column in _SUBJECTS if self._wanted else ():
            yield from (r for r in rows_of(path, "patient_id", column) if r[1] in self._wanted)
        if kind == "Prompt" and self._systems:
            for name, text in rows_of(path, "patient_id", "messages"):
                # The first is for a product that is no longer selected.
                ids = [exchange_id(messages := json.loads(text), 0)]
                ids += [each for system in self._systems for each in system.exchange_ids(messages)]
                yield from ((name, each) for each in ids if each in self._wanted)

    def read(self, copies: Iterable[Copy]) -> None:
        for copy in copies:
            path, name = copy
            if path in self.names_in or (name and not name.endswith(".parquet")):
                continue
            try:
                kind = record_name(path)
                # Some readings name no patient, but lie in a patient's own file.
                shard = Path(name).stem if kind == "PageText" else ""
                for owner, key in self._keys(path, kind):
                    if key and (owner or shard):
                        self.of_key[key].add(owner or shard)
            except (pa.ArrowException, OSError):  # no table, or a damaged one
                continue
            self.names_in[path] = names_in(path)
            self.tables[kind].append(copy)

    def rows(self, kind: str, *columns: str) -> Iterator[tuple[Any, ...]]:
        return (row for path, _ in self.tables[kind] for row in rows_of(path, *columns))

    def shows(self, copy: Copy, names: Collection[str]) -> bool:
        """Whether the file is a table with a row of theirs, or is filed under one of `names`."""
        parts = Path(copy.name).with_suffix("").parts if copy.name else ()
        return any(name in self.names_in.get(copy.path, ()) or name in parts for name in names)

    def lists_everyone(self, copies: Iterable[Copy]) -> bool:
        return not {path for kind in _FULL_LISTS for path, _ in self.tables[kind]}.isdisjoint(
            path for path, _ in copies
        )

    def save(self, without: Collection[str] = ()) -> None:
        """Stores the index, which is still needed when the tables are gone."""
        rows = (Owned(name, key) for key, names in self.of_key.items() for name in sorted(names))
        write_table(_index(), Owned, (row for row in rows if row.patient_id not in without))


def record_owners(study: Study) -> None:
    """Saves whose each label and form row is, before a run replaces the tables that show it."""
    subjects = {label.subject for label in ReviewDatabase(workspace()).labels("fact", "grade")}
    subjects.update(*error_forms(study).values())
    if subjects and not subjects <= (owners := Owners(subjects)).of_key.keys():
        tables = paths.FACTS, paths.OPEN_CRITERIA, paths.ITEMS
        owners.read(Copy(path, path.name) for path in tables)
        owners.save()
