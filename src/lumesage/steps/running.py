"""How a step starts, speaks and fails. A rule sends standard error to its log."""

import sys
from collections.abc import Callable

from lumesage.records.errors import UserError
from lumesage.settings.study import load_study

ERROR_PREFIX = "error: "


def say(message: str) -> None:
    print(message, flush=True)
    print(message, file=sys.stderr, flush=True)


def run(main: Callable[..., None]) -> None:
    """Calls `main(study, *arguments)`.

    A step's rerun key covers each setting that its module reads as `study.<name>`.
    """
    try:
        main(load_study(), *sys.argv[1:])
    except UserError as error:
        sys.exit(f"{ERROR_PREFIX}{error}")
