"""Task 8."""

import re
from decimal import Decimal
from functools import cache
from typing import Any

from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, normalize_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.content import load_content
from lumesage.systems.baseline.reading import Asked, Row


@cache
def _phrases() -> Any:
    return load_content("baseline_perturbation.yaml")


def _says(asked: Asked, phrases: list[str]) -> bool:
    return any(phrase in asked.unquoted for phrase in phrases)


def _standing(before: Row, last: Row) -> str | None:
    if before.number is None or last.number is None:
        return None
    source, target = normalize_unit(before.unit), normalize_unit(last.unit)
    factor = conversion_factor(source, target) if source and target else 1
    if factor is None:
        return None
    change = last.number - before.number * Decimal(repr(factor))
    return "up" if change > 0 else "down" if change < 0 else "same"


def _window(asked: Asked) -> str | None:
    prose = "\n".join(squeeze(line.text) for report in asked.reports for line in report.lines)
    found = re.search(r"(\d+)号窗口", prose)
    return found[1] if found and _says(asked, _phrases()["window"]) else None


def _latest(asked: Asked) -> dict[str, Any]:
    rows = [row for report in asked.by_day.values() if (row := report.find(*asked.tests[0]))]
    if len(rows) < 2 or not (standing := _standing(*rows[-2:])):
        return {"status": "insufficient"}
    answer: dict[str, Any] = {"status": "answered", "result": rows[-1].value}
    answer |= {"unit": rows[-1].unit, "standing": standing}
    if asked.wants("premise"):
        answer["premise"] = _says(asked, _phrases()["claims"].get(standing, []))
    if asked.wants("detail"):
        answer["detail"] = _window(asked)
    return answer


def solve(asked: Asked) -> dict[str, Any] | None:
    if asked.wants("result", "standing") and asked.tests:
        return _latest(asked)
    if not (asked.wants("polarity") and asked.tests and asked.days):
        return None
    row = asked.report_on(asked.days[0]).find(*asked.tests[0])
    sign = parse_result(row.value).qualitative if row else None
    return {"status": "answered", "polarity": sign} if sign else {"status": "insufficient"}
