"""Scales and positions for the charts. The report's templates and the appendix draw them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

# Patients' rates are rounded to this many steps, so that a large cohort adds no more dots.
_BINS = 40


class Scale(NamedTuple):
    low: float
    high: float

    def at(self, value: float) -> str:
        """The value's position as a percentage of the width, so that a chart fits any cell."""
        return f"{100 * (value - self.low) / (self.high - self.low):.4g}%"


def around_zero(points: Iterable[float | None]) -> Scale:
    """The scale for differences, which reaches equally far to both sides, in whole tens."""
    reach = max([1, *(math.ceil(abs(x) / 10) for x in points if x is not None)]) * 10
    return Scale(-reach, reach)


def up_to_100(points: Iterable[float | None]) -> Scale:
    """The scale for scores, which may be negative."""
    return Scale(min([0, *(math.floor(x / 50) for x in points if x is not None)]) * 50, 100)


def patient_dots(rates: Mapping[float, int]) -> list[tuple[float, float]]:
    """Each dot's rate and radius. Its area grows with its patients."""
    bins: Counter[int] = Counter()
    for rate, patients in rates.items():
        bins[round(rate * _BINS)] += patients
    unit = min(1.6, 3.2 / math.sqrt(max(bins.values(), default=1)))
    return [(at / _BINS, round(max(unit * math.sqrt(n), 0.8), 1)) for at, n in sorted(bins.items())]


class Panel(NamedTuple):
    """One panel of a study's chart.

    `series` leave out points with a missing x or y. `categories` are empty where x is a number.
    """

    title: str
    categories: list[str]
    series: dict[str, list[tuple[Any, float]]]


class StudyChart(NamedTuple):
    panels: list[Panel]
    legend: list[str]
    x: Scale
    y: Scale


def study_chart(chart: Mapping[str, Any]) -> StudyChart:
    panels = []
    for title, given in chart["panels"].items():
        series = {
            name: [(x, y) for x, y in points if x is not None and y is not None]
            for name, points in given.items()
        }
        named = (x for points in given.values() for x, _ in points if isinstance(x, str))
        panels.append(Panel(title, list(dict.fromkeys(named)), series))
    points = [point for panel in panels for own in panel.series.values() for point in own]
    widest = max((x for x, _ in points), default=0) if chart["is_joined"] else 100
    legend = list(dict.fromkeys(name for panel in panels for name in panel.series))
    return StudyChart(panels, legend, Scale(0, widest or 100), up_to_100(y for _, y in points))
