"""All of a study's settings, as `params.yaml` holds them."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, StringConstraints, Tag, field_validator, model_validator

from lumesage.records.content import read_yaml
from lumesage.records.errors import UserError
from lumesage.records.items import Language, Track
from lumesage.settings.base import Section, validate
from lumesage.settings.cohort import FileCohort, GeneratedCohort, Reading
from lumesage.settings.method import Cutoff, Items, Privacy, Scoring, Split, Statistics, Visibility
from lumesage.settings.ocr import Ocr, Rendering
from lumesage.settings.printing import Printing
from lumesage.settings.systems import Baseline, Control, Endpoint

PARAMS = "params.yaml"


def _by_kind(default: str, kinds: str) -> Discriminator:
    def tag(given: Any) -> str:
        return "@" + str(given.get("kind", default) if isinstance(given, dict) else given.kind)

    return Discriminator(
        lambda given: tag(given) if isinstance(given, dict | Section) else None,
        custom_error_type="kind",
        custom_error_message=f"expected a section whose kind is {kinds}",
    )


AnyCohort = Annotated[
    Annotated[FileCohort, Tag("@files")] | Annotated[GeneratedCohort, Tag("@generated")],
    _by_kind("files", "files or generated"),
]
AnySystem = Annotated[
    Annotated[Baseline, Tag("@baseline")]
    | Annotated[Control, Tag("@control")]
    | Annotated[Endpoint, Tag("@endpoint")],
    _by_kind("", "baseline, control or endpoint"),
]
# A system's name becomes a file name and a key in metrics.json.
SystemName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]


class Study(Section):
    format: Literal[1] = 1
    config_digest: str
    cohort: AnyCohort
    split: Split = Split()
    cutoff: Cutoff = "all_results"
    visibility: Visibility = "summary_visible"
    privacy: Privacy = Privacy()
    accepted_leaks: list[str] = []
    verified_facts: list[str] = []
    tracks: list[Track] = Field(min_length=1)
    tasks: list[Literal[1, 2, 3, 4, 5, 6, 7, 8]] = Field(min_length=1)
    languages: list[Language] = Field(["zh"], min_length=1)
    items: Items = Items()
    printing: Printing = Printing()
    rendering: Rendering = Rendering()
    ocr: Ocr = Ocr()
    system: dict[SystemName, AnySystem] = Field(min_length=1)
    scoring: Scoring = Scoring()
    statistics: Statistics = Statistics()

    @field_validator("tracks", "tasks")
    @classmethod
    def _once_each_in_order(cls, chosen: list[Any]) -> list[Any]:
        return sorted(set(chosen))

    @field_validator("languages")
    @classmethod
    def _once_each(cls, chosen: list[Language]) -> list[Language]:
        return list(dict.fromkeys(chosen))

    @model_validator(mode="after")
    def _keeps_its_promises(self) -> Self:
        for name, system in self.system.items():
            if self.access == "private" and isinstance(system, Endpoint) and not system.is_loopback:
                raise ValueError(
                    f"cohort '{self.cohort.name}' is private, so it may not be sent to "
                    f"{system.host} (system.{name}.base_url). Serve the model on this machine, "
                    "or set cohort.access if the data is public or synthetic."
                )
        if self.cutoff == "registration_day" and self.visibility == "cross_check":
            raise ValueError(
                "visibility=cross_check needs a summary; registration day has none yet"
            )
        return self

    @property
    def access(self) -> str:
        return self.cohort.access if isinstance(self.cohort, FileCohort) else "synthetic"

    @property
    def reading(self) -> Reading:
        return self.cohort if isinstance(self.cohort, FileCohort) else Reading()

    @property
    def generated(self) -> GeneratedCohort | None:
        return self.cohort if isinstance(self.cohort, GeneratedCohort) else None

    @property
    def scans(self) -> str | None:
        """The folder of the user's own reports. Without one, pages are printed from the values."""
        return self.cohort.reports if isinstance(self.cohort, FileCohort) else None

    @property
    def shows_pages(self) -> bool:
        return self.tracks != ["B"]

    @property
    def needs_ocr(self) -> bool:
        """A page is read before it is shown. Scans are read anyway, for each result's page."""
        return bool(self.scans) or self.shows_pages

    @property
    def hides_summary(self) -> bool:
        return self.visibility == "summary_masked" or self.cutoff == "registration_day"

    @property
    def pseudonyms(self) -> bool:
        if self.privacy.pseudonyms is None:
            return self.access == "private" or self.privacy.shift_dates
        return self.privacy.pseudonyms


def load_study(root: Path = Path()) -> Study:
    if not (root / PARAMS).is_file():
        raise UserError(f"{root / PARAMS} is missing. Run `lumesage configure` to make it.")
    return validate(Study, read_yaml(root / PARAMS), PARAMS)


def workspace(root: Path = Path()) -> Path:
    """The user's own study folder, also when DVC runs an experiment in a temporary copy."""
    return Path(os.environ.get("DVC_ROOT", root))


def input_path(setting: str, root: Path = Path()) -> Path:
    """A path from the settings. Raw data is not in git, so an experiment's copy lacks it."""
    path = Path(setting).expanduser()
    return root / path if (root / path).exists() else workspace(root) / path
