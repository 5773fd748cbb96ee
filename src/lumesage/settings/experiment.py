"""Which of the protocol's five studies is run beside the benchmark."""

from typing import Annotated, Literal

from pydantic import Field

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

    @property
    def has_arms(self) -> bool:
        """Whether it puts further prompts to the systems."""
        return self.name in ("error_propagation", "timeline", "citing")
