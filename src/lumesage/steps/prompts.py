"""Poses every item on every track."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from lumesage.pages.rows import rebuild_lines
from lumesage.records import layout
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.items import Item, Prompt
from lumesage.records.pages import Location, PageText, Report
from lumesage.records.shown import ShownPage
from lumesage.records.tables import read_table, stream_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.identities import aliases, known_identifiers, visits_by_patient
from lumesage.steps.participants import shown_cohort
from lumesage.steps.running import run, say
from lumesage.tracks.evidence import Evidence, gather
from lumesage.tracks.prompts import pose


def _with_pages(alias: str, visits: dict[str, Evidence], is_redated: bool) -> dict[str, Evidence]:
    pages, lines = defaultdict(list), defaultdict(list)
    for page in stream_table(layout.shown_index(layout.shard_name(alias)), ShownPage):
        pages[page.visit_id].append(page)
    for line in rebuild_lines(stream_table(layout.shown_texts(layout.shard_name(alias)), PageText)):
        lines[line.document_id].append(line)
    return {v: seen.with_pages(pages[v], lines[v], is_redated) for v, seen in visits.items()}


def main(study: Study) -> None:
    names = aliases(study.pseudonyms, study.privacy)
    gathered = gather(
        names.shifted(shown_cohort(study.cutoff)),
        stream_table(layout.FACTS, Fact),
        stream_table(layout.REPORTS, Report),
        stream_table(layout.LOCATIONS, Location),
    )
    visits = visits_by_patient(load_cohort(layout.INTAKE))
    patient_called = {names.patient(patient_id): patient_id for patient_id in gathered}
    items = read_table(layout.ITEMS, Item)

    def evidence_of(alias: str) -> dict[str, Evidence]:
        patient_id = patient_called[alias]
        known, days = known_identifiers(visits[patient_id], study.needs_ocr), names.days(patient_id)
        own = {
            names.visit(patient_id, visit_id): seen.fit_to_show(known, days, study.hides_summary)
            for visit_id, seen in gathered[patient_id].items()
        }
        return _with_pages(alias, own, bool(days)) if study.shows_pages else own

    def prompts() -> Iterator[Prompt]:
        for alias, own in groupby(items, lambda item: item.patient_id):
            asked, evidence = list(own), evidence_of(alias)
            for track in study.tracks:
                yield from (pose(item, track, evidence, study.visibility) for item in asked)

    write_table(layout.PROMPTS, Prompt, prompts(), rows_per_group=250)
    say(f"prompts: {len(items)} items on track {', '.join(study.tracks)}")


if __name__ == "__main__":
    run(main)
