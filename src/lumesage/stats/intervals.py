"""95% intervals for a mean of patients' means.

Functions that give `Limits` take patients along the last axis, so that a simulation can put many
cohorts through the very code that the results go through.

SciPy and statsmodels are imported where used: they take seconds, and the audit needs neither.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from lumesage.stats.bounds import ALPHA

Limits = tuple[Any, Any]
Counts = Sequence[float] | np.ndarray

_UNSEEN_PATIENT = 0.25
_DRAWS_AT_ONCE = 2_000_000
_TAILS = ALPHA / 2, 1 - ALPHA / 2


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


def has_spread(values: np.ndarray) -> Any:
    """More than the last bits, in which means of equal values can differ."""
    return np.ptp(values, axis=-1) > 1e-11 * np.abs(values).max(-1)


def t_margin(values: np.ndarray, floor: Any = 0.0) -> Any:
    """Half the width of Student's interval for the mean, whose variance is `floor` at least."""
    from scipy import stats

    patients = values.shape[-1]
    variance = np.maximum(values.var(-1, ddof=1) / patients, floor)
    return stats.t.ppf(1 - ALPHA / 2, patients - 1) * np.sqrt(variance)


def t_interval(values: np.ndarray) -> Interval | None:
    """None with one patient, or with no spread to judge by."""
    if not has_spread(values):
        return None
    mean, margin = float(values.mean()), float(t_margin(values))
    return Interval(mean, mean - margin, mean + margin)


def korn_graubard_limits(rates: np.ndarray, questions: np.ndarray) -> Limits:
    """Clopper-Pearson on the effective sample size."""
    from scipy import stats
    from statsmodels.stats.proportion import proportion_confint

    patients, mean = rates.shape[-1], rates.mean(-1)
    size = patients**2 / np.sum(1 / questions, -1)
    with np.errstate(divide="ignore", invalid="ignore"):
        by_spread = mean * (1 - mean) / (rates.var(-1, ddof=1) / patients)
    size = np.where(has_spread(rates), np.minimum(size, by_spread), size)
    by_items = stats.t.ppf(1 - ALPHA / 2, questions.sum(-1) - 1)
    size = size * (by_items / stats.t.ppf(1 - ALPHA / 2, patients - 1)) ** 2
    low, high = proportion_confint(mean * size, size, ALPHA, method="beta")
    return low, high


def _guarded_low(shares: np.ndarray) -> Any:
    """The lower limit if a quarter of one more patient had the worst possible result."""
    from scipy import stats

    weight = shares.shape[-1] + _UNSEEN_PATIENT
    mean = shares.sum(-1) / weight
    variance = (np.sum(shares**2, -1) / weight - mean**2) / (weight + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        size = mean * (1 - mean) / variance - 1
    return np.where(mean > 0, stats.beta.ppf(ALPHA / 2, mean * size, (1 - mean) * size), 0.0)


def _guarded(shares: np.ndarray, low: Any, high: Any) -> Limits:
    return np.minimum(low, _guarded_low(shares)), np.maximum(high, 1 - _guarded_low(1 - shares))


def rate_limits(rates: np.ndarray, questions: np.ndarray) -> Limits:
    return _guarded(rates, *korn_graubard_limits(rates, questions))


def score_limits(means: np.ndarray, least: float, most: float) -> Limits:
    shares = np.clip((means - least) / (most - least), 0, 1)
    mean, margin = shares.mean(-1), t_margin(shares)
    low, high = least + (most - least) * np.clip(
        _guarded(shares, mean - margin, mean + margin), 0, 1
    )
    return low, high


def _rates(correct: Counts, n_items: Counts, questions: Counts | None) -> tuple[Any, Any]:
    passed, asked = np.asarray(correct, dtype=float), np.asarray(n_items, dtype=float)
    if passed.ndim != 1 or passed.shape != asked.shape or not passed.size:
        raise ValueError("give one count of correct items and one of all items for each patient")
    if not np.all((passed >= 0) & (passed <= asked) & (asked > 0) & np.isfinite(asked)):
        raise ValueError("each patient needs 0 <= correct <= n_items, and at least one item")
    distinct = asked if questions is None else np.asarray(questions, dtype=float)
    if distinct.shape != asked.shape or not np.all((distinct > 0) & (distinct <= asked)):
        raise ValueError("each patient needs at least one question, and no more than n_items")
    return passed / asked, distinct


def korn_graubard(
    correct: Counts, n_items: Counts, questions: Counts | None = None
) -> Interval | None:
    """None for one patient, who has no variance."""
    rates, distinct = _rates(correct, n_items, questions)
    if len(rates) < 2:
        return None
    return Interval(float(rates.mean()), *map(float, korn_graubard_limits(rates, distinct)))


def rate_interval(correct: Counts, n_items: Counts, questions: Counts | None = None) -> Interval:
    """The outer limits of Korn-Graubard and of a guard for patients not yet seen.

    Takes one count per patient. If some items repeat or translate others, `questions` counts the
    distinct ones. One patient says nothing of the next, so that gives 0 to 1.
    """
    rates, distinct = _rates(correct, n_items, questions)
    limits = rate_limits(rates, distinct) if len(rates) > 1 else (0, 1)
    return Interval(float(rates.mean()), *map(float, limits))


def score_interval(means: Counts, least: float, most: float) -> Interval:
    """The outer limits of Student's t and of the guard, for one bounded mean per patient."""
    values, slack = np.asarray(means, dtype=float), 1e-9 * (most - least)
    if not (values.size and slack > 0 and np.all(abs(values - values.clip(least, most)) <= slack)):
        raise ValueError(f"each patient needs a mean from {least} to {most}")
    limits = score_limits(values, least, most) if len(values) > 1 else (least, most)
    return Interval(float(values.mean()), *map(float, limits))


def _resampled(values: np.ndarray, resamples: int, seed: int) -> Iterator[np.ndarray]:
    chance, batch = np.random.default_rng(seed), max(1, _DRAWS_AT_ONCE // len(values))
    for done in range(0, resamples, batch):
        yield values[chance.integers(len(values), size=(min(batch, resamples - done), len(values)))]


def mean_bootstrap(values: np.ndarray, resamples: int, seed: int) -> Interval | None:
    """The percentile bootstrap over patients. None when all patients score alike."""
    if not has_spread(values):
        return None
    means = np.concatenate([drawn.mean(-1) for drawn in _resampled(values, resamples, seed)])
    return Interval(float(values.mean()), *map(float, np.quantile(means, _TAILS)))


def patient_bootstrap(
    correct: Counts, n_items: Counts, resamples: int, seed: int
) -> Interval | None:
    return mean_bootstrap(_rates(correct, n_items, None)[0], resamples, seed)


def skewed_interval(values: np.ndarray, resamples: int, seed: int) -> Interval | None:
    """The outer limits of Student's t and the studentised bootstrap, for costs and times."""
    if (plain := t_interval(values)) is None:
        return None
    # A resample of equal values has no standard error to divide by.
    batches = (drawn[has_spread(drawn)] for drawn in _resampled(values, resamples, seed))
    pivots = [(drawn.mean(-1) - plain.estimate) / drawn.std(-1) for drawn in batches]
    high, low = plain.estimate - np.quantile(np.concatenate(pivots), _TAILS) * values.std()
    return Interval(
        plain.estimate, max(0.0, float(min(low, plain.low))), float(max(high, plain.high))
    )
