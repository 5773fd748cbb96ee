"""Stores every call's outcome, under a digest of all that decides it."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lumesage.core.files import digest
from lumesage.core.records.calls import FINAL, UNSENT, Call, Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.core.store import Store


class Entry(NamedTuple):
    """A stored outcome. A failure is unsettled after a stopped run or `lumesage retry`."""

    outcome: Outcome
    is_settled: bool


def address_called(request: dict[str, Any]) -> str | None:
    """Where a stored request was sent. None unless that was to a live system."""
    address: str | None = request.get("system", {}).get("base_url")
    return address


def _position(call: Call) -> str:
    """Identifies a call by its system, item and turn, whatever its request is."""
    return digest(call._replace(key="", request="", outcome="", heard=None))


def _worth(outcome: Outcome) -> tuple[bool, bool, int]:
    """A sort key: a reply ranks above a failure, and a whole reply above one that may be cut."""
    is_reply = outcome.status in FINAL
    room = (outcome.ceiling or 0) if outcome.status == "truncated" else sys.maxsize
    return is_reply, outcome.is_checked, room if is_reply else 0


class CallStore:
    def __init__(self, state: Path) -> None:
        self._folder = state / "store" / "calls"
        self._calls = Store(self._folder)
        # Only hints, for explaining a miss and for knowing that a model has answered before.
        self._latest = Store(state / "store" / "latest")

    def get(self, key: str) -> Entry | None:
        entry = self._calls.get(key)
        return Entry(Outcome(**entry["outcome"]), entry.get("settled", True)) if entry else None

    def get_latest(self, key: str) -> Entry | None:
        """Like `get`, but also finds what another machine has just stored. Use it before paying."""
        if (entry := self.get(key)) and entry.outcome.status in FINAL:
            return entry
        self._calls.refresh(key)
        return self.get(key)

    def keep(self, call: Call, outcome: Outcome, is_settled: bool = True) -> None:
        """Stores a call's outcome. One with no raw reply is free to remake, so is not flushed."""
        if outcome.raw is None:
            free = {"outcome": outcome._asdict()}
            self._calls.put(call.key, free, durable=False, owner=call.patient_id)
            return
        request = json.loads(call.request)
        entry = {"request": request, "outcome": outcome._asdict(), "settled": is_settled}
        self._calls.put(call.key, entry, owner=call.patient_id)
        self._latest.put(_position(call), call.key, durable=False)
        served_by = address_called(request), request["system"].get("model")
        if outcome.status in FINAL and not self.has_answered(*served_by):
            self._latest.put(digest(*served_by), True, durable=False)

    def has_answered(self, address: str | None, model: str) -> bool:
        return digest(address, model) in self._latest

    def note_trial(self, address: str, model: str, trial: str, found: object) -> None:
        self._latest.put(digest(address, model), True, durable=False)
        self._latest.put(trial, found, durable=False)

    def trial(self, trial: str) -> Any:
        return self._latest.get(trial)

    def replies_from(self, address: str, model: str) -> Iterator[tuple[list[ChatMessage], Outcome]]:
        """Every stored prompt and outcome of one model. Slow: it reads the whole store."""
        for path in self._folder.glob("*/[!.]*.json"):
            entry = self._calls.get(path.stem) or {}
            system = entry.get("request", {}).get("system", {})
            if (system.get("base_url"), system.get("model")) == (address, model):
                yield entry["request"]["messages"], Outcome(**entry["outcome"])

    def earlier_request(self, call: Call) -> dict[str, Any] | None:
        """What was last sent for the same system, item and turn."""
        key = self._latest.get(_position(call))
        entry = key and self._calls.get(key)
        return entry["request"] if entry else None

    def restore(self, pinned: Call) -> None:
        """Stores a call from `results/calls/`, unless the store has an outcome that is as good."""
        outcome = pinned.decoded()
        if outcome.status not in UNSENT:
            stored = (self.get if outcome.raw is None else self.get_latest)(pinned.key)
            if not stored or _worth(outcome) > _worth(stored.outcome):
                self.keep(pinned, outcome)

    def reopen(self, failed: Call) -> None:
        """Marks a recorded failure as unsettled, so that the next run sends it again."""
        self.restore(failed)
        if (stored := self.get(failed.key)) and stored.outcome.status not in FINAL:
            self.keep(failed, stored.outcome, is_settled=False)
