"""Scores a reply with no report behind it, for tests of a task's own metrics."""

from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.score_rows import mark_all


def score(item, reply, settings):
    (marks,) = mark_all({item.item_id: item}, [reply], settings, PatientGrounds([]))
    return [row for row in marks.scores if not row.metric.startswith(("severe", "unsupported_n"))]
