"""Any OpenAI-compatible chat server, with the one loop that retries a call."""

import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from math import inf
from typing import Any

from lumesage.core.errors import UserError
from lumesage.core.records.calls import FINAL, Outcome
from lumesage.core.records.items import Message
from lumesage.core.settings.systems import Endpoint
from lumesage.systems.budget import Budget
from lumesage.systems.completions import failure_status, read_completion, setting_at_fault
from lumesage.systems.ollama import Ollama
from lumesage.systems.pacing import Pacer, pause
from lumesage.systems.sizes import estimated_tokens
from lumesage.systems.wire import Breakdown, Response, Wire

_WORTH_RETRYING = {"server_error", "bad_response", "timeout", "connection_error"}
_FIRST_WAIT_SECONDS = 0.5
# Throttling is waited out for this many times `max_wait_seconds`, while no call gets through.
_PATIENCE = 5
# A reply with a raised limit gets more time in proportion, up to this many times as much.
_MOST_EXTRA_TIME = 16
DETAIL_LENGTH = 500


def _asked_wait(retry_after: str) -> float:
    """The header is a number of seconds or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0


def _may_be_billed(answer: Response | Breakdown) -> bool:
    return answer.had_connected if isinstance(answer, Breakdown) else answer.http_status < 300


def priced(outcome: Outcome, settings: Endpoint) -> Outcome:
    """With the cost of all its tries that reported their tokens."""
    if settings.price and (tries := outcome.tokens_billed()):
        return outcome._replace(cost=sum(settings.price.of(*tokens) for tokens in tries))
    return outcome


class EndpointSystem:
    """`schema` describes the JSON that its replies should be. Without one they are prose."""

    def __init__(
        self,
        name: str,
        settings: Endpoint,
        budget: Budget,
        pacer: Pacer,
        schema: dict[str, Any] | None = None,
        is_private: bool = True,
    ) -> None:
        self.name, self.settings, self._budget, self._schema = name, settings, budget, schema
        self.concurrency, self.takes_images = settings.concurrency, settings.images
        self.repeats = settings.repeats
        self._wire, self._pacer = Wire(name, settings, is_private), pacer
        self._is_private, self._ollama = is_private, Ollama(settings, self._wire)
        self._last_reply_at = -inf

    def _sampling(self, max_tokens: int) -> dict[str, Any]:
        settings, mode = self.settings, self.settings.response_format
        fields: dict[str, Any] = {settings.max_tokens_field: max_tokens}
        if settings.temperature is not None:
            fields["temperature"] = settings.temperature
        if settings.stream:
            fields |= {"stream": True, "stream_options": {"include_usage": True}}
        if self._schema and mode != "text":
            described = {mode: {"name": "reply", "schema": self._schema}}
            fields["response_format"] = {"type": mode} | (described if "schema" in mode else {})
        return fields | settings.extra_body

    def identity(self, has_images: bool) -> dict[str, Any]:
        """All that decides a reply, and nothing else: paid calls are found again by it."""
        return {
            "base_url": self.settings.base_url,
            "model": self.settings.model,
            "body": self._sampling(self.settings.max_tokens),
        }

    def check_not_forwarded(self) -> None:
        is_declared = self.settings.recipient == "ollama.com"
        if self._is_private and not is_declared and (host := self._ollama.remote_host):
            raise UserError(
                f"system.{self.name}.model is a cloud model: Ollama would pass the private cohort "
                f"on to {host}. Choose a local model. Or serve this one on this machine, by its "
                "name that ends in `cloud`, and add ollama.com to `authorised`."
            )

    def _outcome(self, answer: Response | Breakdown) -> Outcome:
        if isinstance(answer, Breakdown):
            return Outcome(answer.status, raw=answer.detail)
        if answer.http_status == 503 and answer.retry_after:
            return Outcome("rate_limited", raw=answer.body)
        if answer.http_status >= 300:
            return Outcome(failure_status(answer.http_status, answer.body), raw=answer.body)
        return priced(read_completion(answer.body), self.settings)

    def _try_once(
        self, messages: list[Message], max_tokens: int, timeout: float, stop: threading.Event
    ) -> tuple[Response | Breakdown, Outcome]:
        settings, price, cost = self.settings, self.settings.price, 0.0
        unkeyed = settings.retention | self._ollama.own_sampling
        fields = {"model": settings.model} | unkeyed | self._sampling(max_tokens)
        tokens = estimated_tokens(messages, settings)
        # Every wait comes before the turn. Calls held up after theirs would arrive in a burst.
        self._wire.connect()
        if dearest := max(price.of(tokens, max_tokens, n) for n in (0, tokens)) if price else 0:
            self._budget.reserve(dearest)
        try:
            self._pacer.take_turn(tokens + max_tokens, stop)
            # The wait for the budget, or for a place, may have outlasted the run.
            if stop.is_set():
                raise CancelledError
            started_at, clock = datetime.now(UTC).isoformat(), time.monotonic()
            cost = dearest
            answer = self._wire.chat(fields, messages, timeout)
            seconds, outcome = time.monotonic() - clock, self._outcome(answer)
            cost = dearest * _may_be_billed(answer) if outcome.cost is None else outcome.cost
        finally:
            if dearest:
                self._budget.settle(dearest, cost)
        if outcome.status in FINAL:
            self._last_reply_at = time.monotonic()
        sent = outcome._replace(started_at=started_at, seconds=seconds, max_tokens=max_tokens)
        return answer, sent

    def _stop_if_misconfigured(self, answer: Response, is_own_limit: bool) -> None:
        """A limit other than the user's may be refused, and the caller then tries another."""
        if answer.http_status < 300:
            return
        setting = setting_at_fault(answer.http_status, answer.body, self.settings.extra_body)
        if setting and (is_own_limit or not setting.startswith("max_tokens")):
            raise UserError(
                f"{self.settings.base_url} answered HTTP {answer.http_status}: "
                f"{answer.body[:DETAIL_LENGTH]}\nCheck system.{self.name}.{setting}."
            )

    def _backoff(self, times: int) -> float:
        return float(min(self.settings.max_wait_seconds, _FIRST_WAIT_SECONDS * 2 ** (times - 1)))

    def _wait_out(self, refusal: Outcome, asked_wait: float, waits: list[float]) -> None:
        """Holds back every call to the address. `waits` are this prompt's so far."""
        waits.append(max(asked_wait, self._backoff(len(waits) + 1)))
        if sum(waits) > _PATIENCE * self.settings.max_wait_seconds or not waits[-1]:
            asked = f" and asks for a wait of {asked_wait:,.0f} s" if asked_wait > 0 else ""
            raise UserError(
                f"{self.settings.base_url} is still throttling{asked}: "
                f"{(refusal.raw or '')[:DETAIL_LENGTH]}\nEvery reply is kept. Run again later, set "
                f"system.{self.name}.requests_per_minute and tokens_per_minute, or raise "
                "max_wait_seconds."
            )
        self._pacer.hold(waits[-1])

    def tries(
        self,
        messages: list[Message],
        repeat: int,
        stop: threading.Event,
        max_tokens: int | None = None,
    ) -> Iterator[Outcome]:
        """Being throttled uses up none of the `attempts`."""
        settings, max_tokens = self.settings, max_tokens or self.settings.max_tokens
        extra_time = min(_MOST_EXTRA_TIME, max(1, max_tokens / settings.max_tokens))
        timeout, failures = settings.timeout_seconds * extra_time, 0
        waits: list[float] = []
        last_reply_at = self._last_reply_at
        while True:
            with self._pacer.places:
                answer, outcome = self._try_once(messages, max_tokens, timeout, stop)
            yield outcome
            asked_wait = 0.0
            if isinstance(answer, Response):
                self._stop_if_misconfigured(answer, max_tokens == settings.max_tokens)
                asked_wait = _asked_wait(answer.retry_after)
            if outcome.status == "rate_limited":
                if last_reply_at != self._last_reply_at:
                    last_reply_at, waits = self._last_reply_at, []
                self._wait_out(outcome, asked_wait, waits)
                continue
            if outcome.status not in _WORTH_RETRYING:
                return
            self._pacer.hold(min(asked_wait, settings.max_wait_seconds))
            if (failures := failures + 1) == settings.attempts:
                break
            if outcome.status == "timeout":
                timeout *= 2
            pause(self._backoff(failures), stop)
        if isinstance(answer, Breakdown) and not answer.had_connected:
            raise UserError(
                f"Cannot reach {settings.base_url} ({answer.detail}). Start the server, or "
                f"correct system.{self.name}.base_url. Any replies so far are kept."
            )
