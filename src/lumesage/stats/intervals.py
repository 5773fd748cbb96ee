"""95% intervals for a mean of patients' rates.

SciPy and statsmodels are imported where used: they take seconds, and the audit needs neither.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lumesage.stats.bounds import ALPHA

_UNSEEN_PATIENT = 0.25
_DRAWS_AT_ONCE = 2_000_000


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


def _rates(correct: Sequence[float], n_items: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    passed, asked = np.asarray(correct, dtype=float), np.asarray(n_items, dtype=float)
    if passed.ndim != 1 or passed.shape != asked.shape or not passed.size:
        raise ValueError("give one count of correct items and one of all items for each patient")
    if not np.all((passed >= 0) & (passed <= asked) & (asked > 0) & np.isfinite(asked)):
        raise ValueError("each patient needs 0 <= correct <= n_items, and at least one item")
    return passed / asked, asked


def korn_graubard(correct: Sequence[float], n_items: Sequence[int]) -> Interval | None:
    """Clopper-Pearson on the effective sample size. None for one patient, who has no variance."""
    from scipy import stats
    from statsmodels.stats.proportion import proportion_confint

    rates, asked = _rates(correct, n_items)
    patients, mean = len(rates), float(rates.mean())
    if patients < 2:
        return None
    size = patients**2 / np.sum(1 / asked)
    if np.ptp(rates) > 0:
        size = min(size, mean * (1 - mean) / (rates.var(ddof=1) / patients))
    by_items, by_patients = stats.t.ppf(1 - ALPHA / 2, [asked.sum() - 1, patients - 1])
    size *= (by_items / by_patients) ** 2
    low, high = proportion_confint(mean * size, size, ALPHA, method="beta")
    return Interval(mean, float(low), float(high))


def _guarded_low(rates: np.ndarray) -> float:
    """The lower limit if a quarter of one more patient had failed every item."""
    from scipy import stats

    weight = len(rates) + _UNSEEN_PATIENT
    mean = rates.sum() / weight
    if mean == 0:
        return 0.0
    variance = (np.sum(rates**2) / weight - mean**2) / (weight + 1)
    size = mean * (1 - mean) / variance - 1
    return float(stats.beta.ppf(ALPHA / 2, mean * size, (1 - mean) * size))


def rate_interval(correct: Sequence[float], n_items: Sequence[int]) -> Interval:
    """The outer limits of Korn-Graubard and of a guard for patients not yet seen.

    Takes one count per patient. One patient says nothing of the next, so that gives 0 to 1.
    """
    rates, _ = _rates(correct, n_items)
    plain = korn_graubard(correct, n_items)
    if plain is None:
        return Interval(float(rates[0]), 0.0, 1.0)
    low, high = _guarded_low(rates), 1 - _guarded_low(1 - rates)
    return Interval(plain.estimate, min(plain.low, low), max(plain.high, high))


def patient_bootstrap(
    correct: Sequence[float], n_items: Sequence[int], resamples: int, seed: int
) -> Interval | None:
    """The percentile bootstrap over patients. None when all patients score alike."""
    from scipy import stats

    rates, _ = _rates(correct, n_items)
    if np.ptp(rates) == 0:
        return None
    found = stats.bootstrap(
        (rates,),
        np.mean,
        n_resamples=resamples,
        batch=max(1, _DRAWS_AT_ONCE // len(rates)),
        confidence_level=1 - ALPHA,
        method="percentile",
        rng=np.random.default_rng(seed),
    ).confidence_interval
    return Interval(float(rates.mean()), float(found.low), float(found.high))
