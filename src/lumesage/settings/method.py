"""The choices of method: who is tested, on what, and how it is scored."""

from datetime import date
from math import isclose
from typing import Literal, Self

from pydantic import Field, StrictStr, model_validator

from lumesage.records.split import Partition
from lumesage.settings.base import Section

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
        """Version 1 wrote `shift_dates: false` into every study, so there it is nobody's choice."""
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
