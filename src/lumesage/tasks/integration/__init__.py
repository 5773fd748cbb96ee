"""Task 4: bring an organ's exams and tests together, and check a summary against the details."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.items import Item, decode
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference, SampleAnswer
from lumesage.tasks.integration import organ_checks, self_test, summary_items
from lumesage.tasks.integration.organ_items import organ_items
from lumesage.tasks.item_maker import ItemMaker, ItemOptions
from lumesage.tasks.patient_record import PatientRecord

NEEDS = (
    "an imaging exam whose conclusion has one reading, or a visit with four numeric results "
    "and summaries shown"
)
ERRORS: tuple[str, ...] = ("overreach", "false_mismatch")

# Edited or added, for a patient. Each costs a reading by OCR.
_MOST_PAGES = 2


@cache
def _wording() -> Any:
    return load_content("tasks/integration.yaml")


def make_items(record: PatientRecord, options: ItemOptions) -> Iterator[Item]:
    """A third of the items check a summary, or more if the organs run short."""
    maker, settings = ItemMaker(4, _wording(), record, options), options.settings
    organs = list(islice(organ_items(record, maker, settings.reports_shown), settings.per_task))
    twins = []
    if not options.hides_summary:
        pairs = max(round(settings.per_task / 6), (settings.per_task - len(organs)) // 2)
        pages = _MOST_PAGES - any(decode(item.edits) for item in organs)
        words = _wording()["summary_page"]
        twins = list(
            summary_items.mismatch_items(record, maker, settings.reports_shown, pairs, pages, words)
        )
    yield from organs[: settings.per_task - len(twins)]
    yield from twins


def metrics(reference: Reference) -> tuple[str, ...]:
    return organ_checks.METRICS if "organ" in reference else summary_items.metrics(reference)


def check(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    own = organ_checks.check if "organ" in reference else summary_items.check
    return own(reference, answer, context)


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    own = self_test.sample_answers if "organ" in reference else summary_items.sample_answers
    return own(reference)
