"""Makes one patient's reports as their items edit them, and reads the pages that changed."""

from collections.abc import Iterator

from lumesage.records import layout
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.items import DIALOGUE, Item
from lumesage.records.pages import PageText, Place, Report
from lumesage.records.shown import ShownPage
from lumesage.records.tables import read_table, stream_table
from lumesage.settings.study import Study
from lumesage.splitting.cutoff import visible
from lumesage.steps.identities import aliases, cleaner_of
from lumesage.steps.participants import evaluated_visits
from lumesage.steps.reader import page_reader
from lumesage.steps.running import run, say
from lumesage.steps.view_files import write_edited
from lumesage.synthetic.cohorts import edition
from lumesage.tracks.evidence import gather
from lumesage.tracks.views import Bindery, Leaf, wanted_views


def main(study: Study, patient_id: str, threads: str = "1") -> None:
    names, reader = aliases(study.pseudonyms, study.privacy), page_reader(study.ocr, int(threads))
    alias = names.patient(patient_id)
    shard = layout.shard_name(alias)
    bindery = Bindery(reader, layout.EDITED / shard, edition(study.cohort, study.printing))
    views = wanted_views(i for i in stream_table(layout.ITEMS, Item, alias) if i.task != DIALOGUE)

    def leaves() -> Iterator[Leaf]:
        cohort = load_cohort(layout.INTAKE, patient_id)
        cleaner = cleaner_of(cohort.visits, names, bool(study.scans))
        gathered = gather(
            names.shifted(visible(cohort, evaluated_visits(), study.cutoff)),
            stream_table(layout.FACTS, Fact, patient_id),
            stream_table(layout.REPORTS, Report, patient_id),
            (),
        )
        places = read_table(layout.PLACES, Place, patient_id)
        pages = stream_table(layout.shown_index(shard), ShownPage)
        shown = list(map(Leaf, pages, stream_table(layout.shown_texts(shard), PageText)))
        for visit_id, seen in gathered[patient_id].items():
            visit_alias = names.visit(patient_id, visit_id)
            report = (
                seen.fit_to_show(cleaner, study.hides_summary),
                [leaf for leaf in shown if leaf.page.visit_id == visit_alias],
                [place for place in places if place.visit_id == visit_id],
            )
            for edits in views.values():
                if edits[0].visit_id == visit_alias:
                    yield from bindery.bind(alias, edits, *report)

    done = write_edited(shard, list(leaves()) if views else [])
    say(f"edit {shard}: {done}, {reader.pages_read} read")


if __name__ == "__main__":
    run(main)
