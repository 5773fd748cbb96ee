"""How a step starts, speaks and fails. A rule sends standard error to its log."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from lumesage.records.errors import UserError
from lumesage.settings.study import load_study

ERROR_PREFIX = "error: "
RUN_PROCESS = "LUMESAGE_RUN_PROCESS"


def say(message: str) -> None:
    print(message, flush=True)
    print(message, file=sys.stderr, flush=True)


def _end_with(run_process: int) -> None:
    """A step whose run was killed would go on spending, and then write over a newer result."""
    with suppress(OSError):
        while True:
            os.kill(run_process, 0)
            time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)


def run(main: Callable[..., None]) -> None:
    """Calls `main(study, *arguments)`.

    A step's rerun key covers each setting that its module reads as `study.<name>`.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if run_process := os.environ.get(RUN_PROCESS):
        threading.Thread(target=_end_with, args=(int(run_process),), daemon=True).start()
    try:
        main(load_study(), *sys.argv[1:])
    except UserError as error:
        sys.exit(f"{ERROR_PREFIX}{error}")
    except KeyboardInterrupt:
        sys.exit(f"{ERROR_PREFIX}Stopped. Every reply and reading is kept; run again to go on.")
