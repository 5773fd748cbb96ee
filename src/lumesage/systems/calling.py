"""Puts prompts to a system through the call store, so that no reply is paid for twice."""

import json
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakValueDictionary

from lumesage.records.calls import FINAL, Call, Outcome
from lumesage.records.files import digest
from lumesage.records.items import Message, Prompt
from lumesage.records.store import Store

# Replies are yielded in order. Looking this far ahead keeps workers busy behind a slow call.
_LOOKAHEAD_PER_WORKER = 16

# Given a prompt's script and the system's texts so far, what the user says next, if anything.
User = Callable[[str, list[str]], str | None]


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


def _keep(store: Store, key: str, request: str, outcome: Outcome) -> None:
    """What came from a server may have been paid for. The rest can be made again for nothing."""
    if outcome.raw is None:
        store.put(key, {"outcome": outcome._asdict()}, durable=False)
    else:
        store.put(key, {"request": json.loads(request), "outcome": outcome._asdict()})


def restore(store: Store, call: Call) -> None:
    """Puts a pinned call in the store, unless the store already has the model's reply to it."""
    outcome = Outcome(**json.loads(call.outcome))
    if outcome.status in FINAL:
        stored = _stored(store, call.key)
        if stored is None or stored.status not in FINAL:
            _keep(store, call.key, call.request, outcome)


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
    def __init__(self, name: str, system: System, store: Store, user: User) -> None:
        self._name, self._system, self._store, self._user = name, system, store, user
        self._stop: BaseException | None = None
        self._lock = threading.Lock()
        self._key_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self.calls_made = 0

    def _outcome(self, key: str, request: str, messages: list[Message]) -> Outcome:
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
        with self._lock:
            self.calls_made += 1
        # Another run may have stored its reply meanwhile, and has pinned that one.
        if earlier := _stored(self._store, key):
            if earlier.status in FINAL:
                return earlier
            history = json.loads(earlier.attempts) + json.loads(outcome.attempts)
            outcome = outcome._replace(attempts=json.dumps(history))
        _keep(self._store, key, request, outcome)
        return outcome

    def _call(self, prompt: Prompt, messages: list[Message], turn: int) -> tuple[Call, Outcome]:
        request = request_of(self._system, messages)
        key, pinned = digest(request), json.dumps(request, ensure_ascii=False)
        with self._lock:
            key_lock = self._key_locks.setdefault(key, threading.Lock())
        # An equal request that is under way is waited for, and then found in the store.
        with key_lock:
            outcome = self._outcome(key, pinned, messages)
        about = self._name, prompt.track, prompt.item_id, prompt.patient_id
        return Call(*about, 0, key, pinned, json.dumps(outcome._asdict()), turn), outcome

    def _converse(self, prompt: Prompt) -> list[Call]:
        messages = prompt.decoded()
        calls: list[Call] = []
        said: list[str] = []
        while True:
            call, outcome = self._call(prompt, messages, len(calls))
            calls.append(call)
            said.append(outcome.text or "")
            if prompt.script is None or outcome.status != "ok":
                return calls
            if (reply := self._user(prompt.script, said)) is None:
                return calls
            messages = [
                *messages,
                {"role": "assistant", "parts": [{"text": said[-1]}]},
                {"role": "user", "parts": [{"text": reply}]},
            ]

    def call_all(self, prompts: Iterable[Prompt]) -> Iterator[Call]:
        """In order of prompt, then turn. A stored failure is tried again; a stored reply never."""
        waiting: deque[Future[list[Call]]] = deque()
        workers, self._stop = ThreadPoolExecutor(self._system.concurrency), None
        try:
            for prompt in prompts:
                waiting.append(workers.submit(self._converse, prompt))
                if len(waiting) > _LOOKAHEAD_PER_WORKER * self._system.concurrency:
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()
        finally:
            # Calls under way finish and are stored. No other is started, nor a further turn.
            self._stop = self._stop or CancelledError()
            workers.shutdown(cancel_futures=True)
