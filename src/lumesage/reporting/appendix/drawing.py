"""Figures as SVG, the same bytes on any machine."""

import io
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
from matplotlib.figure import Figure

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


@contextmanager
def canvas(height: float, marks: str) -> Iterator[Figure]:
    """`marks` are written on it, and so stay with it when it is copied."""
    with matplotlib.rc_context():
        # A user's matplotlibrc would change the bytes.
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
        lines = textwrap.wrap(marks, 150)
        figure = Figure(figsize=(WIDTH, height + 0.11 * len(lines)), layout="constrained")
        figure.suptitle("\n".join(lines), x=0.005, ha="left", fontsize=6, color=WARNING)
        yield figure


def as_svg(figure: Figure) -> str:
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return "<svg" + svg.getvalue().partition("<svg")[2]


def wrapped(label: str, width: int) -> str:
    """Whole, however long: two systems' names may differ only in the middle."""
    return "\n".join(textwrap.wrap(label, width, break_on_hyphens=False))
