"""Plausible, correlated lab values: hidden traits that drift over the years drive each test."""

import math
import random
from collections.abc import Callable
from functools import cache
from statistics import NormalDist

from pydantic import Field

from lumesage.core.content import load_content
from lumesage.core.records.cohort import Sex
from lumesage.core.settings.base import Section, validate

TRAITS = ("metabolic", "liver", "kidney", "inflammation", "iron")
_TRAIT_DRIFT_PER_YEAR = 0.25

# In order: a formula may use the ones above it.
_CALCULATED: dict[str, Callable[[dict[str, float]], float]] = {
    "neut": lambda v: v["wbc"] * v["neut_pct"] / 100,
    "hct": lambda v: v["rbc"] * v["mcv"] / 10,
    "hgb": lambda v: v["hct"] * v["mchc"] / 100,
    "ag_ratio": lambda v: v["albumin"] / v["globulin"],
    "cholesterol": lambda v: v["ldl"] + v["hdl"] + v["tg"] / 2.2,
    "mono_pct": lambda v: (100 - v["neut_pct"]) * v["mono_share"],
    "eo_pct": lambda v: (100 - v["neut_pct"]) * v["eo_share"],
    "baso_pct": lambda v: (100 - v["neut_pct"]) * v["baso_share"],
    "lymph_pct": lambda v: 100 - v["neut_pct"] - v["mono_pct"] - v["eo_pct"] - v["baso_pct"],
    "lymph": lambda v: v["wbc"] * v["lymph_pct"] / 100,
    "mono": lambda v: v["wbc"] * v["mono_pct"] / 100,
    "eo": lambda v: v["wbc"] * v["eo_pct"] / 100,
    "baso": lambda v: v["wbc"] * v["baso_pct"] / 100,
    "mch": lambda v: v["hgb"] / v["rbc"],
    "rdw_sd": lambda v: v["rdw_cv"] * v["mcv"] / 27,
    "pct": lambda v: v["plt"] * v["mpv"] / 10_000,
    "ast_alt": lambda v: v["ast"] / v["alt"],
    "dbil": lambda v: round(v["tbil"] * v["dbil_share"], 1),
    "ibil": lambda v: v["tbil"] - v["dbil"],
    "protein": lambda v: v["albumin"] + v["globulin"],
    "urea_creatinine": lambda v: v["urea"] / v["creatinine"],
    "apo_a1": lambda v: round(v["hdl"] * v["apo_a1_per_hdl"], 2),
    "apo_b": lambda v: round(v["ldl"] * v["apo_b_per_ldl"], 2),
    "apo_ratio": lambda v: v["apo_a1"] / v["apo_b"],
    "hbdh": lambda v: v["ldh"] * v["hbdh_share"],
    "inr": lambda v: v["pt"] / 11.1,
    "pg_ratio": lambda v: v["pg1"] / v["pg2"],
    "free_psa": lambda v: v["psa"] * v["psa_ratio"],
    "aggregation": lambda v: v["viscosity_low"] / v["viscosity_high"],
    "urine_acr": lambda v: v["urine_albumin"] / v["urine_creatinine"],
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
    follows: dict[str, float] = Field(default_factory=dict)
    below: float | None = None
    outcomes: dict[str, float] = Field(default_factory=dict)
    stable: bool = False
    also: list[str] = Field(default_factory=list)
    code: str | None = None

    @property
    def other_spellings(self) -> list[str]:
        return [*self.also, f"{self.name}({self.code})"] if self.code else self.also

    def range_for(self, sex: Sex) -> str | None:
        return self.range[sex == "female"] if isinstance(self.range, tuple) else self.range

    def median_for(self, sex: Sex) -> float | None:
        return self.median[sex == "female"] if isinstance(self.median, tuple) else self.median


class Panel(Section):
    name: str
    # The share of check-ups that include it.
    ordered: float = 1
    sex: Sex | None = None
    tests: list[Test]


class Catalogue(Section):
    version: int
    panels: list[Panel]
    small: list[str] = Field(default_factory=list)
    unprinted: list[Test] = Field(default_factory=list)

    @property
    def tests(self) -> list[Test]:
        return [test for panel in self.panels for test in panel.tests] + self.unprinted


@cache
def catalogue() -> Catalogue:
    content = load_content("synthetic/analytes.yaml")
    return validate(Catalogue, content, "content/synthetic/analytes.yaml")


@cache
def full_catalogue() -> Catalogue:
    """The tests of `catalogue` and many more, with other spellings of their names."""
    defined = {test.id: test.model_dump() for test in catalogue().tests}
    content = load_content("synthetic/full_analytes.yaml")
    for panel in content["panels"]:
        panel["tests"] = [defined.get(test.get("id"), {}) | test for test in panel["tests"]]
    return validate(Catalogue, content, "content/synthetic/full_analytes.yaml")


class Person:
    def __init__(self, sex: Sex, tests: list[Test], rng: random.Random) -> None:
        self.sex = sex
        self.traits = {trait: rng.gauss(0, 1) for trait in TRAITS}
        self._tests = tests
        self._rng = rng
        self._own_level = {test.id: rng.gauss(0, 1) for test in tests}

    def age_by(self, years: float) -> None:
        for trait in TRAITS:
            self.traits[trait] += self._rng.gauss(0, _TRAIT_DRIFT_PER_YEAR * math.sqrt(years))

    def _measure(self, test: Test, median: float) -> float:
        shared = sum(weight * self.traits[trait] for trait, weight in test.follows.items())
        unexplained = math.sqrt(1 - sum(weight**2 for weight in test.follows.values()))
        level = shared + unexplained * self._own_level[test.id]
        return median * math.exp(test.between * level + self._rng.gauss(0, test.within))

    def results(self) -> dict[str, str]:
        """Today's result of every test, as a laboratory would print it."""
        values = {
            test.id: round(self._measure(test, median), test.decimals)
            for test in self._tests
            if (median := test.median_for(self.sex)) is not None
        }
        for test_id, formula in _CALCULATED.items():
            if test_id in self._own_level:
                values[test_id] = formula(values)
        return {test.id: self._printed(test, values) for test in self._tests}

    def _printed(self, test: Test, values: dict[str, float]) -> str:
        if test.stable:
            left = NormalDist().cdf(self._own_level[test.id]) * sum(test.outcomes.values())
            for outcome, weight in test.outcomes.items():
                if (left := left - weight) <= 0:
                    return outcome
        if test.outcomes:
            return self._rng.choices(list(test.outcomes), list(test.outcomes.values()))[0]
        if test.below is not None and values[test.id] < test.below:
            return f"<{test.below:.{test.decimals}f}"
        return f"{values[test.id]:.{test.decimals}f}"
