"""Task 1."""

import re
from typing import Any

from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.vocabulary import fold
from lumesage.systems.baseline.reading import Asked, Report

_RANGE = r", ?参考[范围值区间]+[ :]*(?P<range>[^;。]+)"
_STATED = rf"[ :为是]*(?P<result>[^,;。、]+?)(?:{_RANGE})?[,;。、]"


def _in_prose(report: Report, name: str) -> dict[str, Any] | None:
    """A sentence that gives the test's name and then a result."""
    pattern = re.compile(f"(?<![一-鿿]){re.escape(fold(name))}{_STATED}")
    for line in report.lines:
        if found := pattern.search(fold(line.text) + "。"):
            result = parse_result(found["result"])
            if result.numeric_value is not None or result.qualitative or result.interval_high:
                value = found["result"].removesuffix(result.unit or "").strip()
                stated = {"value": value, "unit": result.unit, "range": found["range"]}
                return stated | {"page": line.page, "section": "summary"}
    return None


def solve(asked: Asked) -> dict[str, Any] | None:
    if not (asked.wants("value", "unit", "range", "page") and asked.tests and asked.days):
        return None
    report, (name, panel) = asked.report_on(asked.days[0]), asked.tests[0]
    if row := report.find(name, panel):
        stated = {"value": row.value, "unit": row.unit, "range": row.range}
        return {"status": "answered", **stated, "page": row.page, "section": "detail"}
    found = _in_prose(report, name)
    return {"status": "answered", **found} if found else {"status": "insufficient"}
