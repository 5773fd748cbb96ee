"""A finished run, arranged for reading."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lumesage.privacy.aliases import Aliases
from lumesage.records.alignment import Discrepancy
from lumesage.records.calls import Reply, Usage
from lumesage.records.items import DIALOGUE, Item
from lumesage.records.pages import Location, Page, Report
from lumesage.records.scores import Estimate, PatientResult, Score
from lumesage.records.shown import ShownPage
from lumesage.records.split import Assignment
from lumesage.reporting.figures import ENDPOINT_TITLES
from lumesage.reporting.grading import Grading
from lumesage.settings.cohort import FileCohort
from lumesage.settings.study import Study
from lumesage.settings.systems import Baseline, Control

TRACKS = {"A": "page images", "B": "structured facts", "C": "OCR output"}
TASKS = {
    1: "Locate a field",
    2: "Comparability",
    3: "Change across years",
    4: "Integration",
    5: "Missing and conflicting",
    6: "Two readers",
    7: "Dialogue",
    8: "Perturbation",
}
HEADLINE_TITLES = {
    name: ENDPOINT_TITLES[name]
    for name in (
        *("correct", "field_accuracy", "citation_accuracy", "temporal_accuracy"),
        *("appropriate_refusal", "needless_refusal"),
    )
}
BASES = {
    "constructed": "True by construction: the page was printed from it.",
    "aligned": "The workbook's row, found on a page. No confident reading contradicts it.",
    "verified": "A verifier confirmed or corrected it, or it is listed in verified_facts.",
    "simulated": "Checked by a simulated verifier, which verifies nothing.",
    "disputed": "The page differs, or a verifier cannot tell. On track B, but never asked about.",
    "unplaced": "Not found on a page, or found more than once. On track B, but never asked about.",
}


@dataclass(frozen=True)
class Run:
    study: Study
    metrics: dict[str, Any]
    audit: dict[str, Any]
    weights: dict[str, Any] | None
    assignments: list[Assignment]
    locations: list[Location]
    items: list[Item]
    replies: list[Reply]
    verdicts: list[Score]
    estimates: list[Estimate]
    patient_results: list[PatientResult]
    aliases: Aliases
    reports: list[Report]
    discrepancies: list[Discrepancy]
    unread_pages: list[Page]
    shown_pages: list[ShownPage]
    edited_pages: list[ShownPage]
    leakage_check: dict[str, Any]
    grading: Grading
    usage: list[Usage]
    rubric_set: dict[str, Any] | None
    review: dict[str, Any]
    standing: dict[str, Any]

    @cached_property
    def bases(self) -> dict[str, int]:
        """How many facts of the reports rest on each basis."""
        counts: Counter[str] = Counter(location.basis for location in self.locations)
        counts["unplaced"] = sum(bool(row.fact_key and not row.page) for row in self.discrepancies)
        return {basis: counts[basis] for basis in BASES if counts[basis]}

    @property
    def warnings(self) -> list[str]:
        """What may have lowered the figures through no fault of an answer."""
        statuses = Counter(reply.status for reply in self.replies)
        versions = defaultdict(set)
        for row in self.usage:
            versions[row.system].update(row.served_models)
        counts = {
            "Failed calls, which `lumesage retry` sends again": sum(
                row.failed_calls for row in self.usage if row.system in self.study.endpoints
            ),
            "Deviations from the lock, after which findings are post hoc": len(
                self.standing["deviations"]
            ),
            "Replies of the judge that were cut off, empty or unreadable": sum(
                count
                for (_, _, status), count in self.grading.judgements.items()
                if status in ("truncated", "filtered", "empty", "unreadable")
            ),
            "Replies cut off at max_tokens": statuses["truncated"],
            "Prompts over an endpoint's limits, and not sent": statuses["over_limit"],
            "Prompts with no imported reply; `snakemake export` lists them": statuses["no_reply"],
            "Dialogues ended by the simulated user's model failing": statuses["user_failed"],
            "Systems served in more than one version": sum(len(v) > 1 for v in versions.values()),
            "Pages that could not be read, and were left out": len(self.unread_pages),
            "Trials failed in the evaluator's self-test": self.grading.self_test["failed"],
            "Controls that beat the baseline on a track": sum(self.controls_ahead.values()),
            "Edited pages that OCR did not read back as meant (see the pages as shown)": len(
                {page.sha256 for page in self.edited_pages if page.unverified}
            ),
            "Results hidden by mistake on pages": sum(p.results_burnt for p in self.shown_pages),
        }
        simulated = ["Simulated reviewers' labels are part of these figures."]
        found = [f"{what}: {count}." for what, count in counts.items() if count]
        return simulated * bool(self.review["simulated"]) + found

    @cached_property
    def _file_labels(self) -> dict[str, str]:
        return {
            document_id: f"{self.aliases.visit(report.patient_id, report.visit_id)} file {number}"
            for report in self.reports
            for number, document_id in enumerate(report.document_ids, 1)
        }

    def file_label(self, document_id: str) -> str:
        """A file's name may be an identifier."""
        if not self.study.pseudonyms:
            return document_id
        return self._file_labels.get(document_id, "a file with no visit")

    @cached_property
    def cases(self) -> list[tuple[str, str]]:
        """The systems under test: controls stand apart, unless there is nothing else."""
        return self._cases(controls=False) or self._cases(controls=True)

    @property
    def control_cases(self) -> list[tuple[str, str]]:
        return self._cases(controls=True) if self._cases(controls=False) else []

    def _cases(self, controls: bool) -> list[tuple[str, str]]:
        return [
            (name, track)
            for name, system in self.study.tested.items()
            for track in self.study.tracks
            if isinstance(system, Control) == controls
        ]

    def _overall(self, system: str, track: str) -> list[float]:
        correct, rubric = (
            self.estimate(system, track, None, "correct"),
            self.grading.rubric(system, track),
        )
        return [correct.estimate, rubric.by_program] if correct and rubric else []

    @cached_property
    def controls_ahead(self) -> dict[tuple[str, str], bool]:
        """Whether each control beats the baseline, in items correct or in S. Empty without one."""
        systems = self.study.tested.items()
        baseline = next((name for name, kind in systems if isinstance(kind, Baseline)), None)
        return {
            (name, track): any(
                own > other + 1e-9
                for own, other in zip(
                    self._overall(name, track), self._overall(baseline, track), strict=True
                )
            )
            for name, track in self.control_cases
            if baseline
        }

    @cached_property
    def _estimates(self) -> dict[tuple[str, str, int | None, str], Estimate]:
        return {(e.system, e.track, e.task, e.metric): e for e in self.estimates}

    def estimate(self, system: str, track: str, task: int | None, metric: str) -> Estimate | None:
        return self._estimates.get((system, track, task, metric))

    def statuses(self, system: str, track: str) -> dict[str, int]:
        found: dict[str, int] = self.metrics["systems"][system][track]["replies"]
        return found

    @cached_property
    def reply_statuses(self) -> dict[str, Counter[tuple[str, str]]]:
        """By status, and then by system and track."""
        counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for case in self.cases:
            for status, count in self.statuses(*case).items():
                counts[status][case] = count
        return dict(sorted(counts.items(), key=lambda entry: (entry[0] != "ok", entry[0])))

    @property
    def data_notice(self) -> str:
        cohort = self.study.cohort
        if not isinstance(cohort, FileCohort):
            twin = " It is a twin of the protocol's cohort, not the paper's data."
            return "Synthetic data: no real person." + (twin if cohort.shape == "paper" else "")
        origin = {
            "synthetic": "Synthetic data: no real person.",
            "public": "Real, public data.",
            "private": "Real, private data. Do not publish this report: it holds results.",
        }[cohort.access]
        printed = (
            ""
            if cohort.reports
            else " Pages are printed from the table's values; they are not original reports."
        )
        return origin + printed + (f" Source: {cohort.credit}." if cohort.credit else "")

    @cached_property
    def by_patient(self) -> dict[str, dict[tuple[str, str], PatientResult]]:
        found: dict[str, dict[tuple[str, str], PatientResult]] = defaultdict(dict)
        for row in self.patient_results:
            if row.task is None and (row.system, row.track) in self.cases:
                found[row.patient_id][row.system, row.track] = row
        return dict(sorted(found.items()))

    @property
    def flow(self) -> list[tuple[str, int, int]]:
        """What became of the visits: each fate with its patients and visits."""
        fates = defaultdict(list)
        asked = {(item.patient_id, visit) for item in self.items for visit in item.visit_ids}
        for row in self.assignments:
            if not row.partition:
                fate = f"Left out: {row.left_out}"
            elif not row.evaluated:
                fate = f"{row.partition}: not evaluated"
            elif (self.aliases.patient(row.patient_id), self.aliases.visit(*row[:2])) in asked:
                fate = f"{row.partition}: shown in items"
            else:
                fate = f"{row.partition}: in no item"
            fates[fate].append(row.patient_id)
        return [(fate, len(set(rows)), len(rows)) for fate, rows in sorted(fates.items())]

    @property
    def items_by_task(self) -> Counter[int]:
        return Counter(item.task for item in self.items)

    @cached_property
    def faults(self) -> dict[str, Counter[tuple[str, str]]]:
        """How many replies of each system and track have each named fault."""
        counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for row in self.verdicts:
            if (row.system, row.track) in self.cases and row.task != DIALOGUE:
                for fault in row.faults:
                    counts[fault][row.system, row.track] += 1
        return dict(sorted(counts.items()))

    @cached_property
    def perturbations(self) -> dict[tuple[str, str], dict[tuple[str, str], list[int]]]:
        """By measure and kind, and then by system and track: pairs passed, and pairs."""
        kinds = {item.item_id: item.kind for item in self.items if item.base_id}
        counts: dict[tuple[str, str], dict[tuple[str, str], list[int]]] = defaultdict(dict)
        for row in self.grading.pair_scores:
            if row.status != "not_applicable":
                own = counts[row.metric, kinds[row.item_id]].setdefault(row[:2], [0, 0])
                own[0], own[1] = own[0] + (row.value == 1), own[1] + 1
        return dict(sorted(counts.items()))

    def misses(self, each: int) -> list[tuple[Score, Item, Reply]]:
        """The first few items that each system and track did not get right."""
        items = {item.item_id: item for item in self.items}
        replies = {(r.system, r.track, r.item_id, r.repeat): r for r in self.replies}
        shown: Counter[tuple[str, str]] = Counter()
        found, seen = [], set()
        for row in sorted(
            self.verdicts, key=lambda row: (row.system, row.track, row.item_id[-16:])
        ):
            if (
                row.value != 1
                and (row.system, row.track, row.item_id) not in seen
                and (row.system, row.track) in self.cases
                and row.status != "not_applicable"
                and shown[row.system, row.track] < each
            ):
                shown[row.system, row.track] += 1
                seen.add((row.system, row.track, row.item_id))
                reply = replies[row.system, row.track, row.item_id, row.repeat]
                found.append((row, items[row.item_id], reply))
        return found
