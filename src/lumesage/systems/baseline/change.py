"""Task 3."""

from itertools import pairwise
from typing import Any

from lumesage.systems.baseline.reading import Asked


def solve(asked: Asked) -> dict[str, Any] | None:
    if not (asked.wants("series", "steps") and asked.tests):
        return None
    rows = {day: report.find(*asked.tests[0]) for day, report in asked.by_day.items()}
    series = {day: row.number for day, row in rows.items() if row and row.number is not None}
    values = list(series.values())
    if len(values) < 2:
        return {"status": "insufficient"}
    change = values[-1] - values[0]
    return {
        "status": "answered",
        "series": [{"date": day, "value": float(value)} for day, value in series.items()],
        "steps": ["up" if b > a else "down" if b < a else "same" for a, b in pairwise(values)],
        "absolute_change": float(change),
        "relative_change_percent": round(float(100 * change / values[0]), 1)
        if values[0] > 0
        else None,
    }
