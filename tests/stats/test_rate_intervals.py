import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lumesage.stats import rate_interval
from lumesage.stats.bounds import patients_for_bound, smallest_p_value, zero_failure_bound
from lumesage.stats.intervals import korn_graubard, patient_bootstrap


@pytest.fixture(scope="module")
def from_r(shared_data):
    return json.loads((shared_data / "statistics" / "r-reference.json").read_text())["sections"]


def close(expected):
    return pytest.approx(expected, abs=1e-8)


def test_korn_graubard_is_what_r_survey_gives(from_r):
    cases = from_r["clustered_proportion"]["cases"]
    uncapped = [case for case in cases if not case["by_formula"]["cap_binds"]]
    assert len(uncapped) >= 10
    for case in uncapped:
        survey = case["expected"]["patient_weighted"]
        assert korn_graubard(**case["input"]) == close((survey["estimate"], *survey["ci"]))


def test_the_cap_and_the_guard_are_the_formulas_as_written_in_r(from_r):
    for case in from_r["clustered_proportion"]["cases"]:
        assert korn_graubard(**case["input"])[1:] == close(case["by_formula"]["kg_capped_ci"])
        assert rate_interval(**case["input"])[1:] == close(case["by_formula"]["kg_guard_ci"])


def test_the_estimate_is_a_mean_of_patients_and_not_of_items():
    assert rate_interval([100, 0], [100, 2]).estimate == 0.5


def test_five_patients_all_right_or_all_wrong_leave_doubt():
    assert rate_interval([40] * 5, [40] * 5) == pytest.approx((1, 0.69, 1), abs=0.005)
    assert rate_interval([0] * 5, [40] * 5) == pytest.approx((0, 0, 0.31), abs=0.005)


def test_more_items_cannot_stand_in_for_more_patients():
    assert rate_interval([4000] * 5, [4000] * 5).low == rate_interval([40] * 5, [40] * 5).low
    assert rate_interval([4] * 50, [4] * 50).low > 0.95


def test_one_patient_says_nothing_of_the_next():
    assert rate_interval([30], [40]) == (0.75, 0, 1)
    assert korn_graubard([30], [40]) is None
    assert patient_bootstrap([30], [40], 1000, seed=0) is None


COUNTS = st.integers(1, 200).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


@pytest.mark.slow
@given(st.lists(COUNTS, min_size=1, max_size=30))
def test_an_interval_has_width_holds_its_estimate_and_mirrors_that_of_the_errors(patients):
    correct, n_items = np.array(patients).T
    estimate, low, high = rate_interval(correct, n_items)
    assert 0 <= low <= estimate <= high <= 1
    assert low < high
    assert rate_interval(n_items - correct, n_items) == close((1 - estimate, 1 - high, 1 - low))


@pytest.mark.parametrize(
    ("correct", "n_items"),
    [([], []), ([1], [2, 2]), ([3], [2]), ([-1], [2]), ([0], [0]), ([float("nan")], [2]), (1, 2)],
)
def test_impossible_counts_are_refused(correct, n_items):
    with pytest.raises(ValueError, match="each patient"):
        rate_interval(correct, n_items)


def test_the_bootstrap_resamples_patients():
    # The failing patient is drawn 3 or more times in 5.8% of resamples, and 4 or more in 0.7%.
    for items in (1, 1000):
        found = patient_bootstrap([0] + [items] * 4, [items] * 5, 4000, seed=0)
        assert found == close((0.8, 0.4, 1))


def test_the_bootstrap_is_seeded_and_gives_no_interval_of_zero_width():
    counts = list(range(20)), list(range(21, 41))
    first, again, other = (patient_bootstrap(*counts, 500, seed) for seed in (0, 0, 1))
    assert first == again != other
    assert patient_bootstrap([1, 2, 3], [3, 6, 9], 500, seed=0) is None


@pytest.mark.slow
@pytest.mark.parametrize(("patients", "accuracy"), [(5, 0.5), (5, 0.98), (10, 0.98), (20, 0.9)])
def test_the_interval_covers_the_true_rate_without_being_needlessly_wide(patients, accuracy):
    chance, icc, cohorts = np.random.default_rng(0), 0.3, 400
    a, b = np.array([accuracy, 1 - accuracy]) * (1 / icc - 1)
    n_items = chance.gamma(4, 10, (cohorts, patients)).round().clip(5).astype(int)
    correct = chance.binomial(n_items, chance.beta(a, b, n_items.shape))
    _, low, high = np.array(list(map(rate_interval, correct, n_items))).T
    # 95% less two standard errors of this simulation.
    assert np.mean((low <= accuracy) & (accuracy <= high)) >= 0.928
    t_quantile = {5: 2.776, 10: 2.262, 20: 2.093}[patients]
    if_spread_were_known = 2 * t_quantile * np.std(correct / n_items) / patients**0.5
    assert np.median(high - low) < min(0.8, 1.1 * if_spread_were_known + 1.7 / patients)


def test_five_patients_without_a_failure_bound_its_rate_at_45_percent():
    assert round(100 * zero_failure_bound(5), 1) == 45.1
    assert zero_failure_bound(0) == 1
    assert patients_for_bound(0.05) == 59
    assert smallest_p_value(5) == 0.0625


def test_the_zero_failure_bound_is_what_r_binom_test_gives(from_r):
    cases = [
        case
        for case in from_r["exact_upper_bound"]["cases"]
        if (case["input"]["events"], case["input"]["level"]) == (0, 0.95)
    ]
    found = [zero_failure_bound(case["input"]["n"]) for case in cases]
    assert found
    assert found == close([case["expected"]["upper"] for case in cases])
