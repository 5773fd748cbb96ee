"""Calls to a system, and what came of them."""

from typing import Literal, NamedTuple

from lumesage.records.items import Track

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
