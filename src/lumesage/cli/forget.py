"""`lumesage forget`: lists what is kept of a patient who has withdrawn, asks, and removes it."""

import os
import shutil
import sys
from collections.abc import Sized
from contextlib import ExitStack
from pathlib import Path

from lumesage.cohort.withdrawn import is_about
from lumesage.cohort.workbook.id_spellings import id_key
from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.locks import locked
from lumesage.core.records.withdrawals import write_withdrawal
from lumesage.core.settings.study import load_study
from lumesage.pipeline import cluster
from lumesage.pipeline.forget.dvc_files import experiment_folders, open_dvc
from lumesage.pipeline.forget.inventory import Inventory
from lumesage.pipeline.forget.other_copies import beyond_reach
from lumesage.pipeline.forget.patient import Patient
from lumesage.pipeline.forget.removal import Removal, earlier_record, record_of
from lumesage.reporting.terminal import aligned


def _refuse_to_wait() -> None:
    raise UserError(
        "A run is under way in this study. Wait for it, or stop it. Nothing was removed."
    )


def _find(inventory: Inventory, typed: str) -> tuple[str, Patient]:
    patients = inventory.patients
    patient_id = patients.meant_by(typed)
    if record := earlier_record(inventory.study, patient_id or typed):
        return patient_id or typed, patients.person(lambda name: is_about(record, name), typed)
    if patient_id is None:
        why = (
            "is a pseudonym whose id is not known here. Run this where the workbook or reports are"
            if typed in patients.names
            else "is no patient's id or pseudonym in this study's workbook, reports or results"
        )
        raise UserError(f"'{typed}' {why}. Nothing was removed.")
    spelled = str if patients.has_look_alike(patient_id) else id_key
    return patient_id, patients.person(lambda name: spelled(name) == spelled(patient_id))


def _rows(removal: Removal) -> list[list[str]]:
    entries = removal.entries
    found: dict[str, Sized] = {
        "Their model calls": entries.calls,
        "Their page readings": entries.readings,
        "Reviewers' labels on their results": removal.labels,
        "Rows about their files in the file of visit dates": removal.questions,
        "Lists of language errors that lose their rows": removal.forms,
        f"Settings that place them: {', '.join(map(str, removal.settings))}": removal.settings,
        f"Files in {paths.RESULTS}/, to be made again without them": removal.results,
        f"Of those, files that you edited, which go to {paths.SET_ASIDE}/": removal.edited,
        "Files of pinned results in DVC's cache": removal.pinned,
        "Folders that experiments left behind": removal.experiments,
        "Logs and caches": [*removal.notes, *removal.caches],
        "Answered calls that are in no result, and may be theirs": entries.unattributed_calls,
        "Readings and built-in systems' replies that may be theirs": entries.unattributed_rest,
    }
    return [[what, f"{len(own):,}"] for what, own in found.items() if own]


def _confirm() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise UserError("There is no terminal to ask on, so nothing was removed. Add --yes.")
    try:
        answer = input("\nThis cannot be undone. Remove them? [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes", "是"):
        raise UserError("Nothing was removed.")


def forget_patient(root: Path, typed: str, is_confirmed: bool) -> None:
    os.chdir(root)
    study = load_study()
    with ExitStack() as held:
        held.enter_context(locked(paths.RUN_LOCK, _refuse_to_wait))
        for lock in filter(Path.exists, (each / paths.RUN_LOCK for each in experiment_folders())):
            # Only tried, not held: its folder will be removed, and a lost lock ends the process.
            with locked(lock, _refuse_to_wait):
                pass
        cluster.wait_for_earlier_jobs()
        dvc = held.enter_context(open_dvc())
        inventory = Inventory(study, dvc.cache)
        patient_id, person = _find(inventory, typed.strip())
        removal = Removal(inventory, person, is_asked=True)
        visits, files = len(person.visit_ids), len(person.files)
        print(f"Patient {patient_id}: {visits} visit(s), {files} report file(s).\n")
        if rows := _rows(removal):
            print(*aligned(["To be removed", "Count"], rows), sep="\n", end="\n\n")
        print("Out of reach, and left to you:", *beyond_reach(inventory, removal, dvc), sep="\n- ")
        sys.stdout.flush()
        if not is_confirmed:
            _confirm()
        record = record_of(inventory, removal, patient_id)
        write_withdrawal(Path(), record)
        removal.carry_out(record)
    if dvc.site_cache:
        shutil.rmtree(dvc.site_cache, ignore_errors=True)
    print(
        f"\nRemoved. Commit {paths.WITHDRAWALS}/, which keeps them out of every later run and "
        "does not show their id. Then run `snakemake` or `dvc repro` to make the results again."
    )
