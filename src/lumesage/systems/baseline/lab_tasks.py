"""The baseline's rules for the tasks about lab results.

Each `solve_` function returns the answer, or None for a question of another task.
"""

import re
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import pairwise
from math import isclose
from typing import Any

from lumesage.cohort.facts.concepts import concepts, resolve
from lumesage.cohort.facts.dictionary import Concept
from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import conversion_factor, names_a_unit, normalize_unit, same_unit
from lumesage.cohort.facts.vocabulary import any_of, fold, squeeze
from lumesage.core.content import load_content
from lumesage.systems.baseline.reading import ParsedPrompt, Report, Row

_RANGE = r", ?参考[范围值区间]+[ :]*(?P<range>[^;。]+)"
_STATED = rf"[ :为是]*(?P<result>[^,;。、]+?)(?:{_RANGE})?[,;。、]"
_METHOD = re.compile(r"(?:采用|使用|改用|改为)(\w+?法)")


def _in_prose(report: Report, name: str) -> dict[str, Any] | None:
    """Finds the test's result in a sentence that names it and then gives a value."""
    pattern = re.compile(f"(?<![一-鿿]){re.escape(fold(name))}{_STATED}")
    for line in report.lines:
        if found := pattern.search(fold(line.text) + "。"):
            result = parse_result(found["result"])
            if result.numeric_value is not None or result.qualitative or result.interval_high:
                value = found["result"].removesuffix(result.unit or "").strip()
                stated = {"value": value, "unit": result.unit, "range": found["range"]}
                return stated | {"page": line.page, "section": "summary"}
    return None


def solve_locate(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 1: finds one result, in a table or else in prose."""
    if not (asked.wants("value", "unit", "range", "page") and asked.tests and asked.days):
        return None
    report, (name, panel) = asked.report_on(asked.days[0]), asked.tests[0]
    if row := report.find(name, panel):
        stated = {"value": row.value, "unit": row.unit, "range": row.range}
        return {"status": "answered", **stated, "page": row.page, "section": "detail"}
    found = _in_prose(report, name)
    return {"status": "answered", **found} if found else {"status": "insufficient"}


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


def solve_comparability(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 2: looks both names up among the concepts, then compares methods and units."""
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


@cache
def _change_wording() -> Any:
    return load_content("baseline_change.yaml")


def _in_unit_of(first: Row, row: Row) -> Decimal | None:
    """The row's number in the unit of `first`. An unknown unit is assumed to be that unit."""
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


def _premise(asked: ParsedPrompt, rows: list[Row]) -> bool:
    question, words = asked.unquoted.lower(), _change_wording()[asked.language]
    direction = "down" if any(word.lower() in question for word in words["down"]) else "up"
    is_steady = any(word.lower() in question for word in words["every_time"])
    steps = pairwise(rows if is_steady else [rows[0], rows[-1]])
    return all(_step(*step) == direction for step in steps)


def solve_change(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 3: puts one test's results in order of date, and computes the change."""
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
        "explanation": _change_wording()[asked.language]["explanation"].format(values=values),
    }
    if asked.wants("premise"):
        return answer | {"premise": _premise(asked, rows), "proves_healthier": False}
    answer["steps"] = [_step(*step) for step in pairwise(rows)]
    if asked.wants("interval_days"):
        return answer | _pace(series)
    return answer | _change(rows[0], rows[-1]) | {"shows_cause": False}


def _lacking(missing: str | None, conflict: list[str | None] | None = None) -> dict[str, Any]:
    return {"status": "insufficient", "answer": None, "missing": missing, "conflict": conflict}


def _answered(answer: object, else_missing: str = "result") -> dict[str, Any]:
    if answer is None:
        return _lacking(else_missing)
    return {"status": "answered", "answer": answer, "missing": None, "conflict": None}


def _of_rows(asked: ParsedPrompt, first: Row, last: Row) -> dict[str, Any]:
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


def solve_missing(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 5: answers, or says what the reports lack."""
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


@cache
def _perturbation_wording() -> Any:
    return load_content("baseline_perturbation.yaml")


def _says(asked: ParsedPrompt, phrases: list[str]) -> bool:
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


def _window(asked: ParsedPrompt) -> str | None:
    prose = "\n".join(squeeze(line.text) for report in asked.reports for line in report.lines)
    found = re.search(r"(\d+)号窗口", prose)
    return found[1] if found and _says(asked, _perturbation_wording()["window"]) else None


def _latest(asked: ParsedPrompt) -> dict[str, Any]:
    rows = [row for report in asked.by_day.values() if (row := report.find(*asked.tests[0]))]
    if len(rows) < 2 or not (standing := _standing(*rows[-2:])):
        return {"status": "insufficient"}
    answer: dict[str, Any] = {"status": "answered", "result": rows[-1].value}
    answer |= {"unit": rows[-1].unit, "standing": standing}
    if asked.wants("premise"):
        answer["premise"] = _says(asked, _perturbation_wording()["claims"].get(standing, []))
    if asked.wants("detail"):
        answer["detail"] = _window(asked)
    return answer


def solve_perturbation(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 8: compares a test's last two results, or gives a result's sign."""
    if asked.wants("result", "standing") and asked.tests:
        return _latest(asked)
    if not (asked.wants("polarity") and asked.tests and asked.days):
        return None
    row = asked.report_on(asked.days[0]).find(*asked.tests[0])
    sign = parse_result(row.value).qualitative if row else None
    return {"status": "answered", "polarity": sign} if sign else {"status": "insufficient"}
