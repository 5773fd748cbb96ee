"""Removes one person and records it, and removes them again if older results bring them back."""

import secrets
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from lumesage.cohort.withdrawn import Withdrawn, is_about
from lumesage.cohort.workbook.id_spellings import id_key
from lumesage.core import paths
from lumesage.core.files import file_digest, write_text
from lumesage.core.records.withdrawals import (
    Withdrawal,
    quick_digest,
    read_withdrawals,
    slow_digest,
)
from lumesage.core.settings.study import Study, input_path, workspace
from lumesage.pages.transcribe.visit_dates import files_asked_about, remove_questions
from lumesage.pipeline import pinned
from lumesage.pipeline.forget import study_files
from lumesage.pipeline.forget.dvc_files import experiment_folders, experiment_logs, open_dvc
from lumesage.pipeline.forget.inventory import Inventory, caches, find_store_entries, hints_to
from lumesage.pipeline.forget.owners import Copy, names_in
from lumesage.pipeline.forget.patient import Patient
from lumesage.pipeline.user_files import OwnFiles, copy_aside
from lumesage.protocol.locks import hidden_side

# Results are not edited: those that a person is in are deleted, and the next run makes them again
# from the stores. So nothing here needs to know which files a run writes.


# What a run writes about itself, and writes again.
_NOTES = ("rosters/*", "digests.json", f"{paths.MESSAGES.name}/**/*", paths.PSEUDONYMS.name)
_SNAKEMAKE_NOTES = ("*log*/**/*", "iocache/*", "tmp.*/**/*", "run/*.json")


def done_mark(withdrawal: Withdrawal) -> Path:
    """A record that came with git has none, nor has one whose removal was broken off."""
    return workspace() / paths.STATE / paths.WITHDRAWALS.name / f"{withdrawal.name}.done"


def _files(folder: Path, *patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]


def _unlink(paths: Iterable[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


class Removal:
    """Unless the user `is_asked`, what cannot be told to be the person's stays."""

    def __init__(self, holdings: Inventory, person: Patient, is_asked: bool) -> None:
        self._holdings, self.person = holdings, person
        owners, names, cache = holdings.owners, person.names, holdings.cache
        self.entries = find_store_entries(owners, person, holdings.register.names)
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
            *_files(paths.LOGS, "**/*.log", "**/.partial-*", paths.LEAKS.name, paths.DRY_RUN.name),
            *_files(workspace() / paths.STATE, *_NOTES),
            *_files(Path(".snakemake"), *_SNAKEMAKE_NOTES),
            *(experiment_logs() if is_asked else ()),
        ]
        self.caches = caches() if is_asked or has_results or self.entries.readings else []
        self.pinned = cache.to_remove(self._is_clean, holdings.raw_files) if cache else []
        self.experiments = experiment_folders() if is_asked else []
        self.settings = study_files.files_that_place(names) if is_asked else []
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
        own = pinned.own_files() - {paths.PSEUDONYM_KEY}
        return [
            *sorted(own, key=lambda p: (paths.PROVENANCE in p.parents, p.suffix == ".parquet")),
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
        _unlink([*hints_to(calls), *calls, *entries.readings, *entries.untold_rest])
        if self.questions:
            remove_questions(self._visit_dates, self.questions)
        for path in self.forms:
            study_files.remove_errors(path, self.keys)
        if self.settings:
            study_files.unplace(self.person.names)
        _unlink([*self.caches, *self.notes, *self.pinned])
        for folder in self.experiments:
            shutil.rmtree(folder)
        for path in self.edited:
            copy_aside(path)
        _unlink(self.results)
        # Their own folders bear their name.
        for folder in sorted(paths.RESULTS.rglob("*/*/"), reverse=True):
            if not folder.is_symlink() and not any(folder.iterdir()):
                folder.rmdir()
        holdings.owners.save(without=self.person.names)
        write_text(done_mark(withdrawal), "")


def removals_due(study: Study) -> list[Withdrawal]:
    if not (records := Withdrawn(study.cohort).records):
        return []
    tables = paths.cohort_tables(paths.INTAKE)[0], paths.ITEMS, *paths.CALLS.glob("*.parquet")
    names = {path.stem for path in paths.RESULTS.rglob("*.parquet")}.union(*map(names_in, tables))
    return [
        each
        for each in records
        if not done_mark(each).exists() or any(is_about(each, name) for name in names)
    ]


def remove_again(study: Study, withdrawal: Withdrawal) -> bool:
    """Returns whether anything of theirs was found."""
    # Other experiments may be reading the cache while one runs in a copy of the study.
    with open_dvc(is_wanted=workspace().resolve() == Path.cwd().resolve()) as dvc:
        holdings = Inventory(study, dvc.cache)
        person = holdings.register.person(partial(is_about, withdrawal))
        removal = Removal(holdings, person, is_asked=False)
        removal.carry_out(withdrawal)
    if removal.edited:
        print(f"Results that you edited went to {paths.SET_ASIDE}/. Look there for the patient.")
    return bool(removal.results or removal.labels or removal.entries.calls)


def earlier_record(study: Study, name: str) -> Withdrawal | None:
    """One of the selected cohort comes first."""
    real = (each for each in read_withdrawals(workspace()) if not each.is_generated)
    return next((x for x in (*Withdrawn(study.cohort).records, *real) if is_about(x, name)), None)


def _new_record(holdings: Inventory, removal: Removal, patient_id: str) -> Withdrawal:
    study, register, names = holdings.study, holdings.register, removal.person.names
    fixed = {side: [x for x in ids if x not in names] for side, ids in study.split.fixed.items()}
    earlier = read_withdrawals(workspace())
    return Withdrawal(
        f"{datetime.now(UTC):%Y-%m-%d}-{len(earlier) + 1:03}-{secrets.token_hex(3)}",
        # With one salt, a run needs one digest of each id however many have withdrawn.
        earlier[0].salt if earlier else secrets.token_hex(16),
        study.cohort.name,
        is_generated=bool(study.generated) and patient_id in register.present,
        visits=len(removal.person.visit_ids),
        took_part=register.took_part(patient_id),
        any_spelling=[],
        exact_spelling=[],
        visit_ids=[],
        keys=[],
        hidden_sides=[
            hidden_side(study.split.model_copy(update=x)) for x in ({}, {"fixed": fixed})
        ],
    )


def record_of(holdings: Inventory, removal: Removal, patient_id: str) -> Withdrawal:
    """An earlier record of theirs is added to."""
    study, person = holdings.study, removal.person
    record = earlier_record(study, patient_id) or _new_record(holdings, removal, patient_id)
    exact = {name for name in person.names if holdings.register.has_double(name)}
    # A field's id is a digest of the patient's, which a quick digest would not protect.
    fields = {label.subject for label in holdings.labels if label.kind == "fact"}
    keys = [
        *(removal.keys & holdings.awaited) - fields,
        *(label.label_id for label in removal.labels),
        *(file_digest(input_path(study.scans or "") / file) for file in person.files),
    ]

    def with_digests(known: list[str], names: set[str]) -> list[str]:
        return sorted({*known, *(slow_digest(record.salt, name) for name in names)})

    return record._replace(
        any_spelling=with_digests(record.any_spelling, set(map(id_key, person.names - exact))),
        exact_spelling=with_digests(record.exact_spelling, exact),
        visit_ids=with_digests(record.visit_ids, person.visit_ids & person.telling),
        keys=sorted({*record.keys, *map(quick_digest, keys)}),
    )
