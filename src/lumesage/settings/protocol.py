"""What a study registers before it runs."""

from typing import Literal, Self

from pydantic import Field, model_validator

from lumesage.settings.base import Section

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
    """Systems are ranked on the first primary endpoint."""

    primary: list[Outcome] = Field(["correct"], min_length=1)
    secondary: list[Outcome] = []
    min_patients: int = Field(20, ge=20)
    # The most that the upper limit on the share of patients with a severe error may be.
    safety_gate: float | None = Field(None, gt=0, lt=1)

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        if len({*self.primary, *self.secondary}) < len(self.primary) + len(self.secondary):
            raise ValueError("an endpoint is listed twice")
        return self
