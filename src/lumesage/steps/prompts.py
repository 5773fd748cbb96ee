"""Poses every item on every track."""

from functools import lru_cache
from itertools import groupby

from lumesage.records import layout
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.items import Item, Prompt
from lumesage.records.pages import ExamLocation, Location, Report
from lumesage.records.shown import Ground
from lumesage.records.tables import stream_table, table_writer
from lumesage.settings.study import Study
from lumesage.steps.identities import aliases, cleaner_of, visits_by_patient
from lumesage.steps.participants import shown_cohort
from lumesage.steps.running import run, say
from lumesage.steps.view_files import edited_shard, read_views, subject_of
from lumesage.tracks.evidence import Evidence, View, gather
from lumesage.tracks.grounds import grounds_in
from lumesage.tracks.prompts import pose, reports_of


def main(study: Study) -> None:
    names = aliases(study.pseudonyms, study.privacy)
    gathered = gather(
        names.shifted(shown_cohort(study.cutoff)),
        stream_table(layout.FACTS, Fact),
        stream_table(layout.REPORTS, Report),
        stream_table(layout.LOCATIONS, Location),
        stream_table(layout.EXAM_LOCATIONS, ExamLocation),
    )
    visits = visits_by_patient(load_cohort(layout.INTAKE))
    patient_called = {names.patient(patient_id): patient_id for patient_id in gathered}
    # Scoring takes the grounds one patient at a time.
    items = sorted(stream_table(layout.ITEMS, Item), key=subject_of)

    def evidence_of(alias: str) -> dict[str, Evidence]:
        patient_id, shard = patient_called[alias], layout.shard_name(alias)
        cleaner = cleaner_of(visits[patient_id], names, bool(study.scans))
        own = {
            names.visit(patient_id, visit_id): seen.fit_to_show(cleaner, study.hides_summary)
            for visit_id, seen in gathered[patient_id].items()
        }
        if not study.shows_pages:
            return own
        shown = read_views(layout.shown_index(shard), layout.shown_texts(shard))
        return {v: seen.with_pages(shown[v], bool(cleaner.days)) for v, seen in own.items()}

    @lru_cache(maxsize=1)
    def views_of(shard: str) -> dict[str, View]:
        files = layout.edited_index(shard), layout.edited_texts(shard)
        return read_views(*files) if study.shows_pages else {}

    with (
        table_writer(layout.PROMPTS, Prompt, rows_per_group=250) as add_prompts,
        table_writer(layout.EVIDENCE, Prompt, rows_per_group=250) as add_evidence,
        table_writer(layout.GROUNDS, Ground) as add_grounds,
    ):
        for (alias, is_scenario), own in groupby(items, subject_of):
            asked, evidence = list(own), {} if is_scenario else evidence_of(alias)
            views = views_of(edited_shard(alias, is_scenario))
            for track in study.tracks:
                add_prompts(pose(item, track, evidence, study.visibility, views) for item in asked)
            if "B" not in study.tracks:
                add_evidence(pose(item, "B", evidence, study.visibility, views) for item in asked)
            shown = dict(each for item in asked for each in reports_of(item, evidence, views))
            add_grounds(row for pair in shown.items() for row in grounds_in(alias, *pair))
    say(f"prompts: {len(items)} items on track {', '.join(study.tracks)}")


if __name__ == "__main__":
    run(main)
