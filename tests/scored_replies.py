"""Scores a reply with no report behind it, for tests of a task's own metrics."""

from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.score_rows import score_replies


def score(item, reply, settings):
    (marks,) = score_replies({item.item_id: item}, [reply], settings, PatientGrounds([]))
    return [row for row in marks.scores if not row.metric.startswith(("severe", "unsupported_n"))]
