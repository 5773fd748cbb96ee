"""What a kind of system must provide, and how prompts are put to any system.

Calls go through the call store, so that no reply is paid for twice.
"""

import json
import threading
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar
from weakref import WeakValueDictionary

from lumesage.core.files import digest
from lumesage.core.records.calls import Call, Outcome
from lumesage.core.records.items import ChatMessage, Prompt
from lumesage.systems.call_store import CallStore, Entry
from lumesage.systems.limits import Budget, Pacer
from lumesage.systems.messages import count_images, with_system_prompt, without_image_paths

Job = TypeVar("Job")
Result = TypeVar("Result")
Parsed = TypeVar("Parsed")

# Results are given in order, so this many may wait in memory behind one slow call.
_LONGEST_QUEUE = 4096


class Context(NamedTuple):
    """What a job passes to `connect` for one system."""

    name: str
    store: CallStore
    budget: Budget
    # The study's folder for stores and working files.
    state: Path
    # The folder for texts that may quote a prompt, which `lumesage forget` empties.
    messages: Path
    # Tells this run from others, so that a trial call is made once in each.
    run: str
    is_private: bool
    # Only a live system has one.
    pacer: Pacer | None = None
    # The JSON schema that replies should follow. None for prose.
    schema: dict[str, Any] | None = None
    # Makes the study's `PageReader`, which is slow to import.
    page_reader: Callable[[], Any] = lambda: None
    # Picks, from ids of exported prompts, those about patients who have withdrawn.
    withdrawn: Callable[[set[str]], Container[str]] = lambda ids: ()
    # If set, an exported prompt that has no reply yet is no error. This gets its id and messages.
    on_unanswered: Callable[[str, list[ChatMessage]], None] | None = None


class Kind(Protocol):
    """The method that each kind of system adds to `SystemSettings`."""

    def connect(self, context: Context) -> "Caller":
        """Makes the system's caller. It must send and start nothing: a dry run connects too."""


class System(Protocol):
    """The interface of anything that answers prompts."""

    concurrency: int
    repeats: int
    takes_images: bool
    system_prompt: str | None

    def identity(self, has_images: bool) -> dict[str, Any]:
        """All that decides a reply apart from the messages. It is part of each call's key."""

    def tries(
        self, messages: list[ChatMessage], repeat: int, stop: threading.Event
    ) -> Iterator[Outcome]:
        """Yields each try as it ends. The last one is the outcome."""


def request_of(
    system: System, messages: list[ChatMessage], repeat: int = 0, attempt: int = 0
) -> dict[str, Any]:
    """The request as it is stored. Its digest is the call's key, so its form must never change."""
    identity = system.identity(count_images(messages) > 0)
    request = {"system": identity, "messages": without_image_paths(messages), "repeat": repeat}
    return request | ({"attempt": attempt} if attempt else {})


class Caller:
    """Puts messages to one system. A system that only looks its replies up needs no `store`."""

    def __init__(self, system: System, store: CallStore | None) -> None:
        self.system, self.store = system, store
        self._stop = threading.Event()
        self._lock = threading.Lock()
        self._key_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self.calls_made = self.calls_failed = 0

    def make_trial_call(self, with_image: bool) -> None:
        """Raises a `UserError` if the system is wrongly set up."""

    def can_reuse(self, stored: Entry, messages: list[ChatMessage]) -> bool:
        """Whether a stored outcome can be used, or the request must be sent again."""
        return stored.is_settled

    def expect_turns(self, messages: list[ChatMessage], turns: int) -> None:
        """Tells a dry run that a dialogue with no stored reply may go on for `turns` more."""

    def check_finished(self, has_asked_all: bool) -> None:
        """Raises a `UserError` if, after the last prompt, the replies are unfit to be scored."""

    def take_failures(self) -> str | None:
        """A message about the failed calls that must not be scored. They are then forgotten."""
        return None

    def close(self) -> None:
        """Ends any process that was started for the system."""

    def _send(self, call: Call, messages: list[ChatMessage], earlier: Outcome | None) -> Outcome:
        *_, outcome = self.system.tries(messages, call.repeat, self._stop)
        if self.store:
            self.store.keep(call, outcome)
            self._count_call(outcome)
        return outcome

    def _count_call(self, outcome: Outcome) -> None:
        with self._lock:
            self.calls_made += 1
            self.calls_failed += outcome.status != "ok"

    def _stored(self, key: str) -> Entry | None:
        return self.store.get(key) if self.store else None

    def _outcome(self, call: Call, messages: list[ChatMessage]) -> Outcome:
        # All of track A is left out, or its score would rest on the few prompts with no page.
        is_on_pages = call.speaker == "system" and call.track == "A"
        if (is_on_pages or count_images(messages)) and not self.system.takes_images:
            return Outcome("not_applicable")
        earlier = self._stored(call.key)
        if earlier and self.can_reuse(earlier, messages):
            return earlier.outcome
        if self._stop.is_set():
            raise CancelledError
        return self._send(call, messages, earlier.outcome if earlier else None)

    def call(self, about: Call, messages: list[ChatMessage]) -> Call:
        """Fills in the key, request and outcome of `about`, from the store or by asking."""
        messages = with_system_prompt(messages, self.system.system_prompt)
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
        self,
        about: Call,
        requests: Iterable[list[ChatMessage]],
        read: Callable[[str], Parsed | None],
    ) -> tuple[list[Call], Parsed | None]:
        """Sends `requests` in turn, until `read` can parse a reply or a call fails."""
        calls = []
        for attempt, messages in enumerate(requests):
            calls.append(self.call(about._replace(attempt=attempt), messages))
            outcome = calls[-1].decoded()
            if outcome.status == "ok" and (found := read(outcome.text or "")) is not None:
                return calls, found
            if outcome.status not in ("ok", "empty"):
                break
        return calls, None

    def each(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Does as many jobs at once as the system allows, and yields the results in order."""
        if self.system.concurrency == 1:
            yield from map(work, jobs)
            return
        errors: list[BaseException] = []
        slots = threading.Semaphore(2 * self.system.concurrency)

        def guarded(job: Job) -> Result:
            try:
                return work(job)
            except BaseException as error:
                errors.append(error)
                self._stop.set()
                raise
            finally:
                slots.release()

        waiting: deque[Future[Result]] = deque()
        workers = ThreadPoolExecutor(self.system.concurrency)
        try:
            for job in jobs:
                slots.acquire()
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


# Plays the user of a dialogue. It gets the last call, the prompt's script and the system's texts so
# far. It returns any calls that it made itself, and the user's next words or None at the end.
User = Callable[[Call, str, list[str]], tuple[list[Call], str | None]]
# The most questions that a system may ask in the dialogue with this script.
MostQuestions = Callable[[str], int]


def _ask_prompt(
    caller: Caller, about: Call, prompt: Prompt, user: User, most_questions: MostQuestions
) -> list[Call]:
    messages = prompt.decoded()
    calls: list[Call] = []
    said: list[str] = []
    while True:
        turn = about._replace(turn=len(said))
        calls.append(caller.call(turn, messages))
        if prompt.script is None:
            return calls
        if (outcome := calls[-1].decoded()).status != "ok":
            if outcome.status == "no_reply":
                caller.expect_turns(messages, most_questions(prompt.script) - len(said))
            return calls
        said.append(outcome.text or "")
        user_calls, reply = user(turn, prompt.script, said)
        calls += user_calls
        if reply is None:
            return calls
        messages = [
            *messages,
            {"role": "assistant", "parts": [{"text": said[-1]}]},
            {"role": "user", "parts": [{"text": reply}]},
        ]


def ask_prompts(
    name: str,
    caller: Caller,
    prompts: Iterable[Prompt],
    user: User,
    most_questions: MostQuestions = lambda script: 0,
) -> Iterator[list[Call]]:
    """Yields the calls of each prompt and repeat: one call, or one for each turn of a dialogue."""
    jobs = (
        (Call(name, prompt.track, prompt.item_id, prompt.patient_id, repeat), prompt)
        for prompt in prompts
        for repeat in range(caller.system.repeats)
    )
    return caller.each(lambda job: _ask_prompt(caller, *job, user, most_questions), jobs)
