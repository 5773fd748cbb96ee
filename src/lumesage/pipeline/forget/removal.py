"""Removes one person and records it, and removes them again if older results bring them back.

Results are not edited: those that a person is in are deleted, and the next run makes them again
from the stores.
"""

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
from lumesage.pipeline.user_files import UserFiles, copy_aside
from lumesage.protocol.locks import hidden_side

# A run's own bookkeeping, which may name a patient and which the next run writes again.
_NOTES = ("rosters/*", "digests.json", f"{paths.MESSAGES.name}/**/*", paths.PSEUDONYMS.name)
_SNAKEMAKE_NOTES = ("*log*/**/*", "iocache/*", "tmp.*/**/*", "run/*.json")


def done_mark(withdrawal: Withdrawal) -> Path:
    """A file that says the removal was finished here. A record that came with git has none."""
    return workspace() / paths.STATE / paths.WITHDRAWALS.name / f"{withdrawal.name}.done"


def _files(folder: Path, *patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in folder.glob(pattern) if path.is_file()]


def _unlink(paths: Iterable[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


class Removal:
    """What is to be removed of one patient.

    Store entries of unknown patients are included only if the user `is_asked` to confirm.
    """

    def __init__(self, inventory: Inventory, person: Patient, is_asked: bool) -> None:
        self._inventory, self.person = inventory, person
        owners, names, cache = inventory.owners, person.names, inventory.cache
        self.entries = find_store_entries(owners, person, inventory.patients.names)
        if not is_asked:
            self.entries.unattributed_calls, self.entries.unattributed_rest = [], []
        self.keys = {key for key, own in owners.of_key.items() if own and own <= names}
        self.labels = [
            label
            for label in inventory.labels
            if label.subject in self.keys
            or (not owners.of_key.get(label.subject) and person.is_named_in(label.note))
            if label.kind in ("fact", "grade")
        ]
        has_results = not self._is_clean(inventory.results)
        self.results = self._made_by_runs() if has_results else []
        self.edited = list(filter(UserFiles().is_surely_edited, self.results))
        self.notes = [
            *_files(paths.LOGS, "**/*.log", "**/.partial-*", paths.LEAKS.name, paths.DRY_RUN.name),
            *_files(workspace() / paths.STATE, *_NOTES),
            *_files(Path(".snakemake"), *_SNAKEMAKE_NOTES),
            *(experiment_logs() if is_asked else ()),
        ]
        self.caches = caches() if is_asked or has_results or self.entries.readings else []
        self.pinned = cache.to_remove(self._is_clean, inventory.raw_files) if cache else []
        self.experiments = experiment_folders() if is_asked else []
        self.settings = study_files.files_with_fixed_split(names) if is_asked else []
        self._visit_dates = input_path(inventory.study.visit_dates)
        asked = files_asked_about(self._visit_dates) if inventory.study.scans else []
        self.questions = {f for f in asked if f in person.files or f.partition("/")[0] in names}
        unfilled = set(self.results).difference(self.edited)
        self.forms = [
            p for p, ids in inventory.forms.items() if ids & self.keys and p not in unfilled
        ]

    def _is_clean(self, copies: list[Copy]) -> bool:
        owners, names = self._inventory.owners, self.person.names
        return owners.lists_everyone(copies) and not any(owners.shows(c, names) for c in copies)

    def _made_by_runs(self) -> list[Path]:
        """All results, in an order in which deleting them can be interrupted and resumed.

        Tables come late, since they show whose the other files are. Snakemake's records come last,
        since a result without one would be set aside as the user's.
        """
        own = pinned.files_made_by_runs() - {paths.PSEUDONYM_KEY}
        return [
            *sorted(own, key=lambda p: (paths.PROVENANCE in p.parents, p.suffix == ".parquet")),
            *_files(Path(".snakemake"), "incomplete/*"),
        ]

    def _keep_other_patients_work(self) -> None:
        inventory = self._inventory
        tables = {kind: [path for path, _ in own] for kind, own in inventory.owners.tables.items()}
        pinned.refill_from(tables.get("PageText", ()), tables.get("Call", ()), self.keys)
        inventory.owners.save()
        if inventory.labels:
            inventory.database.add(label for label in inventory.labels if label not in self.labels)

    def carry_out(self, withdrawal: Withdrawal) -> None:
        """Does the removal, and is safe to repeat if interrupted. Write `withdrawal` first."""
        entries, inventory = self.entries, self._inventory
        done_mark(withdrawal).unlink(missing_ok=True)
        self._keep_other_patients_work()
        if inventory.database.path.exists():
            inventory.database.erase(label.label_id for label in self.labels)
        calls = [*entries.calls, *entries.unattributed_calls]
        _unlink([*hints_to(calls), *calls, *entries.readings, *entries.unattributed_rest])
        if self.questions:
            remove_questions(self._visit_dates, self.questions)
        for path in self.forms:
            study_files.remove_errors(path, self.keys)
        if self.settings:
            study_files.remove_from_split(self.person.names)
        _unlink([*self.caches, *self.notes, *self.pinned])
        shutil.rmtree(paths.SCRATCH_RUNS, ignore_errors=True)  # left by a run that was killed
        for folder in self.experiments:
            shutil.rmtree(folder)
        for path in self.edited:
            copy_aside(path)
        _unlink(self.results)
        # Empty folders go too, since the patient's own are named after them.
        for folder in sorted(paths.RESULTS.rglob("*/*/"), reverse=True):
            if not folder.is_symlink() and not any(folder.iterdir()):
                folder.rmdir()
        inventory.owners.save(without=self.person.names)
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
    """Repeats a recorded removal. Returns whether any result, label or call of theirs was found."""
    # Other experiments may be reading the cache while one runs in a copy of the study.
    with open_dvc(is_wanted=workspace().resolve() == Path.cwd().resolve()) as dvc:
        inventory = Inventory(study, dvc.cache)
        person = inventory.patients.person(partial(is_about, withdrawal))
        removal = Removal(inventory, person, is_asked=False)
        removal.carry_out(withdrawal)
    if removal.edited:
        print(f"Results that you edited went to {paths.SET_ASIDE}/. Look there for the patient.")
    return bool(removal.results or removal.labels or removal.entries.calls)


def earlier_record(study: Study, name: str) -> Withdrawal | None:
    """The patient's earlier withdrawal, if any. One from the selected cohort is preferred."""
    real = (each for each in read_withdrawals(workspace()) if not each.is_generated)
    return next((x for x in (*Withdrawn(study.cohort).records, *real) if is_about(x, name)), None)


def _new_record(inventory: Inventory, removal: Removal, patient_id: str) -> Withdrawal:
    study, patients, names = inventory.study, inventory.patients, removal.person.names
    fixed = {side: [x for x in ids if x not in names] for side, ids in study.split.fixed.items()}
    earlier = read_withdrawals(workspace())
    return Withdrawal(
        f"{datetime.now(UTC):%Y-%m-%d}-{len(earlier) + 1:03}-{secrets.token_hex(3)}",
        # With one salt, a run needs one digest of each id however many have withdrawn.
        earlier[0].salt if earlier else secrets.token_hex(16),
        study.cohort.name,
        is_generated=bool(study.generated) and patient_id in patients.present,
        visits=len(removal.person.visit_ids),
        took_part=patients.took_part(patient_id),
        any_spelling=[],
        exact_spelling=[],
        visit_ids=[],
        keys=[],
        hidden_sides=[
            hidden_side(study.split.model_copy(update=x)) for x in ({}, {"fixed": fixed})
        ],
    )


def record_of(inventory: Inventory, removal: Removal, patient_id: str) -> Withdrawal:
    """The record of this withdrawal, which extends any earlier record of the patient's."""
    study, person = inventory.study, removal.person
    record = earlier_record(study, patient_id) or _new_record(inventory, removal, patient_id)
    exact = {name for name in person.names if inventory.patients.has_look_alike(name)}
    # A field's id is a digest of the patient's, which a quick digest would not protect.
    fields = {label.subject for label in inventory.labels if label.kind == "fact"}
    keys = [
        *(removal.keys & inventory.awaited) - fields,
        *(label.label_id for label in removal.labels),
        *(file_digest(input_path(study.scans or "") / file) for file in person.files),
    ]

    def with_digests(known: list[str], names: set[str]) -> list[str]:
        return sorted({*known, *(slow_digest(record.salt, name) for name in names)})

    return record._replace(
        any_spelling=with_digests(record.any_spelling, set(map(id_key, person.names - exact))),
        exact_spelling=with_digests(record.exact_spelling, exact),
        visit_ids=with_digests(record.visit_ids, person.visit_ids & person.distinctive),
        keys=sorted({*record.keys, *map(quick_digest, keys)}),
    )
