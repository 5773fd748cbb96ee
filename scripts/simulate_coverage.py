"""Simulates how often each 95% interval holds the truth, and how wide it is.

Prints the tables of docs/reference/statistics.md, and fails if coverage is under a floor or width
over a limit. Patients' rates are beta-distributed, and their item counts gamma-distributed with
mean 40.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from lumesage.stats.intervals import (
    Limits,
    bounded_mean_limits,
    korn_graubard_limits,
    rate_limits,
    t_margin,
)
from lumesage.stats.paired import rate_difference_limits

PATIENTS = (5, 10, 20, 50)
ACCURACIES, ICCS = (0.5, 0.9, 0.98), (0.05, 0.3)
_TAILS = np.array([[0.025], [0.975]])
_RESAMPLES = 1000
_LEADING = "**As reported**"
# Two systems find the same patients hard, and the same items, but only in part.
_PATIENT_CORRELATION, _SHARED_ITEMS = 0.7, 0.5


class Cell(NamedTuple):
    case: str
    floor: float
    setting: str
    truth: float
    limits: dict[str, Limits]
    # The most that the median width may be.
    widest: float = np.inf

    def coverage(self, method: str) -> float:
        low, high = self.limits[method]
        return float(100 * np.mean((low <= self.truth) & (self.truth <= high)))

    def widths(self, method: str) -> np.ndarray:
        low, high = self.limits[method]
        return np.asarray(high - low)


def _shape(accuracy: float, icc: float) -> tuple[float, float]:
    return accuracy * (1 / icc - 1), (1 - accuracy) * (1 / icc - 1)


def _t(means: np.ndarray) -> Limits:
    return means.mean(-1) - t_margin(means), means.mean(-1) + t_margin(means)


def _if_spread_were_known(means: np.ndarray) -> float:
    patients = means.shape[-1]
    return float(2 * stats.t.ppf(0.975, patients - 1) * means.std() / patients**0.5)


class Cohorts:
    """Many cohorts of one size. Arrays have a row for each, and a column for each patient."""

    def __init__(self, count: int, patients: int, seed: int) -> None:
        self.patients, self.chance = patients, np.random.default_rng([seed, patients])
        self.items = self.chance.gamma(4, 10, (count, patients)).round().clip(5).astype(int)

    def _risks(self, accuracy: float, icc: float) -> np.ndarray:
        return self.chance.beta(*_shape(accuracy, icc), self.items.shape)

    def _patient_bootstrap(self, means: np.ndarray) -> Limits:
        evenly = np.full(self.patients, 1 / self.patients)
        draws = self.chance.multinomial(self.patients, evenly, _RESAMPLES)
        low, high = np.quantile(means @ draws.T / self.patients, _TAILS.ravel(), axis=-1)
        return low, high

    def _rate_methods(self, risks: np.ndarray) -> tuple[np.ndarray, dict[str, Limits]]:
        correct, total = self.chance.binomial(self.items, risks), self.items.sum(-1)
        rates = correct / self.items
        # Resampling 0/1 items gives a binomial count, so this bootstrap needs no draws.
        low, high = stats.binom.ppf(_TAILS, total, correct.sum(-1) / total) / total
        return rates, {
            "Item bootstrap": (low, high),
            "Patient bootstrap": self._patient_bootstrap(rates),
            "Student's t": _t(rates),
            "Korn-Graubard": korn_graubard_limits(rates, self.items),
            _LEADING: rate_limits(rates, self.items),
        }

    def rates(self) -> Iterator[Cell]:
        for accuracy, icc in product(ACCURACIES, ICCS):
            rates, limits = self._rate_methods(self._risks(accuracy, icc))
            widest = min(0.8, 1.1 * _if_spread_were_known(rates) + 1.7 / self.patients)
            yield Cell("Rates", 94, f"{accuracy}, ICC {icc}", accuracy, limits, widest)

    def hopeless_patients(self) -> Iterator[Cell]:
        for share, accuracy in product((0.02, 0.05, 0.1, 0.2), (0.9, 0.98)):
            spared = self.chance.random(self.items.shape) >= share
            _, limits = self._rate_methods(self._risks(accuracy, 0.05) * spared)
            case, setting = "Rates, 2 to 20% of patients fail all", f"{share:.0%}, rest {accuracy}"
            shown = {name: limits[name] for name in ("Item bootstrap", _LEADING)}
            yield Cell(case, 85, setting, accuracy * (1 - share), shown)

    def scores(self) -> Iterator[Cell]:
        """Four merits of 25 and a penalty of 50, which is half as likely as a missed merit."""
        for accuracy, icc in product(ACCURACIES, ICCS):
            risks = self._risks(accuracy, icc)
            merits = self.chance.binomial(4 * self.items, risks)
            means = (
                25 * merits - 50 * self.chance.binomial(self.items, (1 - risks) / 2)
            ) / self.items
            limits = {"Student's t": _t(means), _LEADING: bounded_mean_limits(means, -50, 100)}
            truth = 100 * accuracy - 25 * (1 - accuracy)
            yield Cell("S, from −50 to 100", 93, f"{accuracy}, ICC {icc}", truth, limits)

    def _pair(self, case: str, floor: float, *sides: tuple[float, float]) -> Cell:
        together = [[1, _PATIENT_CORRELATION], [_PATIENT_CORRELATION, 1]]
        ranks = stats.norm.cdf(self.chance.multivariate_normal([0, 0], together, self.items.shape))
        a, b = (stats.beta.ppf(ranks[..., n], *_shape(*side)) for n, side in enumerate(sides))
        both = _SHARED_ITEMS * np.minimum(a, b) + (1 - _SHARED_ITEMS) * a * b
        only = np.stack([a - both, b - both, np.zeros_like(a)], -1).clip(0)
        wins, losses, _ = np.moveaxis(self.chance.multinomial(self.items, only), -1, 0)
        differences, discordant = (wins - losses) / self.items, (wins + losses) / self.items
        limits = {
            "Item bootstrap": self._paired_item_bootstrap(wins.sum(-1), losses.sum(-1)),
            "Student's t": _t(differences),
            _LEADING: rate_difference_limits(differences, discordant, self.items),
        }
        widest = 1.15 * _if_spread_were_known(differences) + 0.05 / self.patients
        setting = " against ".join(f"{accuracy:.2f}, ICC {icc}" for accuracy, icc in sides)
        return Cell(case, floor, setting, sides[0][0] - sides[1][0], limits, widest)

    def _paired_item_bootstrap(self, wins: np.ndarray, losses: np.ndarray) -> Limits:
        total, size = self.items.sum(-1), (_RESAMPLES // 5, len(wins))
        differing = self.chance.binomial(total, (wins + losses) / total, size)
        won = self.chance.binomial(differing, wins / np.maximum(wins + losses, 1))
        low, high = np.quantile((2 * won - differing) / total, _TAILS.ravel(), axis=0)
        return low, high

    def pairs(self) -> Iterator[Cell]:
        for accuracy, gap, icc in product(ACCURACIES, (0, 0.05), ICCS):
            if (accuracy, gap, icc) != (0.98, 0.05, 0.3):
                yield self._pair("Paired", 92.5, (accuracy, icc), (accuracy - gap, icc))
        yield self._pair("Paired, 0.98 against 0.93 at ICC 0.3", 77, (0.98, 0.3), (0.93, 0.3))
        for accuracy in ACCURACIES:
            case = "Paired, equal accuracy, ICC 0.05 against 0.3"
            yield self._pair(case, 84, (accuracy, 0.05), (accuracy, 0.3))

    def cells(self) -> list[Cell]:
        return [*self.rates(), *self.hopeless_patients(), *self.scores(), *self.pairs()]


def shortfalls(cell: Cell) -> Iterator[str]:
    widths = cell.widths(_LEADING)
    if (coverage := cell.coverage(_LEADING)) < cell.floor:
        yield f"covers {coverage:.1f}%, under {cell.floor}"
    if (width := np.median(widths)) > cell.widest:
        yield f"median width {width:.4f}, over {cell.widest:.4f}"
    if not np.all(widths > 0):
        yield "an interval has no width, or is not a number"


def _row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def _table(cells: dict[int, list[Cell]]) -> None:
    _row("Case", "Method", *(f"{patients} patients" for patients in cells), "Floor")
    print("|---" * (len(cells) + 3) + "|")
    for case, example in {cell.case: cell for cell in cells[PATIENTS[0]]}.items():
        scale = 1 if case.startswith("S") else 100
        for index, method in enumerate(example.limits):
            figures: list[Any] = []
            for of_size in cells.values():
                own = [cell for cell in of_size if cell.case == case]
                width = scale * np.mean([np.median(cell.widths(method)) for cell in own])
                figures.append(f"{min(cell.coverage(method) for cell in own):.1f} ({width:.0f})")
            _row(
                "" if index else case, method, *figures, example.floor if method == _LEADING else ""
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cohorts", type=int, default=10_000, help="in each cell")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    cells = {size: Cohorts(asked.cohorts, size, asked.seed).cells() for size in PATIENTS}
    _table(cells)
    failures = [
        f"{cell.case}; {cell.setting}; {size} patients: {shortfall}"
        for size, own in cells.items()
        for cell in own
        for shortfall in shortfalls(cell)
    ]
    if failures:
        sys.exit("\n".join(failures))
    print(f"\nAll {sum(map(len, cells.values()))} cells meet their floors and width limits.")


if __name__ == "__main__":
    main()
