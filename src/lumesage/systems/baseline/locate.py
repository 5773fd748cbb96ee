"""Task 1."""

from typing import Any

from lumesage.systems.baseline.reading import Asked


def solve(asked: Asked) -> dict[str, Any] | None:
    if not (asked.wants("value", "unit", "range", "page") and asked.tests and asked.days):
        return None
    report = asked.by_day.get(asked.days[0])
    row = report.find(*asked.tests[0]) if report else None
    if row is None:
        return {"status": "insufficient"}
    return {
        "status": "answered",
        "value": row.value,
        "unit": row.unit,
        "range": row.range,
        "page": row.page,
    }
