"""A finished run, arranged for reading."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lumesage.records.calls import Reply
from lumesage.records.items import Item
from lumesage.records.pages import Location
from lumesage.records.scores import Estimate, PatientResult, Score
from lumesage.records.split import Assignment
from lumesage.settings.cohort import FileCohort
from lumesage.settings.study import Study

TRACKS = {"A": "page images", "B": "structured facts", "C": "OCR output"}
TASKS = {1: "Locate a field", 3: "Change across years", 5: "Missing information"}
HEADLINE_TITLES = {
    "correct": "All checks passed",
    "field_accuracy": "Field",
    "citation_accuracy": "Citation",
    "temporal_accuracy": "Temporal",
    "appropriate_refusal": "Appropriate refusal",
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

    @property
    def cases(self) -> list[tuple[str, str]]:
        return [
            (system, track) for system in sorted(self.study.system) for track in self.study.tracks
        ]

    @cached_property
    def _estimates(self) -> dict[tuple[str, str, int | None, str], Estimate]:
        return {(e.system, e.track, e.task, e.metric): e for e in self.estimates}

    def estimate(self, system: str, track: str, task: int | None, metric: str) -> Estimate | None:
        return self._estimates.get((system, track, task, metric))

    def statuses(self, system: str, track: str) -> dict[str, int]:
        found: dict[str, int] = self.metrics["systems"][system][track]["replies"]
        return found

    @property
    def data_notice(self) -> str:
        cohort = self.study.cohort
        if not isinstance(cohort, FileCohort):
            twin = " It is a twin of the protocol's cohort, not the paper's data."
            return "Synthetic data: no real person." + (twin if cohort.shape == "paper" else "")
        origin = {
            "synthetic": "Synthetic data: no real person.",
            "public": "Real, public data.",
            "private": "Real, private data. This report names patients by id: do not publish it.",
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
            if row.task is None:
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
            elif (row.patient_id, row.visit_id) in asked:
                fate = f"{row.partition}: shown in items"
            else:
                fate = f"{row.partition}: in no item"
            fates[fate].append(row.patient_id)
        return [(fate, len(set(rows)), len(rows)) for fate, rows in sorted(fates.items())]

    @property
    def items_by_task(self) -> Counter[int]:
        return Counter(item.task for item in self.items)

    def misses(self, each: int) -> list[tuple[Score, Item, Reply]]:
        """The first few items that each system and track did not get right."""
        items = {item.item_id: item for item in self.items}
        replies = {(r.system, r.track, r.item_id): r for r in self.replies}
        shown: Counter[tuple[str, str]] = Counter()
        found = []
        for row in sorted(
            self.verdicts, key=lambda row: (row.system, row.track, row.item_id[-16:])
        ):
            if (
                row.value != 1
                and row.status != "not_applicable"
                and shown[row.system, row.track] < each
            ):
                shown[row.system, row.track] += 1
                found.append((row, items[row.item_id], replies[row.system, row.track, row.item_id]))
        return found
