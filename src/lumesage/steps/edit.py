"""Makes one patient's reports as their items edit them, and reads the pages that changed."""

from collections.abc import Iterator

from lumesage.case.tables import read_cases
from lumesage.records import layout
from lumesage.records.items import DIALOGUE, Item
from lumesage.records.pages import PageText
from lumesage.records.shown import ShownPage
from lumesage.records.tables import patients_in, stream_table
from lumesage.settings.study import Study
from lumesage.steps.reader import page_reader
from lumesage.steps.running import run, say
from lumesage.steps.view_files import write_edited
from lumesage.synthetic.cohorts import edition
from lumesage.tracks.evidence import evidence_of
from lumesage.tracks.views import Bindery, Leaf, wanted_views


def _leaves(shard: str, alias: str, bindery: Bindery) -> Iterator[Leaf]:
    views = wanted_views(
        i for i in stream_table(layout.DRAWN_ITEMS, Item, alias) if i.task != DIALOGUE
    )
    (case,) = read_cases([alias])
    pages = stream_table(layout.shown_index(shard), ShownPage)
    shown = list(map(Leaf, pages, stream_table(layout.shown_texts(shard), PageText)))
    for visit_id, evidence in evidence_of(case).items():
        leaves = [leaf for leaf in shown if leaf.page.visit_id == visit_id]
        places = [place for place in case.places if place.visit_id == visit_id]
        for edits in views.values():
            if edits[0].visit_id == visit_id:
                yield from bindery.bind(alias, edits, evidence, leaves, places)


def main(study: Study, shard: str, threads: str = "1") -> None:
    reader = page_reader(study.ocr, int(threads))
    bindery = Bindery(reader, layout.EDITED / shard, edition(study.cohort, study.printing))
    # A patient with no report has no page.
    aliases = patients_in(layout.shown_index(shard), ShownPage)
    leaves = [leaf for alias in aliases for leaf in _leaves(shard, alias, bindery)]
    say(f"edit {shard}: {write_edited(shard, leaves)}, {reader.pages_read} read")


if __name__ == "__main__":
    run(main)
