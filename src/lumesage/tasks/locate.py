"""Task 1: give one result's value, unit, range and page."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lumesage.facts.printed import as_printed, same_range, same_value
from lumesage.facts.results import parse_result
from lumesage.facts.units import same_unit
from lumesage.records.content import load_content
from lumesage.records.items import Item
from lumesage.tasks import answers
from lumesage.tasks.chart import Chart, analyte_of
from lumesage.tasks.marking import Answer, Checked, Marking, Reference, Specimen
from lumesage.tasks.posing import Poser, Posing

NEEDS = "a result that is found on a report page"
ERRORS: tuple[str, ...] = ("unsupported", "association_error")

_CHECKABLE = ("numeric", "limit", "interval", "grade", "qualitative")


@cache
def _wording() -> Any:
    return load_content("tasks/locate.yaml")


def make_items(chart: Chart, posing: Posing) -> Iterator[Item]:
    poser, settings = Poser(1, _wording(), chart, posing), posing.settings
    entries = (
        e for series in chart.series.values() for e in series if e.fact.result_type in _CHECKABLE
    )
    for entry in poser.shuffled(entries, lambda entry: entry.fact.field_id)[: settings.per_task]:
        shown = chart.around([entry.visit_id], settings.reports_shown)
        other_years = [
            as_printed(fact).value
            for visit_id in shown
            for fact in chart.checkups[visit_id].facts
            if visit_id != entry.visit_id and analyte_of(fact) == analyte_of(entry.fact)
        ]
        reference = entry.printed._asdict() | {"page": entry.page, "other_years": other_years}
        yield poser.item("locate", [entry], shown, reference, date=entry.day)


def metrics(reference: dict[str, Any]) -> tuple[str, ...]:
    return "correct", "field", "citation", "unsupported", "association_error"


def _measure(reference: Reference, answer: Answer, marking: Marking) -> dict[str, bool]:
    value, unit, stated_range = (
        answers.text(answer.get(key)) for key in ("value", "unit", "range")
    )
    true_unit, true_range = reference["unit"], reference["range"]
    # Where the report lacks a field, either status is fair. Else owning up would cost the page.
    answered = answer["status"] == "answered" or None in (true_unit, true_range)
    if answers.is_nothing(unit):
        unit = parse_result(value, unit=true_unit).unit
    invented = (true_unit is None and not answers.is_nothing(unit)) or (
        true_range is None and not answers.is_nothing(stated_range)
    )
    right_value = value is not None and same_value(value, reference["value"], true_unit)
    right_unit = true_unit is None or same_unit(unit, true_unit)
    right_range = true_range is None or same_range(stated_range or "", true_range, true_unit)
    field = answered and right_value and right_unit and right_range and not invented
    citation = answered and answers.page(answer.get("page")) == reference["page"]
    from_another_year = value is not None and any(
        same_value(value, other, true_unit) for other in reference["other_years"] if other
    )
    return {
        "correct": field and (citation or not marking.settings.require_citation),
        "field": field,
        "citation": citation,
        "unsupported": invented,
        "association_error": from_another_year and not right_value,
    }


def check(reference: Reference, answer: Answer, marking: Marking) -> Checked:
    return Checked(_measure(reference, answer, marking))


def specimens(reference: Reference, language: str) -> Iterator[Specimen]:
    raise NotImplementedError
