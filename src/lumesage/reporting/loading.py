"""Reads a finished run from `results/`."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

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
    SevereCount,
    UsageEstimate,
    Verdict,
)
from lumesage.core.settings.study import Study
from lumesage.core.tables import count_rows, read_table, stream_table
from lumesage.core.task_definitions import scenario_tasks
from lumesage.reporting.aggregates import Fate, PageCounts, Placement, TranscriptCounts
from lumesage.reporting.counting import Case, count_by, fault_counts, perturbation_counts, rows
from lumesage.reporting.run import BASES, Run


def _bases() -> dict[str, int]:
    counts = {basis: n for (basis,), n in count_by(paths.LOCATIONS, Location, ["basis"]).items()}
    unmatched = rows(paths.DISCREPANCIES, Discrepancy, ("fact_key", "page"))
    counts["unplaced"] = sum(bool(key and not page) for key, page in unmatched)
    return {basis: counts[basis] for basis in BASES if counts.get(basis)}


def _placements() -> dict[str, Placement]:
    left = count_by(paths.DISCREPANCIES, Discrepancy, ("subject", "kind", "source_row"))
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


def _flow(aliases: list[Alias]) -> list[Fate]:
    asked = {
        (patient, visit)
        for patient, visits in rows(paths.ITEMS, Item, ("patient_id", "visit_ids"))
        for visit in visits
    }
    shown = {row[:2] for row in aliases if (row.patient_alias, row.visit_alias) in asked}
    fates = defaultdict(list)
    for row in stream_table(paths.SPLIT, Assignment):
        if not row.partition:
            fate = Message("Left out: {why}", why=Code(row.left_out))
        else:
            use = Message("shown in items") if row[:2] in shown else Message("in no item")
            detail = use if row.evaluated else Message("not evaluated")
            fate = Message("{what}: {detail}", what=Code(row.partition), detail=detail)
        fates[fate].append(row.patient_id)
    flow = [Fate(fate, len(set(own)), len(own)) for fate, own in sorted(fates.items())]
    withdrawn = Fate(Message("Left out: {why}", why=Message("withdrew")), *withdrawn_counts())
    return [withdrawn, *flow] if withdrawn.patients else flow


def _page_counts(study: Study, aliases: list[Alias]) -> PageCounts:
    unread = count_rows(paths.UNREAD_PAGES) if study.needs_ocr else 0
    if not study.shows_pages:
        return PageCounts(0, unread, 0, 0)
    shards = sorted({paths.shard_name(row.patient_alias) for row in aliases})
    burnt: Counter[int] = Counter()
    for shard in shards:
        burnt.update(n for (n,) in rows(paths.shown_index(shard), ShownPage, ["results_burnt"]))
    unverified = {
        sha256
        for shard in [*shards, *([paths.SCENARIOS] if study.has_scenarios else [])]
        for sha256, edits in rows(paths.edited_index(shard), ShownPage, ("sha256", "unverified"))
        if edits
    }
    return PageCounts(burnt.total(), unread, len(unverified), sum(burnt.elements()))


def _transcript(study: Study) -> TranscriptCounts | None:
    if not (study.scans and count_rows(paths.MARKS)):
        return None
    counts = count_by(paths.MARKS, Mark, ("table", "support"))
    return TranscriptCounts(counts["exams", "unconfirmed"], counts["visits", "unconfirmed"])


def _unclear_files() -> int:
    tables = map(paths.questions, ("transcribe", "collate"))
    return sum(count_rows(path) for path in tables if path.is_file())


def _graders() -> dict[Case, Counter[str]]:
    graders: dict[Case, Counter[str]] = defaultdict(Counter)
    counts = count_by(paths.VERDICTS, Verdict, ("system", "track", "task", "decided_by"))
    for (system, track, task, grader), count in counts.items():
        if grader and task not in scenario_tasks():
            graders[system, track][grader] += count
    return dict(graders)


def _totals(path: Path, record: type, column: str) -> Counter[Any]:
    return Counter({key: count for (key,), count in count_by(path, record, [column]).items()})


def load_run(study: Study) -> Run:
    """Tables that grow with the items are counted in passing, and never held."""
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
        judgements=count_by(paths.JUDGEMENTS, Judgement, ("system", "track", "status")),
        graders=_graders(),
        rubrics_applied=set(_totals(paths.VERDICTS, Verdict, "rubric")),
        faults=fault_counts(),
        perturbations=perturbation_counts(),
    )
