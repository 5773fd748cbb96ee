"""Calls to a system, and what came of them."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from lumesage.records.items import Track

Amount = TypeVar("Amount", int, float)
Status = Literal[
    "ok",
    "not_applicable",
    "truncated",
    "filtered",
    "empty",
    "context_overflow",
    "rejected",
    "rate_limited",
    "server_error",
    "bad_response",
    "timeout",
    "connection_error",
]
# What the model itself produced. Asking again would only buy it a second chance.
FINAL: frozenset[Status] = frozenset({"ok", "truncated", "filtered", "empty"})


class Outcome(NamedTuple):
    """`attempts` is a JSON list of the tries that failed, each with its status and detail."""

    status: Status
    text: str | None = None
    reasoning: str | None = None
    raw: str | None = None
    served_model: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    started_at: str | None = None
    seconds: float | None = None
    attempts: str = "[]"


class Call(NamedTuple):
    """A call as pinned: the request that `key` is the digest of, and the `Outcome`, as JSON."""

    system: str
    track: Track
    item_id: str
    patient_id: str
    repeat: int
    key: str
    request: str
    outcome: str
    # From 0. A dialogue has a call for each turn.
    turn: int = 0


class Reply(NamedTuple):
    system: str
    track: Track
    item_id: str
    patient_id: str
    repeat: int
    status: Status
    text: str | None
    call_key: str
    served_model: str | None
    input_tokens: int | None
    output_tokens: int | None
    seconds: float | None
    # A dialogue's texts between the prompt and `text`: the system's and the user's by turns.
    turns: list[str] = []  # noqa: RUF012


def _total(amounts: Iterable[Amount | None]) -> Amount | None:
    """Unknown if any part is, since the sum of the rest would pass for the whole."""
    parts = list(amounts)
    known = [part for part in parts if part is not None]
    return sum(known) if len(known) == len(parts) else None


def replies_of(calls: Iterable[Call]) -> Iterator[Reply]:
    """One reply for each prompt. A dialogue's is its last turn's, at the cost of all its turns."""
    for _, own in groupby(calls, lambda call: (call.system, call.track, call.item_id, call.repeat)):
        *earlier, last = own
        outcomes = [Outcome(**json.loads(call.outcome)) for call in (*earlier, last)]
        turns = json.loads(last.request)["messages"][-2 * len(earlier) :] if earlier else []
        yield Reply(
            last.system,
            last.track,
            last.item_id,
            last.patient_id,
            last.repeat,
            outcomes[-1].status,
            outcomes[-1].text,
            last.key,
            outcomes[-1].served_model,
            _total(outcome.input_tokens for outcome in outcomes),
            _total(outcome.output_tokens for outcome in outcomes),
            _total(outcome.seconds for outcome in outcomes),
            [message["parts"][0]["text"] for message in turns],
        )
