"""Jobs that Snakemake sends to other machines, where each reads the Snakefile again."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lumesage.core import locks, paths
from lumesage.core.errors import UserError
from lumesage.core.fingerprint import fingerprint, parse_cache
from lumesage.core.settings.study import load_study, workspace
from lumesage.pipeline.graph import outputs
from lumesage.pipeline.jobs import environment
from lumesage.pipeline.plan import Plan

_JOB_LEASES = environment.RUN_FOLDER / "jobs"


def _code_of(step: str) -> str:
    return fingerprint(f"lumesage.pipeline.steps.{step}")


def manifest_of(plan: Plan) -> environment.Manifest:
    code = {step: _code_of(step) for step in plan.steps}
    written = {step: list(map(str, outputs(step, "{job}"))) for step in plan.steps}
    written["appendix"] = [str(paths.APPENDIX)]
    return environment.Manifest(plan.patients, plan.scans, code, written)


class JobPlan:
    """Replaces `Plan` for a job on a node. It reads no raw data, and writes nothing.

    The run has waited for the job's inputs and will record its key, so neither is needed here.
    """

    def __init__(self) -> None:
        environment.check_settings()
        self.study = load_study()
        manifest = environment.manifest()
        self.patients = manifest.patients
        with parse_cache(workspace() / paths.STATE):
            changed = [step for step, code in manifest.code.items() if code != _code_of(step)]
        if changed:
            raise UserError(
                f"The code, content or libraries of the step `{min(changed)}` are not those that "
                "the run began with. Run again, in an environment that every node sees."
            )

    def files_made_by(self, steps: Iterable[str], job: str) -> list[str]:
        return []

    def key(self, step: str, job: str = "") -> str:
        return ""


@contextmanager
def registered_job() -> Iterator[None]:
    """Holds a lease for as long as this job runs, and exits if the run that sent it is over.

    The job takes its lease before it checks which run is the current one, and a new run makes
    itself the current one before it lists the leases. So a job that outlives its run either does
    nothing, or is waited for.
    """
    with locks.lease(_JOB_LEASES / uuid.uuid4().hex):
        if environment.is_run_over():
            raise SystemExit("The run that sent this job is over, so the job does nothing.")
        yield


def _job_leases() -> list[Path]:
    _JOB_LEASES.mkdir(parents=True, exist_ok=True)
    # A change to the folder makes a network file system list it anew.
    (scratch := _JOB_LEASES / uuid.uuid4().hex).touch()
    scratch.unlink()
    # NFS keeps a deleted file under a hidden name until it is closed.
    return list(_JOB_LEASES.glob("[!.]*"))


def wait_for_earlier_jobs() -> None:
    if leases := _job_leases():
        print(
            "Waiting for the jobs of an earlier run to end. One that was killed takes "
            f"{locks.EXPIRY_SECONDS:.0f} seconds to rule out.",
            flush=True,
        )
        # A job that was only suspended finds its lease gone when it wakes, and exits.
        for expired in locks.wait_for_leases(leases):
            expired.unlink(missing_ok=True)


def remove_job_leases() -> None:
    """Deletes, at the end of a run, the leases left by jobs killed for their memory or time."""
    for path in _job_leases():
        path.unlink(missing_ok=True)
