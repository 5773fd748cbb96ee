"""Where a cohort comes from, how its files are read, and how reports are printed if it has none."""

from datetime import date
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from lumesage.core.records.cohort import Sex
from lumesage.core.records.facts import Flag
from lumesage.core.settings.base import Section

Table = Literal["visits", "labs", "exams"]


class Analyte(Section):
    """What a wide sheet's documentation says of one column. What is not given stays empty."""

    name: str | None = None
    unit: str | None = None
    range: str | None = None
    panel: str | None = None
    specimen: str | None = None


class Wide(Section):
    """A sheet with one column per analyte."""

    sheet: str | None = None
    columns: dict[str, str] = {}
    # Only these columns are results, if any are listed; else every column not otherwise used.
    analytes: dict[str, Analyte] = {}
    ignore: list[str] = []
    # The date that `columns.day_offset` counts from.
    day_zero: date | None = None


class Reading(Section):
    """How to read a workbook whose spelling is not self-evident."""

    encoding: str = "utf-8"
    date_format: str | None = None
    date_meaning: Literal["unconfirmed", "sampling", "report", "export"] = "unconfirmed"
    decimal_mark: Literal[".", ","] | None = None
    fill_down: bool = False
    sheets: dict[Table, str] = {}
    skip_sheets: list[str] = []
    columns: dict[Table, dict[str, str]] = {}
    wide: Wide | None = None
    sex_codes: dict[str, Sex] = {}
    flag_codes: dict[str, Flag] = {}
    concept_answers: str | None = None


class FileCohort(Reading):
    """A workbook, scanned reports, or both. With no reports, pages are printed from the values."""

    kind: Literal["files"] = "files"
    name: str
    access: Literal["private", "public", "synthetic"] = "private"
    credit: str | None = None
    workbook: str | None
    reports: str | None = None
    visit_dates: str = "data/visit-dates.csv"
    second_recognition_model: str | None = None
    min_visits: int = Field(1, ge=1)
    max_visits: int | None = Field(None, ge=1)
    max_patients: int | None = Field(None, ge=1)

    @model_validator(mode="after")
    def _has_something_to_read(self) -> Self:
        if self.workbook is None and self.reports is None:
            raise ValueError("workbook and reports are both null. Set one of them, or both")
        if Path(self.visit_dates).suffix != ".csv" or Path(self.visit_dates).parts[0] == "results":
            raise ValueError("visit_dates must be a .csv file outside results/, which a run clears")
        return self


class GeneratedCohort(Section):
    kind: Literal["generated"]
    name: str
    shape: Literal["checkup", "small", "paper"] = "checkup"
    seed: int = Field(0, ge=0)
    patients: int = Field(ge=1, le=10_000)

    @model_validator(mode="after")
    def _twin_has_five_patients(self) -> Self:
        if self.shape == "paper" and self.patients != 5:
            raise ValueError(
                f"patients is {self.patients}, but shape 'paper' copies the protocol's counts and "
                "has exactly 5. For another number, use cohort=demo."
            )
        return self


class Printing(Section):
    layout: str = "house"
    quality: Literal["clean", "mild_scan", "scanned", "photographed"] = "mild_scan"
    # Only a generated cohort gets them: an invented name must never stand beside real values.
    identifiers: bool = True
    recaps: bool = False
