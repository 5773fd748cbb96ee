"""Boxes from top to bottom, with what leaves or joins between two of them at the side."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from lumesage.reporting.appendix.drawing import WIDTH, as_svg, canvas

# In inches.
_LINE, _PADDING, _GAP, _BOX = 0.135, 0.07, 0.24, 3.15
_SIDE = WIDTH - _BOX - 0.12


class Stage(NamedTuple):
    """The first line of a box is its title. `aside` is what left, or joined, on the way here."""

    lines: list[str]
    aside: Sequence[str] = ()
    joins: bool = False


def _height(lines: Sequence[str]) -> float:
    return _LINE * len(lines) + 2 * _PADDING if lines else 0


def _box(axes: Axes, left: float, top: float, lines: Sequence[str], fill: str) -> None:
    axes.add_patch(Rectangle((left, top), _BOX, _height(lines), fc=fill, ec="#333333", lw=0.6))
    for number, line in enumerate(lines):
        at = top + _PADDING + _LINE * (number + 0.5)
        # Only the regular face is pinned, so a title stands out by its size.
        axes.text(left + 0.1, at, line, va="center", fontsize=7 if number else 8)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": "#333333", "lw": 0.6, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=style)


def flow_diagram(stages: Sequence[Stage], marks: str) -> str:
    total = sum(_height(stage.lines) + max(_height(stage.aside), _GAP) for stage in stages) - _GAP
    with canvas(total + 0.2, marks) as figure:
        axes = figure.subplots()
        axes.set(xlim=(-0.02, WIDTH - 0.1), ylim=(total + 0.02, -0.02))
        axes.set_axis_off()
        top, middle = 0.0, _BOX / 2
        for number, stage in enumerate(stages):
            if number:
                gap = max(_height(stage.aside), _GAP)
                _arrow(axes, (middle, top), (middle, top + gap))
                if stage.aside:
                    _box(axes, _SIDE, top, stage.aside, "white")
                    ends = (middle, top + gap / 2), (_SIDE, top + gap / 2)
                    _arrow(axes, *ends[:: -1 if stage.joins else 1])
                top += gap
            _box(axes, 0, top, stage.lines, "#eaf2f8")
            top += _height(stage.lines)
        return as_svg(figure)
