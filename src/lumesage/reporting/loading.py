"""Reads a finished run from `results/`. Tables that grow with the items are counted in batches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lumesage.core import paths
from lumesage.core.messages import Code, Message, read_messages
from lumesage.core.records.calls import Reply, Usage
from lumesage.core.records.cohort import Assignment, Mark
from lumesage.core.records.cohort_tables import withdrawn_counts
from lumesage.core.records.items import Dropped, Item
from lumesage.core.records.pages import (
    Alias,
    Discrepancy,
    ExamLocation,
    Location,
    ShownPage,
    VitalLocation,
)
from lumesage.core.records.scores import (
    Clustering,
    Difference,
    Estimate,
    Judgement,
    Repeats,
    RubricEstimate,
    Score,
    SevereCount,
    UsageEstimate,
    Verdict,
)
from lumesage.core.settings.study import Study
from lumesage.core.tables import count_rows, open_table, read_table, stream_table
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting.run import (
    BASES,
    Case,
    PageCounts,
    Placement,
    Run,
    TranscriptCounts,
    VisitOutcome,
)
from lumesage.reporting.table import Share

_BATCH = 20_000


def _of_patients() -> Any:
    """A filter that leaves out the rows of synthetic scenarios."""
    return ~pc.field("task").isin(scenario_tasks())


def _batches(
    path: Path, record: type, columns: Sequence[str], where: Any = None
) -> Iterator[pa.Table]:
    """Reads `columns` in batches, filtered by `where`, which may use only those columns."""
    with open_table(path, record) as file:
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(_BATCH, [group], list(columns), use_threads=False):
                table = pa.Table.from_batches([batch])
                yield table if where is None else table.filter(where)


def select_rows(
    path: Path, record: type, columns: Sequence[str], where: Any = None
) -> Iterator[Any]:
    """Tuples of `columns`, from the rows that pass the pyarrow filter `where`."""
    for table in _batches(path, record, columns, where):
        yield from zip(*table.to_pydict().values(), strict=True)


def _count_by(path: Path, record: type, columns: Sequence[str]) -> Counter[Any]:
    """How many rows have each tuple of `columns`."""
    counts: Counter[Any] = Counter()
    for table in _batches(path, record, columns):
        groups = table.group_by(list(columns), use_threads=False).aggregate([([], "count_all")])
        for group in groups.to_pylist():
            counts[tuple(group[name] for name in columns)] += group["count_all"]
    return counts


def _fault_counts() -> dict[str, Counter[Case]]:
    """Counts the replies to patients' items that have each fault, by system and track."""
    counts: dict[str, Counter[Case]] = {}
    faulty = _of_patients() & (pc.list_value_length(pc.field("faults")) > 0)
    columns = "system", "track", "task", "faults"
    for system, track, _, faults in select_rows(paths.SCORES, Score, columns, faulty):
        for fault in faults:
            counts.setdefault(fault, Counter())[system, track] += 1
    return dict(sorted(counts.items()))


def _perturbation_counts() -> dict[tuple[str, str], dict[Case, Share]]:
    """Counts the perturbation pairs passed, by measure and kind. An unjudged pair has failed."""
    perturbed = select_rows(
        paths.ITEMS, Item, ("item_id", "kind", "base_id"), pc.field("base_id").is_valid()
    )
    names: dict[str, str] = {}
    kinds = {item_id: names.setdefault(kind, kind) for item_id, kind, _ in perturbed}
    posed = pc.field("metric").isin(["invariance", "sensitivity"]) & (
        pc.field("status") != "not_applicable"
    )
    columns = "system", "track", "item_id", "metric", "value", "status"
    counts: dict[tuple[str, str], dict[Case, Share]] = {}
    for system, track, item_id, measure, value, _ in select_rows(
        paths.SCORES, Score, columns, posed
    ):
        own = counts.setdefault((measure, kinds[item_id]), {})
        passed, pairs = own.get((system, track), (0, 0))
        own[system, track] = Share(passed + (value == 1), pairs + 1)
    return dict(sorted(counts.items()))


def _bases() -> dict[str, int]:
    counts = {basis: n for (basis,), n in _count_by(paths.LOCATIONS, Location, ["basis"]).items()}
    unmatched = select_rows(paths.DISCREPANCIES, Discrepancy, ("fact_key", "page"))
    counts["unplaced"] = sum(bool(key and not page) for key, page in unmatched)
    return {basis: counts[basis] for basis in BASES if counts.get(basis)}


def _placements() -> dict[str, Placement]:
    left = _count_by(paths.DISCREPANCIES, Discrepancy, ("subject", "kind", "source_row"))
    counts: Counter[tuple[str, str]] = Counter()
    for (subject, kind, row), count in left.items():
        side = "differ" if kind == "differs" else "page_only" if row is None else "unplaced"
        counts[subject, side] += count
    results = count_rows(paths.LOCATIONS) - counts["result", "differ"]
    exams = _totals(paths.EXAM_LOCATIONS, ExamLocation, "agrees")[True]
    vitals = _totals(paths.VITAL_LOCATIONS, VitalLocation, "agrees")[True]
    agreeing = {"result": results, "exam": exams, "vital": vitals}
    return {
        subject: Placement(agree, *(counts[subject, side] for side in Placement._fields[1:]))
        for subject, agree in agreeing.items()
    }


def _flow(aliases: list[Alias]) -> list[VisitOutcome]:
    asked = {
        (patient, visit)
        for patient, visits in select_rows(paths.ITEMS, Item, ("patient_id", "visit_ids"))
        for visit in visits
    }
    shown = {row[:2] for row in aliases if (row.patient_alias, row.visit_alias) in asked}
    outcomes = defaultdict(list)
    for row in stream_table(paths.SPLIT, Assignment):
        if not row.partition:
            outcome = Message("Left out: {why}", why=Code(row.left_out))
        else:
            use = Message("shown in items") if row[:2] in shown else Message("in no item")
            detail = use if row.evaluated else Message("not evaluated")
            outcome = Message("{what}: {detail}", what=Code(row.partition), detail=detail)
        outcomes[outcome].append(row.patient_id)
    flow = [
        VisitOutcome(outcome, len(set(own)), len(own)) for outcome, own in sorted(outcomes.items())
    ]
    withdrawn = VisitOutcome(
        Message("Left out: {why}", why=Message("withdrew")), *withdrawn_counts()
    )
    return [withdrawn, *flow] if withdrawn.patients else flow


def _page_counts(study: Study, aliases: list[Alias]) -> PageCounts:
    unread = count_rows(paths.UNREAD_PAGES) if study.needs_ocr else 0
    if not study.shows_pages:
        return PageCounts(0, unread, 0, 0)
    shards = sorted({paths.shard_name(row.patient_alias) for row in aliases})
    burnt: Counter[int] = Counter()
    for shard in shards:
        burnt.update(
            n for (n,) in select_rows(paths.shown_index(shard), ShownPage, ["results_burnt"])
        )
    unverified = {
        sha256
        for shard in [*shards, *([paths.SCENARIOS] if study.has_scenarios else [])]
        for sha256, edits in select_rows(
            paths.edited_index(shard), ShownPage, ("sha256", "unverified")
        )
        if edits
    }
    return PageCounts(burnt.total(), unread, len(unverified), sum(burnt.elements()))


def _transcript(study: Study) -> TranscriptCounts | None:
    if not (study.scans and count_rows(paths.MARKS)):
        return None
    counts = _count_by(paths.MARKS, Mark, ("table", "support"))
    return TranscriptCounts(counts["exams", "unconfirmed"], counts["visits", "unconfirmed"])


def _unclear_files() -> int:
    tables = map(paths.questions, ("transcribe", "collate"))
    return sum(count_rows(path) for path in tables if path.is_file())


def _graders() -> dict[Case, Counter[str]]:
    graders: dict[Case, Counter[str]] = defaultdict(Counter)
    counts = _count_by(paths.VERDICTS, Verdict, ("system", "track", "task", "decided_by"))
    for (system, track, task, grader), count in counts.items():
        if grader and task not in scenario_tasks():
            graders[system, track][grader] += count
    return dict(graders)


def _totals(path: Path, record: type, column: str) -> Counter[Any]:
    return Counter({key: count for (key,), count in _count_by(path, record, [column]).items()})


def load_run(study: Study) -> Run:
    """Reads the run's results. Tables that grow with the items are counted, not kept in memory."""
    aliases = read_table(paths.ALIASES, Alias)
    metrics, standing = read_messages(paths.METRICS), read_messages(paths.STANDING)
    # metrics.json and audit.json are for people to read, and hold only the English.
    metrics["reasons"] = standing.get("all_reasons", metrics["reasons"])
    notes = read_messages(paths.INTAKE_NOTES)["notes"]
    return Run(
        study=study,
        metrics=metrics,
        standing=standing,
        audit=read_messages(paths.AUDIT) | {"notes": notes},
        review=read_messages(paths.REVIEW_FINDINGS),
        self_test=read_messages(paths.SELF_TEST),
        leakage_check=read_messages(paths.LEAKAGE_CHECK),
        weights=read_messages(paths.WEIGHTS) if study.needs_ocr else None,
        own_ocr=read_messages(paths.OWN_OCR) if study.own_ocr else None,
        rubric_set=read_messages(paths.RUBRIC_SET) if study.rubric_set.file else None,
        findings=read_messages(paths.STUDY) if study.experiment.name != "none" else None,
        estimates=read_table(paths.ESTIMATES, Estimate),
        language_estimates=read_table(paths.LANGUAGE_ESTIMATES, Estimate),
        rubric_estimates=read_table(paths.RUBRIC_ESTIMATES, RubricEstimate),
        severe_counts=read_table(paths.SEVERE_COUNTS, SevereCount),
        differences=read_table(paths.DIFFERENCES, Difference),
        clustering=read_table(paths.CLUSTERING, Clustering),
        repeats=read_table(paths.REPEATS, Repeats),
        usage=read_table(paths.USAGE, Usage),
        usage_estimates=read_table(paths.USAGE_ESTIMATES, UsageEstimate),
        flow=_flow(aliases),
        bases=_bases(),
        placements=_placements() if study.scans else {},
        pages=_page_counts(study, aliases),
        transcript=_transcript(study),
        unclear_files=_unclear_files(),
        items_by_task=_totals(paths.ITEMS, Item, "task"),
        dropped_items=_totals(paths.DROPPED_ITEMS, Dropped, "reason"),
        call_statuses=_totals(paths.REPLIES, Reply, "status"),
        judgements=_count_by(paths.JUDGEMENTS, Judgement, ("system", "track", "status")),
        graders=_graders(),
        rubrics_applied=set(_totals(paths.VERDICTS, Verdict, "rubric")),
        faults=_fault_counts(),
        perturbations=_perturbation_counts(),
    )
