"""What the report's templates are given, for the private edition and for the public one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from statistics import fmean
from typing import Any, NamedTuple

import pyarrow.compute as pc

from lumesage.core import paths
from lumesage.core.messages import Message
from lumesage.core.records.pages import Discrepancy, Page, Report
from lumesage.core.records.scores import PatientResult
from lumesage.core.tables import stream_table
from lumesage.pages.deidentify.aliases import Aliases
from lumesage.reporting import tables
from lumesage.reporting.audit import audit_tables
from lumesage.reporting.loading import select_rows
from lumesage.reporting.publication import Publication, publication
from lumesage.reporting.run import Aggregates, Case, Run
from lumesage.reporting.table import Table

_DISCREPANCIES_SHOWN = 500
# How many patients have each rate, by system, track and task.
Spread = dict[tuple[str, str, int], Counter[float]]


class PatientDetails(NamedTuple):
    """What only the private edition shows. With pseudonyms, ids and file names are replaced."""

    patients: dict[str, dict[Case, PatientResult]]
    spread: Spread
    # The lowest and highest overall rate of correct answers when any one patient is left out.
    without_one: dict[Case, tuple[float, float]]
    unread_pages: list[Page]
    # By kind: the first few hundred, and how many there are in all.
    discrepancies: dict[str, list[Discrepancy]]
    discrepancy_counts: Counter[str]

    def hardest(self, count: int) -> list[str]:
        """The patients with the lowest mean rate over systems and tracks."""
        means = {p: fmean(row.rate for row in own.values()) for p, own in self.patients.items()}
        return sorted(means, key=means.__getitem__)[:count]


def _results(
    cases: list[Case],
) -> tuple[dict[str, dict[Case, PatientResult]], Spread, dict[Case, tuple[float, float]]]:
    patients: dict[str, dict[Case, PatientResult]] = defaultdict(dict)
    spread: Spread = defaultdict(Counter)
    without: dict[Case, tuple[float, float]] = {}
    correct = pc.field("metric") == "correct"
    for cells in select_rows(paths.PATIENT_RESULTS, PatientResult, PatientResult._fields, correct):
        row = PatientResult._make(cells)
        case, rest = (row.system, row.track), row.estimate_without_patient
        if row.task:
            spread[*case, row.task][row.rate] += 1
            continue
        if case in cases:
            patients[row.patient_id][case] = row
        if rest is not None:
            least, most = without.get(case, (rest, rest))
            without[case] = min(least, rest), max(most, rest)
    return dict(sorted(patients.items())), dict(spread), without


def load_patient_details(run: Run, names: Aliases) -> PatientDetails:
    labels = {
        document_id: Message(
            "{visit} file {number}",
            visit=names.visit(report.patient_id, report.visit_id),
            number=number,
        )
        for report in stream_table(paths.REPORTS, Report)
        for number, document_id in enumerate(report.document_ids, 1)
    }

    def file_label(document_id: str) -> str:
        """A label in place of the file's name, which may be an identifier, if pseudonyms are on."""
        return (
            labels.get(document_id, Message("a file with no visit")) if names.key else document_id
        )

    shown, counts = defaultdict(list), Counter[str]()
    for row in stream_table(paths.DISCREPANCIES, Discrepancy):
        counts[row.kind] += 1
        if counts[row.kind] <= _DISCREPANCIES_SHOWN:
            label = row.document_id and file_label(row.document_id)
            own = row._replace(patient_id=names.patient(row.patient_id), document_id=label)
            shown[str(row.kind)].append(own)
    unread = [
        page._replace(
            patient_id=names.patient(page.patient_id), document_id=file_label(page.document_id)
        )
        for page in (stream_table(paths.UNREAD_PAGES, Page) if run.study.needs_ocr else ())
    ]
    return PatientDetails(*_results(run.cases), unread, dict(shown), counts)


class Definitions(NamedTuple):
    """The definitions of the rubrics and the severe errors, by name."""

    rubrics: dict[str, Any]
    severe_errors: dict[str, Any]


class Systems(NamedTuple):
    """The roles of the study's systems, by their names."""

    judge: str | None
    judged: list[str]
    has_baseline: bool
    # Controls whose figures the edition leaves out.
    withheld: list[str]


def _tables(run: Run, definitions: Definitions) -> dict[str, Any]:
    """The report's tables by name. `headline` and the tables "by case" leave out the controls."""

    def tested(table: Table) -> Table:
        return table.filter(lambda row: row["case"] in run.cases)

    titles = {name: error["title"] for name, error in definitions.severe_errors.items()}
    counted_in = sorted({count.in_scenarios for count in run.severe_counts})
    headline, calls = tables.headline(run), tables.calls(run)
    return {
        "headline": tested(headline),
        "with_controls": headline,
        "task_metrics": {task: tested(tables.task_metrics(run, task)) for task in run.study.tasks},
        "task_scores": tested(tables.task_scores(run)),
        "severe_errors": {
            own: tested(tables.severe_errors(run, titles, own)) for own in counted_in
        },
        "faults": tables.faults(run),
        "perturbations": tables.perturbations(run),
        "languages": tested(tables.languages(run)),
        "reply_statuses": tables.reply_statuses(run, run.cases),
        "judge_statuses": tested(tables.judge_statuses(run)),
        "calls": calls.published() if isinstance(run, Publication) else calls,
        "differences": tables.differences(run),
        "clustering": tables.clustering(run),
        "repeats": tables.repeats(run),
        "standing": tables.standing(run),
        "deviations": tables.deviations(run),
        "visits": tables.visits(run),
        "fact_bases": tables.fact_bases(run),
        "audit": audit_tables(run.audit),
        "study_contrasts": tables.study_contrasts(run),
        "study": tables.study_tables(run),
        "rubric_set": tables.rubric_set(run),
    }


@dataclass(frozen=True)
class Edition(Aggregates):
    """The data of one edition, which the templates know as `report`.

    It has no `Study`, so a public page cannot reach a private setting. `particulars` is None in the
    public edition.
    """

    cohort: str | None
    access: str
    notices: list[str]
    status: str
    reasons: list[str]
    warnings: Sequence[str]
    baseline_cautions: Mapping[int, str]
    patients: int
    items: int
    scenarios: int
    cast: Systems
    cases: list[Case]
    control_cases: list[Case]
    controls_ahead: dict[Case, bool]
    tables: dict[str, Any]
    settings: dict[str, Any]
    has_scans: bool
    has_pseudonyms: bool
    has_arms: bool
    prompts_checked: int
    leaks_accepted: int
    standing: dict[str, Any]
    review: dict[str, Any]
    self_test: dict[str, Any]
    findings: dict[str, Any] | None
    rubric_set: dict[str, Any] | None
    weights: dict[str, Any] | None
    definitions: Definitions
    particulars: PatientDetails | None


def public_edition(run: Run, definitions: Definitions) -> Edition:
    return _edition(publication(run), definitions, None)


def private_edition(run: Run, definitions: Definitions, particulars: PatientDetails) -> Edition:
    return _edition(run, definitions, particulars)


def _edition(run: Run, definitions: Definitions, particulars: PatientDetails | None) -> Edition:
    study = run.study
    return Edition(
        **{field.name: getattr(run, field.name) for field in fields(Aggregates)},
        cohort=run.cohort_name,
        access=study.access,
        notices=run.notices,
        status=run.metrics["status"],
        reasons=run.metrics["reasons"],
        warnings=run.warnings,
        baseline_cautions=run.baseline_cautions,
        patients=run.metrics["patients"],
        items=run.metrics["items"],
        scenarios=run.metrics["scenarios"],
        cast=Systems(
            study.judge.system,
            study.judged,
            any(system.is_baseline for system in study.tested.values()),
            run.withheld_controls if isinstance(run, Publication) else [],
        ),
        cases=run.cases,
        control_cases=run.control_cases,
        controls_ahead=run.controls_ahead,
        tables=_tables(run, definitions),
        settings=run.settings,
        has_scans=bool(study.scans),
        has_pseudonyms=study.pseudonyms,
        has_arms=study.experiment.has_arms,
        prompts_checked=run.leakage_check["prompts"],
        leaks_accepted=len(run.leakage_check["accepted"]),
        standing=run.standing,
        review=run.review,
        self_test=run.self_test,
        findings=run.findings,
        rubric_set=run.rubric_set,
        weights=run.weights,
        definitions=definitions,
        particulars=particulars,
    )
