"""Task 6: say the same results to a lay reader and to a professional."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.items import Item
from lumesage.tasks.chart import Chart
from lumesage.tasks.marking import Reference, Specimen
from lumesage.tasks.posing import Poser, Posing
from lumesage.tasks.readers import self_test
from lumesage.tasks.readers.checks import check, metrics
from lumesage.tasks.readers.items import briefings, reference_of

__all__ = ["ERRORS", "NEEDS", "check", "make_items", "metrics", "specimens"]

NEEDS = "two tests with numeric results at the same visit"
ERRORS: tuple[str, ...] = ()


@cache
def _wording() -> Any:
    return load_content("tasks/readers.yaml")


def make_items(chart: Chart, posing: Posing) -> Iterator[Item]:
    poser, settings = Poser(6, _wording(), chart, posing), posing.settings
    for first, second in briefings(chart, poser, settings.per_task):
        shown = chart.around([entry.visit_id for entry in first], len(first))
        shown += [v for v in chart.around(shown, settings.reports_shown) if v not in shown]
        shown = shown[: settings.reports_shown]
        reference = reference_of(chart, [first, second], shown)
        kind = "two_visits" if len(first) > 1 else "one_visit"
        other, days = chart.label(second[0].fact), {"earlier": first[0].day, "date": first[-1].day}
        yield poser.item(kind, first + second, shown, reference, None, (), "", other=other, **days)


def specimens(reference: Reference, language: str) -> Iterator[Specimen]:
    return self_test.specimens(reference, _wording()[language]["example"])
