"""Asks an endpoint until the outcome is the model's own doing, or stops the run."""

import json
from collections import Counter, defaultdict
from math import inf
from typing import Any

from lumesage.core.errors import UserError
from lumesage.core.records.calls import FINAL, Call, Outcome
from lumesage.core.records.items import Message
from lumesage.systems.call_store import CallStore, Entry
from lumesage.systems.calling import Caller
from lumesage.systems.cut_prompts import CutCheck
from lumesage.systems.endpoint import DETAIL_LENGTH, EndpointSystem, priced
from lumesage.systems.reply_limits import is_cut_off, is_own_doing, next_limit, room_given
from lumesage.systems.sizes import excesses, size_of
from lumesage.systems.stored_replies import StoredReplies, recounted
from lumesage.systems.trial import Trial

_FAILURES_IN_A_ROW = 5
_RECORDED_LENGTH = 2000
_RECORDED = (
    *("status", "started_at", "seconds", "max_tokens"),
    *("input_tokens", "output_tokens", "cache_write_tokens"),
)


def _on_record(failure: Outcome) -> dict[str, Any]:
    kept = {name: getattr(failure, name) for name in _RECORDED}
    return kept | {"detail": (failure.raw or "")[:_RECORDED_LENGTH]}


def _history(outcome: Outcome | None) -> str:
    """Its failed tries, and itself, for the outcome that takes its place."""
    if outcome is None:
        return "[]"
    tries = json.loads(outcome.attempts)
    is_listed = any(tried["started_at"] == outcome.started_at for tried in tries)
    return json.dumps(tries if is_listed else [*tries, _on_record(recounted(outcome))])


def _as_failure(outcome: Outcome) -> Outcome:
    return outcome._replace(attempts=_history(outcome))


class EndpointCaller(Caller):
    system: EndpointSystem
    _store: CallStore

    def __init__(self, system: EndpointSystem, store: CallStore, trial: Trial) -> None:
        super().__init__(system, store)
        self._settings, self._setting = system.settings, f"system.{system.name}"
        self._trial, self._replies = trial, StoredReplies(store, system.settings)
        self._cuts = CutCheck(system.settings, self._send_unstored)
        # Once a reply has needed more room, the rest start with as much.
        self._limit = system.settings.max_tokens
        self._failures: dict[str, Outcome] = {}
        self._failed_in_a_row: dict[str, int] = defaultdict(int)

    def _stored(self, key: str) -> Entry | None:
        return self._store.get_latest(key)

    def _stands(self, stored: Entry, messages: list[Message]) -> bool:
        return self._replies.stands(stored, messages)

    def _outcome(self, call: Call, messages: list[Message]) -> Outcome:
        """By the price as now set, so that a correction reaches stored replies."""
        return priced(recounted(super()._outcome(call, messages)), self._settings)

    def _send_unstored(self, messages: list[Message], max_tokens: int) -> Outcome:
        *_, outcome = self.system.tries(messages, 0, self._stop, max_tokens)
        return outcome

    def _ask(
        self, call: Call, messages: list[Message], limit: int, earlier: Outcome | None
    ) -> Outcome:
        """Each try is stored as it ends, so that a kill loses only the one under way."""
        for outcome in self.system.tries(messages, call.repeat, self._stop, limit):
            # Another run may have stored its reply meanwhile, and has pinned that one.
            other = self._store.get(call.key)
            if other and other.outcome.status in FINAL and self._stands(other, messages):
                return other.outcome._replace(is_checked=True)
            outcome = outcome._replace(attempts=_history(earlier))
            if is_cut_off(outcome, self._settings):
                outcome = outcome._replace(status="truncated")
            if outcome.status in FINAL:
                outcome = outcome._replace(is_checked=self._cuts.is_surely_whole(messages, outcome))
            else:
                outcome = _as_failure(outcome)
            self._store.keep(call, earlier := outcome, is_settled=outcome.status in FINAL)
        return outcome

    def _first_limit(self, messages: list[Message]) -> int:
        if not (window := self._settings.context_tokens):
            return self._limit
        return min(self._limit, window - size_of(messages, self._settings).input_tokens)

    def _ask_with_room(self, call: Call, messages: list[Message], last: Outcome | None) -> Outcome:
        """Raises the limit while the reply is cut off, and lowers one that the server refuses."""
        settings, refused = self._settings, inf
        cut_off = last if last and not self._replies.has_had_room(last) else None
        limit = next_limit(cut_off, refused, settings) if cut_off else self._first_limit(messages)
        while limit:
            last = self._ask(call, messages, limit, last)
            if last.status == "truncated":
                cut_off = last
            elif last.status in ("rejected", "context_overflow") and limit > settings.max_tokens:
                refused = limit
            else:
                if last.status == "ok":
                    self._limit = max(self._limit, limit)
                return last
            limit = next_limit(cut_off, refused, settings) if cut_off else settings.max_tokens
        assert cut_off and last
        return self._out_of_room(call, recounted(cut_off)._replace(attempts=last.attempts))

    def _out_of_room(self, call: Call, cut_off: Outcome) -> Outcome:
        settings = self._settings
        cut_off = cut_off._replace(max_tokens=cut_off.max_tokens or settings.max_tokens)
        if is_own_doing(cut_off, settings) or settings.over_limit == "record":
            self._store.keep(call, cut_off := cut_off._replace(ceiling=settings.ceiling))
            return cut_off
        # As a failure, so that it is asked for afresh once the server has more room.
        self._store.keep(call, _as_failure(cut_off)._replace(status="context_overflow"), False)
        raise UserError(
            f"The reply to {call.item_id} was cut off after {room_given(cut_off):,} tokens, and "
            f"{settings.base_url} has no room for more. Enlarge the server's context window and "
            f"its limit on replies, with {self._setting}.context_tokens if that is set, and run "
            f"again. If the model can do no more, set {self._setting}.over_limit=record to count "
            "such replies against it."
        )

    def _checked(self, call: Call, messages: list[Message], reply: Outcome) -> Outcome:
        counts = self._trial.text_tokens, self._trial.counts_images
        if self._cuts.is_whole(messages, reply, *counts):
            self._store.keep(call, reply := reply._replace(is_checked=True))
            return reply
        reply = _as_failure(reply._replace(status="context_overflow"))
        self._store.keep(call, reply, is_settled=False)
        size = size_of(messages, self._settings)
        self._stop_if_too_large(
            f"{self._settings.base_url} cut the prompt {call.item_id} without an error: it read "
            f"{reply.input_tokens:,} tokens of about {size.input_tokens:,}, or had no room left "
            "for the reply. Enlarge the server's context window (OLLAMA_CONTEXT_LENGTH for "
            f"Ollama, --ctx-size for llama.cpp){' and its limit on images' * (size.images > 1)}, "
            f"and set {self._setting}.context_tokens to match."
        )
        return reply

    def _stop_if_too_large(self, problem: str) -> None:
        if self._settings.over_limit == "stop":
            raise UserError(
                f"{problem} The next run goes on from here. If the model can take no more, choose "
                f"other tracks or fewer items.reports_shown, or set {self._setting}.over_limit="
                "record to count such prompts as failed."
            )

    def _send(self, call: Call, messages: list[Message], earlier: Outcome | None) -> Outcome:
        size = size_of(messages, self._settings)
        if needs := excesses(size, self._settings):
            # A dialogue's later turns are not known in time for the check before the job.
            limit, need = next(iter(needs.items()))
            self._stop_if_too_large(f"{call.item_id} needs {self._setting}.{limit}={need:g}.")
            return Outcome("over_limit", raw=json.dumps(needs))
        self._trial.make(size.images > 0, self._stop)
        if earlier and self._replies.awaits_check(earlier):
            outcome = earlier
        else:
            outcome = self._ask_with_room(call, messages, earlier)
        if outcome.status == "context_overflow":
            self._stop_if_too_large(
                f"{self._settings.base_url} refused the prompt {call.item_id} as too large "
                f"(about {size.input_tokens:,} tokens, {size.request_mib:.1f} MiB, and max_tokens "
                f"for the reply): {(outcome.raw or '')[:DETAIL_LENGTH]}\nEnlarge the server's "
                f"context window or its limit on requests, and check {self._setting}.max_tokens "
                "and context_tokens."
            )
        if outcome.status in FINAL and not outcome.is_checked:
            outcome = self._checked(call, messages, outcome)
        self._count_call(outcome)
        self._note(call, outcome)
        return outcome

    def _note(self, call: Call, outcome: Outcome) -> None:
        """By track, because a fault may meet only the prompts with images."""
        if outcome.status in FINAL:
            self._failed_in_a_row[call.track] = 0
            self._failures.pop(call.key, None)
        elif self._settings.records(outcome.status):
            self._store.keep(call, outcome)
        else:
            with self._lock:
                self._failures[call.key] = outcome
                self._failed_in_a_row[call.track] += 1
                if self._failed_in_a_row[call.track] >= _FAILURES_IN_A_ROW:
                    raise UserError(f"Stopped after a run of failures. {self._described()}")

    def _described(self) -> str:
        statuses = Counter(failure.status for failure in self._failures.values())
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        last = [*self._failures.values()][-1]
        mend = f"Raise {self._setting}.timeout_seconds" if "timeout" in statuses else "Mend that"
        return (
            f"Calls to {self._settings.base_url} have failed ({counts}), so {self.system.name}'s "
            f"work is not scored. The last: {(last.raw or 'a blank body')[:DETAIL_LENGTH]}\n{mend} "
            "and run again: every reply is kept, and only what is missing is sent. If the failures "
            f"are the system's own, set {self._setting}.on_failure=record to count them."
        )

    def take_failures(self) -> str | None:
        """A message about the calls that have failed since it was last taken."""
        message = self._described() if self._failures else None
        self._failures.clear()
        return message
