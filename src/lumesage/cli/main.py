"""The commands. Each imports what it needs when it runs, so that all of them start quickly."""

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


def _tell(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    demo: Annotated[bool, typer.Option("--demo", help="Start with the synthetic demo.")] = False,
) -> None:
    """Make a study folder, ready for snakemake and dvc."""
    from lumesage.cli.init import create_study, opencv_trouble

    create_study(folder, demo)
    print(f"Made the study {folder}. Next, in that folder:")
    if not demo:
        print("  put PDFs or photographs in data/reports/<patient id>/")
        print("  put the workbook at data/workbook.xlsx, and check it:")
        print("    lumesage audit data/workbook.xlsx --reports data/reports")
        print("  or, with no workbook:")
        print("    lumesage configure cohort.workbook=null")
    print("  snakemake --cores 2", flush=True)
    if trouble := opencv_trouble():
        _tell(trouble)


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
    from lumesage.audit import summary
    from lumesage.cli.workbook import last_transcript, read_facts
    from lumesage.cohort.report_files import read_documents, report_notes
    from lumesage.cohort.splits import shared_documents
    from lumesage.pages.align.visits import orphan_lines
    from lumesage.reporting.audit_sections import audit_text

    cohort, facts, reading = read_facts(workbook or last_transcript(), overrides or [])
    documents = None
    if reports:
        documents = read_documents(reports, cohort.visits, cohort.marks)
        cohort = cohort._replace(notes=(*cohort.notes, *report_notes(reports)))
    findings = summary.audit(cohort, facts, reading, documents)
    print(
        json.dumps(findings, ensure_ascii=False, indent=2) if as_json else audit_text(findings),
        flush=True,
    )
    if documents is not None:
        _tell(*orphan_lines(cohort.visits, documents))
        for copies in shared_documents(documents):
            _tell("one report under two patients: " + ", ".join(c.document_id for c in copies))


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
    from lumesage.cli.workbook import doubts, fact_writer, read_facts
    from lumesage.cohort.facts.unresolved_names import unresolved, write_questions
    from lumesage.cohort.workbook.reader import workbook_files

    write = fact_writer(out)
    if out.exists() and any(out.samefile(file) for file in workbook_files(workbook)):
        raise UserError(f"--out {out} would overwrite the workbook.")
    if (
        workbook.is_dir()
        and out.suffix != ".parquet"
        and out.parent.resolve() == workbook.resolve()
    ):
        raise UserError(f"--out {out} would be read as a sheet on the next run. Put it elsewhere.")
    if questions and questions.exists():
        raise UserError(
            f"--unresolved {questions} exists and may hold your answers. Name a new file."
        )
    cohort, facts, _ = read_facts(workbook, overrides or [])
    write(out, facts)
    print(f"{len(facts):,} rows written to {out}", flush=True)
    _tell(*cohort.notes, *doubts(facts))
    if questions:
        write_questions(questions, unresolved(facts))
        _tell(f"Answer {questions}, and name it in cohort.concept_answers.")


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
    from lumesage.reporting.agreement import agreement_text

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
    from lumesage.cli.plan import Pilot, plan_text, planned

    numbers = {"precision": precision, "effect": effect, "safety": safety, "accuracy": accuracy}
    numbers |= {"items": items, "icc": icc, "cv": cv, "sd": sd}
    numbers |= {"power": power, "tests": tests, "events": events}
    given = {name: value for name, value in numbers.items() if value is not None}
    found = planned(given, Pilot(pilot, system, against, endpoint))
    print(json.dumps(found, indent=2) if as_json else plan_text(found))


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
    from lumesage.reporting.comparison import comparison_text

    found = comparison(RunResults(first), RunResults(second), bridge, pairs or [])
    if as_json:
        print(json.dumps(found, ensure_ascii=False, indent=2, allow_nan=False, default=str))
    else:
        print(comparison_text(found))


def main() -> None:
    # A command builds large tables with no cycles and then ends; collecting only slows it.
    gc.disable()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except UserError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename or ''}: {error.strerror}")
