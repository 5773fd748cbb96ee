"""What all live systems share: retries, pacing, the budget, and the rules for failed calls.

A live system is one that a run calls and waits for, such as an endpoint or a Python function. Only
what the system itself produced is scored. Any other failure is tried again and then stops the run,
unless the study has chosen to count it against the system.
"""

import json
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from math import inf
from typing import Any, NamedTuple

from lumesage.core.errors import UserError
from lumesage.core.records.calls import FINAL, Call, Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.core.settings.systems import LiveSettings
from lumesage.systems.call_store import CallStore, Entry
from lumesage.systems.calling import Caller, Context
from lumesage.systems.limits import estimated_tokens, exceeded_limits, pause, size_of

_WORTH_RETRYING = {"server_error", "bad_response", "timeout", "connection_error"}
_FIRST_WAIT_SECONDS = 0.5
# Throttling is waited out for this many times `max_wait_seconds`, while no call gets through.
_PATIENCE = 5
# A reply with a raised limit gets more time in proportion, up to this many times as much.
_MOST_EXTRA_TIME = 16
_FAILURES_IN_A_ROW = 5
# How much of a failure's own text is quoted in a message, and how much is kept with the call.
_QUOTED_LENGTH, _RECORDED_LENGTH = 500, 2000
_RECORDED = (
    *("status", "started_at", "seconds", "max_tokens"),
    *("input_tokens", "output_tokens", "cache_write_tokens"),
)


class Try(NamedTuple):
    """What came of sending a request once."""

    outcome: Outcome
    may_be_billed: bool = True
    # The pause that the other side asked for, in seconds.
    asked_wait: float = 0
    # A message about a wrong set-up, which stops the run at once.
    misconfigured: str | None = None
    # A message that stops the run if no attempt is left, whatever `on_failure` says.
    unreachable: str | None = None


# Sends messages once, given the limit on the reply's tokens and the seconds allowed.
Send = Callable[[list[ChatMessage], int, float], Try]


def detail_of(failure: Outcome) -> str:
    return (failure.raw or "")[:_QUOTED_LENGTH]


class LiveSystem(ABC):
    """Has the one loop that retries a call. A subclass says how a request is sent once."""

    def __init__(self, settings: LiveSettings, context: Context) -> None:
        assert context.pacer
        self.name, self.settings = context.name, settings
        self.concurrency, self.takes_images = settings.concurrency, settings.images
        self.repeats, self.system_prompt = settings.repeats, settings.system_prompt
        self._budget, self._pacer = context.budget, context.pacer
        self._last_reply_at = -inf

    @abstractmethod
    def _reply_settings(self) -> dict[str, Any]:
        """All that decides a reply, apart from the address, the model and the messages."""

    @abstractmethod
    def _connection(self) -> AbstractContextManager[Send]:
        """A context that does any slow set-up, and gives the function that sends a request."""

    def identity(self, has_images: bool) -> dict[str, Any]:
        """The address, model and settings that decide a reply. Stored calls are keyed by these."""
        return {
            "base_url": self.settings.address,
            "model": self.settings.model_name,
            "body": self._reply_settings(),
        }

    def priced(self, outcome: Outcome) -> Outcome:
        """Adds the cost of all its tries that reported their tokens, at the price as now set."""
        if (price := self.settings.price) and (tries := outcome.tokens_billed()):
            return outcome._replace(cost=sum(price.of(*tokens) for tokens in tries))
        return outcome

    def _highest_cost(self, input_tokens: int, max_tokens: int) -> float:
        if not (price := self.settings.price):
            return 0
        return max(price.of(input_tokens, max_tokens, cached) for cached in (0, input_tokens))

    def _try_once(
        self, messages: list[ChatMessage], max_tokens: int, timeout: float, stop: threading.Event
    ) -> Try:
        tokens, cost = estimated_tokens(messages, self.settings), 0.0
        # All other waiting is done before the pacer's. Calls that were held up after their turn
        # would arrive in a burst.
        with self._pacer.slots, self._connection() as send:
            if reserved := self._highest_cost(tokens, max_tokens):
                self._budget.reserve(reserved)
            try:
                self._pacer.take_turn(tokens + max_tokens, stop)
                # The run may have been stopped during one of those waits.
                if stop.is_set():
                    raise CancelledError
                started_at, clock = datetime.now(UTC).isoformat(), time.monotonic()
                cost = reserved
                tried = send(messages, max_tokens, timeout)
                seconds = time.monotonic() - clock
                if (reported := self.priced(tried.outcome).cost) is not None:
                    cost = reported
                elif not tried.may_be_billed:
                    cost = 0
            finally:
                if reserved:
                    self._budget.settle(reserved, cost)
                elif cost:
                    self._budget.charge(cost)
        if tried.outcome.status in FINAL:
            self._last_reply_at = time.monotonic()
        timed = tried.outcome._replace(started_at=started_at, seconds=seconds)
        return tried._replace(outcome=timed)

    def _backoff(self, times: int) -> float:
        return float(min(self.settings.max_wait_seconds, _FIRST_WAIT_SECONDS * 2 ** (times - 1)))

    def _wait_out(self, refusal: Outcome, asked_wait: float, waits: list[float]) -> None:
        """Holds back every call to the address. `waits` are those made so far for this prompt."""
        waits.append(max(asked_wait, self._backoff(len(waits) + 1)))
        if sum(waits) > _PATIENCE * self.settings.max_wait_seconds or not waits[-1]:
            asked = f" and asks for a wait of {asked_wait:,.0f} s" if asked_wait > 0 else ""
            raise UserError(
                f"{self.settings.address} is still throttling{asked}: "
                f"{detail_of(refusal)}\nEvery reply is kept. Run again later, set "
                f"system.{self.name}.requests_per_minute and tokens_per_minute, or raise "
                "max_wait_seconds."
            )
        self._pacer.hold(waits[-1])

    def tries(
        self,
        messages: list[ChatMessage],
        repeat: int,
        stop: threading.Event,
        max_tokens: int | None = None,
    ) -> Iterator[Outcome]:
        """Yields each try, and retries transient failures. Throttling uses up no `attempts`."""
        settings, max_tokens = self.settings, max_tokens or self.settings.max_tokens
        extra_time = min(_MOST_EXTRA_TIME, max(1, max_tokens / settings.max_tokens))
        timeout, failures = settings.timeout_seconds * extra_time, 0
        waits: list[float] = []
        last_reply_at = self._last_reply_at
        while True:
            tried = self._try_once(messages, max_tokens, timeout, stop)
            yield (outcome := tried.outcome)
            if tried.misconfigured:
                raise UserError(tried.misconfigured)
            if outcome.status == "rate_limited":
                if last_reply_at != self._last_reply_at:
                    last_reply_at, waits = self._last_reply_at, []
                self._wait_out(outcome, tried.asked_wait, waits)
                continue
            if outcome.status not in _WORTH_RETRYING:
                return
            self._pacer.hold(min(tried.asked_wait, settings.max_wait_seconds))
            if (failures := failures + 1) == settings.attempts:
                break
            if outcome.status == "timeout":
                timeout *= 2
            pause(self._backoff(failures), stop)
        if tried.unreachable:
            raise UserError(tried.unreachable)


def tries_so_far(outcome: Outcome | None) -> str:
    """A JSON list of the outcome and its earlier tries, for the next outcome's `attempts`."""
    if outcome is None:
        return "[]"
    tries = json.loads(outcome.attempts)
    if not any(tried["started_at"] == outcome.started_at for tried in tries):
        kept = {name: getattr(outcome, name) for name in _RECORDED}
        tries.append(kept | {"detail": (outcome.raw or "")[:_RECORDED_LENGTH]})
    return json.dumps(tries)


def as_failure(outcome: Outcome) -> Outcome:
    """Adds the outcome to its own `attempts`, the list of failed tries."""
    return outcome._replace(attempts=tries_so_far(outcome))


class LiveCaller(Caller):
    """Asks until it has an outcome that the system is responsible for, or else stops the run.

    `trial` makes the trial call, given whether it needs an image and the event that stops it.
    """

    system: LiveSystem
    store: CallStore

    def __init__(
        self, system: LiveSystem, store: CallStore, trial: Callable[[bool, threading.Event], None]
    ) -> None:
        super().__init__(system, store)
        self._settings, self._setting = system.settings, f"system.{system.name}"
        self._make_trial = trial
        self._failures: dict[str, Outcome] = {}
        self._failed_in_a_row: dict[str, int] = defaultdict(int)

    def make_trial_call(self, with_image: bool) -> None:
        self._make_trial(with_image, self._stop)

    def can_reuse(self, stored: Entry, messages: list[ChatMessage]) -> bool:
        status = stored.outcome.status
        return status in FINAL or (stored.is_settled and self._settings.records(status))

    def _stored(self, key: str) -> Entry | None:
        return self.store.get_latest(key)

    def _outcome(self, call: Call, messages: list[ChatMessage]) -> Outcome:
        # Priced only now, so that a corrected price reaches stored replies.
        return self.system.priced(super()._outcome(call, messages))

    def _inspected(self, messages: list[ChatMessage], outcome: Outcome) -> Outcome:
        """A hook that may amend a try before it is stored, for example to mark it as cut short."""
        return outcome

    def _ask(
        self, call: Call, messages: list[ChatMessage], limit: int, earlier: Outcome | None
    ) -> Outcome:
        """Sends a request with retries, storing each try so that a kill loses at most one."""
        for outcome in self.system.tries(messages, call.repeat, self._stop, limit):
            # Another run may have stored its reply meanwhile, and has pinned that one.
            other = self.store.get(call.key)
            if other and other.outcome.status in FINAL and self.can_reuse(other, messages):
                return other.outcome._replace(is_checked=True)
            outcome = self._inspected(messages, outcome._replace(attempts=tries_so_far(earlier)))
            if outcome.status not in FINAL:
                outcome = as_failure(outcome)
            self.store.keep(call, earlier := outcome, is_settled=outcome.status in FINAL)
        return outcome

    def _get_reply(
        self, call: Call, messages: list[ChatMessage], earlier: Outcome | None
    ) -> Outcome:
        return self._ask(call, messages, self._settings.max_tokens, earlier)

    def _stop_if_too_large(self, problem: str) -> None:
        if self._settings.over_limit == "stop":
            raise UserError(
                f"{problem} The next run goes on from here. If the model can take no more, choose "
                f"other tracks or fewer items.reports_shown, or set {self._setting}.over_limit="
                "record to count such prompts as failed."
            )

    def _send(self, call: Call, messages: list[ChatMessage], earlier: Outcome | None) -> Outcome:
        size = size_of(messages, self._settings)
        if needs := exceeded_limits(size, self._settings):
            # A dialogue's later turns are not known in time for the check before the job.
            limit, need = next(iter(needs.items()))
            self._stop_if_too_large(f"{call.item_id} needs {self._setting}.{limit}={need:g}.")
            return Outcome("over_limit", raw=json.dumps(needs))
        self.make_trial_call(with_image=size.images > 0)
        outcome = self._get_reply(call, messages, earlier)
        if outcome.status == "context_overflow":
            self._stop_if_too_large(
                f"{self._settings.address} refused the prompt {call.item_id} as too large "
                f"(about {size.input_tokens:,} tokens, {size.request_mib:.1f} MiB, and max_tokens "
                f"for the reply): {detail_of(outcome)}\nEnlarge the server's "
                f"context window or its limit on requests, and check {self._setting}.max_tokens "
                "and context_tokens."
            )
        self._count_call(outcome)
        self._track_failures(call, outcome)
        return outcome

    def _track_failures(self, call: Call, outcome: Outcome) -> None:
        """Records a failure, and stops after too many in a row.

        They are counted by track, since a fault may affect only images.
        """
        if outcome.status in FINAL:
            self._failed_in_a_row[call.track] = 0
            self._failures.pop(call.key, None)
        elif self._settings.records(outcome.status):
            self.store.keep(call, outcome)
        else:
            with self._lock:
                self._failures[call.key] = outcome
                self._failed_in_a_row[call.track] += 1
                if self._failed_in_a_row[call.track] >= _FAILURES_IN_A_ROW:
                    raise UserError(f"Stopped after a run of failures. {self._failure_message()}")

    def _failure_message(self) -> str:
        statuses = Counter(failure.status for failure in self._failures.values())
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        last = [*self._failures.values()][-1]
        mend = f"Raise {self._setting}.timeout_seconds" if "timeout" in statuses else "Mend that"
        return (
            f"Calls to {self._settings.address} have failed ({counts}), so {self.system.name}'s "
            f"work is not scored. The last: {detail_of(last) or 'a blank body'}\n{mend} "
            "and run again: every reply is kept, and only what is missing is sent. If the failures "
            f"are the system's own, set {self._setting}.on_failure=record to count them."
        )

    def take_failures(self) -> str | None:
        message = self._failure_message() if self._failures else None
        self._failures.clear()
        return message
