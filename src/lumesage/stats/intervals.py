"""95% confidence intervals for a mean of patients' means.

A rate gets the Korn-Graubard interval, and a bounded score Student's t. Both are too narrow when a
few patients all score alike, so each is widened by a guard, which is this project's own and no
published method: the Bayesian bootstrap's limit after adding a quarter of a pseudo-patient with the
worst (or best) possible result.

Functions that give `Limits` take patients along the last axis, so that a simulation can put many
cohorts through the same code as the results. SciPy and statsmodels are imported where they are
used: they take seconds, and the audit needs neither.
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
    """Whether the values differ by more than floating-point rounding."""
    return np.ptp(values, axis=-1) > 1e-11 * np.abs(values).max(-1)


def t_margin(values: np.ndarray, floor: Any = 0.0) -> Any:
    """Half the width of Student's t interval for the mean.

    `floor` is the least variance of the mean.
    """
    from scipy import stats

    patients = values.shape[-1]
    variance = np.maximum(values.var(-1, ddof=1) / patients, floor)
    return stats.t.ppf(1 - ALPHA / 2, patients - 1) * np.sqrt(variance)


def t_interval(values: np.ndarray) -> Interval | None:
    """Student's t interval for the mean. None with one patient, or if all values are equal."""
    if not has_spread(values):
        return None
    mean, margin = float(values.mean()), float(t_margin(values))
    return Interval(mean, mean - margin, mean + margin)


def korn_graubard_limits(rates: np.ndarray, questions: np.ndarray) -> Limits:
    """Korn and Graubard (1998): Clopper-Pearson limits on the effective sample size.

    The effective size comes from the variance between patients, is capped at what independent
    questions would give, and is adjusted for the degrees of freedom.
    """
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
    """The lower limit after adding a quarter of a pseudo-patient who scores 0.

    This is the Bayesian bootstrap of the mean, approximated by the beta distribution with the same
    mean and variance.
    """
    from scipy import stats

    weight = shares.shape[-1] + _UNSEEN_PATIENT
    mean = shares.sum(-1) / weight
    variance = (np.sum(shares**2, -1) / weight - mean**2) / (weight + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        size = mean * (1 - mean) / variance - 1
    return np.where(mean > 0, stats.beta.ppf(ALPHA / 2, mean * size, (1 - mean) * size), 0.0)


def _guarded(shares: np.ndarray, low: Any, high: Any) -> Limits:
    """Widens `low` and `high` to the guard's limits. `shares` are patients' means, from 0 to 1."""
    return np.minimum(low, _guarded_low(shares)), np.maximum(high, 1 - _guarded_low(1 - shares))


def rate_limits(rates: np.ndarray, questions: np.ndarray) -> Limits:
    """Korn-Graubard limits, widened by the guard."""
    return _guarded(rates, *korn_graubard_limits(rates, questions))


def bounded_mean_limits(means: np.ndarray, least: float, most: float) -> Limits:
    """Student's t limits for a score from `least` to `most`, widened by the guard."""
    shares = np.clip((means - least) / (most - least), 0, 1)
    mean, margin = shares.mean(-1), t_margin(shares)
    low, high = least + (most - least) * np.clip(
        _guarded(shares, mean - margin, mean + margin), 0, 1
    )
    return low, high


def _rates(correct: Counts, n_items: Counts, questions: Counts | None) -> tuple[Any, Any]:
    """Checks the counts, and gives each patient's rate and number of distinct questions."""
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
    """The Korn-Graubard interval without the guard. None for one patient."""
    rates, distinct = _rates(correct, n_items, questions)
    if len(rates) < 2:
        return None
    return Interval(float(rates.mean()), *map(float, korn_graubard_limits(rates, distinct)))


def rate_interval(correct: Counts, n_items: Counts, questions: Counts | None = None) -> Interval:
    """The reported 95% interval for a rate: Korn-Graubard, widened by the guard.

    Takes one count per patient. If some items repeat or translate others, `questions` counts the
    distinct ones. One patient gives no variance between patients, so the interval is then 0 to 1.
    """
    rates, distinct = _rates(correct, n_items, questions)
    limits = rate_limits(rates, distinct) if len(rates) > 1 else (0, 1)
    return Interval(float(rates.mean()), *map(float, limits))


def bounded_mean_interval(means: Counts, least: float, most: float) -> Interval:
    """The reported 95% interval for a bounded score: Student's t, widened by the guard.

    Takes one mean per patient, each from `least` to `most`.
    """
    values, slack = np.asarray(means, dtype=float), 1e-9 * (most - least)
    if not (values.size and slack > 0 and np.all(abs(values - values.clip(least, most)) <= slack)):
        raise ValueError(f"each patient needs a mean from {least} to {most}")
    limits = bounded_mean_limits(values, least, most) if len(values) > 1 else (least, most)
    return Interval(float(values.mean()), *map(float, limits))


def _resampled(values: np.ndarray, resamples: int, seed: int) -> Iterator[np.ndarray]:
    """Bootstrap resamples of the patients, in batches that bound the memory used."""
    chance, batch = np.random.default_rng(seed), max(1, _DRAWS_AT_ONCE // len(values))
    for done in range(0, resamples, batch):
        yield values[chance.integers(len(values), size=(min(batch, resamples - done), len(values)))]


def percentile_bootstrap(values: np.ndarray, resamples: int, seed: int) -> Interval | None:
    """The percentile bootstrap over patients. None when all patients score alike."""
    if not has_spread(values):
        return None
    means = np.concatenate([drawn.mean(-1) for drawn in _resampled(values, resamples, seed)])
    return Interval(float(values.mean()), *map(float, np.quantile(means, _TAILS)))


def patient_bootstrap(
    correct: Counts, n_items: Counts, resamples: int, seed: int
) -> Interval | None:
    """The percentile bootstrap of the patients' rates: a cluster bootstrap by patient."""
    return percentile_bootstrap(_rates(correct, n_items, None)[0], resamples, seed)


def bootstrap_t_interval(values: np.ndarray, resamples: int, seed: int) -> Interval | None:
    """The studentised bootstrap (bootstrap-t) interval, widened to Student's t.

    It suits costs and times, which are skewed and never negative.
    """
    if (plain := t_interval(values)) is None:
        return None
    # A resample of equal values has no standard error to divide by.
    batches = (drawn[has_spread(drawn)] for drawn in _resampled(values, resamples, seed))
    pivots = [(drawn.mean(-1) - plain.estimate) / drawn.std(-1) for drawn in batches]
    high, low = plain.estimate - np.quantile(np.concatenate(pivots), _TAILS) * values.std()
    return Interval(
        plain.estimate, max(0.0, float(min(low, plain.low))), float(max(high, plain.high))
    )
