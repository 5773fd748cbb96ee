"""Exact binomial limits, and what a given number of patients can show at best."""

import math

ALPHA = 0.05
# With fewer patients, the report shows each patient first and calls the results exploratory.
ENOUGH_PATIENTS = 20


def zero_failure_bound(patients: int) -> float:
    """The one-sided 95% upper limit of a failure rate, after no failure in that many patients."""
    return 1 - math.pow(ALPHA, 1 / patients) if patients else 1.0


def clopper_pearson_upper(affected: int, patients: int, alpha: float = ALPHA) -> float:
    """The one-sided Clopper-Pearson upper limit on the share of patients who are affected."""
    from scipy.stats import beta  # slow to import, and the audit does without

    if affected >= patients:
        return 1.0
    return float(beta.ppf(1 - alpha, affected + 1, patients - affected))


def patients_for_bound(rate: float) -> int:
    """How many patients without a failure bring `zero_failure_bound` down to `rate`."""
    return math.ceil(math.log(ALPHA) / math.log(1 - rate))


def smallest_p_value(patients: int) -> float:
    """The least p that an exact two-sided sign-flip test can give with that many patients."""
    return min(1.0, math.ldexp(2, -patients))
