"""The systems' replies and their evidence, one patient at a time."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from lumesage.core import paths
from lumesage.core.records.calls import Call, Reply, replies_of
from lumesage.core.records.items import ARM_MARK, Item, Prompt
from lumesage.core.records.pages import Ground
from lumesage.core.tables import count_rows, patients_in, rows_by_patient, stream_table
from lumesage.scoring.grounds import PatientGrounds


class Answered(NamedTuple):
    """The items of one patient or scenario, the replies to them, and the facts that were shown."""

    items: dict[str, Item]
    replies: list[Reply]
    grounds: PatientGrounds


def subjects() -> list[str]:
    """The patients and scenarios, in the order of the prompts."""
    return patients_in(paths.GROUNDS, Ground)


def pinned_replies(systems: Iterable[str]) -> Iterator[Reply]:
    """The replies in `results/calls/`, without those to a study's arms."""
    for name in systems:
        calls = stream_table(paths.calls(name), Call)
        yield from replies_of(call for call in calls if ARM_MARK not in call.item_id)


def pinned_by_patient(systems: Iterable[str], with_arms: bool = False) -> Iterator[list[Reply]]:
    names = subjects()
    files = [rows_by_patient(paths.calls(system), Call, names) for system in systems]
    for _ in names:
        calls = (call for file in files for call in next(file))
        yield list(replies_of(c for c in calls if with_arms or ARM_MARK not in c.item_id))


def by_patient(replies: Iterable[Reply]) -> list[list[Reply]]:
    own: dict[str, list[Reply]] = {name: [] for name in subjects()}
    for reply in replies:
        own[reply.patient_id].append(reply)
    return list(own.values())


def with_grounds(replies: Iterable[list[Reply]]) -> Iterator[Answered]:
    """Joins each patient's replies to their items and grounds. Both go in `subjects` order."""
    names = subjects()
    for items, own, grounds in zip(
        rows_by_patient(paths.ITEMS, Item, names),
        replies,
        rows_by_patient(paths.GROUNDS, Ground, names),
        strict=True,
    ):
        yield Answered({item.item_id: item for item in items}, own, PatientGrounds(grounds))


def evidence_by_patient() -> Iterator[dict[str, str]]:
    """Each item's text on track B, by its id. The judge holds every track to these same facts."""
    source = paths.EVIDENCE if count_rows(paths.EVIDENCE) else paths.PROMPTS
    on_track_b = (prompt for prompt in stream_table(source, Prompt) if prompt.track == "B")
    for _, own in groupby(on_track_b, lambda prompt: prompt.patient_id):
        yield {prompt.item_id: prompt.decoded()[-1]["parts"][0]["text"] for prompt in own}
