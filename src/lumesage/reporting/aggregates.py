"""A run's figures and counts. None is of one patient or one item."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lumesage.core.records.calls import Usage
from lumesage.core.records.items import Reason
from lumesage.core.records.scores import (
    Clustering,
    Difference,
    Estimate,
    Repeats,
    RubricEstimate,
    SevereCount,
    UsageEstimate,
)
from lumesage.reporting.counting import Case, Pairs


class Fate(NamedTuple):
    """What became of some visits."""

    fate: str
    patients: int
    visits: int


class PageCounts(NamedTuple):
    shown: int
    unread: int
    # Edited pages that OCR did not read back as meant.
    unverified: int
    results_burnt: int


class Placement(NamedTuple):
    """Of the workbook's results, exams or vitals, in the visits that have a scanned report."""

    agree: int
    differ: int
    unplaced: int
    page_only: int


class TranscriptCounts(NamedTuple):
    """What is in doubt among facts that were read from the pages, in the whole cohort."""

    unconfirmed_exams: int
    visits_not_whole: int


@dataclass(frozen=True)
class Aggregates:
    """Every field here may be published, but for what `publication.py` takes out."""

    estimates: list[Estimate]
    language_estimates: list[Estimate]
    rubric_estimates: list[RubricEstimate]
    severe_counts: list[SevereCount]
    differences: list[Difference]
    clustering: list[Clustering]
    repeats: list[Repeats]
    usage: list[Usage]
    usage_estimates: list[UsageEstimate]
    flow: list[Fate]
    # How many facts of the reports rest on each basis.
    bases: dict[str, int]
    # By subject. Empty where LumeSage printed the pages.
    placements: dict[str, Placement]
    pages: PageCounts
    # None unless the facts were read from the pages.
    transcript: TranscriptCounts | None
    # Files that are left out until the user says which visit they belong to.
    unclear_files: int
    items_by_task: Counter[int]
    dropped_items: Counter[Reason]
    # Of all replies, before any is read.
    call_statuses: Counter[str]
    # Criteria put to the judge, by system, track and status.
    judgements: Counter[tuple[str, str, str]]
    # Rubric criteria on patients' items that `program`, `judge` and `experts` decided.
    graders: dict[Case, Counter[str]]
    # Those that apply to any reply.
    rubrics_applied: set[str]
    faults: dict[str, Counter[Case]]
    # By measure and kind.
    perturbations: dict[tuple[str, str], dict[Case, Pairs]]

    @cached_property
    def _estimates(self) -> dict[tuple[str, str, int | None, str], Estimate]:
        return {(e.system, e.track, e.task, e.metric): e for e in self.estimates}

    def estimate(self, system: str, track: str, task: int | None, metric: str) -> Estimate | None:
        return self._estimates.get((system, track, task, metric))

    def rubric(self, system: str, track: str, task: int | None = None) -> RubricEstimate | None:
        return next((r for r in self.rubric_estimates if r[:3] == (system, track, task)), None)

    def severe_count(
        self, system: str, track: str, error: str = "any", in_scenarios: bool = False
    ) -> SevereCount | None:
        wanted = system, track, in_scenarios, error
        return next((count for count in self.severe_counts if count[:4] == wanted), None)

    def in_language(self, system: str, track: str, language: str) -> Estimate | None:
        own = (e for e in self.language_estimates if e[:2] == (system, track))
        return next((estimate for estimate in own if estimate.language == language), None)

    def commonest_faults(self, cases: list[Case]) -> list[str]:
        """Those that any of `cases` has."""
        totals = {fault: sum(own[case] for case in cases) for fault, own in self.faults.items()}
        return sorted(filter(totals.get, totals), key=lambda fault: -totals[fault])
