"""Tests the scoring on the study's own items."""

from collections import defaultdict
from itertools import groupby

from lumesage.records import layout
from lumesage.records.files import write_json
from lumesage.records.items import Item
from lumesage.records.shown import Ground
from lumesage.records.tables import stream_table
from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.self_test import self_test
from lumesage.settings.study import Study
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    items = defaultdict(list)
    for item in stream_table(layout.ITEMS, Item):
        items[item.patient_id].append(item)
    patients = groupby(stream_table(layout.GROUNDS, Ground), lambda row: row.patient_id)
    found = self_test(
        ((items[name], PatientGrounds(rows)) for name, rows in patients), study.scoring
    )
    write_json(layout.SELF_TEST, found)
    say(f"self_test: {found['failed']} trials failed on {found['items']} items")


if __name__ == "__main__":
    run(main)
