"""Paired differences with their intervals, as SVG."""

from collections.abc import Sequence

import matplotlib
from matplotlib.figure import Figure

from lumesage.records.inference import Difference
from lumesage.reporting.figures import ENDPOINT_TITLES, in_points
from lumesage.reporting.plot import STYLE, as_svg

_COLOUR = "#0072B2"


def contrast(row: Difference) -> str:
    if row.first_system == row.second_system:
        return f"{row.first_system}: track {row.first_track} − {row.second_track}"
    return f"{row.first_system} − {row.second_system}, track {row.first_track}"


def forest(rows: Sequence[Difference]) -> str:
    """Of one endpoint."""
    endpoint = rows[0].endpoint
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(10.5, 0.8 + 0.3 * len(rows)), layout="constrained")
        axes = figure.subplots()
        axes.axvline(0, color="#1d2430", linewidth=1)
        for height, row in enumerate(rows):
            if row.low is not None and row.high is not None:
                limits = [in_points(endpoint, limit) for limit in (row.low, row.high)]
                axes.plot(limits, [height, height], color=_COLOUR, linewidth=2)
            # Hollow, so that a figure without an interval does not look like a certain one.
            inside = "white" if row.low is None else _COLOUR
            axes.plot(in_points(endpoint, row.estimate), height, "o", color=_COLOUR, mfc=inside)
        axes.set_yticks(range(len(rows)), list(map(contrast, rows)))
        axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=f"{ENDPOINT_TITLES[endpoint]}, in points")
        axes.grid(axis="x", color="#e6e6e6")
        axes.set_axisbelow(True)
        axes.tick_params(left=False)
        axes.spines[["top", "right", "left"]].set_visible(False)
        return as_svg(figure)
