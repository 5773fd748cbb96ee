"""Task 6: say the same results to a lay reader and to a professional."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.items import Item
from lumesage.tasks.check_types import Reference, SampleAnswer
from lumesage.tasks.item_maker import ItemMaker, ItemOptions
from lumesage.tasks.patient_record import PatientRecord
from lumesage.tasks.readers import self_test
from lumesage.tasks.readers.checks import check, metrics
from lumesage.tasks.readers.items import briefings, reference_of

__all__ = ["ERRORS", "NEEDS", "check", "make_items", "metrics", "sample_answers"]

NEEDS = "two tests with numeric results at the same visit"
ERRORS: tuple[str, ...] = ()


@cache
def _wording() -> Any:
    return load_content("tasks/readers.yaml")


def make_items(record: PatientRecord, options: ItemOptions) -> Iterator[Item]:
    maker, settings = ItemMaker(6, _wording(), record, options), options.settings
    for first, second in briefings(record, maker, settings.per_task):
        shown = record.around([entry.visit_id for entry in first], len(first))
        shown += [v for v in record.around(shown, settings.reports_shown) if v not in shown]
        shown = shown[: settings.reports_shown]
        reference = reference_of(record, [first, second], shown)
        kind = "two_visits" if len(first) > 1 else "one_visit"
        other, days = record.label(second[0].fact), {"earlier": first[0].day, "date": first[-1].day}
        yield maker.item(kind, first + second, shown, reference, None, (), "", other=other, **days)


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    return self_test.sample_answers(reference, _wording()[language]["example"])
