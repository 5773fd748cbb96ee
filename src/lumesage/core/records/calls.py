"""Calls to a system, and what came of them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from lumesage.core.records.items import Track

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
    "over_limit",
    "no_reply",
    "user_failed",
]
# The system under test, the judge of its reply, or the model behind a simulated user.
Speaker = Literal["system", "judge", "user"]
# The model's own outcomes. These are never retried, which would give it a second chance.
FINAL: frozenset[Status] = frozenset({"ok", "truncated", "filtered", "empty"})
# Statuses that LumeSage gives without sending a request.
UNSENT: frozenset[Status] = frozenset({"not_applicable", "over_limit", "no_reply"})


class Outcome(NamedTuple):
    """How one call ended: its status, its reply and what it used.

    `attempts` is a JSON list of the tries that failed, each with its status and detail.
    """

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
    cost: float | None = None
    # The part of `input_tokens` that the server wrote to its cache, which costs more.
    cache_write_tokens: int | None = None
    # The limit that this try was sent with. Release 0.1.0 did not record it, and never raised it.
    max_tokens: int | None = None
    # The `max_tokens_ceiling` under which a truncated reply was found to be the model's own doing.
    ceiling: int | None = None
    # Whether the server is known to have read the whole prompt, as far as its counts can show.
    is_checked: bool = False

    def tokens_billed(self) -> list[tuple[int, int, int]]:
        """The input, output and cache-write tokens of each try that reported them, this one too."""
        earlier = (t for t in json.loads(self.attempts) if t["started_at"] != self.started_at)
        return [
            (tried["input_tokens"], tried["output_tokens"], tried["cache_write_tokens"] or 0)
            for tried in (*earlier, self._asdict())
            if tried.get("input_tokens") is not None and tried.get("output_tokens") is not None
        ]


class Call(NamedTuple):
    """A call as stored in the results. `request` and `outcome` are JSON.

    `key` is the digest of the request.
    """

    system: str
    track: Track
    item_id: str
    patient_id: str
    repeat: int
    key: str = ""
    request: str = ""
    outcome: str = ""
    # From 0. A dialogue has a call for each turn.
    turn: int = 0
    # `system` stays the one under test, whoever is called.
    speaker: Speaker = "system"
    criterion: str | None = None
    # From 0. A judge or a user whose reply cannot be read is asked again.
    attempt: int = 0
    # The topic that a simulated user's model took the question to be about, or "" for none.
    heard: str | None = None

    def decoded(self) -> Outcome:
        return Outcome(**json.loads(self.outcome))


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
    # For each of those questions, the topic that a model heard in it. "" if none did.
    heard: list[str] = []  # noqa: RUF012
    cost: float | None = None
    started_at: str | None = None


class Usage(NamedTuple):
    """The calls, tokens, cost and time of one system on one track.

    A judge, or a simulated user's model, has one row for all tracks.

    Tokens and cost are sums over the calls that have them. Seconds are of answered calls.
    """

    speaker: Speaker
    system: str
    track: Track | None
    calls: int
    failed_calls: int
    failed_tries: int
    input_tokens: int
    output_tokens: int
    without_tokens: int
    cost: float | None
    without_cost: int
    median_seconds: float | None
    p95_seconds: float | None
    served_models: list[str]
    first_day: str | None
    last_day: str | None


def _total(amounts: Iterable[Amount | None]) -> Amount | None:
    """The sum, or None if any amount is unknown: a partial sum would be mistaken for the total."""
    parts = list(amounts)
    known = [part for part in parts if part is not None]
    return sum(known) if len(known) == len(parts) else None


def status_of(calls: Sequence[Call]) -> Status:
    """The status of one prompt's calls. If the simulated user's call is the last, it failed."""
    return "user_failed" if calls[-1].speaker == "user" else calls[-1].decoded().status


def reply_of(calls: Sequence[Call]) -> Reply:
    """One prompt's reply. For a dialogue: the last turn's text, and all turns' tokens and cost."""
    *earlier, last = (call for call in calls if call.speaker == "system")
    outcomes = [call.decoded() for call in (*earlier, last)]
    turns = json.loads(last.request)["messages"][-2 * len(earlier) :] if earlier else []
    heard = {call.turn: call.heard for call in calls}
    return Reply(
        last.system,
        last.track,
        last.item_id,
        last.patient_id,
        last.repeat,
        status_of(calls),
        outcomes[-1].text,
        last.key,
        outcomes[-1].served_model,
        _total(outcome.input_tokens for outcome in outcomes),
        _total(outcome.output_tokens for outcome in outcomes),
        _total(outcome.seconds for outcome in outcomes),
        [message["parts"][0]["text"] for message in turns],
        [heard[call.turn] or "" for call in earlier],
        _total(outcome.cost for outcome in outcomes),
        outcomes[0].started_at,
    )


def replies_of(calls: Iterable[Call]) -> Iterator[Reply]:
    prompts = groupby(calls, lambda call: (call.system, call.track, call.item_id, call.repeat))
    return (reply_of(list(own)) for _, own in prompts)
