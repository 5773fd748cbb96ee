"""Rubrics and severe errors, as their files define them."""

from functools import cache
from typing import Literal

from pydantic import Field

from lumesage.core.content import load_content, load_folder
from lumesage.core.records.scores import SEVERE
from lumesage.core.settings.base import Section, validate


class Condition(Section):
    """An empty list means any. `free_text` holds if an item asks for prose or a reply has some."""

    tasks: tuple[Literal[1, 2, 3, 4, 5, 6, 7, 8], ...] = ()
    kinds: tuple[str, ...] = ()
    free_text: bool = False
    reference_has: str | None = None


class ByMetric(Section):
    metric: str


class ByFault(Section):
    """Unless `alone`, a program can find the fault, but only a grader can rule it out."""

    fault: str
    alone: bool = True


class Examples(Section):
    met: str
    not_met: str


class Criterion(Section):
    version: int = Field(ge=1)
    behaviour: str
    condition: Condition
    decided_by: ByMetric | ByFault | Literal["judgement"]
    examples: Examples

    @property
    def needs_no_grader(self) -> bool:
        decider = self.decided_by
        return decider.alone if isinstance(decider, ByFault) else decider != "judgement"


class Rubric(Criterion):
    evidence: Literal["document", "calculation", "scenario", "clinical_judgement"]
    direction: Literal["positive", "negative"]
    weight: float = Field(gt=0)

    @property
    def points(self) -> float:
        return self.weight if self.direction == "positive" else -self.weight


class SevereError(Criterion):
    title: str
    opportunity: str


class _SevereErrors(Section):
    version: int
    errors: dict[str, SevereError]


@cache
def rubrics() -> dict[str, Rubric]:
    files = load_folder("rubrics/").items()
    return {name: validate(Rubric, file, f"content/rubrics/{name}.yaml") for name, file in files}


@cache
def severe_errors() -> dict[str, SevereError]:
    content = load_content("severe_errors.yaml")
    return validate(_SevereErrors, content, "content/severe_errors.yaml").errors


def all_criteria() -> dict[str, Criterion]:
    """A severe error goes by the name of its metric."""
    return {**rubrics(), **{SEVERE + name: error for name, error in severe_errors().items()}}
