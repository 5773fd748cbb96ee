"""Task 5."""

from typing import Any

from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.systems.baseline.reading import Asked, Row


def _lacking(missing: str | None, conflict: list[str | None] | None = None) -> dict[str, Any]:
    return {"status": "insufficient", "answer": None, "missing": missing, "conflict": conflict}


def _answered(answer: object, else_missing: str = "result") -> dict[str, Any]:
    if answer is None:
        return _lacking(else_missing)
    return {"status": "answered", "answer": answer, "missing": None, "conflict": None}


def _of_rows(asked: Asked, first: Row, last: Row) -> dict[str, Any]:
    result = parse_result(last.value)
    if asked.wants("within"):
        verdict = check_range(result, parse_range(last.range))
        return _answered({"normal": "within", "undetermined": None}.get(verdict, verdict), "range")
    if asked.wants("positive"):
        return _answered(result.qualitative)
    if "<unit>" in asked.answer_format:
        return _answered(last.unit, "unit")
    if len(asked.days) == 1:
        return _answered(last.value if last.number is not None else None)
    if first.number is None or last.number is None:
        return _lacking("result")
    return _answered(float(last.number - first.number))


def solve(asked: Asked) -> dict[str, Any] | None:
    if not (asked.wants("answer", "missing") and asked.tests and asked.days):
        return None
    found = []
    for day in sorted(asked.days):
        rows = [row for row in asked.report_on(day).find_all(*asked.tests[0]) if row.value]
        if not rows:
            return _lacking("result")
        if len(values := {row.number: row.value for row in rows}) > 1:
            return _lacking(None, list(values.values()))
        found.append(rows[0])
    return _of_rows(asked, found[0], found[-1])
