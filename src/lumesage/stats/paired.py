"""Compares two sides on the same items, through each patient's mean difference.

The interval is the paired Student's t, the p value is from Fisher's sign-flip permutation test, and
families of tests are adjusted by Holm's method.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from lumesage.core.messages import Message
from lumesage.stats.intervals import Limits, t_margin

Test = Literal["exact", "monte_carlo"]
# The test is exact for up to this many patients with a non-zero difference.
EXACT_UP_TO = 32
FLIPS = 99_999
# A difference this small, relative to the values, is floating-point rounding.
_ROUNDING = 1e-11


class PairedDifference(NamedTuple):
    """The first side minus the second, with a 95% interval. `reason` says why a figure is None."""

    estimate: float
    low: float | None
    high: float | None
    p_value: float | None
    patients: int
    items: int
    reason: str | None
    test: Test | None
    # Each side's own mean of patient means.
    first: float
    second: float
    # Patients in whom the first side is higher, and lower.
    higher: int
    lower: int


def _signed_sums(values: np.ndarray) -> np.ndarray:
    """The sum of the values under each of the 2^n assignments of signs."""
    sums = np.zeros(1)
    for value in values:
        sums = np.concatenate([sums - value, sums + value])
    return sums


def sign_flip_test(differences: Sequence[float] | np.ndarray, seed: int = 0) -> tuple[float, Test]:
    """Fisher's sign-flip permutation test on one difference per patient.

    Gives the two-sided p, and whether it is exact or a Monte Carlo estimate.
    """
    values = np.asarray(differences, dtype=float)
    values = np.sort(values[values != 0])
    # A sum that ties with the observed one counts, whichever way it was rounded.
    observed = abs(values.sum()) - _ROUNDING * np.abs(values).sum()
    if observed <= 0:
        return 1.0, "exact"
    if len(values) <= EXACT_UP_TO:
        # Meet in the middle: counts pairs of the two halves' sums, without listing all 2^n.
        left, right = map(_signed_sums, np.array_split(values, 2))
        reaching = len(right) - np.searchsorted(np.sort(right), observed - left)
        return float(2 * reaching.sum() / 2 ** len(values)), "exact"
    chance, totals = np.random.default_rng(seed), np.zeros(FLIPS)
    for start in range(0, len(values), 12):
        sums = _signed_sums(values[start : start + 12])
        totals += sums[chance.integers(len(sums), size=FLIPS, dtype=np.uint16)]
    # The observed signs are one of the draws, so p is never 0.
    return float((np.sum(np.abs(totals) >= observed) + 1) / (FLIPS + 1)), "monte_carlo"


def rate_difference_limits(
    differences: np.ndarray, discordant: np.ndarray, items: np.ndarray
) -> Limits:
    """Paired Student's t limits for a difference of rates, with a floor on the variance.

    The floor is the variance that independent items would have, after adding one discordant pair
    each way as Bonett and Price (2012) do. It keeps the interval from collapsing when all patients
    differ alike.
    """
    total, patients, mean = items.sum(-1), items.shape[-1], differences.mean(-1)
    share = (discordant.mean(-1) * total + 2) / (total + 2)
    floor = (share - (mean * total / (total + 2)) ** 2) * np.sum(1 / items, -1) / patients**2
    margin = t_margin(differences, floor)
    return np.maximum(mean - margin, -1), np.minimum(mean + margin, 1)


def paired_difference(
    first: Sequence[float] | np.ndarray,
    second: Sequence[float] | np.ndarray,
    patients: Sequence[str] | np.ndarray,
    *,
    questions: Sequence[str] | np.ndarray | None = None,
    rates: bool | None = None,
    seed: int = 0,
) -> PairedDifference:
    """The mean paired difference over patients, with its 95% interval and sign-flip p value.

    Takes one value per item and side, with repeats already averaged. Items of a patient that share
    one of `questions`, such as translations, count once in the variance floor. `rates` says that
    the values are 0/1 or means of such. Unless it is given, that is assumed when all lie from 0 to
    1.
    """
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    lengths = {len(b), len(patients), len(a if questions is None else questions)}
    if not len(a) or lengths != {len(a)}:
        raise ValueError("give both sides' values and the patient for each item, and one at least")
    if not np.isfinite([a, b]).all():
        raise ValueError("every item needs a value on both sides")
    who = np.unique(np.asarray(patients), return_inverse=True)[1]
    sizes = distinct = np.bincount(who)
    if questions is not None:
        which = np.unique(np.asarray(questions), return_inverse=True)[1]
        distinct = np.bincount(np.unique(who * len(a) + which) // len(a))

    def by_patient(values: np.ndarray) -> np.ndarray:
        return np.asarray(np.bincount(who, values) / sizes)

    differences, noise = by_patient(a - b), _ROUNDING * np.abs([a, b]).max()
    differences[np.abs(differences) <= noise] = 0
    estimate = float(differences.mean())
    means = float(by_patient(a).mean()), float(by_patient(b).mean())
    signs = int(np.sum(differences > 0)), int(np.sum(differences < 0))
    found = PairedDifference(
        estimate, None, None, None, len(sizes), len(a), None, None, *means, *signs
    )
    if len(sizes) < 2:
        return found._replace(reason=Message("One patient says nothing of the next."))
    p_value, test = sign_flip_test(differences, seed)
    found = found._replace(p_value=p_value, test=test)
    if rates is None:
        rates = bool(np.min([a, b]) >= 0 and np.max([a, b]) <= 1)
    if rates:
        # How often one repeat of each side would disagree, so that repeats do not lower the floor.
        discordant = by_patient(a * (1 - b) + b * (1 - a))
        low, high = rate_difference_limits(differences, discordant, distinct)
        return found._replace(low=float(low), high=float(high))
    if np.ptp(differences) <= noise:
        return found._replace(
            reason=Message("Every patient differs by the same amount: no spread.")
        )
    margin = float(t_margin(differences))
    return found._replace(low=estimate - margin, high=estimate + margin)


def holm_adjusted(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down adjusted p values, in the order given. A None is left out of the family."""
    from statsmodels.stats.multitest import multipletests

    given = [p for p in p_values if p is not None]
    adjusted = iter(multipletests(given, method="holm")[1].tolist() if given else ())
    return [None if p is None else next(adjusted) for p in p_values]
