"""Scores a reply with its task's program checks."""

import json
from collections.abc import Iterator

from lumesage.records.calls import Reply
from lumesage.records.items import Item
from lumesage.records.scores import Score
from lumesage.settings.method import Scoring
from lumesage.tasks.answers import read_answer
from lumesage.tasks.catalogue import TASKS
from lumesage.tasks.marking import Marking


def score(item: Item, reply: Reply, settings: Scoring) -> Iterator[Score]:
    """One row per metric. A failed call is no answer, so it gets a status and no value."""
    task, reference = TASKS[item.task], json.loads(item.reference)
    status: str = reply.status
    verdicts: dict[str, bool] = {}
    if status == "ok":
        if answer := read_answer(reply.text or "", item.language):
            verdicts = task.check(reference, answer, Marking(settings, item.language)).metrics
        else:
            status, verdicts = "format_error", {"correct": False}
    for metric in task.metrics(reference):
        value = float(verdicts[metric]) if metric in verdicts else None
        yield Score(
            reply.system,
            reply.track,
            item.task,
            item.item_id,
            item.patient_id,
            item.language,
            reply.repeat,
            metric,
            value,
            status,
        )
