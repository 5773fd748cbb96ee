"""Draws the pages of the dialogue scenarios, and reads them."""

from lumesage.core import paths
from lumesage.core.records.items import Item
from lumesage.core.settings.study import Study
from lumesage.core.tables import stream_table
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.shown_pages import write_edited
from lumesage.tracks.fact_edits import blank_report
from lumesage.tracks.page_editor import PageEditor, edited_reports


def main(study: Study) -> None:
    reader = page_reader(study.built_in_ocr)
    editor = PageEditor(reader, paths.EDITED / paths.SCENARIOS)
    items = (item for item in stream_table(paths.DRAWN_ITEMS, Item) if item.is_scenario)
    views = {
        name: (item, edits) for item in items for name, edits in edited_reports([item]).items()
    }
    pages = []
    for item, edits in views.values():
        blank = blank_report(item.patient_id, edits[0].visit_id, item.cutoff)
        pages += editor.edit_report(item.patient_id, edits, blank)
    say(f"draw_scenarios: {write_edited(paths.SCENARIOS, pages)}; OCR read {reader.pages_read}")


if __name__ == "__main__":
    run(main)
