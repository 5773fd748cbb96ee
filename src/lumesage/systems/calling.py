"""Puts prompts to a system through the call store, so that no reply is paid for twice."""

import json
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Protocol

from lumesage.records.calls import FINAL, Call, Outcome
from lumesage.records.files import digest
from lumesage.records.items import Message, Prompt
from lumesage.records.store import Store

# Replies are yielded in order. Looking this far ahead keeps workers busy behind a slow call.
_LOOKAHEAD_PER_WORKER = 16


class System(Protocol):
    concurrency: int
    takes_images: bool

    def identity(self, has_images: bool) -> dict[str, Any]: ...

    def ask(self, messages: list[Message]) -> Outcome: ...


def call_store(state: Path) -> Store:
    return Store(state / "store" / "calls")


def _stored(store: Store, key: str) -> Outcome | None:
    entry = store.get(key)
    return Outcome(**entry["outcome"]) if entry else None


def restore(store: Store, call: Call) -> None:
    """Puts a pinned call in the store, unless the store already has the model's reply to it."""
    outcome = json.loads(call.outcome)
    if outcome["status"] in FINAL:
        stored = _stored(store, call.key)
        if stored is None or stored.status not in FINAL:
            store.put(call.key, {"request": json.loads(call.request), "outcome": outcome})


def _has_images(messages: list[Message]) -> bool:
    return any("image" in part for message in messages for part in message["parts"])


def request_of(system: System, messages: list[Message], repeat: int = 0) -> dict[str, Any]:
    """What the store's key is the digest of. An image counts by its bytes, not its path."""
    placeless = [
        {
            "role": m["role"],
            "parts": [{k: v for k, v in p.items() if k != "image"} for p in m["parts"]],
        }
        for m in messages
    ]
    return {
        "system": system.identity(_has_images(messages)),
        "messages": placeless,
        "repeat": repeat,
    }


class Caller:
    def __init__(self, name: str, system: System, store: Store) -> None:
        self._name, self._system, self._store = name, system, store
        self._stop: BaseException | None = None
        self._count_lock = threading.Lock()
        self.calls_made = 0

    def _outcome(self, key: str, request: dict[str, Any], messages: list[Message]) -> Outcome:
        if _has_images(messages) and not self._system.takes_images:
            return Outcome("not_applicable")
        earlier = _stored(self._store, key)
        if earlier and earlier.status in FINAL:
            return earlier
        if self._stop:
            raise self._stop
        try:
            outcome = self._system.ask(messages)
        except BaseException as error:
            self._stop = error
            raise
        with self._count_lock:
            self.calls_made += 1
        # Another run may have stored its reply meanwhile, and has pinned that one.
        if earlier := _stored(self._store, key):
            if earlier.status in FINAL:
                return earlier
            history = json.loads(earlier.attempts) + json.loads(outcome.attempts)
            outcome = outcome._replace(attempts=json.dumps(history))
        self._store.put(key, {"request": request, "outcome": outcome._asdict()})
        return outcome

    def call_all(self, prompts: Iterable[Prompt]) -> Iterator[Call]:
        """In the prompts' order. A stored failure is tried again; a stored reply never is."""
        waiting: deque[tuple[Prompt, str, str, Future[Outcome]]] = deque()
        in_flight: dict[str, Future[Outcome]] = {}

        def finish() -> Call:
            prompt, key, request, future = waiting.popleft()
            outcome = json.dumps(future.result()._asdict())
            in_flight.pop(key, None)
            return Call(
                self._name,
                prompt.track,
                prompt.item_id,
                prompt.patient_id,
                0,
                key,
                request,
                outcome,
            )

        workers = ThreadPoolExecutor(self._system.concurrency)
        try:
            for prompt in prompts:
                messages = prompt.decoded()
                request = request_of(self._system, messages)
                key = digest(request)
                if key not in in_flight:
                    in_flight[key] = workers.submit(self._outcome, key, request, messages)
                waiting.append(
                    (prompt, key, json.dumps(request, ensure_ascii=False), in_flight[key])
                )
                if len(waiting) > _LOOKAHEAD_PER_WORKER * self._system.concurrency:
                    yield finish()
            while waiting:
                yield finish()
        finally:
            # Calls under way finish and are stored; the rest are not started.
            workers.shutdown(cancel_futures=True)
