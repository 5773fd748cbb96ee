"""Estimates with their intervals: a row for each case, and a panel for each measure."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from matplotlib.axes import Axes

from lumesage.reporting.appendix.document import Figure
from lumesage.reporting.appendix.drawing import COLOURS, GREY, as_svg, canvas, wrapped
from lumesage.reporting.appendix.prose import say

_PANELS_IN_A_ROW = 4
# In inches.
_LINE, _GAP, _FRAME, _TALLEST = 0.11, 0.11, 0.62, 8.0


class Point(NamedTuple):
    """In points out of 100."""

    estimate: float
    low: float | None
    high: float | None
    patients: int


class Line(NamedTuple):
    """`points` are by panel. Where one is None, the figure does not apply."""

    label: str
    points: Mapping[str, Point | None]
    track: str = "A"


def _height(line: Line) -> float:
    return _LINE * (line.label.count("\n") + 1) + _GAP


def _draw(axes: Axes, point: Point | None, at: float, colour: str) -> None:
    beside = axes.get_yaxis_transform()
    if point is None:
        axes.text(0.5, at, "not applicable", transform=beside, ha="center", va="center", c=GREY)
        return
    if point.low is not None and point.high is not None:
        axes.plot([point.low, point.high], [at, at], color=colour, linewidth=1.2)
    # Hollow, so that a figure without an interval does not look like a certain one.
    inside = "white" if point.low is None else colour
    axes.plot(point.estimate, at, "o", color=colour, markerfacecolor=inside, markersize=3.5)
    axes.text(1.02, at, f"{point.patients:,}", transform=beside, va="center", c=GREY, size=5.5)


def _page(
    lines: Sequence[Line], panels: Sequence[str], axis: str, limits: tuple[float, float], marks: str
) -> str:
    rows = math.ceil(len(panels) / _PANELS_IN_A_ROW)
    columns = math.ceil(len(panels) / rows)
    ends = list(accumulate(map(_height, lines)))
    middles = [end - _height(line) / 2 for end, line in zip(ends, lines, strict=True)]
    with canvas(rows * (ends[-1] + _FRAME), marks) as figure:
        grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
        for axes in grid[len(panels) :]:
            axes.remove()
        for axes, panel in zip(grid, panels, strict=False):
            if limits[0] < -10:
                axes.axvline(0, color="black", linewidth=0.6)
            for line, at in zip(lines, middles, strict=True):
                _draw(axes, line.points.get(panel), at, COLOURS["ABC".index(line.track)])
            axes.set(xlim=limits, ylim=(ends[-1] + 0.03, 0), xlabel=axis)
            axes.set_title(wrapped(panel, 72 // columns), loc="left")
            axes.text(1.02, 1, "n", transform=axes.transAxes, va="bottom", c=GREY, size=5.5)
            axes.set_yticks(middles, [line.label for line in lines])
            axes.grid(axis="x")
            axes.tick_params(left=False)
            axes.spines["left"].set_visible(False)
        return as_svg(figure)


def _pages(lines: Sequence[Line], room: float) -> Iterator[list[Line]]:
    page: list[Line] = []
    for line in lines:
        if page and sum(map(_height, [*page, line])) > room:
            yield page
            page = []
        page.append(line)
    yield page


def interval_figures(
    name: str, caption: str, lines: Sequence[Line], axis: str, marks: str, is_change: bool = False
) -> list[Figure]:
    """As many as it takes for each to fit a page. All have the same scale."""
    panels = list(dict.fromkeys(panel for line in lines for panel in line.points))
    if not any(point for line in lines for point in line.points.values()):
        return []
    ends = [
        end
        for line in lines
        for point in filter(None, line.points.values())
        for end in point[:3]
        if end
    ]
    reach = 1.05 * max([10, *map(abs, ends)])
    limits = (-reach, reach) if is_change else (-4, 104)
    width = 52 if len(panels) == 1 else 26
    lines = [line._replace(label=wrapped(line.label, width)) for line in lines]
    pages = list(_pages(lines, _TALLEST / math.ceil(len(panels) / _PANELS_IN_A_ROW) - _FRAME))
    return [
        Figure(
            name + f"-{number}" * (len(pages) > 1),
            caption + f" {say('figures.part', part=number, parts=len(pages))}" * (len(pages) > 1),
            _page(page, panels, axis, limits, marks),
        )
        for number, page in enumerate(pages, 1)
    ]
