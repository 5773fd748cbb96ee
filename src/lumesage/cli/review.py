"""`lumesage review` and the commands under it."""

import json
import os
import socket
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lumesage.core import paths
from lumesage.core.content import study_folder
from lumesage.core.errors import UserError
from lumesage.core.records.labels import ROLES, in_force
from lumesage.reporting.terminal import aligned
from lumesage.review.database import ReviewDatabase, Reviewers

if TYPE_CHECKING:
    from lumesage.review.queues import ReviewQueues

app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)

_HOST, _PORT = "127.0.0.1", 8765
Name = Annotated[str, typer.Argument(help="The reviewer's name, as the report will give it.")]


class Language(StrEnum):
    ZH = "zh"
    EN = "en"


def _database() -> ReviewDatabase:
    root = study_folder()
    os.chdir(root)
    database = ReviewDatabase(root)
    database.restore_pinned()
    return database


def _queues() -> "ReviewQueues":
    from lumesage.core.settings.study import load_study
    from lumesage.review.label_migration import migrate_fact_labels
    from lumesage.review.queues import ReviewQueues

    migrate_fact_labels(database := _database())
    return ReviewQueues(load_study(), database)


@app.callback(invoke_without_command=True)
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535)] = _PORT,
    host: Annotated[str, typer.Option(help="Beyond loopback, put TLS in front of it.")] = _HOST,
) -> None:
    """Start the clinicians' web app. The commands below manage its reviewers and packets."""
    if context.invoked_subcommand:
        return
    import gc

    import uvicorn

    from lumesage.review.app import create_app

    # Unlike the other commands, this one runs for hours.
    gc.enable()
    queues = _queues()
    people, sizes = (
        Reviewers(queues.database),
        {name: len(own) for name, own in queues.fixed.items()},
    )
    # The queues live as long as the app. Garbage collection would scan them and stall requests.
    gc.freeze()
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UserError(f"Cannot listen on {host}:{port} ({error.strerror}). Try --port.") from None
    invited = ", ".join(f"{one.name} ({', '.join(one.roles)})" for one in people.invited())
    print(f"{sizes['facts']} facts, {sizes['names']} names, {sizes['signoff']} things to sign off.")
    print(f"Invited: {invited or 'nobody'}. For a link: lumesage review invite NAME --role ROLE")
    if host not in (_HOST, "localhost", "::1"):
        print("Warning: links and patients' data cross the network unencrypted.")
    print(f"Serving on {host} port {listener.getsockname()[1]}. Stop with Ctrl-C.", flush=True)
    # An access log would hold the private links.
    config = uvicorn.Config(create_app(queues, people), log_level="warning", access_log=False)
    uvicorn.Server(config).run([listener])


@app.command()
def invite(
    name: Name,
    roles: Annotated[
        list[str] | None,
        typer.Option("--role", help=f"{', '.join(ROLES)}. Repeat it for several. Default: grader."),
    ] = None,
    language: Annotated[Language, typer.Option(case_sensitive=False)] = Language.ZH,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="For a script or a trial. It validates nothing.")
    ] = False,
    address: Annotated[str, typer.Option(help="Where the app is.")] = f"http://{_HOST}:{_PORT}",
) -> None:
    """Print a reviewer's private link. Any earlier link of theirs stops working."""
    wanted = [role for given in roles or ["grader"] for role in given.replace(",", " ").split()]
    token = Reviewers(_database()).invite(name, wanted, language.value, simulated)
    print(f"{address.rstrip('/')}/{token}/")


@app.command()
def revoke(name: Name) -> None:
    """End a reviewer's link. Their labels stay."""
    Reviewers(_database()).revoke(name)
    print(f"The link of {name} no longer works.")


@app.command()
def status() -> None:
    """Who is invited, and how many labels each has given."""
    database = _database()
    invited = {person.name: person for person in Reviewers(database).invited()}
    counts = Counter(
        label.rater
        for is_simulated in (False, True)
        for label in in_force(x for x in database.labels() if x.simulated == is_simulated)
    )
    rows = []
    for name in sorted({*invited, *counts}):
        person = invited.get(name)
        roles = ", ".join(person.roles) if person else "no link"
        if person and person.simulated:
            roles += " (simulated)"
        rows.append([name, roles, str(counts[name])])
    print(*aligned(["Reviewer", "Roles", "Labels"], rows), sep="\n")


@app.command("export")
def export_packet(name: Name, out: Annotated[Path, typer.Option(metavar="FILE.xlsx")]) -> None:
    """Write a blind Excel packet of what a grader or adjudicator has still to label."""
    from lumesage.review import packets

    out, queues = out.absolute(), _queues()
    rows = packets.export_packet(queues, Reviewers(queues.database).named(name), out)
    print(f"{rows} cases written to {out}. It holds patients' results: send it as you would those.")


@app.command("import")
def import_packet(packet: Annotated[Path, typer.Argument(metavar="FILE.xlsx")]) -> None:
    """Read the labels of a packet. If any row is damaged, none is taken."""
    from lumesage.review import packets

    packet, queues = packet.absolute(), _queues()
    found = packets.import_packet(queues, Reviewers(queues.database), packet)
    print(f"{found.new} labels imported; {found.known} were known, and {found.blank} rows blank.")
    if found.changed:
        print(f"Labels that replace another verdict of their rater's: {found.changed}.")
    if found.outdated:
        print(
            f"Labels on cases that the last run's sample no longer has: {found.outdated}. They are "
            "kept, but an answer or a wording that has changed must be graded again."
        )


@app.command()
def hours(
    answers: Annotated[int | None, typer.Option(min=0, help="In place of the sample's.")] = None,
    facts: Annotated[int | None, typer.Option(min=0, help="In place of the study's.")] = None,
) -> None:
    """Estimate the experts' hours from cases, disputes and the times measured so far."""
    from lumesage.review.findings import expert_hours
    from lumesage.scoring.grades import panels

    labels = in_force(_database().labels())
    if not paths.REVIEW_FINDINGS.is_file():
        raise UserError("There is nothing to count yet. Run `snakemake` first.")
    due = json.loads(paths.REVIEW_FINDINGS.read_bytes())["due"]
    if answers is not None:
        due["grade"] = round(answers * due["grade"] / max(1, due["answers"]))
    due["fact"] = due["fact"] if facts is None else facts
    found = expert_hours(due, panels(labels).values(), labels)
    basis = {True: "measured", False: "assumed"}
    rows = (
        [
            work,
            str(row["labels"]),
            f"{row['seconds']:g} {basis[row['measured']]}",
            f"{row['hours']:.1f}",
        ]
        for work, row in found["work"].items()
    )
    print(*aligned(["Work", "Labels", "Seconds each", "Hours"], rows), sep="\n")
    print(
        f"{found['total']:.1f} hours in all, with two graders who disagree on "
        f"{found['dispute_rate']:.0%} of cases ({basis[found['dispute_rate_measured']]})."
    )
