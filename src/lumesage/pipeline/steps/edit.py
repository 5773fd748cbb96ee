"""Applies the items' edits to one patient's reports, and reads the pages that changed."""

from collections.abc import Iterator

from lumesage.case.records import read_cases
from lumesage.core import paths
from lumesage.core.records.items import Item
from lumesage.core.records.pages import PageText, ShownPage
from lumesage.core.settings.study import Study
from lumesage.core.tables import patients_in, stream_table
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.shown_pages import write_edited
from lumesage.synthetic.cohorts import edition
from lumesage.tracks.evidence import evidence_of
from lumesage.tracks.page_editor import PageEditor, PageWithText, edited_reports


def _edited_pages(shard: str, alias: str, editor: PageEditor) -> Iterator[PageWithText]:
    reports = edited_reports(
        i for i in stream_table(paths.DRAWN_ITEMS, Item, alias) if not i.is_scenario
    )
    (case,) = read_cases([alias])
    pages = stream_table(paths.shown_index(shard), ShownPage)
    shown = list(map(PageWithText, pages, stream_table(paths.shown_texts(shard), PageText)))
    for visit_id, evidence in evidence_of(case).items():
        pages_of_visit = [page for page in shown if page.page.visit_id == visit_id]
        places = [place for place in case.places if place.visit_id == visit_id]
        for edits in reports.values():
            if edits[0].visit_id == visit_id:
                yield from editor.edit_report(alias, edits, evidence, pages_of_visit, places)


def main(study: Study, shard: str, threads: str = "1") -> None:
    reader = page_reader(study.built_in_ocr, int(threads))
    editor = PageEditor(reader, paths.EDITED / shard, edition(study.cohort, study.printing))
    # A patient with no report has no page.
    aliases = patients_in(paths.shown_index(shard), ShownPage)
    pages = [page for alias in aliases for page in _edited_pages(shard, alias, editor)]
    say(f"edit {shard}: {write_edited(shard, pages)}; OCR read {reader.pages_read}")


if __name__ == "__main__":
    run(main)
