"""Task 3: order a test's results by date, and say how they changed."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import Any

from lumesage.facts.units import same_unit
from lumesage.records.content import load_content
from lumesage.records.items import Item
from lumesage.tasks import answers
from lumesage.tasks.chart import Chart, Entry
from lumesage.tasks.marking import Answer, Checked, Marking, Reference, Specimen
from lumesage.tasks.posing import Poser, Posing

NEEDS = "one test with comparable results at several visits"
ERRORS: tuple[str, ...] = ()

# Forgives binary arithmetic, such as 0.30000000000000004, and nothing a report could print.
_ROUNDING = Decimal("1e-9")


@cache
def _wording() -> Any:
    return load_content("tasks/change.yaml")


def amount(entry: Entry) -> Decimal:
    return Decimal(repr(entry.fact.numeric_value))


def comparable(entries: list[Entry]) -> bool:
    first = entries[0]
    return all(
        entry.fact.result_type == "numeric"
        and same_unit(entry.printed.unit, first.printed.unit)
        and (entry.fact.method, entry.fact.specimen) == (first.fact.method, first.fact.specimen)
        for entry in entries
    )


def is_amount(given: object, expected: str, unit: str | None) -> bool:
    stated = answers.number(given, unit)
    return stated is not None and abs(stated - Decimal(expected)) <= _ROUNDING


def describe(values: list[Decimal]) -> dict[str, Any]:
    change = values[-1] - values[0]
    return {
        "values": list(map(str, values)),
        "steps": ["up" if b > a else "down" if b < a else "same" for a, b in pairwise(values)],
        "absolute_change": str(change),
        "relative_change_percent": str(100 * change / values[0]) if values[0] > 0 else None,
    }


def make_items(chart: Chart, posing: Posing) -> Iterator[Item]:
    poser, settings = Poser(3, _wording(), chart, posing), posing.settings
    length = max(2, min(settings.reports_shown, len(chart.checkups)))
    runs = (
        series[start : start + length]
        for series in chart.series.values()
        for start in range(len(series) - length + 1)
    )
    chosen = poser.shuffled(filter(comparable, runs), lambda run: run[0].fact.field_id)
    for run in chosen[: settings.per_task]:
        reference = describe([amount(entry) for entry in run])
        reference |= {"dates": [str(entry.day) for entry in run], "unit": run[0].printed.unit}
        yield poser.item("change", run, [entry.visit_id for entry in run], reference)


def metrics(reference: dict[str, Any]) -> tuple[str, ...]:
    return "correct", "temporal", "values", "arithmetic"


def _right_percentage(given: object, expected: str | None, tolerance: float) -> bool:
    if expected is None:
        return answers.is_nothing(given)
    stated = answers.number(given, "%")
    return stated is not None and abs(stated - Decimal(expected)) <= Decimal(repr(tolerance))


def _measure(reference: Reference, answer: Answer, marking: Marking) -> dict[str, bool]:
    series, steps, unit = answer.get("series"), answer.get("steps"), reference["unit"]
    answered = answer["status"] == "answered"
    listed = answered and isinstance(series, list) and all(isinstance(p, dict) for p in series)
    points: list[Answer] = answer["series"] if listed else []
    in_order = [str(answers.day(point.get("date"))) for point in points] == reference["dates"]
    temporal = (
        in_order
        and isinstance(steps, list)
        and list(map(answers.word, steps)) == reference["steps"]
    )
    expected = dict(zip(reference["dates"], reference["values"], strict=True))
    stated = {str(answers.day(point.get("date"))): point.get("value") for point in points}
    values = len(points) == len(expected) and all(
        is_amount(stated.get(day), value, unit) for day, value in expected.items()
    )
    percent = answer.get("relative_change_percent"), reference["relative_change_percent"]
    arithmetic = (
        answered
        and is_amount(answer.get("absolute_change"), reference["absolute_change"], unit)
        and _right_percentage(*percent, marking.settings.percent_tolerance)
    )
    return {
        "correct": temporal and values and arithmetic,
        "temporal": temporal,
        "values": values,
        "arithmetic": arithmetic,
    }


def check(reference: Reference, answer: Answer, marking: Marking) -> Checked:
    return Checked(_measure(reference, answer, marking))


def specimens(reference: Reference, language: str) -> Iterator[Specimen]:
    raise NotImplementedError
