"""The systems' replies, one patient at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from lumesage.records import layout
from lumesage.records.calls import Call, Reply, replies_of
from lumesage.records.shown import Ground
from lumesage.records.tables import stream_table
from lumesage.scoring.grounds import PatientGrounds


def pinned_replies(systems: Iterable[str]) -> Iterator[Reply]:
    for name in systems:
        yield from replies_of(stream_table(layout.calls(name), Call))


def by_patient(replies: Iterable[Reply]) -> Iterator[tuple[list[Reply], PatientGrounds]]:
    """In the order of the prompts."""
    own = defaultdict(list)
    for reply in replies:
        own[reply.patient_id].append(reply)
    for patient_id, rows in groupby(stream_table(layout.GROUNDS, Ground), lambda row: row[0]):
        yield own.pop(patient_id, []), PatientGrounds(rows)
    assert not own
