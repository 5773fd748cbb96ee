"""`lumesage compare`. It imports what it needs when it runs."""

import json
from typing import Annotated

import typer

_RUN = "A DVC experiment, a git revision, or `workspace`."


def compare(
    first: Annotated[str, typer.Argument(metavar="EXP1", help=_RUN)],
    second: Annotated[str, typer.Argument(metavar="EXP2", help=_RUN)],
    bridge: Annotated[
        bool, typer.Option("--bridge", help="If their items differ, use those that they share.")
    ] = False,
    pairs: Annotated[
        list[str] | None,
        typer.Option("--pair", metavar="FIRST=SECOND", help="A system of EXP1 and one of EXP2."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the settings that differ, paired differences, and the items that flipped."""
    from lumesage.cli.comparing import comparison
    from lumesage.cli.experiments import Experiment
    from lumesage.reporting.comparison import comparison_text

    found = comparison(Experiment(first), Experiment(second), bridge, pairs or [])
    if as_json:
        print(json.dumps(found, ensure_ascii=False, indent=2, allow_nan=False, default=str))
    else:
        print(comparison_text(found))
