"""Draws the appendix's interval charts and flow diagram as SVG, the same bytes on any machine."""

import io
import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Rectangle

from lumesage.reporting.appendix.document import Figure, say
from lumesage.reporting.charts import Scale, around_zero

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072B2", "#009E73", "#D55E00", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
GREY, WARNING = "#555555", "#9a3b00"
# In inches: the width of the appendix's text.
WIDTH = 6.85
_STYLE = {
    "svg.hashsalt": "lumesage",
    "svg.fonttype": "none",
    "font.size": 7,
    "font.family": "DejaVu Sans",
    "text.parse_math": False,
    "axes.titlesize": 7.5,
    "axes.linewidth": 0.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
}
_PANELS_IN_A_ROW = 4
# In inches.
_LINE, _GAP, _FRAME, _TALLEST = 0.11, 0.11, 0.62, 8.0
# In inches.
_BOX_LINE, _PADDING, _BOX_GAP, _BOX = 0.135, 0.07, 0.24, 3.15
_SIDE = WIDTH - _BOX - 0.12


@contextmanager
def _canvas(height: float, marks: str) -> Iterator[Canvas]:
    """A Matplotlib figure with the caveats `marks` at its top, so that every copy has them."""
    with matplotlib.rc_context():
        # A user's matplotlibrc would change the bytes.
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
        lines = textwrap.wrap(marks, 150)
        figure = Canvas(figsize=(WIDTH, height + 0.11 * len(lines)), layout="constrained")
        figure.suptitle("\n".join(lines), x=0.005, ha="left", fontsize=6, color=WARNING)
        yield figure


def _as_svg(figure: Canvas) -> str:
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return "<svg" + svg.getvalue().partition("<svg")[2]


def _wrapped(label: str, width: int) -> str:
    """Wraps a label without shortening it, as two systems' names may differ only in the middle."""
    return "\n".join(textwrap.wrap(label, width, break_on_hyphens=False))


class Point(NamedTuple):
    """An estimate and its limits, out of 100."""

    estimate: float
    low: float | None
    high: float | None
    patients: int


class Line(NamedTuple):
    """A row of an interval chart. `points` are by panel, and None where none applies."""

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
    # An estimate without an interval is drawn hollow, so that it does not look certain.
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
    with _canvas(rows * (ends[-1] + _FRAME), marks) as figure:
        grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
        for axes in grid[len(panels) :]:
            axes.remove()
        for axes, panel in zip(grid, panels, strict=False):
            if limits[0] < -10:
                axes.axvline(0, color="black", linewidth=0.6)
            for line, at in zip(lines, middles, strict=True):
                _draw(axes, line.points.get(panel), at, COLOURS["ABC".index(line.track)])
            axes.set(xlim=limits, ylim=(ends[-1] + 0.03, 0), xlabel=axis)
            axes.set_title(_wrapped(panel, 72 // columns), loc="left")
            axes.text(1.02, 1, "n", transform=axes.transAxes, va="bottom", c=GREY, size=5.5)
            axes.set_yticks(middles, [line.label for line in lines])
            axes.grid(axis="x")
            axes.tick_params(left=False)
            axes.spines["left"].set_visible(False)
        return _as_svg(figure)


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
    """Charts estimates with their intervals, split into page-sized figures on one scale."""
    panels = list(dict.fromkeys(panel for line in lines for panel in line.points))
    if not any(point for line in lines for point in line.points.values()):
        return []
    points = [point for line in lines for point in line.points.values() if point]
    scale = around_zero(x for point in points for x in point[:3]) if is_change else Scale(0, 100)
    margin = 0.04 * scale.high
    limits = scale.low - margin, scale.high + margin
    width = 52 if len(panels) == 1 else 26
    lines = [line._replace(label=_wrapped(line.label, width)) for line in lines]
    pages = list(_pages(lines, _TALLEST / math.ceil(len(panels) / _PANELS_IN_A_ROW) - _FRAME))
    if len(pages) == 1:
        return [Figure(name, caption, _page(pages[0], panels, axis, limits, marks))]
    return [
        Figure(
            f"{name}-{number}",
            f"{caption} {say('figures.part', part=number, parts=len(pages))}",
            _page(page, panels, axis, limits, marks),
        )
        for number, page in enumerate(pages, 1)
    ]


class Stage(NamedTuple):
    """One box of the flow diagram. The first of `lines` is its title.

    `aside` is a side box for what left before this stage or, with `joins`, what was added.
    """

    lines: list[str]
    aside: Sequence[str] = ()
    joins: bool = False


def _box_height(lines: Sequence[str]) -> float:
    return _BOX_LINE * len(lines) + 2 * _PADDING if lines else 0


def _box(axes: Axes, left: float, top: float, lines: Sequence[str], fill: str) -> None:
    axes.add_patch(Rectangle((left, top), _BOX, _box_height(lines), fc=fill, ec="#333333", lw=0.6))
    for number, line in enumerate(lines):
        at = top + _PADDING + _BOX_LINE * (number + 0.5)
        # The bold font is not embedded, so the title is set larger instead.
        axes.text(left + 0.1, at, line, va="center", fontsize=7 if number else 8)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": "#333333", "lw": 0.6, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=style)


def flow_diagram(stages: Sequence[Stage], marks: str) -> str:
    """Boxes from top to bottom, with what leaves or joins between two of them at the side."""
    total = (
        sum(_box_height(stage.lines) + max(_box_height(stage.aside), _BOX_GAP) for stage in stages)
        - _BOX_GAP
    )
    with _canvas(total + 0.2, marks) as figure:
        axes = figure.subplots()
        axes.set(xlim=(-0.02, WIDTH - 0.1), ylim=(total + 0.02, -0.02))
        axes.set_axis_off()
        top, middle = 0.0, _BOX / 2
        for number, stage in enumerate(stages):
            if number:
                gap = max(_box_height(stage.aside), _BOX_GAP)
                _arrow(axes, (middle, top), (middle, top + gap))
                if stage.aside:
                    _box(axes, _SIDE, top, stage.aside, "white")
                    ends = (middle, top + gap / 2), (_SIDE, top + gap / 2)
                    _arrow(axes, *ends[:: -1 if stage.joins else 1])
                top += gap
            _box(axes, 0, top, stage.lines, "#eaf2f8")
            top += _box_height(stage.lines)
        return _as_svg(figure)
