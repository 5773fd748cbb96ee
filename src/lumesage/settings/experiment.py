"""Which of the protocol's five studies is run beside the benchmark."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from lumesage.records.items import Track
from lumesage.settings.base import Section

Noise = Literal["decimal_point", "comparator", "unit", "date", "row_shift"]


class Experiment(Section):
    """Each study's file in `config/study/` has the settings that it reads."""

    name: Literal["none", "error_propagation", "timeline", "citing", "similarity", "languages"]
    hypothesis: str = ""
    tasks: list[Literal[1, 2, 3, 4, 5, 6, 8]] = []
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
