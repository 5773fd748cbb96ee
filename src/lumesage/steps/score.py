"""Collects the configured systems' replies and scores them."""

import json

from lumesage.records import layout
from lumesage.records.calls import Call, Outcome, Reply
from lumesage.records.items import Item
from lumesage.records.scores import Score
from lumesage.records.tables import stream_table, write_table
from lumesage.scoring.program import score
from lumesage.settings.study import Study
from lumesage.steps.running import run, say


def _reply(call: Call) -> Reply:
    outcome = Outcome(**json.loads(call.outcome))
    return Reply(
        call.system,
        call.track,
        call.item_id,
        call.patient_id,
        call.repeat,
        outcome.status,
        outcome.text,
        call.key,
        outcome.served_model,
        outcome.input_tokens,
        outcome.output_tokens,
        outcome.seconds,
    )


def main(study: Study) -> None:
    items = {item.item_id: item for item in stream_table(layout.ITEMS, Item)}
    replies = [
        _reply(call)
        for name in sorted(study.system)
        for call in stream_table(layout.calls(name), Call)
    ]
    write_table(layout.REPLIES, Reply, replies)
    scores = (row for reply in replies for row in score(items[reply.item_id], reply, study.scoring))
    write_table(layout.SCORES, Score, scores)
    say(f"score: {len(replies)} replies")


if __name__ == "__main__":
    run(main)
