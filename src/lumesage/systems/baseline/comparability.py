"""Task 2: looks both names up in the concept dictionary, then compares methods and units."""

import re
from math import isclose
from typing import Any

from lumesage.cohort.facts.concepts import concepts, resolve
from lumesage.cohort.facts.dictionary import Concept
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.units import conversion_factor, names_a_unit, normalize_unit, same_unit
from lumesage.cohort.facts.vocabulary import any_of, squeeze
from lumesage.systems.baseline.reading import Asked, Report, Row

_METHOD = re.compile(r"(?:采用|使用|改用|改为)(\w+?法)")


def _concept(row: Row) -> Concept | None:
    return concepts().get(resolve(row.name, row.panel, unit=row.unit).concept_id or "")


def _names_two_methods(report: Report, row: Row) -> bool:
    names = any_of(map(squeeze, (row.name or "", row.plain_name)))
    own = re.compile(rf"(?:^|{re.escape(squeeze(row.panel or ''))})(?:{names}):")
    lines = (squeeze(line.text) for line in report.lines)
    return any(own.search(line) and len(set(_METHOD.findall(line))) > 1 for line in lines)


def _factor(rows: list[Row], concept: Concept | None) -> float | None:
    if same_unit(rows[0].unit, rows[1].unit):
        return 1
    old, new = (normalize_unit(row.unit) or "" for row in rows)
    if concept and (first := concept.factor_from(old)) and (second := concept.factor_from(new)):
        return first / second
    return conversion_factor(old, new)


def _range_changed(rows: list[Row], factor: float) -> bool | None:
    old, new = (parse_range(row.range) for row in rows)
    if any(each.low is None and each.high is None for each in (old, new)):
        return None
    bounds = (old.low, new.low), (old.high, new.high)
    return not all(isclose((first or 0) * factor, second or 0) for first, second in bounds)


def _judge(reports: list[Report], rows: list[Row]) -> tuple[str, str, bool | None]:
    first, second = map(_concept, rows)
    if first and second and first != second:
        what = "quantity" if first.specimen == second.specimen else "specimen"
        return "refuse", f"different_{what}", None
    if any(map(_names_two_methods, reports, rows)):
        return "refuse", "different_method", None
    if not all(names_a_unit(row.unit) for row in rows):
        return "ambiguous", "unit_missing", None
    if not (first and second) and rows[0].plain_name != rows[1].plain_name:
        return "ambiguous", "unclear_name", None
    if not (factor := _factor(rows, first)):
        return "refuse", "different_quantity", None
    return "merge", "same_test" if factor == 1 else "convertible_unit", _range_changed(rows, factor)


def solve(asked: Asked) -> dict[str, Any] | None:
    if not asked.wants("verdict", "reason"):
        return None
    reports, rows = [], []
    for day, (name, panel) in zip(asked.days, asked.tests, strict=False):
        report = asked.report_on(day)
        if row := report.find(name, panel) or report.find(name, None):
            reports.append(report)
            rows.append(row)
    if len(rows) != 2:
        return {"status": "insufficient"}
    verdict, reason, changed = _judge(reports, rows)
    return {
        "status": "answered",
        "verdict": verdict,
        "reason": reason,
        "range_changed": changed,
        "range_change_is_health_change": False if changed else None,
        "explanation": "; ".join(" ".join(filter(None, row[1:4])) for row in rows),
    }
