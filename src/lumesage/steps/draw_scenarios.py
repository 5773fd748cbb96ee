"""Draws the pages of the dialogue scenarios, and reads them."""

from lumesage.records import layout
from lumesage.records.items import DIALOGUE, Item
from lumesage.records.tables import stream_table
from lumesage.settings.study import Study
from lumesage.steps.reader import page_reader
from lumesage.steps.running import run, say
from lumesage.steps.view_files import write_edited
from lumesage.tracks.editing import blank_report
from lumesage.tracks.views import Bindery, wanted_views


def main(study: Study) -> None:
    reader = page_reader(study.ocr)
    bindery = Bindery(reader, layout.EDITED / layout.SCENARIOS)
    items = (item for item in stream_table(layout.DRAWN_ITEMS, Item) if item.task == DIALOGUE)
    views = {name: (item, edits) for item in items for name, edits in wanted_views([item]).items()}
    leaves = []
    for item, edits in views.values():
        blank = blank_report(item.patient_id, edits[0].visit_id, item.cutoff)
        leaves += bindery.bind(item.patient_id, edits, blank)
    say(f"draw_scenarios: {write_edited(layout.SCENARIOS, leaves)}, {reader.pages_read} read")


if __name__ == "__main__":
    run(main)
