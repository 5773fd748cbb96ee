"""A study's figure, as SVG."""

import math
from collections.abc import Mapping
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from lumesage.reporting.plot import STYLE, as_svg

# Okabe and Ito's.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "osD^vPX<>"
_PANELS_IN_A_ROW = 3


def _draw(axes: Any, series: Mapping[str, Any], is_joined: bool) -> None:
    categories = list(
        dict.fromkeys(x for points in series.values() for x, _ in points if isinstance(x, str))
    )
    for number, (name, points) in enumerate(series.items()):
        # Side by side within a category, or equal figures would hide each other.
        shift = (number - (len(series) - 1) / 2) * 0.13
        known = [(x, y) for x, y in points if x is not None and y is not None]
        axes.plot(
            [categories.index(x) + shift if categories else x for x, _ in known],
            [y for _, y in known],
            label=name,
            color=_COLOURS[number % len(_COLOURS)],
            marker=_MARKERS[number % len(_MARKERS)],
            fillstyle="full" if categories else "none",
            markersize=7 if categories else 8,
            linestyle="-" if is_joined else "",
        )
    if categories:
        axes.set_xticks(range(len(categories)), categories)
        axes.set_xlim(-0.5, len(categories) - 0.5)
    elif not is_joined:
        axes.set_xlim(-4, 104)


def study_chart(chart: Mapping[str, Any]) -> str:
    panels = chart["panels"] or {"Nothing to show": {}}
    columns = min(len(panels), _PANELS_IN_A_ROW)
    rows = math.ceil(len(panels) / columns)
    heights = [y for own in panels.values() for points in own.values() for _, y in points if y]
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(10.5, 0.5 + 3.1 * rows), layout="constrained")
        grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
        for axes in grid[len(panels) :]:
            axes.remove()
        for axes, (title, series) in zip(grid, panels.items(), strict=False):
            _draw(axes, series, chart["is_joined"])
            axes.set_title(title, fontsize=10.5, loc="left")
            axes.set(xlabel=chart["x_label"], ylim=(min([0, *heights]) - 4, 104))
            axes.grid(axis="y", color="#e6e6e6")
            axes.spines[["top", "right"]].set_visible(False)
        figure.supylabel(chart["y_label"], fontsize=10)
        if any(panels.values()):
            handles, labels = grid[0].get_legend_handles_labels()
            figure.legend(handles, labels, loc="outside lower center", ncols=5, frameon=False)
        return as_svg(figure)
