"""All of a study's settings, as `params.yaml` holds them."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, StringConstraints, Tag, field_validator, model_validator

from lumesage.records.content import read_yaml
from lumesage.records.errors import UserError
from lumesage.records.items import Track
from lumesage.settings.base import Section, validate
from lumesage.settings.cohort import FileCohort, GeneratedCohort, Reading
from lumesage.settings.method import Cutoff, Items, Scoring, Split, Statistics
from lumesage.settings.ocr import Ocr, Rendering
from lumesage.settings.printing import Printing
from lumesage.settings.systems import Baseline, Endpoint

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
    Annotated[Baseline, Tag("@baseline")] | Annotated[Endpoint, Tag("@endpoint")],
    _by_kind("", "baseline or endpoint"),
]
# A system's name becomes a file name and a key in metrics.json.
SystemName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]


class Study(Section):
    format: Literal[1] = 1
    config_digest: str
    cohort: AnyCohort
    split: Split = Split()
    cutoff: Cutoff = "all_results"
    tracks: list[Track] = Field(min_length=1)
    tasks: list[Literal[1, 3, 5]] = Field(min_length=1)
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

    @model_validator(mode="after")
    def _keeps_its_promises(self) -> Self:
        for name, system in self.system.items():
            if self.access == "private" and isinstance(system, Endpoint) and not system.is_loopback:
                raise ValueError(
                    f"cohort '{self.cohort.name}' is private, so it may not be sent to "
                    f"{system.host} (system.{name}.base_url). Serve the model on this machine, "
                    "or set cohort.access if the data is public or synthetic."
                )
        if self.cutoff == "registration_day" and self.scans and self.tracks != ["B"]:
            raise ValueError(
                "cutoff=registration_day cannot hide later results on scanned pages, so tracks A "
                "and C would see them. Set 'tracks=[B]', or cohort.reports=null to print pages."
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
    def needs_ocr(self) -> bool:
        """Scans are read on every track, because the reference needs each result's page."""
        has_baseline = any(isinstance(system, Baseline) for system in self.system.values())
        return bool(self.scans) or "C" in self.tracks or ("A" in self.tracks and has_baseline)

    @property
    def needs_pages(self) -> bool:
        return self.needs_ocr or "A" in self.tracks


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
