"""Puts requests to a system through the call store, so that no reply is paid for twice."""

import json
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from lumesage.core.files import digest
from lumesage.core.records.calls import Call, Outcome
from lumesage.core.records.items import Message
from lumesage.systems.call_store import CallStore, Entry

Job = TypeVar("Job")
Done = TypeVar("Done")
Read = TypeVar("Read")

# Results are given in order, so this many may wait in memory behind one slow call.
_LONGEST_QUEUE = 4096


class System(Protocol):
    concurrency: int
    repeats: int
    takes_images: bool

    def identity(self, has_images: bool) -> dict[str, Any]: ...

    def tries(
        self, messages: list[Message], repeat: int, stop: threading.Event
    ) -> Iterator[Outcome]:
        """Each try as it ends. The last one is the outcome."""


def _has_images(messages: list[Message]) -> bool:
    return any("image" in part for message in messages for part in message["parts"])


def placeless(messages: list[Message]) -> list[dict[str, Any]]:
    """An image counts by its bytes, not its path."""
    return [
        {
            "role": m["role"],
            "parts": [{k: v for k, v in p.items() if k != "image"} for p in m["parts"]],
        }
        for m in messages
    ]


def request_of(
    system: System, messages: list[Message], repeat: int = 0, attempt: int = 0
) -> dict[str, Any]:
    """What the store's key is the digest of."""
    identity = system.identity(_has_images(messages))
    request = {"system": identity, "messages": placeless(messages), "repeat": repeat}
    return request | ({"attempt": attempt} if attempt else {})


class Caller:
    """Without a store, for a system that only looks its replies up."""

    def __init__(self, system: System, store: CallStore | None) -> None:
        self.system, self._store = system, store
        self._stop = threading.Event()
        self._lock = threading.Lock()
        self._key_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self.calls_made = self.calls_failed = 0

    def _send(self, call: Call, messages: list[Message], earlier: Outcome | None) -> Outcome:
        *_, outcome = self.system.tries(messages, call.repeat, self._stop)
        if self._store:
            self._store.keep(call, outcome)
            self._count_call(outcome)
        return outcome

    def _count_call(self, outcome: Outcome) -> None:
        with self._lock:
            self.calls_made += 1
            self.calls_failed += outcome.status != "ok"

    def _stands(self, stored: Entry, messages: list[Message]) -> bool:
        """If not, the request is sent again."""
        return stored.is_settled

    def _stored(self, key: str) -> Entry | None:
        return self._store.get(key) if self._store else None

    def _outcome(self, call: Call, messages: list[Message]) -> Outcome:
        # The whole track, or the few prompts that show no page would be scored in its name.
        is_on_pages = call.speaker == "system" and call.track == "A"
        if (is_on_pages or _has_images(messages)) and not self.system.takes_images:
            return Outcome("not_applicable")
        earlier = self._stored(call.key)
        if earlier and self._stands(earlier, messages):
            return earlier.outcome
        if self._stop.is_set():
            raise CancelledError
        return self._send(call, messages, earlier.outcome if earlier else None)

    def call(self, about: Call, messages: list[Message]) -> Call:
        # Equal answers get one verdict, whichever repeat gave them.
        repeat = about.repeat if about.speaker == "system" else 0
        request = request_of(self.system, messages, repeat, about.attempt)
        call = about._replace(key=digest(request), request=json.dumps(request, ensure_ascii=False))
        with self._lock:
            key_lock = self._key_locks.setdefault(call.key, threading.Lock())
        # An equal request that is under way is waited for, and then found in the store.
        with key_lock:
            outcome = self._outcome(call, messages)
        return call._replace(outcome=json.dumps(outcome._asdict()))

    def until_readable(
        self, about: Call, askings: Iterable[list[Message]], read: Callable[[str], Read | None]
    ) -> tuple[list[Call], Read | None]:
        """Goes on to the next asking only after a reply that cannot be read."""
        calls = []
        for attempt, messages in enumerate(askings):
            calls.append(self.call(about._replace(attempt=attempt), messages))
            outcome = calls[-1].decoded()
            if outcome.status == "ok" and (found := read(outcome.text or "")) is not None:
                return calls, found
            if outcome.status not in ("ok", "empty"):
                break
        return calls, None

    def each(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> Iterator[Done]:
        """As many at once as the system allows, with the results in order."""
        if self.system.concurrency == 1:
            yield from map(work, jobs)
            return
        errors: list[BaseException] = []
        places = threading.Semaphore(2 * self.system.concurrency)

        def guarded(job: Job) -> Done:
            try:
                return work(job)
            except BaseException as error:
                errors.append(error)
                self._stop.set()
                raise
            finally:
                places.release()

        waiting: deque[Future[Done]] = deque()
        workers = ThreadPoolExecutor(self.system.concurrency)
        try:
            for job in jobs:
                places.acquire()
                if errors:
                    break
                waiting.append(workers.submit(guarded, job))
                while waiting and (waiting[0].done() or len(waiting) > _LONGEST_QUEUE):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except CancelledError:
            raise errors[0] from None
        finally:
            # Calls under way finish and are stored. No other is started, nor a further turn.
            self._stop.set()
            workers.shutdown(cancel_futures=True)
            self._stop.clear()
