"""`lumesage audit` and `lumesage standardize`: the commands that read a workbook without a run."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from lumesage.cohort.facts.standardize import standardize
from lumesage.cohort.facts.unresolved_names import answers_file, unresolved, write_questions
from lumesage.cohort.workbook.reader import read_cohort, workbook_files
from lumesage.core import paths
from lumesage.core.content import study_root
from lumesage.core.errors import UserError
from lumesage.core.files import write_csv
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.facts import Fact
from lumesage.core.settings.base import validate
from lumesage.core.settings.cohort import Reading
from lumesage.core.settings.study import Study, load_current_study
from lumesage.core.tables import write_table
from lumesage.core.xlsx import write_workbook

_EXAMPLES = 5


def _overridden(reading: Reading, overrides: list[str]) -> Reading:
    from omegaconf import OmegaConf

    for override in overrides:
        if "=" not in override:
            raise UserError(
                f"--set {override}: expected KEY=VALUE, such as cohort.encoding=gb18030."
            )
    given = [override.removeprefix("+").removeprefix("cohort.") for override in overrides]
    current = reading.model_dump(mode="json", include=set(Reading.model_fields))
    try:
        merged = OmegaConf.to_container(OmegaConf.merge(current, OmegaConf.from_dotlist(given)))
    except Exception as error:  # OmegaConf lets YAML's errors and TypeError through
        raise UserError(
            f"--set: {str(error).splitlines()[0]}. Quote a value that starts with %."
        ) from None
    return validate(Reading, merged, "--set")


def _where_settings_go(study: Study | None) -> str:
    once = "write `KEY: VALUE` as --set 'KEY=VALUE'."
    if study and not study.generated:
        return (
            f"These are the settings of the cohort '{study.cohort.name}'. Edit its file in "
            f"config/cohort/ and run `lumesage configure`. For one command, {once}"
        )
    return (
        "Settings go in config/cohort/own.yaml of a study (`lumesage init DIR`). "
        f"For one command, {once}"
    )


def read_facts(workbook: Path, overrides: list[str]) -> tuple[Cohort, list[Fact], Reading]:
    root = study_root()
    study = load_current_study(root) if root else None
    reading = study.reading if study else Reading()
    if overrides:
        reading = _overridden(reading, overrides)
    try:
        cohort = read_cohort(workbook, reading)
    except UserError as error:
        names_a_setting = workbook.exists() and "cohort." in str(error)
        advice = f"\n{_where_settings_go(study)}" if names_a_setting else ""
        raise UserError(f"{error}{advice}") from None
    answers = answers_file(reading.concept_answers, root or Path())
    return cohort, standardize(cohort.labs, cohort.visits, reading, answers), reading


def last_transcript() -> Path:
    path = (study_root() or Path()) / paths.TRANSCRIPT
    if not path.is_file():
        raise UserError(
            "Name a workbook. With none, the pages must be read first: run "
            "`lumesage configure cohort.workbook=null` and `snakemake data`."
        )
    return path


def _warnings(facts: list[Fact]) -> Iterator[str]:
    """Warnings about unparsed results, implausible units and test names with no concept."""
    unparsed = [fact for fact in facts if fact.result_type == "unparsed"]
    for fact in unparsed[:_EXAMPLES]:
        place = f"Sheet {fact.source_sheet}, row {fact.source_row}"
        yield f"{place}: {fact.raw_value!r} is kept unparsed ({fact.note})."
    if len(unparsed) > _EXAMPLES:
        yield f"{len(unparsed) - _EXAMPLES:,} more results are unparsed; the note column says why."
    implausible = Counter(
        (f.raw_name, f.unit_raw or f.unit_normalized) for f in facts if f.unit_implausible
    )
    for (name, unit), rows in implausible.items():
        yield f"{name}: the unit {unit} is implausible for its {rows:,} values; none is converted."
    if names := {fact.raw_name for fact in facts if fact.concept_id is None and fact.raw_name}:
        yield f"{len(names):,} names have no concept; --unresolved FILE lists them to answer."


_EXCEL_ROWS = 1_048_575


def _write_parquet(path: Path, facts: list[Fact]) -> None:
    write_table(path, Fact, facts)


def _write_csv(path: Path, facts: list[Fact]) -> None:
    write_csv(path, [Fact._fields, *facts])


def _write_xlsx(path: Path, facts: list[Fact]) -> None:
    if len(facts) > _EXCEL_ROWS:
        raise UserError(f"{len(facts):,} rows do not fit on a sheet. Use .parquet or .csv.")
    write_workbook(path, {"facts": (Fact._fields, facts)})


def fact_writer(path: Path) -> Callable[[Path, list[Fact]], None]:
    writers = {".parquet": _write_parquet, ".csv": _write_csv, ".xlsx": _write_xlsx}
    if path.suffix.lower() not in writers:
        raise UserError(f"--out {path} must end in .parquet, .csv or .xlsx.")
    return writers[path.suffix.lower()]


def _print_notes(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def audit_workbook(
    workbook: Path | None, reports: Path | None, as_json: bool, overrides: list[str]
) -> None:
    # Slow to import, and `standardize` needs none of them.
    from lumesage.audit import summary
    from lumesage.cohort.report_files import read_documents, report_notes
    from lumesage.cohort.splits import shared_documents
    from lumesage.pages.align.visits import orphan_lines
    from lumesage.reporting.terminal import audit_text

    cohort, facts, reading = read_facts(workbook or last_transcript(), overrides)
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
        _print_notes(*orphan_lines(cohort.visits, documents))
        for copies in shared_documents(documents):
            _print_notes(
                "one report under two patients: " + ", ".join(c.document_id for c in copies)
            )


def standardize_workbook(
    workbook: Path, out: Path, questions: Path | None, overrides: list[str]
) -> None:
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
    cohort, facts, _ = read_facts(workbook, overrides)
    write(out, facts)
    print(f"{len(facts):,} rows written to {out}", flush=True)
    _print_notes(*cohort.notes, *_warnings(facts))
    if questions:
        write_questions(questions, unresolved(facts))
        _print_notes(f"Answer {questions}, and name it in cohort.concept_answers.")
