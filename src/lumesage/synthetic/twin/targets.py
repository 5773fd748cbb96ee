"""The counts that the twin is built to have."""

from functools import cache
from typing import Literal

from lumesage.records.content import load_content
from lumesage.records.errors import UserError
from lumesage.settings.base import Section, validate


class Pages(Section):
    total: int
    fewest: int
    most: int


class Labs(Section):
    rows: int
    native_numbers: int
    unit_in_result: int
    empty_units: int
    empty_ranges: int
    distinct_names: int
    same_day: int
    longest_lag: int


class Exams(Section):
    rows: dict[str, int]
    duplicated: list[str]
    repeated: list[str]
    empty_findings: int
    same_day: int
    longest_lag: int


class Targets(Section):
    version: int
    institution: str
    visits_by_year: dict[int, int]
    pages: Pages
    empty_vitals: list[list[Literal["height", "weight", "systolic", "diastolic"]]]
    labs: Labs
    exams: Exams


@cache
def targets() -> Targets:
    return validate(Targets, load_content("synthetic/twin.yaml"), "content/synthetic/twin.yaml")


def out_of_reach(target: str) -> UserError:
    return UserError(
        f"The twin cannot have the {target} that content/synthetic/twin.yaml asks for, given the "
        "other counts there and the tests and exams in content/synthetic."
    )
