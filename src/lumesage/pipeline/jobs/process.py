"""How a step's process starts, prints and fails. Each rule sends standard error to its log."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from lumesage.core.errors import UserError
from lumesage.core.settings.study import Study, load_study
from lumesage.pipeline.jobs import environment
from lumesage.pipeline.jobs.concealer import Concealer, conceal_output
from lumesage.pipeline.written_files import record_written

ERROR_PREFIX = "error: "


def say(message: str) -> None:
    """Prints to the terminal and to the step's log."""
    print(message, flush=True)
    print(message, file=sys.stderr, flush=True)


def _end_with_the_run() -> None:
    """Stops this step if its run is killed, or it would go on spending and overwrite results."""
    while not environment.is_orphaned():
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)


def run(main: Callable[..., None]) -> None:
    """Calls `main(study, *arguments)`.

    A step's rerun key covers each setting that its module reads as `study.<name>`.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        threading.Thread(target=_end_with_the_run, daemon=True).start()
        study = load_study()
        environment.check_settings()
        environment.fetch_withheld()
        step, job = Path(sys.argv[0]).stem, "".join(sys.argv[1:2])
        if study.hides_ids:
            patient_id = environment.manifest().patients.get(job)
            conceal_output(Concealer(f"{step}-{job}".rstrip("-"), study.scans, patient_id))
        main(study, *sys.argv[1:])
        if outputs := environment.manifest().outputs.get(step):
            record_written([Path(path.format(job=job)) for path in outputs])
    except UserError as error:
        sys.exit(f"{ERROR_PREFIX}{error}")
    except KeyboardInterrupt:
        sys.exit(f"{ERROR_PREFIX}Stopped. Every reply and reading is kept; run again to go on.")


def run_for_patient(main: Callable[..., None]) -> None:
    """Calls `main(study, patient_id, *arguments)` for the patient whose job this is."""

    def for_patient(study: Study, job: str, *arguments: str) -> None:
        main(study, environment.manifest().patients.get(job, job), *arguments)

    run(for_patient)
