"""Task 4: bring an organ's exams and tests together, and check a summary against the details."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.records.items import Item, decode
from lumesage.tasks.chart import Chart
from lumesage.tasks.integration import organ_checks, self_test, summary_items
from lumesage.tasks.integration.organ_items import organ_items
from lumesage.tasks.marking import Answer, Checked, Marking, Reference, Specimen
from lumesage.tasks.posing import Poser, Posing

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


def make_items(chart: Chart, posing: Posing) -> Iterator[Item]:
    """A third of the items check a summary, or more if the organs run short."""
    poser, settings = Poser(4, _wording(), chart, posing), posing.settings
    organs = list(islice(organ_items(chart, poser, settings.reports_shown), settings.per_task))
    twins = []
    if not posing.hides_summary:
        pairs = max(round(settings.per_task / 6), (settings.per_task - len(organs)) // 2)
        pages = _MOST_PAGES - any(decode(item.edits) for item in organs)
        words = _wording()["summary_page"]
        twins = list(
            summary_items.mismatch_items(chart, poser, settings.reports_shown, pairs, pages, words)
        )
    yield from organs[: settings.per_task - len(twins)]
    yield from twins


def metrics(reference: Reference) -> tuple[str, ...]:
    return organ_checks.METRICS if "organ" in reference else summary_items.metrics(reference)


def check(reference: Reference, answer: Answer, marking: Marking) -> Checked:
    own = organ_checks.check if "organ" in reference else summary_items.check
    return own(reference, answer, marking)


def specimens(reference: Reference, language: str) -> Iterator[Specimen]:
    own = self_test.specimens if "organ" in reference else summary_items.specimens
    return own(reference)
