"""The systems' replies and their evidence, one patient at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from lumesage.records import layout
from lumesage.records.calls import Call, Reply, replies_of
from lumesage.records.items import Prompt
from lumesage.records.shown import Ground
from lumesage.records.studies import ARM_MARK
from lumesage.records.tables import count_rows, stream_table
from lumesage.scoring.grounds import PatientGrounds


def pinned_replies(systems: Iterable[str]) -> Iterator[Reply]:
    """To the benchmark's own prompts, and not to a study's arms."""
    for name in systems:
        calls = stream_table(layout.calls(name), Call)
        yield from replies_of(call for call in calls if ARM_MARK not in call.item_id)


def by_patient(replies: Iterable[Reply]) -> Iterator[tuple[list[Reply], PatientGrounds]]:
    """In the order of the prompts."""
    own = defaultdict(list)
    for reply in replies:
        own[reply.patient_id].append(reply)
    for patient_id, rows in groupby(stream_table(layout.GROUNDS, Ground), lambda row: row[0]):
        yield own.pop(patient_id, []), PatientGrounds(rows)
    assert not own


def evidence_by_patient() -> Iterator[dict[str, str]]:
    """Each item as track B shows it, so that all tracks are held to the same facts."""
    source = layout.EVIDENCE if count_rows(layout.EVIDENCE) else layout.PROMPTS
    on_track_b = (prompt for prompt in stream_table(source, Prompt) if prompt.track == "B")
    for _, own in groupby(on_track_b, lambda prompt: prompt.patient_id):
        yield {prompt.item_id: prompt.decoded()[-1]["parts"][0]["text"] for prompt in own}
