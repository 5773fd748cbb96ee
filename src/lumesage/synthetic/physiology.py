"""Plausible, correlated lab values: hidden traits that drift over the years drive each test."""

import math
import random
from collections.abc import Callable
from functools import cache

from lumesage.records.cohort import Sex
from lumesage.records.content import load_content
from lumesage.settings.base import Section, validate

TRAITS = ("metabolic", "liver", "kidney", "inflammation", "iron")
_TRAIT_DRIFT_PER_YEAR = 0.25

# In order: a formula may use the ones above it.
_CALCULATED: dict[str, Callable[[dict[str, float]], float]] = {
    "neut": lambda v: v["wbc"] * v["neut_pct"] / 100,
    "hct": lambda v: v["rbc"] * v["mcv"] / 10,
    "hgb": lambda v: v["hct"] * v["mchc"] / 100,
    "ag_ratio": lambda v: v["albumin"] / v["globulin"],
    "cholesterol": lambda v: v["ldl"] + v["hdl"] + v["tg"] / 2.2,
}


class Test(Section):
    id: str
    name: str
    unit: str | None = None
    range: str | tuple[str, str] | None = None
    decimals: int = 0
    median: float | tuple[float, float] | None = None
    between: float = 0
    within: float = 0
    follows: dict[str, float] = {}
    below: float | None = None
    outcomes: dict[str, float] = {}

    def range_for(self, sex: Sex) -> str | None:
        return self.range[sex == "female"] if isinstance(self.range, tuple) else self.range

    def median_for(self, sex: Sex) -> float | None:
        return self.median[sex == "female"] if isinstance(self.median, tuple) else self.median


class Panel(Section):
    name: str
    # The share of check-ups that include it.
    ordered: float = 1
    tests: list[Test]


class Catalogue(Section):
    version: int
    panels: list[Panel]
    small: list[str]


@cache
def catalogue() -> Catalogue:
    return validate(Catalogue, load_content("synthetic/analytes.yaml"), "synthetic analytes")


class Person:
    def __init__(self, sex: Sex, tests: list[Test], chance: random.Random) -> None:
        self.sex = sex
        self.traits = {trait: chance.gauss(0, 1) for trait in TRAITS}
        self._tests = tests
        self._chance = chance
        self._own_level = {test.id: chance.gauss(0, 1) for test in tests}

    def age_by(self, years: float) -> None:
        for trait in TRAITS:
            self.traits[trait] += self._chance.gauss(0, _TRAIT_DRIFT_PER_YEAR * math.sqrt(years))

    def _measure(self, test: Test, median: float) -> float:
        shared = sum(weight * self.traits[trait] for trait, weight in test.follows.items())
        unexplained = math.sqrt(1 - sum(weight**2 for weight in test.follows.values()))
        level = shared + unexplained * self._own_level[test.id]
        return median * math.exp(test.between * level + self._chance.gauss(0, test.within))

    def results(self) -> dict[str, str]:
        """Today's result of every test, as a laboratory would print it."""
        values = {
            test.id: round(self._measure(test, median), test.decimals)
            for test in self._tests
            if (median := test.median_for(self.sex)) is not None
        }
        for test_id, formula in _CALCULATED.items():
            values[test_id] = formula(values)
        return {test.id: self._printed(test, values) for test in self._tests}

    def _printed(self, test: Test, values: dict[str, float]) -> str:
        if test.outcomes:
            return self._chance.choices(list(test.outcomes), list(test.outcomes.values()))[0]
        if test.below is not None and values[test.id] < test.below:
            return f"<{test.below:.{test.decimals}f}"
        return f"{values[test.id]:.{test.decimals}f}"
