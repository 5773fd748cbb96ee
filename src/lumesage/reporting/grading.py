"""What a run found beyond its rates: rubrics, severe errors, languages and its self-test."""

from collections import Counter
from typing import Any, NamedTuple

from lumesage.records.scores import Estimate, RubricEstimate, Score, SevereCount

LANGUAGE_NAMES = {
    "zh": "Chinese",
    "en": "English",
    "hi": "Hindi",
    "es": "Spanish",
    "ar": "Arabic",
    "fr": "French",
    "bn": "Bengali",
    "pt": "Portuguese",
}


class Grading(NamedTuple):
    rubric_estimates: list[RubricEstimate]
    severe_counts: list[SevereCount]
    language_estimates: list[Estimate]
    pair_scores: list[Score]
    self_test: dict[str, Any]
    rubrics: dict[str, dict[str, Any]]
    severe_errors: dict[str, dict[str, Any]]
    # What each task needs of a cohort.
    needs: dict[int, str]
    # How many of the criteria put to the judge ended with each status, by system and track.
    judgements: Counter[tuple[str, str, str]]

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
