"""What clinicians review, and what a judge must show before it is believed."""

from datetime import datetime

from pydantic import Field

from lumesage.settings.base import Section


class Thresholds(Section):
    """The defaults are this project's own, and no published standard."""

    cases: int = Field(300, ge=1)
    patients: int = Field(10, ge=1)
    # A recall counts only on this many cases that the experts found met.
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
