"""Looks after `results/`, which DVC pins: Snakemake's records in it, and what must leave it.

It also refills the stores from the pinned results, so that a fresh clone repeats no OCR or call.
"""

import json
import re
import shutil
from base64 import urlsafe_b64encode
from collections.abc import Callable, Collection, Container, Iterable
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import write_json
from lumesage.core.settings.study import input_path, workspace
from lumesage.pages.transcribe.visit_dates import Question, add_questions
from lumesage.pipeline.graph import PER_PATIENT, PINNED_FOLDERS, outputs, rules
from lumesage.pipeline.user_files import UserFiles
from lumesage.pipeline.written_files import PINNED_LISTS, list_of

_SNAKEMAKE = Path(".snakemake")
_JOB_NAME = re.compile(r"[A-Z0-9][A-Z0-9_-]*|[A-Za-z0-9]*_x[0-9a-f]{10}")


def prepare_folders() -> None:
    """Moves Snakemake's records of each job into the results, so that they travel together."""
    # DVC wants every declared output to exist. Without `incomplete`, Snakemake would take its
    # records for an old format and convert them.
    for folder in (*PINNED_FOLDERS, paths.PROVENANCE, _SNAKEMAKE / "incomplete"):
        folder.mkdir(parents=True, exist_ok=True)
    link = _SNAKEMAKE / "metadata"
    if not link.is_symlink():
        shutil.rmtree(link, ignore_errors=True)
        link.symlink_to(".." / paths.PROVENANCE)


def _record_name(path: Path) -> str:
    return urlsafe_b64encode(path.as_posix().encode()).decode()


def check_provenance(results: Iterable[Path]) -> None:
    """Refuses a result with no record, which Snakemake would always take to be up to date."""
    for path in sorted(results):
        records = (
            folder / _record_name(path) for folder in (paths.PROVENANCE, _SNAKEMAKE / "incomplete")
        )
        if path.is_file() and not any(record.exists() for record in records):
            raise UserError(
                f"{path} has no record in {paths.PROVENANCE}, so it may be stale. Restore the "
                "records with `dvc pull` or `dvc checkout`, or delete the file to make it again."
            )


def invalidate_records(results: Iterable[Path]) -> None:
    """Marks results as out of date, before they are made on other machines.

    A job there clears Snakemake's mark of unfinished work, but only the run records the new key.
    If the run were killed in between, the new result would be taken for one with the old key.
    """
    from snakemake.persistence import RECORD_FORMAT_VERSION  # type: ignore[import-untyped]

    void = {"params": ["unfinished"], "record_format_version": RECORD_FORMAT_VERSION}
    for path in results:
        write_json(paths.PROVENANCE / _record_name(path), void)


def invalidate_records_with_ids(results: Iterable[Path]) -> None:
    """Marks as out of date the shown and edited pages whose records hold a real patient id.

    Version 0.1.0 gave jobs the real id as a parameter, which Snakemake would now print.
    """
    indexes = (path for path in results if path.parent in (paths.SHOWN, paths.EDITED))
    for path in indexes:
        record = paths.PROVENANCE / _record_name(path)
        if record.is_file() and len(json.loads(record.read_bytes()).get("params") or ()) > 1:
            invalidate_records({*outputs("redact", path.stem), *outputs("edit", path.stem)})


def remove_logs_of_dropped_jobs(jobs_of: Callable[[str], list[str]]) -> None:
    for step in PER_PATIENT:
        planned = set(jobs_of(step))
        for log in (paths.LOGS / step).glob("*.log"):
            if log.stem not in planned and _JOB_NAME.fullmatch(log.stem):
                log.unlink()


def refill_stores() -> None:
    """Refills the stores from the OCR readings and calls in `results/`.

    Call it before any job, because Snakemake deletes a job's old outputs when it starts.
    """
    refill_from(paths.OCR.glob("*/[!.]*.parquet"), paths.CALLS.glob("[!.]*.parquet"))


def refill_from(texts: Iterable[Path], tables: Iterable[Path], but: Container[str] = ()) -> None:
    """Refills the stores from tables of OCR readings and of calls, except for the keys in `but`."""
    from lumesage.core.records.calls import Call
    from lumesage.core.records.pages import PageText
    from lumesage.core.tables import stream_table
    from lumesage.pages.ocr import reader
    from lumesage.pages.text_layer import KEY as TEXT_LAYER
    from lumesage.systems.call_store import CallStore

    state = workspace() / paths.STATE
    readings, calls = reader.ocr_store(state), CallStore(state)
    for path in texts:
        for page in stream_table(path, PageText):
            if page.key != TEXT_LAYER and page.key not in readings and page.key not in but:
                readings.put(page.key, reader.stored_form(page), owner=page.patient_id)
    for path in tables:
        for call in stream_table(path, Call):
            if call.key not in but:
                calls.restore(call)


def restore_questions(steps: Collection[str], setting: str) -> None:
    """Writes the visit-dates form again if it is missing, which an up-to-date step would not do."""
    for table in map(paths.questions, {"transcribe", "collate"}.intersection(steps)):
        if table.is_file() and not input_path(setting).exists():
            from lumesage.core.tables import read_table

            add_questions(input_path(setting), read_table(table, Question))


def files_made_by_runs() -> set[Path]:
    """The files under `results/` that a run wrote, as against those that a user put there."""
    folders = paths.PROVENANCE, _SNAKEMAKE / "incomplete"
    recorded = {record.name for folder in folders for record in folder.glob("*")}
    made = {paths.PROVENANCE, paths.APPENDIX}
    for pattern in (path for step in rules() for path in outputs(step, "*")):
        made.update(p for p in Path().glob(str(pattern)) if p.is_dir() != bool(pattern.suffix))
    listed = UserFiles()
    return {
        path
        for path in paths.RESULTS.rglob("*")
        if not path.is_dir() and not listed.is_left_off_its_list(path)
        if path.name.startswith(".partial-")
        or any(own in made or _record_name(own) in recorded for own in (path, *path.parents))
    }


def remove_appendix() -> bool:
    """Deletes the appendix, and returns whether there was one.

    It has no rerun key, so nothing else would show that it is stale.
    """
    if existed := paths.APPENDIX.is_dir():
        shutil.rmtree(paths.APPENDIX)
    return existed


def remove_unplanned(results: Iterable[Path]) -> None:
    """Deletes all but `results`, so that nothing of a dropped system or patient gets pinned.

    Call `set_aside` first, or the user's own files go too.
    """
    wanted = set(results)
    above_wanted = {parent for path in wanted for parent in path.parents}
    waiting = list(PINNED_FOLDERS)
    while waiting:
        for path in waiting.pop().iterdir():
            if path in above_wanted:
                waiting.append(path)
            elif path not in wanted:
                remove_appendix()
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    kept = {paths.PROVENANCE / _record_name(path) for path in wanted}
    kept.update(list_of([path]) for path in wanted)
    for record in (*paths.PROVENANCE.iterdir(), *PINNED_LISTS.glob("*")):
        if record not in kept and record.is_file():
            record.unlink()
