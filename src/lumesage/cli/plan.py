"""`lumesage plan`. It imports what it needs when it runs."""

import json
from typing import Annotated

import typer


def plan(
    precision: Annotated[
        float | None, typer.Option(help="Half the width of a rate's interval, such as 0.05.")
    ] = None,
    effect: Annotated[
        float | None, typer.Option(help="A paired difference to detect, such as 0.05.")
    ] = None,
    safety: Annotated[
        float | None, typer.Option(help="A limit on the share of patients with a severe error.")
    ] = None,
    accuracy: Annotated[float | None, typer.Option(help="The rate expected.")] = None,
    items: Annotated[float | None, typer.Option(help="Distinct questions per patient.")] = None,
    icc: Annotated[
        float | None, typer.Option(help="Within a patient. For --effect, of the differences.")
    ] = None,
    cv: Annotated[
        float | None, typer.Option(help="For --precision: how much --items varies, as SD/mean.")
    ] = None,
    sd: Annotated[float | None, typer.Option(help="Of one item's paired difference.")] = None,
    power: Annotated[float | None, typer.Option(help="Default: 0.8.")] = None,
    tests: Annotated[int | None, typer.Option(help="In Holm's family. Default: 1.")] = None,
    events: Annotated[
        int | None, typer.Option(help="Patients with a severe error to allow for. Default: 0.")
    ] = None,
    pilot: Annotated[
        str | None,
        typer.Option(metavar="EXP", help="Assume what an experiment, or `workspace`, found."),
    ] = None,
    system: Annotated[
        str | None, typer.Option(metavar="NAME:TRACK", help="The pilot's system.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME:TRACK", help="For --effect: the other side.")
    ] = None,
    endpoint: Annotated[
        str | None, typer.Option(metavar="NAME", help="The pilot's. Default: correct.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Give the patients needed for a precision, an effect or a safety bound."""
    from lumesage.cli.planning import Pilot, plan_text, planned

    numbers = {"precision": precision, "effect": effect, "safety": safety, "accuracy": accuracy}
    numbers |= {"items": items, "icc": icc, "cv": cv, "sd": sd}
    numbers |= {"power": power, "tests": tests, "events": events}
    given = {name: value for name, value in numbers.items() if value is not None}
    found = planned(given, Pilot(pilot, system, against, endpoint))
    print(json.dumps(found, indent=2) if as_json else plan_text(found))
