"""What the Snakefile does before, around and after a run."""

import atexit
import logging
import os
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.fingerprint import SOURCE, parse_cache
from lumesage.core.locks import locked
from lumesage.core.pseudonyms import write_pseudonyms
from lumesage.core.records.withdrawals import read_withdrawals
from lumesage.core.settings.study import Study, load_current_study, workspace
from lumesage.pipeline import cluster, pinned
from lumesage.pipeline.content_check import check_content
from lumesage.pipeline.dvc_outputs import update_outs
from lumesage.pipeline.graph import calling_jobs, outputs
from lumesage.pipeline.jobs import environment
from lumesage.pipeline.jobs.concealer import Concealer
from lumesage.pipeline.jobs.process import ERROR_PREFIX
from lumesage.pipeline.keys import step_key
from lumesage.pipeline.plan import Plan
from lumesage.pipeline.trial_patient import check_languages, check_study_tasks
from lumesage.pipeline.user_files import set_aside
from lumesage.protocol.locks import may_use_hidden, read_locks, record_hidden_use
from lumesage.protocol.studies.text_similarity import check_embeddings

# A step and its wildcard.
Job = tuple[str, str]

# Its modification time marks the run's start by the file server's clock, which also dates the logs.
_STARTED = environment.RUN_FOLDER / "started"
# Running one of these on the hidden split is recorded as a use of it.
_USE_THE_ITEMS = {"ask", "export", "export_pages", "own_ocr", "judge", "score"}
# The locks and files that a run keeps until its process exits.
_HELD = ExitStack()
atexit.register(_HELD.close)


@contextmanager
def _errors_reported(study: Study | None = None, log: Path | None = None) -> Iterator[None]:
    """Turns a `UserError` into one message and an exit, with a private cohort's ids concealed."""
    concealer = Concealer("run", study.scans) if study and study.hides_ids else None
    try:
        yield
    except UserError as error:
        message = ERROR_PREFIX + (concealer.message(str(error)) if concealer else str(error))
        print(message, file=sys.stderr, flush=True)
        if log:
            write_text(log, f"{message}\n")
        raise SystemExit(1) from None
    except Exception as error:
        if not concealer:
            raise
        print(concealer.crash(error), file=sys.stderr, flush=True)
        raise SystemExit(1) from None


def _remove_the_withdrawn(study: Study) -> None:
    from lumesage.pipeline.forget.removal import removals_due, remove_again

    for withdrawal in removals_due(study):
        with locked(paths.RUN_LOCK, _refuse_to_wait):
            cluster.wait_for_earlier_jobs()
            if remove_again(study, withdrawal):
                print("Removed what was stored of a patient who has withdrawn.", flush=True)


def open_plan(snakemake_config: Mapping[str, object], is_job: bool) -> Plan | cluster.JobPlan:
    """Checks the study and plans the run, when the Snakefile is read.

    `is_job` is true if this Snakemake was started by another, to run one of its jobs.
    """
    # Jobs run the interpreter and the code that planned them, activated environment or not.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(SOURCE), os.environ.get("PYTHONPATH")])
    )
    environment.become_parent()
    if is_job and environment.run_name():
        _HELD.enter_context(cluster.registered_job())
        with _errors_reported(log=paths.LOGS / "node.log"):
            return cluster.JobPlan()
    with _errors_reported():
        if "--no-hooks" in sys.argv:
            raise UserError("--no-hooks would skip the lock's checks, and repeat pinned calls.")
        for name in snakemake_config.keys() - {"summary"}:
            raise UserError(
                f"Snakemake's --config does not set {name}. Use `lumesage configure {name}=...`."
            )
        check_content()
        study = load_current_study()
    with _errors_reported(study):
        environment.record_settings()
        if read_withdrawals(workspace()):
            _remove_the_withdrawn(study)
        with parse_cache(workspace() / paths.STATE):
            check_languages(study, workspace() / paths.STATE)
            check_study_tasks(study, workspace() / paths.STATE)
            plan = Plan(study)
            for step in plan.steps:
                step_key(step, study)
        update_outs(study.holds_private_data)
        pinned.prepare_folders()
        pinned.check_provenance(plan.results())
        if study.hides_ids:
            pinned.invalidate_records_with_ids(plan.results())
            write_pseudonyms(workspace() / paths.PSEUDONYMS, plan.patients, plan.scans)
        pinned.restore_questions(plan.steps, study.visit_dates)
    return plan


def _is_worth_showing(record: logging.LogRecord) -> bool:
    routine = str(getattr(record, "event", "")) in ("job_info", "job_started", "job_finished")
    return not routine and not str(record.msg).startswith("Select jobs")


def _refuse_to_wait() -> None:
    raise UserError("Another run is under way in this folder. Wait for it, or stop it.")


def _check_calls(study: Study, jobs: Collection[Job], remote_jobs: Collection[Job]) -> None:
    if ("appendix", "") in jobs and (calling := calling_jobs(study, jobs)):
        raise UserError(
            f"The appendix makes no model call, but these jobs are due and could make one: "
            f"{', '.join(calling)}. Run `snakemake` first, or `dvc pull` the results."
        )
    if calling := calling_jobs(study, remote_jobs):
        raise UserError(
            f"These jobs call an endpoint, so must run on this machine: {', '.join(calling)}. "
            "Take their rules out of --groups."
        )


def _results_of(plan: Plan, jobs: Collection[Job]) -> list[Path]:
    return [path for step, job in jobs if step in plan.steps for path in outputs(step, job)]


def _check_results_of_release(study: Study) -> None:
    """Checks the results under a lock of 0.1.0, before the run replaces them.

    They are the only evidence of what the locked code did on this study.
    """
    if (locks := read_locks(workspace())) and locks[-1].is_from_release:
        from lumesage.pipeline.release_locks import note_upgrade  # slow to import

        note_upgrade(locks[-1], study)


def start(plan: Plan, jobs: Collection[Job], remote_jobs: Collection[Job]) -> None:
    """Locks the folder and prepares it for `jobs`, of which `remote_jobs` run on other machines."""
    from lumesage.pipeline.forget.owners import record_owners
    from lumesage.pipeline.readiness import check_ready

    study = plan.study
    # Each step prints a line of its own. Snakemake's log file keeps the rest.
    for handler in logging.getLogger("snakemake.logging").handlers:
        if not isinstance(handler, logging.FileHandler):
            handler.addFilter(_is_worth_showing)
    print(
        f"Cohort {study.cohort.name} ({study.access}), {len(plan.patients)} patient(s); "
        f"track {', '.join(study.tracks)}; system {study.system_summary}",
        flush=True,
    )
    with _errors_reported(study):
        _check_calls(study, jobs, remote_jobs)
        # In place of Snakemake's own lock, which outlives a run that is killed.
        _HELD.enter_context(locked(paths.RUN_LOCK, _refuse_to_wait))
        _HELD.enter_context(environment.as_current_run())
        cluster.wait_for_earlier_jobs()
        write_text(_STARTED, "")
        if study.experiment.embedding_model and ("study", "") in jobs:
            check_embeddings()
        replaced = _results_of(plan, jobs)
        set_aside(set(plan.results()).difference(replaced), study)
        pinned.refill_stores()
        _check_results_of_release(study)
        record_owners(study)
        check_ready(study, jobs)
        uses = sorted({step for step, _ in jobs} & _USE_THE_ITEMS)
        if uses and may_use_hidden(workspace(), study.cohort.name, study.split):
            record_hidden_use(workspace(), uses, list(study.tested))
    pinned.remove_unplanned([*plan.results(), *([paths.PSEUDONYM_KEY] if study.pseudonyms else [])])
    pinned.remove_logs_of_dropped_jobs(plan.jobs)
    if replaced and pinned.remove_appendix():
        print("Removed the outdated appendix. `snakemake appendix` makes it again.", flush=True)
    _HELD.enter_context(environment.published(cluster.manifest_of(plan)))
    if remote_jobs:
        pinned.invalidate_records(_results_of(plan, remote_jobs))
        environment.withhold(
            name for e in study.live_systems.values() for name in e.secret_variables
        )


def _is_from_this_run(path: Path) -> bool:
    return path.is_file() and path.stat().st_mtime >= _STARTED.stat().st_mtime


def finish(shows_summary: bool) -> None:
    """Ends a successful run. The summary is shown only if this run wrote it, or it may be stale."""
    cluster.remove_job_leases()
    if shows_summary and _is_from_this_run(paths.SUMMARY):
        print(paths.SUMMARY.read_text(encoding="utf-8"), end="", flush=True)


def show_errors() -> None:
    """Prints the errors in this run's logs again at the end, where the user will see them."""
    messages = set()
    for log in filter(_is_from_this_run, paths.LOGS.rglob("*.log")):
        text = "\n" + log.read_text(encoding="utf-8", errors="replace")
        _, found, message = text.partition(f"\n{ERROR_PREFIX}")
        if found:
            messages.add(ERROR_PREFIX + message.strip())
        elif "\nTraceback" in text:
            messages.add(f"{ERROR_PREFIX}{text.strip().splitlines()[-1]} (see {log})")
    print("", *sorted(messages), sep="\n", file=sys.stderr, flush=True)
