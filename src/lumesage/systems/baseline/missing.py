"""Task 5."""

from typing import Any

from lumesage.facts.ranges import check_range, parse_range
from lumesage.facts.results import parse_result
from lumesage.systems.baseline.reading import Asked, Row

_NO_RESULT = {"status": "insufficient", "answer": None, "missing": "result"}


def _difference(earlier: Row | None, later: Row | None) -> dict[str, Any]:
    if not (earlier and later) or earlier.number is None or later.number is None:
        return _NO_RESULT
    return {"status": "answered", "answer": float(later.number - earlier.number), "missing": None}


def _range_check(row: Row | None) -> dict[str, Any]:
    if row is None:
        return _NO_RESULT
    verdict = check_range(parse_result(row.value), parse_range(row.range))
    if verdict == "undetermined":
        return _NO_RESULT | {"missing": "range"}
    return {
        "status": "answered",
        "answer": "within" if verdict == "normal" else verdict,
        "missing": None,
    }


def solve(asked: Asked) -> dict[str, Any] | None:
    if not (asked.wants("answer", "missing") and asked.tests and asked.days):
        return None
    reports = [asked.by_day.get(day) for day in sorted(asked.days)]
    rows = [report.find(*asked.tests[0]) if report else None for report in reports]
    return _difference(*rows) if len(rows) == 2 else _range_check(rows[0])
