"""Task 4: bring an organ's exams and tests together, and check a summary against the details."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from lumesage.records.content import load_content
from lumesage.records.edits import decode
from lumesage.records.items import Item
from lumesage.tasks.chart import Chart
from lumesage.tasks.integration import mismatch, organ_marking, organ_specimens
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
            mismatch.mismatch_items(chart, poser, settings.reports_shown, pairs, pages, words)
        )
    yield from organs[: settings.per_task - len(twins)]
    yield from twins


def metrics(reference: Reference) -> tuple[str, ...]:
    return organ_marking.METRICS if "organ" in reference else mismatch.metrics(reference)


def check(reference: Reference, answer: Answer, marking: Marking) -> Checked:
    own = organ_marking.check if "organ" in reference else mismatch.check
    return own(reference, answer, marking)


def specimens(reference: Reference, language: str) -> Iterator[Specimen]:
    own = organ_specimens.specimens if "organ" in reference else mismatch.specimens
    return own(reference)
