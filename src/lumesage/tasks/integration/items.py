"""Shares a patient's items between questions about an organ and checks of a summary."""

from collections.abc import Iterator
from itertools import islice

from lumesage.core.records.items import Item, decode
from lumesage.tasks.integration import summary_items
from lumesage.tasks.integration.organ_items import organ_items
from lumesage.tasks.item_maker import ItemMaker
from lumesage.tasks.patient_record import PatientRecord

# The most pages that are edited or added for a patient. Each costs a reading by OCR.
_MOST_PAGES = 2


def make_items(record: PatientRecord, maker: ItemMaker) -> Iterator[Item]:
    """Yields organ items, then summary checks: about a third, or more if the organs run short."""
    options, settings = maker.options, maker.options.settings
    organs = list(islice(organ_items(record, maker, settings.reports_shown), settings.per_task))
    twins = []
    if not options.hides_summary:
        pairs = max(round(settings.per_task / 6), (settings.per_task - len(organs)) // 2)
        pages = _MOST_PAGES - any(decode(item.edits) for item in organs)
        words = maker.wording_file["summary_page"]
        twins = list(
            summary_items.mismatch_items(record, maker, settings.reports_shown, pairs, pages, words)
        )
    yield from organs[: settings.per_task - len(twins)]
    yield from twins
