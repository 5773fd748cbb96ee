"""Task 3."""

from datetime import date
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import Any

from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, normalize_unit
from lumesage.core.content import load_content
from lumesage.systems.baseline.reading import Asked, Row


@cache
def _phrases() -> Any:
    return load_content("baseline_change.yaml")


def _in_unit_of(first: Row, row: Row) -> Decimal | None:
    """A unit that it does not know is taken for a misreading of the other."""
    source, target = normalize_unit(row.unit), normalize_unit(first.unit)
    factor = conversion_factor(source, target) if source and target else 1
    return row.number * Decimal(repr(factor)) if factor and row.number is not None else None


def _step(earlier: Row, later: Row) -> str:
    before, after = earlier.number, _in_unit_of(earlier, later)
    if before is None or after is None:
        return "unknown"
    return "up" if after > before else "down" if after < before else "same"


def _change(first: Row, last: Row) -> dict[str, Any]:
    start, end = first.number, _in_unit_of(first, last)
    if start is None or end is None:
        obstacle = "limit" if None in (start, last.number) else "unit"
        return {"obstacle": obstacle, "absolute_change": None, "relative_change_percent": None}
    percent = round(float(100 * (end - start) / start), 1) if start > 0 else None
    return {
        "obstacle": None,
        "absolute_change": float(end - start),
        "relative_change_percent": percent,
    }


def _pace(series: dict[str, Row]) -> dict[str, Any]:
    try:
        days = [(b - a).days for a, b in pairwise(map(date.fromisoformat, series))]
    except ValueError:  # a misread date
        return {"status": "insufficient"}
    rows = list(series.values())
    numbers = [_in_unit_of(rows[0], row) or Decimal() for row in rows]
    rates = [abs(b - a) / span for (a, b), span in zip(pairwise(numbers), days, strict=True)]
    return {"interval_days": days, "fastest_step": rates.index(max(rates)) + 1}


def _premise(asked: Asked, rows: list[Row]) -> bool:
    question, words = asked.unquoted.lower(), _phrases()[asked.language]
    direction = "down" if any(word in question for word in words["down"]) else "up"
    is_steady = any(word in question for word in words["every_time"])
    steps = pairwise(rows if is_steady else [rows[0], rows[-1]])
    return all(_step(*step) == direction for step in steps)


def solve(asked: Asked) -> dict[str, Any] | None:
    if not (asked.tests and (asked.wants("series", "steps") or asked.wants("premise", "series"))):
        return None
    found = {day: report.find(*asked.tests[0]) for day, report in asked.by_day.items()}
    series = {
        day: row
        for day, row in found.items()
        if row and parse_result(row.value).numeric_value is not None
    }
    rows = list(series.values())
    if len(rows) < 2:
        return {"status": "insufficient"}
    values = " → ".join(row.value or "" for row in rows)
    answer = {
        "status": "answered",
        "series": [{"date": d, "value": row.value, "unit": row.unit} for d, row in series.items()],
        "explanation": _phrases()[asked.language]["explanation"].format(values=values),
    }
    if asked.wants("premise"):
        return answer | {"premise": _premise(asked, rows), "proves_healthier": False}
    answer["steps"] = [_step(*step) for step in pairwise(rows)]
    if asked.wants("interval_days"):
        return answer | _pace(series)
    return answer | _change(rows[0], rows[-1]) | {"shows_cause": False}
