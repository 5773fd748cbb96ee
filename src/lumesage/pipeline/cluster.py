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

_ROLL = environment.RUN_FOLDER / "jobs"


def _code_of(step: str) -> str:
    return fingerprint(f"lumesage.pipeline.steps.{step}")


def orders_for(plan: Plan) -> environment.Orders:
    code = {step: _code_of(step) for step in plan.steps}
    written = {step: list(map(str, outputs(step, "{job}"))) for step in plan.steps}
    written["appendix"] = [str(paths.APPENDIX)]
    return environment.Orders(plan.patients, plan.scans, code, written)


class JobPlan:
    """Stands in for the run's plan, and neither reads raw data nor writes anything.

    The run has waited for the job's inputs and will record its key, so neither is needed here.
    """

    def __init__(self) -> None:
        environment.check_settings()
        self.study = load_study()
        orders = environment.orders()
        self.patients = orders.patients
        with parse_cache(workspace() / paths.STATE):
            changed = [step for step, code in orders.code.items() if code != _code_of(step)]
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
def on_the_roll() -> Iterator[None]:
    """A job signs before it asks whose run it is, and a run takes charge before it reads the roll.

    So a job that outlives its run either never starts, or is waited for.
    """
    _ROLL.mkdir(parents=True, exist_ok=True)
    note, signature = _ROLL / uuid.uuid4().hex, locks.new_signature(_ROLL)
    locks.write_note(note, signature)
    with locks.beating(note, signature):
        if environment.is_run_over():
            raise SystemExit("The run that sent this job is over, so the job does nothing.")
        yield


def _roll() -> list[Path]:
    _ROLL.mkdir(parents=True, exist_ok=True)
    # A change to the folder makes a network file system list it anew.
    (own := _ROLL / uuid.uuid4().hex).touch()
    own.unlink()
    return list(_ROLL.iterdir())


def wait_for_earlier_jobs() -> None:
    if roll := _roll():
        print(
            "Waiting for the jobs of an earlier run to end. One that was killed takes "
            f"{locks.SILENT_SECONDS:.0f} seconds to rule out.",
            flush=True,
        )
        locks.outwait(roll)
        # One that was only suspended ends as it wakes, and leaves the results alone.
        for note in roll:
            note.unlink(missing_ok=True)


def clear_roll() -> None:
    """Once every job has reported. A try that ran out of memory or time did not sign off."""
    for note in _roll():
        note.unlink(missing_ok=True)
