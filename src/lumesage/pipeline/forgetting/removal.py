"""What is removed of one person, and the removing.

Results are not edited: those that a person is in are deleted, and the next run makes them again
from the stores. So nothing here needs to know which files a run writes.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path

from lumesage.pipeline import pinned
from lumesage.pipeline.forgetting import forms, placed, stores
from lumesage.pipeline.forgetting.dvc_files import experiment_folders, experiment_logs
from lumesage.pipeline.forgetting.holdings import Holdings
from lumesage.pipeline.forgetting.owners import Copy
from lumesage.pipeline.forgetting.person import Person
from lumesage.pipeline.own_files import OwnFiles
from lumesage.pipeline.set_aside import copy_aside
from lumesage.records import layout
from lumesage.records.files import write_text
from lumesage.records.withdrawals import Withdrawal
from lumesage.settings.study import input_path, workspace
from lumesage.transcription.visit_dates import files_asked_about, remove_questions

# What a run writes about itself, and writes again.
_NOTES = ("rosters/*", "digests.json", f"{layout.MESSAGES.name}/**/*", layout.PSEUDONYMS.name)
_SNAKEMAKE_NOTES = ("*log*/**/*", "iocache/*", "tmp.*/**/*", "run/*.json")


def done_mark(withdrawal: Withdrawal) -> Path:
    """A record that came with git has none, nor has one whose removal was broken off."""
    return workspace() / layout.STATE / layout.WITHDRAWALS.name / f"{withdrawal.name}.done"


def _files(folder: Path, *patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]


def _unlink(paths: Iterable[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


class Removal:
    """Unless the user `is_asked`, what cannot be told to be the person's stays."""

    def __init__(self, holdings: Holdings, person: Person, is_asked: bool) -> None:
        self._holdings, self.person = holdings, person
        owners, names, cache = holdings.owners, person.names, holdings.cache
        self.entries = stores.sort_entries(owners, person, holdings.register.names)
        if not is_asked:
            self.entries.untold_calls, self.entries.untold_rest = [], []
        self.keys = {key for key, own in owners.of_key.items() if own and own <= names}
        self.labels = [
            label
            for label in holdings.labels
            if label.subject in self.keys
            or (not owners.of_key.get(label.subject) and person.is_named_in(label.note))
            if label.kind in ("fact", "grade")
        ]
        has_results = not self._is_clean(holdings.results)
        self.results = self._made_by_runs() if has_results else []
        self.edited = list(filter(OwnFiles().is_surely_edited, self.results))
        self.notes = [
            *_files(
                layout.LOGS, "**/*.log", "**/.partial-*", layout.LEAKS.name, layout.DRY_RUN.name
            ),
            *_files(workspace() / layout.STATE, *_NOTES),
            *_files(Path(".snakemake"), *_SNAKEMAKE_NOTES),
            *(experiment_logs() if is_asked else ()),
        ]
        self.caches = stores.caches() if is_asked or has_results or self.entries.readings else []
        self.pinned = cache.to_remove(self._is_clean, holdings.raw_files) if cache else []
        self.experiments = experiment_folders() if is_asked else []
        self.settings = placed.files_that_place(names) if is_asked else []
        self._visit_dates = input_path(holdings.study.visit_dates)
        asked = files_asked_about(self._visit_dates) if holdings.study.scans else []
        self.questions = {f for f in asked if f in person.files or f.partition("/")[0] in names}
        unfilled = set(self.results).difference(self.edited)
        self.forms = [
            p for p, ids in holdings.forms.items() if ids & self.keys and p not in unfilled
        ]

    def _is_clean(self, copies: list[Copy]) -> bool:
        owners, names = self._holdings.owners, self.person.names
        return owners.lists_everyone(copies) and not any(owners.shows(c, names) for c in copies)

    def _made_by_runs(self) -> list[Path]:
        """In an order that can be broken off. Until the tables go, they show whose the rest is.

        The records come last, since a result without one would be set aside as the user's.
        """
        own = pinned.own_files() - {layout.PSEUDONYM_KEY}
        return [
            *sorted(own, key=lambda p: (layout.PROVENANCE in p.parents, p.suffix == ".parquet")),
            *_files(Path(".snakemake"), "incomplete/*"),
        ]

    def _keep_what_is_others(self) -> None:
        holdings = self._holdings
        tables = {kind: [path for path, _ in own] for kind, own in holdings.owners.tables.items()}
        pinned.refill_from(tables.get("PageText", ()), tables.get("Call", ()), self.keys)
        holdings.owners.save()
        if holdings.labels:
            holdings.database.add(label for label in holdings.labels if label not in self.labels)

    def carry_out(self, withdrawal: Withdrawal) -> None:
        """Each step can be repeated, and the record must have been written."""
        entries, holdings = self.entries, self._holdings
        done_mark(withdrawal).unlink(missing_ok=True)
        self._keep_what_is_others()
        if holdings.database.path.exists():
            holdings.database.erase(label.label_id for label in self.labels)
        calls = [*entries.calls, *entries.untold_calls]
        _unlink([*stores.hints_to(calls), *calls, *entries.readings, *entries.untold_rest])
        if self.questions:
            remove_questions(self._visit_dates, self.questions)
        for path in self.forms:
            forms.remove_errors(path, self.keys)
        if self.settings:
            placed.unplace(self.person.names)
        _unlink([*self.caches, *self.notes, *self.pinned])
        for folder in self.experiments:
            shutil.rmtree(folder)
        for path in self.edited:
            copy_aside(path)
        _unlink(self.results)
        # Their own folders bear their name.
        for folder in sorted(layout.RESULTS.rglob("*/*/"), reverse=True):
            if not folder.is_symlink() and not any(folder.iterdir()):
                folder.rmdir()
        holdings.owners.save(without=self.person.names)
        write_text(done_mark(withdrawal), "")
