"""Poses every item on every track."""

from collections.abc import Iterator
from itertools import groupby

from lumesage.records import layout
from lumesage.records.facts import Fact
from lumesage.records.items import Item, Prompt
from lumesage.records.pages import Line, Location, Page, Report
from lumesage.records.tables import read_table, stream_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.participants import evaluated_shards, shown_cohort
from lumesage.steps.running import run, say
from lumesage.tracks.evidence import gather
from lumesage.tracks.prompts import pose


def main(study: Study) -> None:
    shards = evaluated_shards() if study.tracks != ["B"] else []
    evidence = gather(
        shown_cohort(study.cutoff),
        stream_table(layout.FACTS, Fact),
        stream_table(layout.REPORTS, Report),
        stream_table(layout.LOCATIONS, Location),
        (page for shard in shards for page in stream_table(layout.page_index(shard), Page)),
        stream_table(layout.LINES, Line) if "C" in study.tracks else (),
    )
    items = read_table(layout.ITEMS, Item)

    def prompts() -> Iterator[Prompt]:
        for patient_id, own in groupby(items, lambda item: item.patient_id):
            asked = list(own)
            for track in study.tracks:
                yield from (pose(item, track, evidence[patient_id]) for item in asked)

    write_table(layout.PROMPTS, Prompt, prompts(), rows_per_group=250)
    say(f"prompts: {len(items)} items on track {', '.join(study.tracks)}")


if __name__ == "__main__":
    run(main)
