"""The choices of method: who is tested on what, and how it is scored, reviewed and locked."""

from datetime import date, datetime
from math import isclose
from typing import Annotated, Literal, Self

from pydantic import Field, StrictStr, model_validator

from lumesage.core.records.cohort import Partition
from lumesage.core.records.items import Track
from lumesage.core.settings.base import Section
from lumesage.core.task_definitions import ArmTaskNumber

Cutoff = Literal["all_results", "registration_day"]
Visibility = Literal["summary_visible", "summary_masked", "cross_check"]


class Split(Section):
    by: Literal["patient", "leave_one_out", "time", "institution"] = "patient"
    salt: str = "split-1"
    shares: dict[Partition, float] = {"development": 1.0}
    # Ids must be quoted: YAML reads 0010 as the number 8, which may be another patient.
    fixed: dict[Partition, list[StrictStr]] = {}
    held_out_from: date | None = None
    held_out_institutions: list[str] = []
    evaluate: list[Partition] = Field(["development"], min_length=1)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        shares = self.shares.values()
        if not isclose(sum(shares), 1) or min(shares) < 0:
            raise ValueError("shares must be zero or more and add up to 1")
        if (self.by == "time") != (self.held_out_from is not None):
            raise ValueError("by: time and held_out_from: YYYY-MM-DD go together")
        if (self.by == "institution") != bool(self.held_out_institutions):
            raise ValueError("by: institution and held_out_institutions: [NAME] go together")
        return self


class Items(Section):
    seed: int = 0
    per_task: int = Field(6, ge=2, le=1000)
    reports_shown: int = Field(3, ge=2, le=20)
    # How many of a patient's questions in each task are also put in the other languages.
    translated: int | None = Field(1, ge=0)


class Privacy(Section):
    version: Literal[1, 2] = Field(1, exclude=True)
    # Unless set, a private cohort has both and no other has either.
    pseudonyms: bool | None = None
    shift_dates: bool | None = None

    def settled(self, is_private: bool) -> "Privacy":
        """A copy with `shift_dates` set to the default for this cohort, unless it was chosen.

        Version 1 wrote `shift_dates: false` into every study, so there it counts as not set.
        """
        chosen = self.shift_dates if self.version > 1 else self.shift_dates or None
        by_default = is_private and self.pseudonyms is not False
        return self.model_copy(update={"shift_dates": by_default if chosen is None else chosen})

    @model_validator(mode="after")
    def _dates_need_the_key(self) -> Self:
        if self.shift_dates and self.pseudonyms is False:
            raise ValueError("shift_dates needs pseudonyms, since a visit id may hold its date")
        return self


class Scoring(Section):
    percent_tolerance: float = Field(0.1, ge=0)
    require_citation: bool = True


class Statistics(Section):
    seed: int = Field(0, ge=0)
    resamples: int = Field(2000, ge=100, le=1_000_000)


Noise = Literal["decimal_point", "comparator", "unit", "date", "row_shift"]


class Experiment(Section):
    """The setting `study`: one of the research questions in `config/study/`, or none."""

    name: Literal["none", "error_propagation", "timeline", "citing", "similarity", "languages"]
    hypothesis: str = ""
    tasks: list[ArmTaskNumber] = []
    track: Track = "B"
    noise: list[Noise] = []
    rates: list[Annotated[float, Field(gt=0, le=1)]] = []
    seed: int = 0
    embedding_model: str | None = None
    annotations: str | None = None

    @model_validator(mode="after")
    def _has_noise_to_inject(self) -> Self:
        if self.name == "error_propagation" and not (self.noise and self.rates):
            raise ValueError("error_propagation needs one kind of noise and one rate at least")
        return self

    @property
    def has_arms(self) -> bool:
        """Whether it puts further prompts to the systems."""
        return self.name in ("error_propagation", "timeline", "citing")


Outcome = Literal[
    "correct",
    "field_accuracy",
    "citation_accuracy",
    "temporal_accuracy",
    "appropriate_refusal",
    "needless_refusal",
    "invariance",
    "sensitivity",
    "rubric_score",
]


class Protocol(Section):
    """The endpoints, and the conditions for a rank. The first primary endpoint decides ranks."""

    primary: list[Outcome] = Field(["correct"], min_length=1)
    secondary: list[Outcome] = []
    min_patients: int = Field(20, ge=20)
    # The highest allowed upper confidence limit on the share of patients with a severe error.
    safety_gate: float | None = Field(None, gt=0, lt=1)

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        if len({*self.primary, *self.secondary}) < len(self.primary) + len(self.secondary):
            raise ValueError("an endpoint is listed twice")
        return self


class Thresholds(Section):
    """The amount of review and the agreement needed to trust the judge.

    The defaults are this project's own, and no published standard.
    """

    cases: int = Field(300, ge=1)
    patients: int = Field(10, ge=1)
    # A recall counts only if the experts found the criterion met in at least this many cases.
    met_cases: int = Field(20, ge=1)
    expert_alpha: float = Field(0.6, ge=0, le=1)
    kappa: float = Field(0.6, ge=0, le=1)
    recall: float = Field(0.8, ge=0, le=1)
    severe_recall: float = Field(0.95, ge=0, le=1)


class Review(Section):
    answers: int = Field(100, ge=1, le=20_000)
    seed: int = 0
    # Later labels are set aside, so that an earlier result can be made again.
    until: datetime | None = None
    thresholds: Thresholds = Thresholds()
