"""Each command's options and help. Its code is imported only when it runs, for a quick start."""

import gc
import io
import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from lumesage.cli import review
from lumesage.core.content import study_folder
from lumesage.core.errors import UserError

app = typer.Typer(
    help="Tests whether an AI system can read one person's check-up reports across years.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    # Its tracebacks would print local variables, which hold patients' data.
    pretty_exceptions_enable=False,
)

app.add_typer(review.app, name="review")

Workbook = Annotated[Path, typer.Argument(help="An .xlsx, .xls or CSV file, or a folder of them.")]
Overrides = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="A reading setting, such as cohort.encoding=gb18030."
    ),
]
_RUN = "A DVC experiment, a git revision, or `workspace`."


@app.callback()
def _check_the_studys_content(context: typer.Context) -> None:
    from lumesage.pipeline.content_check import check_content

    if context.invoked_subcommand != "init":
        check_content()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    demo: Annotated[bool, typer.Option("--demo", help="Start with the synthetic demo.")] = False,
) -> None:
    """Make a study folder, ready for snakemake and dvc."""
    from lumesage.cli.init import init_study

    init_study(folder, demo)


@app.command()
def configure(
    overrides: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Drop all earlier overrides.")] = False,
    unset: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Drop the overrides at or under KEY.")
    ] = None,
    show: Annotated[bool, typer.Option("--show", help="Only list the overrides.")] = False,
) -> None:
    """Compose config/ into params.yaml. Overrides stay until they are changed or reset."""
    from lumesage.cli.configure import configure_study, show_overrides

    if not show:
        configure_study(study_folder(), overrides or [], reset, unset or [])
    elif overrides or reset or unset:
        raise UserError("--show changes nothing, so it takes no override, --reset or --unset.")
    else:
        show_overrides(study_folder())


@app.command()
def language(
    code: Annotated[str, typer.Argument(metavar="CODE", help="Such as de, ja or pt-BR.")],
    tasks: Annotated[
        list[int] | None,
        typer.Option("--task", metavar="N", help="Only what this task needs. Default: all."),
    ] = None,
) -> None:
    """Add a language and write the file to translate. Run it again to check that file."""
    from lumesage.cli.language import add_or_check_language

    add_or_check_language(study_folder(), code, tasks or [])


@app.command()
def retry(cores: Annotated[int | None, typer.Option(min=1)] = None) -> None:
    """Send the failed calls again, and no others. Then score and report as usual."""
    from lumesage.cli.retry import retry_failures

    raise typer.Exit(retry_failures(study_folder(), cores))


@app.command()
def lock(
    amend: Annotated[
        str | None, typer.Option(metavar="WHY", help="Lock it anew. Earlier locks are kept.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Only list the deviations.")] = False,
) -> None:
    """Record the items, prompts, rubrics, models and endpoints before the results are seen."""
    from lumesage.cli.lock import lock_study

    raise typer.Exit(lock_study(study_folder(), amend, check))


@app.command()
def forget(
    patient: Annotated[str, typer.Argument(metavar="PATIENT_ID", help="The id, or the pseudonym.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Remove a person who has withdrawn from all that the study keeps, and from later runs."""
    from lumesage.cli.forget import forget_patient

    forget_patient(study_folder(), patient, yes)


@app.command()
def audit(
    workbook: Annotated[
        Path | None, typer.Argument(help="Default: what the study's last run read from the pages.")
    ] = None,
    reports: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder of reports.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    overrides: Overrides = None,
) -> None:
    """Count what a workbook and its reports hold. Aggregates only; orphans go to standard error."""
    from lumesage.cli.workbook import audit_workbook

    audit_workbook(workbook, reports, as_json, overrides or [])


@app.command()
def standardize(
    workbook: Workbook,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .parquet, .csv or .xlsx file.")],
    questions: Annotated[
        Path | None,
        typer.Option(
            "--unresolved",
            metavar="FILE",
            help="A new YAML file that lists unresolved names to answer.",
        ),
    ] = None,
    overrides: Overrides = None,
) -> None:
    """Write the lab table: one row out for each row in."""
    from lumesage.cli.workbook import standardize_workbook

    standardize_workbook(workbook, out, questions, overrides or [])


@app.command()
def extract(
    files: Annotated[
        list[Path],
        # Each file is checked in its turn, so that one bad file does not stop the rest.
        typer.Argument(metavar="FILE...", readable=False, help="PDFs, scans or photographs."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="By page, with exam findings and dates too.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a new .xlsx workbook, or a .csv of the lab rows."),
    ] = None,
    cores: Annotated[int | None, typer.Option(min=1, help="Default: all of them.")] = None,
    overrides: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="ocr.KEY=VALUE", help="Such as ocr.weights=bundled."),
    ] = None,
) -> None:
    """Read lab rows from report pages, exactly as they are printed."""
    from lumesage.cli.extract import print_extracted

    if not print_extracted(files, as_json, everything, out, cores, overrides or []):
        raise typer.Exit(1)


@app.command()
def agreement(
    labels: Annotated[
        Path | None,
        typer.Argument(help="Columns item_id, rater, label and patient_id. Default: the study's."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    judge: Annotated[
        str | None, typer.Option(metavar="RATER", help="Measure this rater against the others.")
    ] = None,
    adjudicator: Annotated[
        str, typer.Option(metavar="RATER", help="With --judge: who settles disputes.")
    ] = "adjudicator",
    scale: Annotated[
        Literal["nominal", "ordinal", "interval", "ratio"], typer.Option()
    ] = "nominal",
    encoding: Annotated[str, typer.Option()] = "utf-8",
) -> None:
    """Measure agreement between raters, with intervals by patient."""
    from lumesage.cli.agreement import agreement_in_study, agreement_of
    from lumesage.reporting.terminal import agreement_text

    if labels:
        found = agreement_of(labels, encoding, scale, judge, adjudicator)
    else:
        found = agreement_in_study(study_folder())
    print(json.dumps(found, ensure_ascii=False, indent=2) if as_json else agreement_text(found))


@app.command()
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
    from lumesage.cli.plan import Pilot, sample_size, sample_size_text

    numbers = {"precision": precision, "effect": effect, "safety": safety, "accuracy": accuracy}
    numbers |= {"items": items, "icc": icc, "cv": cv, "sd": sd}
    numbers |= {"power": power, "tests": tests, "events": events}
    given = {name: value for name, value in numbers.items() if value is not None}
    found = sample_size(given, Pilot(pilot, system, against, endpoint))
    print(json.dumps(found, indent=2) if as_json else sample_size_text(found))


@app.command()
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
    from lumesage.cli.compare import comparison
    from lumesage.cli.run_results import RunResults
    from lumesage.reporting.terminal import comparison_text

    found = comparison(RunResults(first), RunResults(second), bridge, pairs or [])
    if as_json:
        print(json.dumps(found, ensure_ascii=False, indent=2, allow_nan=False, default=str))
    else:
        print(comparison_text(found))


def main() -> None:
    # Commands build large tables with no cycles and soon end, so garbage collection is wasted.
    gc.disable()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except UserError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename or ''}: {error.strerror}")
