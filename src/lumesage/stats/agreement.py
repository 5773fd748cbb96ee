"""Coefficients of agreement between raters, with jackknife intervals that leave out a patient.

Each coefficient is a function of sums over items, so leaving a patient out is a subtraction.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import isqrt
from typing import Any, Literal, NamedTuple

import numpy as np

from lumesage.stats.bounds import ALPHA
from lumesage.stats.intervals import rate_interval

Scale = Literal["nominal", "ordinal", "interval", "ratio"]
# Computes a coefficient from sums over items, with one row of sums for each sample.
Statistic = Callable[[np.ndarray], np.ndarray]
Patients = Sequence[str] | None

_PATIENTS_AT_ONCE = 256


class Coefficient(NamedTuple):
    """An estimate with its 95% interval, on that many items. None where it is undefined.

    The limits need two patients whose results differ.
    """

    estimate: float | None
    low: float | None
    high: float | None
    items: int


def _sums(per_item: Any, patients: Patients) -> Any:
    """The columns of `per_item` summed by patient, as a sparse matrix."""
    from scipy.sparse import csr_array

    items = per_item.shape[0]
    places = {name: place for place, name in enumerate(sorted(set(patients or ())))}
    owners = [places[name] for name in patients] if patients else [0] * items
    return csr_array((np.ones(items), (owners, np.arange(items)))) @ csr_array(per_item)


def jackknife(
    per_item: Any, patients: Patients, statistic: Statistic, limits: tuple[float, float]
) -> Coefficient:
    """The statistic with its delete-one-patient jackknife interval, on Student's t.

    `per_item` has a row for each item, and may be sparse. The interval is clipped to `limits`.
    """
    from scipy.stats import t

    if not (items := per_item.shape[0]):
        return Coefficient(None, None, None, 0)
    sums = _sums(per_item, patients)
    total, count = sums.sum(axis=0)[None], sums.shape[0]
    batches = (sums[n : n + _PATIENTS_AT_ONCE] for n in range(0, count, _PATIENTS_AT_ONCE))
    with np.errstate(divide="ignore", invalid="ignore"):
        estimate = float(statistic(total)[0])
        without = np.concatenate([statistic(total - batch.toarray()) for batch in batches])
    if not np.isfinite(estimate):
        return Coefficient(None, None, None, items)
    if count < 2 or not np.isfinite(without).all() or np.ptp(without) < 1e-12:
        return Coefficient(estimate, None, None, items)
    margin = t.ppf(1 - ALPHA / 2, count - 1) * np.sqrt((count - 1) * without.var())
    low, high = np.clip([estimate - margin, estimate + margin], *limits).tolist()
    return Coefficient(estimate, min(low, estimate), high, items)


def proportion(hits: Sequence[float], patients: Patients) -> Coefficient:
    """The proportion of hits, with the wider of the jackknife's limits and `rate_interval`'s.

    The jackknife alone gives no interval when all patients look alike.
    """
    per_item = np.column_stack([hits, np.ones(len(hits))])
    found = jackknife(per_item, patients, lambda sums: sums[:, 0] / sums[:, 1], (0, 1))
    if not patients or found.estimate is None:
        return found
    passed, asked = _sums(per_item, patients).toarray().T.tolist()
    _, low, high = rate_interval(np.minimum(passed, asked).tolist(), asked)
    own = found.estimate
    return found._replace(
        low=min(low, own if found.low is None else found.low), high=max(high, found.high or own)
    )


def _categories(ratings: Sequence[Sequence[Any]]) -> dict[Any, int]:
    return {label: n for n, label in enumerate(sorted({x for item in ratings for x in item}))}


def _tables(ratings: Sequence[Sequence[Any]], cells: Iterable[tuple[int, Any, Any, float]]) -> Any:
    """Each item's table of category against category, flattened into a row of a sparse matrix.

    Each of `cells` is an item's index, two labels and a count.
    """
    from scipy.sparse import csr_array

    places = _categories(ratings)
    size = len(places)
    listed = ((item, places[a] * size + places[b], count) for item, a, b, count in cells)
    found = np.fromiter(listed, [("item", int), ("cell", int), ("count", float)])
    return csr_array((found["count"], (found["item"], found["cell"])), (len(ratings), size**2))


def _square(sums: np.ndarray) -> np.ndarray:
    return sums.reshape(len(sums), isqrt(sums.shape[1]), -1)


def _confusions(pairs: Sequence[Sequence[Any]]) -> Any:
    return _tables(pairs, ((item, first, second, 1) for item, (first, second) in enumerate(pairs)))


def _counts(ratings: Sequence[Sequence[Any]]) -> np.ndarray:
    """How many raters gave each item each category."""
    places = _categories(ratings)
    rows = [[counted[label] for label in places] for counted in map(Counter, ratings)]
    return np.array(rows, float).reshape(len(ratings), len(places))


def cohen_kappa(pairs: Sequence[Sequence[Any]], patients: Patients, power: int = 0) -> Coefficient:
    """Cohen's kappa for two raters. A `power` of 1 or 2 gives linear or quadratic weights."""

    def kappa(sums: np.ndarray) -> np.ndarray:
        tables = _square(sums)
        ranks = np.arange(tables.shape[1])
        apart = np.abs(ranks[:, None] - ranks)
        weights = apart**power * (apart > 0)
        by_chance = (tables.sum(2) @ weights * tables.sum(1)).sum(1)
        observed = np.einsum("sij,ij->s", tables, weights) * tables.sum((1, 2))
        return np.asarray(1 - observed / by_chance)

    return jackknife(_confusions(pairs), patients, kappa, (-1, 1))


def macro_f1(
    pairs: Sequence[Sequence[Any]], patients: Patients, over: Sequence[Any] = ()
) -> Coefficient:
    """The macro-averaged F1 of the categories `over`, or of all. Unused categories are left out."""
    counted = [not over or label in over for label in _categories(pairs)]

    def f1(sums: np.ndarray) -> np.ndarray:
        tables = _square(sums)
        used = (tables.sum(1) + tables.sum(2)) * counted
        each = 2 * np.einsum("sii->si", tables) / np.maximum(used, 1)
        return np.asarray((each * (used > 0)).sum(1) / (used > 0).sum(1))

    return jackknife(_confusions(pairs), patients, f1, (0, 1))


def _agreeing_pairs(counts: np.ndarray) -> np.ndarray:
    raters = counts.sum(1)
    return np.asarray((counts * (counts - 1)).sum(1) / (raters * (raters - 1)))


def raw_agreement(ratings: Sequence[Sequence[Any]], patients: Patients) -> Coefficient:
    """The share of an item's pairs of raters who agree, averaged over items."""
    return proportion(_agreeing_pairs(_counts(ratings)).tolist(), patients)


def fleiss_kappa(ratings: Sequence[Sequence[Any]], patients: Patients) -> Coefficient:
    """Fleiss's kappa, on the items with the commonest number of ratings, as it needs equal ones."""
    sizes = Counter(map(len, ratings))
    usual = max(sizes, key=lambda size: (sizes[size], size), default=0)
    kept = [n for n, item in enumerate(ratings) if len(item) == usual]
    counts = _counts([ratings[n] for n in kept])

    def kappa(sums: np.ndarray) -> np.ndarray:
        observed, totals = sums[:, 0] / sums[:, 1], sums[:, 2:]
        by_chance = ((totals / totals.sum(1, keepdims=True)) ** 2).sum(1)
        return np.asarray((observed - by_chance) / (1 - by_chance))

    per_item = np.column_stack([_agreeing_pairs(counts), np.ones(len(kept)), counts])
    return jackknife(per_item, patients and [patients[n] for n in kept], kappa, (-1, 1))


def _distances(values: list[Any], totals: np.ndarray, scale: Scale) -> np.ndarray:
    """Krippendorff's squared difference function between each two values, on that scale."""
    if scale == "nominal":
        return 1 - np.eye(len(values))[None]
    places = np.array(values, float)[None] if scale != "ordinal" else totals.cumsum(1) - totals / 2
    first, second = places[:, :, None], places[:, None, :]
    size = np.where(first + second == 0, 1, first + second) if scale == "ratio" else 1
    return np.asarray(((first - second) / size) ** 2)


def krippendorff_alpha(
    ratings: Sequence[Sequence[Any]], patients: Patients, scale: Scale = "nominal"
) -> Coefficient:
    """Krippendorff's alpha, from the coincidence matrix. Each item needs two ratings or more."""
    values = list(_categories(ratings))
    pairs = (
        (item, first, second, times * (own[second] - (first == second)) / (own.total() - 1))
        for item, own in enumerate(map(Counter, ratings))
        for first, times in own.items()
        for second in own
    )

    def alpha(sums: np.ndarray) -> np.ndarray:
        coincidences = _square(sums)
        totals = coincidences.sum(2)
        apart = _distances(values, totals, scale)
        by_chance = (totals[:, :, None] * totals[:, None, :] * apart).sum((1, 2))
        return np.asarray(1 - (totals.sum(1) - 1) * (coincidences * apart).sum((1, 2)) / by_chance)

    return jackknife(_tables(ratings, pairs), patients, alpha, (-1, 1))
