"""All of a study's settings, and how they are loaded from `params.yaml`."""

import json
import os
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Discriminator,
    Field,
    SerializeAsAny,
    StringConstraints,
    Tag,
    ValidationInfo,
    field_validator,
    model_validator,
)

from lumesage.core.content import read_yaml
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.records.items import Language, Track
from lumesage.core.settings.base import Section, validate
from lumesage.core.settings.cohort import FileCohort, GeneratedCohort, Printing, Reading
from lumesage.core.settings.method import (
    Cutoff,
    Experiment,
    Items,
    Privacy,
    Protocol,
    Review,
    Scoring,
    Split,
    Statistics,
    Visibility,
)
from lumesage.core.settings.ocr import ENGINES, Ocr, OwnOcr, Rendering
from lumesage.core.settings.systems import (
    Authorisation,
    CallSettings,
    Judge,
    LiveSettings,
    Role,
    RubricSet,
    SystemSettings,
    read_system,
)
from lumesage.core.task_definitions import TaskNumber, scenario_tasks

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
AnySystem = Annotated[SerializeAsAny[SystemSettings], BeforeValidator(read_system)]
# A system's name becomes a file name and a key in metrics.json.
SystemName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]


class Study(Section):
    format: Literal[1] = 1
    config_digest: str
    # How the file was composed, which is no setting.
    overrides: Any = Field(None, exclude=True)
    cohort: AnyCohort
    split: Split = Split()
    cutoff: Cutoff = "all_results"
    visibility: Visibility = "summary_visible"
    privacy: Privacy = Field(Privacy(), validate_default=True)
    accepted_leaks: list[str] = []
    verified_facts: list[str] = []
    tracks: list[Track] = Field(min_length=1)
    tasks: list[TaskNumber] = Field(min_length=1)
    languages: list[Language] = Field(["zh"], min_length=1)
    items: Items = Items()
    printing: Printing = Printing()
    rendering: Rendering = Rendering()
    ocr: Ocr = Ocr()
    system: dict[SystemName, AnySystem] = Field(min_length=1)
    judge: Judge = Judge()
    simulated_user: Role = Role()
    rubric_set: RubricSet = RubricSet()
    authorised: list[Authorisation] = []
    budget: float | None = Field(None, ge=0)
    currency: str = Field("USD", min_length=1, max_length=8)
    scoring: Scoring = Scoring()
    study: Experiment = Experiment(name="none")
    protocol: Protocol = Protocol()
    review: Review = Review()
    statistics: Statistics = Statistics()

    @field_validator("privacy")
    @classmethod
    def _suits_the_cohort(cls, privacy: Privacy, given: ValidationInfo) -> Privacy:
        cohort = given.data.get("cohort")
        return privacy.settled(isinstance(cohort, FileCohort) and cohort.access == "private")

    @field_validator("tracks", "tasks")
    @classmethod
    def _once_each_in_order(cls, chosen: list[Any]) -> list[Any]:
        return sorted(set(chosen))

    @field_validator("languages")
    @classmethod
    def _once_each(cls, chosen: list[Language]) -> list[Language]:
        return list(dict.fromkeys(chosen))

    @model_validator(mode="after")
    def _has_a_model_for_each_role(self) -> Self:
        for setting, role in {"judge": self.judge, "simulated_user": self.simulated_user}.items():
            if role.system and role.system not in self.live_systems:
                raise ValueError(
                    f"{setting}.system must be an endpoint or a Python function among the selected "
                    f"systems ({', '.join(self.system)}), and '{role.system}' is not"
                )
        if not self.tested:
            raise ValueError("no system is left to test. Select another, or set also_tested=true")
        for name in set(self.judge.grades or ()) - self.tested.keys():
            raise ValueError(f"judge.grades names '{name}', which is not tested")
        if self.rubric_set.file and not (self.judge.system and self.tested_live_systems):
            raise ValueError(
                "rubric_set.file needs judge.system, and an endpoint or a Python function to test"
            )
        for name, system in self.live_systems.items():
            if self.budget is not None and system.price is None:
                raise ValueError(
                    f"a budget needs every price. Set 'system.{name}.price={{input:X,output:Y}}', "
                    "for a million tokens, or 0 for a model that is free"
                )
        return self

    @model_validator(mode="after")
    def _keeps_private_data_here(self) -> Self:
        allowed = {record.host for record in self.authorised}
        has_private_rubrics = self.rubric_set.file and self.rubric_set.access == "private"
        for name, system in self.system.items():
            is_given_rubrics = name in (*self.tested_live_systems, self.judge.system)
            gets_private_rubrics = has_private_rubrics and is_given_rubrics
            if system.recipients is None and (self.access == "private" or gets_private_rubrics):
                raise ValueError(
                    f"system.{name} would get private data, and LumeSage cannot see where its "
                    f"code sends it. Set system.{name}.host to each host that it calls, or to "
                    "localhost if nothing leaves this machine"
                )
            for host in system.recipients or ():
                if self.access == "private" and host not in allowed:
                    raise ValueError(
                        f"cohort '{self.cohort.name}' is private, so it may not be sent to "
                        f"{host} (system.{name}). Serve the model on this machine, or record "
                        f"the permission in config/config.yaml:\n  authorised: [{{host: {host}, "
                        "by: WHO, date: YYYY-MM-DD, basis: WHICH APPROVAL}]"
                    )
                if self.access == "private" and not self.pseudonyms:
                    raise ValueError(
                        f"private data goes to {host} only de-identified, so "
                        "privacy.pseudonyms cannot be false"
                    )
                if gets_private_rubrics:
                    raise ValueError(
                        "rubric_set.file is private and cannot be de-identified, so it may not be "
                        f"sent to {host}. Set rubric_set.access if it is public or synthetic"
                    )
        return self

    @model_validator(mode="after")
    def _keeps_private_pages_here(self) -> Self:
        if not (self.access == "private" and self.own_ocr and (host := self.ocr.recipient)):
            return self
        if host not in {record.host for record in self.authorised}:
            raise ValueError(
                f"cohort '{self.cohort.name}' is private, so its pages may not go to {host} "
                "(ocr.host). Run the OCR on this machine, or record the permission in "
                f"config/config.yaml:\n  authorised: [{{host: {host}, by: WHO, date: YYYY-MM-DD, "
                "basis: WHICH APPROVAL}]"
            )
        if not self.pseudonyms:
            raise ValueError(
                f"private pages go to {host} only de-identified, so privacy.pseudonyms cannot be "
                "false"
            )
        return self

    @model_validator(mode="after")
    def _has_a_summary_to_check(self) -> Self:
        if self.cutoff == "registration_day" and self.visibility == "cross_check":
            raise ValueError(
                "visibility=cross_check needs a summary; registration day has none yet"
            )
        return self

    @model_validator(mode="after")
    def _knows_its_institutions(self) -> Self:
        if self.reports_alone and self.split.by == "institution":
            raise ValueError(
                "split.by=institution needs a workbook. Run with another split, add the column "
                "体检机构 to a copy of the transcript, and make that cohort.workbook"
            )
        return self

    @model_validator(mode="after")
    def _suits_its_study(self) -> Self:
        chosen = self.experiment
        tracks = {"error_propagation": {"B", "C"}, "none": set(), "languages": set()}
        if missing := tracks.get(chosen.name, {chosen.track}).difference(self.tracks):
            raise ValueError(f"study={chosen.name} needs track {' and '.join(sorted(missing))}")
        if chosen.name in ("error_propagation", "timeline") and chosen.track != "B":
            raise ValueError(f"study={chosen.name} alters structured facts, so study.track is B")
        if chosen.name == "error_propagation" and self.ocr.texts:
            raise ValueError(
                "study=error_propagation traces misreadings cell by cell, and text files have no "
                "cells. Give your OCR as ocr.engine=module:name, or set ocr.texts=null"
            )
        if chosen.name == "languages" and (len(self.languages) < 2 or self.items.translated == 0):
            raise ValueError("study=languages needs two languages or more, and items.translated")
        if chosen.name not in ("none", "languages") and set(chosen.tasks).isdisjoint(self.tasks):
            raise ValueError(f"study={chosen.name} needs one of the tasks {chosen.tasks}")
        if chosen.name != "none" and all(s.is_control for s in self.tested.values()):
            raise ValueError(f"study={chosen.name} needs a system that is not a control")
        return self

    @property
    def has_scenarios(self) -> bool:
        return any(task in scenario_tasks() for task in self.tasks)

    @property
    def experiment(self) -> Experiment:
        return self.study

    @property
    def tested(self) -> dict[str, SystemSettings]:
        roles = self.judge, self.simulated_user
        apart = {role.system for role in roles} - {r.system for r in roles if r.also_tested}
        return {name: system for name, system in sorted(self.system.items()) if name not in apart}

    @property
    def system_summary(self) -> str:
        """The systems and their roles, as one line for the terminal."""
        roles = {"judge": self.judge.system, "simulated user": self.simulated_user.system}
        return "; ".join([", ".join(self.tested), *(f"{r} {n}" for r, n in roles.items() if n)])

    @property
    def live_systems(self) -> dict[str, LiveSettings]:
        """The systems that a run calls and waits for: endpoints and Python functions."""
        return {name: each.live for name, each in self.system.items() if each.live}

    @property
    def tested_live_systems(self) -> dict[str, LiveSettings]:
        return {name: each.live for name, each in self.tested.items() if each.live}

    @property
    def models(self) -> dict[str, str]:
        """The model of each tested system that is not built in."""
        return {name: each.model_name for name, each in self.tested.items() if each.model_name}

    @property
    def call_settings(self) -> CallSettings:
        return CallSettings(self.live_systems, self.budget, self.currency, self.access == "private")

    @property
    def graded(self) -> list[str]:
        """The systems whose answers go to graders, and to the judge if there is one."""
        if (chosen := self.judge.grades) is not None:
            return [name for name in self.tested if name in chosen]
        return [name for name, system in self.tested.items() if system.is_graded]

    @property
    def judged(self) -> list[str]:
        return self.graded if self.judge.system else []

    @property
    def labels_until(self) -> datetime | None:
        return self.review.until

    @property
    def access(self) -> str:
        return self.cohort.access if isinstance(self.cohort, FileCohort) else "synthetic"

    @property
    def reading(self) -> Reading:
        if not isinstance(self.cohort, FileCohort):
            return Reading()
        # A transcript is in the default layout.
        own = Reading(concept_answers=self.cohort.concept_answers)
        return own if self.reports_alone else self.cohort

    @property
    def generated(self) -> GeneratedCohort | None:
        return self.cohort if isinstance(self.cohort, GeneratedCohort) else None

    @property
    def scans(self) -> str | None:
        """The folder of the user's own reports. Without one, pages are printed from the values."""
        return self.cohort.reports if isinstance(self.cohort, FileCohort) else None

    @property
    def reports_alone(self) -> bool:
        return isinstance(self.cohort, FileCohort) and self.cohort.workbook is None

    @property
    def visit_dates(self) -> str:
        return self.cohort.visit_dates if isinstance(self.cohort, FileCohort) else ""

    @property
    def built_in_ocr(self) -> Ocr:
        """The OCR settings without the study's own engine or files.

        A step that reads this, and not `ocr`, is not rerun when the study's own OCR changes.
        """
        return self.ocr.built_in

    @property
    def own_ocr(self) -> OwnOcr | None:
        """The study's own OCR engine or text files, or None if it has neither or no track C."""
        return self.ocr.own if "C" in self.tracks else None

    @property
    def second_ocr(self) -> Ocr:
        """The other built-in engine, in full precision."""
        first = self.built_in_ocr
        model = (
            self.cohort.second_recognition_model if isinstance(self.cohort, FileCohort) else None
        )
        return Ocr(
            engine=ENGINES[first.engine].checked_by,
            weights=first.weights,
            folder=first.folder,
            detection_model=first.detection_model,
            recognition_model=(self.reports_alone and model) or first.recognition_model,
            int8=False,
        )

    @property
    def rereading(self) -> Ocr | None:
        """The OCR settings for rereading scanned cells that seem to contradict the workbook."""
        return self.second_ocr if self.scans and not self.reports_alone else None

    @property
    def shows_pages(self) -> bool:
        return self.tracks != ["B"]

    @property
    def needs_ocr(self) -> bool:
        """Whether a run needs OCR: to redact the pages it shows, or to find results on scans."""
        return bool(self.scans) or self.shows_pages

    @property
    def holds_private_data(self) -> bool:
        has_private_rubrics = bool(self.rubric_set.file) and self.rubric_set.access == "private"
        return self.access == "private" or has_private_rubrics

    @property
    def hides_ids(self) -> bool:
        """Whether patients' ids are kept out of logs and the names of jobs."""
        return self.access == "private" and self.pseudonyms

    @property
    def hides_summary(self) -> bool:
        return self.visibility == "summary_masked" or self.cutoff == "registration_day"

    @property
    def pseudonyms(self) -> bool:
        if self.privacy.pseudonyms is None:
            return self.access == "private" or bool(self.privacy.shift_dates)
        return self.privacy.pseudonyms


def load_study(root: Path = Path()) -> Study:
    if not (root / PARAMS).is_file():
        raise UserError(f"{root / PARAMS} is missing. Run `lumesage configure` to make it.")
    return validate(Study, read_yaml(root / PARAMS), PARAMS)


def workspace(root: Path = Path()) -> Path:
    """The user's own study folder, also when DVC runs an experiment in a temporary copy."""
    return Path(os.environ.get("DVC_ROOT", root))


def input_path(setting: str, root: Path = Path()) -> Path:
    """Resolves a path from the settings in `root`, or else in the user's own study folder.

    Raw data is not in git, so an experiment's copy of the study lacks it.
    """
    path = Path(setting).expanduser()
    return root / path if (root / path).exists() else workspace(root) / path


def config_digest(root: Path) -> str:
    """A digest of the values in `config/`, which a comment or a line ending does not change."""
    folder = root / "config"
    contents = {
        path.relative_to(folder).as_posix(): json.dumps(read_yaml(path), default=str)
        for path in folder.rglob("*.yaml")
    }
    # The prefix keeps YAML from reading a digest such as 12e4 as a number.
    return "sha256-" + digest(contents)[:12]


def load_current_study(root: Path = Path()) -> Study:
    """`load_study`, but refused if `config/` was edited after `params.yaml` was composed."""
    study = load_study(root)
    if study.config_digest != config_digest(root):
        raise UserError(
            f"config/ has changed since {PARAMS} was composed, so the edit would be ignored. "
            "Run `lumesage configure`. A queued experiment also needs new config files in git."
        )
    return study
