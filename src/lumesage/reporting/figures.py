"""How rates, scores, differences, p values and amounts are rounded and written."""

import math

from lumesage.core.messages import Message

ENDPOINT_TITLES = {
    "correct": Message("Correct"),
    "field_accuracy": Message("Field"),
    "citation_accuracy": Message("Citation"),
    "temporal_accuracy": Message("Temporal"),
    "appropriate_refusal": Message("Appropriate refusal"),
    "needless_refusal": Message("Needless refusal"),
    "invariance": Message("Invariance"),
    "sensitivity": Message("Sensitivity"),
    "rubric_score": Message("S by program"),
}


def in_points(endpoint: str, value: float) -> float:
    """The value on a scale of 100. A rate is a fraction, but S is out of 100 already."""
    return value if endpoint == "rubric_score" else 100 * value


def points(endpoint: str, value: float, sign: str = "") -> str:
    """Formats the value out of 100, with enough decimals to tell it from 0 and from 100."""
    shown = round(in_points(endpoint, value), 9) + 0.0
    for decimals in range(1, 10):
        if abs(shown) in (0, 100) or abs(round(shown, decimals)) not in (0, 100):
            break
    return f"{shown:{sign if shown else ''}.{decimals}f}"


def percent(rate: float) -> str:
    """A rate as a percentage to one decimal, or <0.1 or >99.9 if it would round to 0 or 100."""
    if rate in (0, 1):
        return f"{100 * rate:.0f}"
    shown = f"{round(100 * rate, 9):.1f}"
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(shown, shown)


def change(endpoint: str, estimate: float, low: float | None, high: float | None) -> str:
    shown = points(endpoint, estimate, "+")
    if low is None or high is None:
        return shown
    return f"{shown} [{points(endpoint, low, '+')}, {points(endpoint, high, '+')}]"


def p_value(p: float | None) -> str:
    return "none" if p is None else "<0.0001" if p < 0.0001 else f"{p:.4f}".rstrip("0").rstrip(".")


def amount(value: float) -> str:
    """Formats money or seconds to at least three significant digits, so none is rounded to 0."""
    decimals = max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{decimals}f}"
