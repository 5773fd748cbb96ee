"""A finished run's figures and counts, as the report, the appendix and the terminal read them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from lumesage.core.messages import Message
from lumesage.core.records.calls import Usage
from lumesage.core.records.items import REASONS, Reason
from lumesage.core.records.scores import (
    Clustering,
    Difference,
    Estimate,
    Repeats,
    RubricEstimate,
    SevereCount,
    UsageEstimate,
)
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.settings.study import Study
from lumesage.core.task_definitions import task_definitions
from lumesage.reporting.table import Share

TRACKS = {"A": Message("page images"), "B": Message("structured facts"), "C": Message("OCR output")}
ORIGINS = {
    "synthetic": Message("Synthetic data: no real person."),
    "public": Message("Real, public data."),
    "private": Message("Real, private data. Do not publish this report: it holds results."),
}
BASES = {
    "constructed": Message("True by construction: the page was printed from it."),
    "aligned": Message("The workbook's row, found on a page. A first or a second reading agrees."),
    "verified": Message("A verifier confirmed or corrected it, or it is listed in verified_facts."),
    "simulated": Message("Checked by a simulated verifier, which verifies nothing."),
    "text_layer": Message("Read from a PDF's own text. No workbook or person has confirmed it."),
    "agreed": Message("Read from a page by two OCR engines, which agree on all five fields."),
    "unconfirmed": Message(
        "Read from a page, and not confirmed. On track B, but never asked about."
    ),
    "disputed": (
        Message(
            "The page may differ, or a verifier cannot tell. On track B, but never asked about."
        )
    ),
    "unplaced": Message(
        "Not found on a page, or found more than once. On track B, but never asked about."
    ),
}

# A system and a track.
Case = tuple[str, str]


class VisitOutcome(NamedTuple):
    """How many patients and visits were evaluated, put in another split, or left out."""

    outcome: str
    patients: int
    visits: int


class PageCounts(NamedTuple):
    shown: int
    unread: int
    # Edited pages that OCR did not read back as meant.
    unverified: int
    results_burnt: int


class Placement(NamedTuple):
    """How the workbook's results, exams or vitals compare with the scanned reports."""

    agree: int
    differ: int
    unplaced: int
    page_only: int


class TranscriptCounts(NamedTuple):
    """Counts of unconfirmed exams and partly read visits, in the whole cohort's transcript."""

    unconfirmed_exams: int
    visits_not_whole: int


@dataclass(frozen=True)
class Aggregates:
    """A run's aggregate figures. `publication.py` publishes every field, after filtering it."""

    estimates: list[Estimate]
    language_estimates: list[Estimate]
    rubric_estimates: list[RubricEstimate]
    severe_counts: list[SevereCount]
    differences: list[Difference]
    clustering: list[Clustering]
    repeats: list[Repeats]
    usage: list[Usage]
    usage_estimates: list[UsageEstimate]
    flow: list[VisitOutcome]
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
    # How the calls ended, before any reply was parsed.
    call_statuses: Counter[str]
    # Criteria put to the judge, by system, track and status.
    judgements: Counter[tuple[str, str, str]]
    # Rubric criteria on patients' items that `program`, `judge` and `experts` decided.
    graders: dict[Case, Counter[str]]
    # The rubrics that applied to at least one reply.
    rubrics_applied: set[str]
    faults: dict[str, Counter[Case]]
    # Perturbation pairs passed, by measure (invariance or sensitivity) and kind of perturbation.
    perturbations: dict[tuple[str, str], dict[Case, Share]]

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
        """The faults that any of `cases` has, the commonest first."""
        totals = {fault: sum(own[case] for case in cases) for fault, own in self.faults.items()}
        return sorted(filter(totals.get, totals), key=lambda fault: -totals[fault])


@dataclass(frozen=True)
class Run(Aggregates):
    """The aggregates, plus all settings and JSON results. It holds private data.

    Each `dict[str, Any]` is a JSON result as it is stored. `findings` are the chosen study's.
    """

    study: Study
    metrics: dict[str, Any]
    standing: dict[str, Any]
    audit: dict[str, Any]
    review: dict[str, Any]
    self_test: dict[str, Any]
    leakage_check: dict[str, Any]
    weights: dict[str, Any] | None
    # The counts and digest of track C's text, if that came from the study's own OCR.
    own_ocr: dict[str, Any] | None
    rubric_set: dict[str, Any] | None
    findings: dict[str, Any] | None

    @property
    def warnings(self) -> Sequence[str]:
        """Warnings about what may have distorted the figures, such as failed calls."""
        statuses, versions = self.call_statuses, defaultdict(set)
        for row in self.usage:
            versions[row.system].update(row.served_models)
        counts = {
            Message("Failed calls, which `lumesage retry` sends again"): sum(
                row.failed_calls for row in self.usage if row.system in self.study.live_systems
            ),
            Message("Deviations from the lock, after which findings are post hoc"): len(
                self.standing["deviations"]
            ),
            Message("Replies of the judge that were cut off, empty or unreadable"): sum(
                count
                for (_, _, status), count in self.judgements.items()
                if status in ("truncated", "filtered", "empty", "unreadable")
            ),
            Message("Replies that did not end, though given all the room allowed"): statuses[
                "truncated"
            ],
            Message("Prompts over an endpoint's limits, and not sent"): statuses["over_limit"],
            Message("Prompts with no imported reply; `snakemake export` lists them"): statuses[
                "no_reply"
            ],
            Message("Dialogues ended by the simulated user's model failing"): statuses[
                "user_failed"
            ],
            Message("Systems served in more than one version"): sum(
                len(v) > 1 for v in versions.values()
            ),
            Message("Pages that could not be read, and were left out"): self.pages.unread,
            Message("Results, exams and vitals of the workbook that were not found on a page"): sum(
                placement.unplaced for placement in self.placements.values()
            ),
            Message(
                "Files left out until you date them in data/visit-dates.csv (cohort.visit_dates)"
            ): (self.unclear_files),
            Message("Results read from the pages but unconfirmed, so never asked about"): (
                self.bases.get("unconfirmed", 0)
            ),
            Message("Exams read from the pages but unconfirmed, so never asked about"): (
                self.transcript and self.transcript.unconfirmed_exams
            ),
            Message("Visits not fully read, of which no test is said to be absent"): (
                self.transcript and self.transcript.visits_not_whole
            ),
            Message("Trials failed in the evaluator's self-test"): self.self_test["failed"],
            Message("Controls that beat the baseline on a track"): sum(
                self.controls_ahead.values()
            ),
            Message("Results that their page may contradict, so never asked about"): (
                self.bases.get("disputed", 0)
            ),
            **{REASONS[reason]: count for reason, count in sorted(self.dropped_items.items())},
            Message("Results hidden by mistake on pages"): self.pages.results_burnt,
        }
        found = [
            Message("{what}: {count:d}.", what=what, count=n) for what, n in counts.items() if n
        ]
        found += self.baseline_cautions.values()
        if self.review["simulated"]:
            found.insert(0, Message("Simulated reviewers' labels are part of these figures."))
        return found

    @cached_property
    def cases(self) -> list[Case]:
        """Each tested system and track, without the controls unless there is nothing else."""
        return self._cases(controls=False) or self._cases(controls=True)

    @property
    def control_cases(self) -> list[Case]:
        return self._cases(controls=True) if self._cases(controls=False) else []

    @property
    def all_cases(self) -> list[Case]:
        return [*self.cases, *self.control_cases]

    def _cases(self, controls: bool) -> list[Case]:
        return [
            (name, track)
            for name, system in self.study.tested.items()
            for track in self.study.tracks
            if system.is_control == controls
        ]

    def _overall(self, system: str, track: str) -> list[float]:
        correct, rubric = (
            self.estimate(system, track, None, "correct"),
            self.rubric(system, track),
        )
        return [correct.estimate, rubric.by_program] if correct and rubric else []

    @property
    def controls_ahead(self) -> dict[Case, bool]:
        """Whether each control beats the baseline, in items correct or in S, if both have any."""
        systems = self.study.tested.items()
        baseline = next((name for name, system in systems if system.is_baseline), None)
        return {
            (name, track): any(
                own > other + 1e-9
                for own, other in zip(
                    self._overall(name, track), self._overall(baseline, track), strict=True
                )
            )
            for name, track in self.control_cases
            if baseline and self._overall(name, track) and self._overall(baseline, track)
        }

    @property
    def baseline_cautions(self) -> dict[int, Message]:
        """A warning for each task that the baseline or a control was asked but has no rules for."""
        if not any(own.is_baseline or own.is_control for own in self.study.tested.values()):
            return {}
        return {
            number: Message(
                "The baseline and the controls have no rules for task {task:d}. Their figures on "
                "it are no ceiling, and are part of their overall figures.",
                task=number,
            )
            for number, task in task_definitions().items()
            if self.items_by_task.get(number) and not task.solved_by_baseline
        }

    @property
    def known_tasks(self) -> list[int]:
        """The built-in tasks, and those of the study's own that were chosen."""
        tasks = task_definitions().items()
        return [number for number, task in tasks if task.is_built_in or number in self.study.tasks]

    def statuses(self, system: str, track: str) -> dict[str, int]:
        found: dict[str, int] = self.metrics["systems"][system][track]["replies"]
        return found

    @property
    def remarks(self) -> list[str]:
        """Notices that keep a reader from mistaking where the data came from."""
        return [*self._about_the_cohort(), *self._about_track_c()]

    def _about_track_c(self) -> list[str]:
        if not self.own_ocr:
            return []
        return [
            Message(
                "The text on track C was read by {engine}, and not by LumeSage. Pages: {pages}; "
                "pages on which it read nothing: {empty}.",
                engine=self.study.ocr.name or Message("the study's own OCR"),
                pages=self.own_ocr["pages"],
                empty=self.own_ocr["empty_pages"],
            )
        ]

    def _about_the_cohort(self) -> list[str]:
        cohort = self.study.cohort
        if isinstance(cohort, FileCohort):
            printed = Message(
                "Pages are printed from the table's values; they are not original reports."
            )
            read = Message(
                "The facts were read from the pages, and track C is not independent of them."
            )
            return [read] if self.transcript else [] if cohort.reports else [printed]
        twin = Message("It is a twin of the protocol's cohort, not the paper's data.")
        return [twin] if cohort.shape == "paper" else []

    @property
    def notices(self) -> list[str]:
        cohort = self.study.cohort
        credit = cohort.credit if isinstance(cohort, FileCohort) else None
        source = [Message("Source: {credit}.", credit=credit)] if credit else []
        return [ORIGINS[self.study.access], *self.remarks, *source]

    @property
    def cohort_name(self) -> str | None:
        return self.study.cohort.name

    @property
    def settings(self) -> dict[str, Any]:
        # `split.fixed` lists patients by their real ids.
        unlisted: Any = {"config_digest": True, "format": True, "split": {"fixed"}}
        return self.study.model_dump(mode="json", exclude=unlisted, exclude_none=True)
