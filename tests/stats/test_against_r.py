import json

import numpy as np
import pytest

from lumesage.stats import planning
from lumesage.stats.bounds import clopper_pearson_upper
from lumesage.stats.intervals import bounded_mean_interval, t_interval
from lumesage.stats.paired import holm_adjusted, paired_difference
from lumesage.stats.variation import design_effect, icc


@pytest.fixture(scope="module")
def cases(shared_data):
    sections = json.loads((shared_data / "statistics" / "r-reference.json").read_text())["sections"]

    def of(section):
        found = sections[section]["cases"]
        assert found
        return [(case["input"], case["expected"] | case.get("by_formula", {})) for case in found]

    return of


def close(expected):
    return pytest.approx(expected, abs=1e-8)


def test_a_paired_difference_is_t_test_with_the_floor_and_the_enumerated_p(cases):
    for given, expected in cases("paired_difference"):
        a, b = (list(map(int, "".join(given[side]))) for side in "ab")
        patients = [f"P{n}" for n, own in enumerate(given["a"]) for _ in own]
        plain, found = (paired_difference(a, b, patients, rates=rates) for rates in (False, None))
        assert plain[:3] == close((expected["t"]["estimate"], *expected["t"]["ci"]))
        assert found[1:3] == close(expected["t_floor_ci"])
        if expected["sign_flip_p"] is not None:
            assert (found.p_value, found.test) == (close(expected["sign_flip_p"]), "exact")


def test_a_mean_score_is_t_test_and_its_guard_only_widens_it(cases):
    for given, expected in cases("score_mean"):
        means, (low, high) = np.array(list(map(np.mean, given["scores"]))), expected["ci"]
        assert t_interval(means) == close((expected["estimate"], low, high))
        guarded = bounded_mean_interval(means, -100, 100)
        assert guarded.low <= low + 1e-8
        assert min(high, 100) - 1e-8 <= guarded.high <= 100


@pytest.mark.slow
def test_holm_is_p_adjust(cases):
    for given, expected in cases("holm"):
        assert holm_adjusted(given["p"]) == close(expected["adjusted"])


def test_the_icc_is_that_of_anova(cases):
    for given, expected in cases("icc_patients"):
        sizes = given["n_items"]
        values = [np.arange(n) < right for right, n in zip(given["correct"], sizes, strict=True)]
        patients = np.repeat(np.arange(len(sizes)), sizes)
        assert icc(np.concatenate(values).astype(float), patients) == close(expected["icc"])


def test_the_exact_bound_is_binom_test(cases):
    for given, expected in cases("exact_upper_bound"):
        found = clopper_pearson_upper(given["events"], given["n"], 1 - given["level"])
        assert found == close(expected["upper"])


def test_patients_for_a_precision_follow_the_textbook_formula(cases):
    for given, expected in cases("sample_size_precision"):
        items, correlation, cv = given["items_per_patient"], given["icc"], given["cv"]
        assert design_effect(correlation, items, cv) == close(expected["deff"])
        found = planning.patients_by_formula(
            given["p"], given["half_width"], items, correlation, cv
        )
        assert found == expected["patients"]


def test_patients_for_an_effect_are_those_of_power_t_test(cases):
    for given, expected in cases("sample_size_power"):
        sd = planning.patient_sd(given["sd_item"], given["items_per_patient"], given["icc"])
        found = planning.patients_for_effect(given["delta"], sd, given["power"])
        assert found == expected["patients"]
