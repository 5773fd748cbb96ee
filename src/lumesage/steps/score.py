"""Collects the configured systems' replies and scores them, one patient at a time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from lumesage.records import layout
from lumesage.records.calls import Call, Reply, replies_of
from lumesage.records.items import Item
from lumesage.records.scores import RubricScore, Score, Verdict
from lumesage.records.shown import Ground
from lumesage.records.tables import count_rows, stream_table, table_writer, write_table
from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.marks import mark_all
from lumesage.settings.study import Study
from lumesage.steps.running import run, say


def _replies(systems: list[str]) -> Iterator[Reply]:
    for name in systems:
        yield from replies_of(stream_table(layout.calls(name), Call))


def main(study: Study) -> None:
    items = {item.item_id: item for item in stream_table(layout.ITEMS, Item)}
    write_table(layout.REPLIES, Reply, _replies(sorted(study.system)))
    replies: dict[str, list[Reply]] = defaultdict(list)
    for reply in stream_table(layout.REPLIES, Reply):
        replies[reply.patient_id].append(reply)
    with (
        table_writer(layout.SCORES, Score) as add_scores,
        table_writer(layout.VERDICTS, Verdict) as add_verdicts,
        table_writer(layout.RUBRIC_SCORES, RubricScore) as add_totals,
    ):
        for patient_id, rows in groupby(stream_table(layout.GROUNDS, Ground), lambda row: row[0]):
            own = replies.pop(patient_id)
            for marks in mark_all(items, own, study.scoring, PatientGrounds(rows)):
                add_scores(marks.scores)
                add_verdicts(marks.verdicts)
                add_totals(filter(None, [marks.rubric_score]))
        assert not replies
    say(f"score: {count_rows(layout.REPLIES)} replies")


if __name__ == "__main__":
    run(main)
