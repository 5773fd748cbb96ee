"""Sample sizes for a precision, an effect or a safety bound, and assumptions from a pilot run."""

import math
from bisect import bisect_left
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import stats

from lumesage.core.errors import UserError
from lumesage.stats.bounds import ALPHA, clopper_pearson_upper, smallest_p_value
from lumesage.stats.differences import side_by_side
from lumesage.stats.endpoints import by_item
from lumesage.stats.intervals import has_spread, rate_limits
from lumesage.stats.variation import by_question, design_effect, icc_of

_MOST_PATIENTS = 10**7
_COHORTS = 400
# With more patients, the interval's guard (see intervals.py) is negligible, and simulating is slow.
_SIMULATED_UP_TO = 2000


def _fewest(suffice: Callable[[int], bool], least: int) -> int:
    """The least number of patients, from `least` up, that suffices. Found by bisection."""
    most = least
    while not suffice(most):
        if most > _MOST_PATIENTS:
            raise UserError(f"That takes more than {_MOST_PATIENTS:,} patients.")
        least, most = most + 1, 2 * most
    return least + bisect_left(range(least, most), True, key=suffice)


def patients_by_formula(
    accuracy: float, half_width: float, items: float, icc: float, cv: float = 0.0
) -> int:
    """The sample size by the normal approximation (Wald), times the design effect."""
    independent = stats.norm.ppf(1 - ALPHA / 2) ** 2 * accuracy * (1 - accuracy) / half_width**2
    return math.ceil(float(independent) * design_effect(icc, items, cv) / items)


def patients_for_precision(
    accuracy: float, half_width: float, items: float, icc: float, cv: float = 0.0
) -> int:
    """The fewest patients with whom half of simulated cohorts reach that half-width.

    Cohorts are beta-binomial, and get the reported interval. The result is never below
    `patients_by_formula`, which is too hopeful with few patients or near 100%.
    """

    def suffice(patients: int) -> bool:
        chance, shape = np.random.default_rng(0), (_COHORTS, patients)
        drawn = chance.gamma(1 / cv**2, items * cv**2, shape) if cv else np.full(shape, items)
        sizes = drawn.round().clip(1).astype(int)
        weight = 1 / min(max(icc, 1e-6), 1 - 1e-6) - 1
        risks = chance.beta(accuracy * weight, (1 - accuracy) * weight, shape)
        low, high = rate_limits(chance.binomial(sizes, risks) / sizes, sizes)
        return bool(np.median(high - low) <= 2 * half_width)

    least = max(2, patients_by_formula(accuracy, half_width, items, icc, cv))
    return least if least > _SIMULATED_UP_TO else _fewest(suffice, least)


def patient_sd(sd_item: float, items: float, icc: float) -> float:
    """The standard deviation of a patient's mean over that many correlated items."""
    return sd_item * math.sqrt(design_effect(icc, items) / items)


def patients_for_effect(effect: float, sd: float, power: float, alpha: float = ALPHA) -> int:
    """The sample size for a paired t test, by the noncentral t distribution.

    `sd` is that of the patients' differences. The result is never so small that the sign-flip test
    could not reach `alpha`.
    """

    def suffice(patients: int) -> bool:
        limit, shift = stats.t.ppf(1 - alpha / 2, patients - 1), effect / sd * patients**0.5
        reached = stats.nct.sf(limit, patients - 1, [shift, -shift])
        # SciPy gives NaN for a tail that is too far out to compute.
        return smallest_p_value(patients) < alpha and bool(np.nansum(reached) >= power)

    return _fewest(suffice, 2)


def patients_for_safety(bound: float, events: int = 0, share: float = 0.0) -> int:
    """The fewest patients for whom the Clopper-Pearson upper limit is at most `bound`.

    It allows for a severe error in `events` patients, or in that `share` of all if that is more.
    """

    def suffice(patients: int) -> bool:
        return clopper_pearson_upper(max(events, math.ceil(share * patients)), patients) <= bound

    return _fewest(suffice, events + 1)


def assumptions_from(rows: pd.DataFrame, against: pd.DataFrame | None = None) -> dict[str, float]:
    """A pilot's patients, items per patient, ICC, and accuracy or standard deviation.

    `rows` are one system's on one track. With `against`, the figures are of the difference between
    the two. A figure that the pilot cannot show is left out.
    """
    items = by_item(rows)
    if against is not None:
        items = side_by_side(items, by_item(against))
        items = items.assign(value=items["value"] - items["other"])
    if items.empty:
        return {}
    values = by_question(items)
    sizes = values.groupby("patient_id", observed=True).size().to_numpy()
    # A mean of patient means is as precise as if each had the harmonic mean of their items.
    found = {"patients": len(sizes), "items": float(1 / (1 / sizes).mean())}
    if not isinstance(correlation := icc_of(values), str):
        found["icc"] = max(correlation, 0.0)
    if has_spread(values.to_numpy()):
        accuracy = items.groupby("patient_id", observed=True)["value"].mean().mean()
        found |= {"accuracy": float(accuracy)} if against is None else {"sd": float(values.std())}
    return found
