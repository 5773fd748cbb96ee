"""The protocol's rubric score S, and its bounds while some criteria are ungraded."""

import math
from collections.abc import Sequence
from typing import NamedTuple


def rubric_score(points: Sequence[float], met: Sequence[bool]) -> float:
    """100 × (positive weights met − penalties triggered) / all positive weights.

    `points` are signed. S may be negative. Leave out a criterion that does not apply.
    """
    if len(points) != len(met):
        raise ValueError(f"There are {len(points)} weights and {len(met)} verdicts.")
    if any(verdict not in (True, False) for verdict in met):
        raise ValueError("Each verdict must be true or false. An ungraded one gives only bounds.")
    if not all(map(math.isfinite, points)):
        raise ValueError("Each weight must be a finite number.")
    possible = math.fsum(point for point in points if point > 0)
    if not possible:
        raise ValueError("S is undefined without a positive weight.")
    return 100 * math.fsum(p for p, is_met in zip(points, met, strict=True) if is_met) / possible


class Bounds(NamedTuple):
    low: float
    high: float


def rubric_bounds(points: Sequence[float], met: Sequence[bool | None]) -> Bounds:
    """The lowest and the highest S that the ungraded criteria (None) still allow."""
    pairs = list(zip(points, met, strict=True))
    worst = [point < 0 if verdict is None else verdict for point, verdict in pairs]
    best = [point > 0 if verdict is None else verdict for point, verdict in pairs]
    return Bounds(rubric_score(points, worst), rubric_score(points, best))
