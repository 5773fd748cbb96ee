"""Asks an endpoint until it has read the whole prompt and has had room for its whole reply."""

from functools import cached_property
from math import inf

from lumesage.core.errors import UserError
from lumesage.core.records.calls import FINAL, Call, Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.systems.call_store import CallStore, Entry
from lumesage.systems.calling import Context
from lumesage.systems.endpoint import Endpoint
from lumesage.systems.endpoint.completions import read_completion
from lumesage.systems.endpoint.cut_prompts import (
    CutCheck,
    counted_tokens,
    fewest_tokens,
    fills_context,
)
from lumesage.systems.endpoint.system import EndpointSystem, EndpointTrial
from lumesage.systems.limits import LIMIT_GROWTH, estimated_tokens, size_of
from lumesage.systems.live import LiveCaller, as_failure
from lumesage.systems.messages import count_images

# Many times the longest answer to any task. A reply cut off at this length is the model's fault.
_AMPLE_TOKENS = 16_384
_LOOP_CHARACTERS = 200
_OLLAMA_FINGERPRINT = "fp_ollama"


def _loops(reply: Outcome) -> bool:
    """Whether the reply ends in a long passage that it has written twice before."""
    text = f"{reply.reasoning or ''}{reply.text or ''}"
    return text.count(text[-_LOOP_CHARACTERS:]) >= 3 and len(text) > _LOOP_CHARACTERS


def _is_cut_off(reply: Outcome, settings: Endpoint) -> bool:
    """Whether the reply was cut off at its limit, which some servers report as a normal finish."""
    is_at_limit = reply.status in ("ok", "empty") and reply.output_tokens == reply.max_tokens
    return reply.status == "truncated" or (is_at_limit and reply.max_tokens != settings.ceiling)


def _next_limit(cut_off: Outcome, refused: float, settings: Endpoint) -> int | None:
    """The limit for another try, or None if more room would not help.

    `refused` is the lowest limit that the server has refused.
    """
    limit = cut_off.max_tokens or settings.max_tokens
    if limit >= _AMPLE_TOKENS and _loops(cut_off):
        return None
    higher = min(LIMIT_GROWTH * limit, settings.ceiling)
    if settings.context_tokens:
        higher = min(higher, settings.context_tokens - (cut_off.input_tokens or 0) - 1)
    if higher >= refused:
        higher = int(limit + refused) // 2
    return higher if higher > 1.1 * limit or limit < higher == settings.ceiling else None


def _room_given(cut_off: Outcome) -> int:
    """The tokens that the reply was allowed. A server's own limit may be lower than ours."""
    made = cut_off.output_tokens if counted_tokens(cut_off) else None
    return made or cut_off.max_tokens or 0


def _is_own_doing(cut_off: Outcome, settings: Endpoint) -> bool:
    """Whether the model is to blame for a reply that was cut off and can get no more room."""
    return _loops(cut_off) or _room_given(cut_off) >= 0.95 * min(_AMPLE_TOKENS, settings.ceiling)


def _recounted(outcome: Outcome) -> Outcome:
    """Recounts the tokens of a reply from release 0.1.0, which missed reasoning and cached ones."""
    if outcome.max_tokens or outcome.input_tokens is None or not outcome.raw:
        return outcome
    read = read_completion(outcome.raw)
    return outcome._replace(
        input_tokens=read.input_tokens,
        output_tokens=read.output_tokens,
        cache_write_tokens=read.cache_write_tokens,
    )


def _is_round(count: int, estimate: int) -> bool:
    """Whether a token count is close to a multiple of 512 or 500, which suggests a cut prompt.

    A server cuts a prompt to its context window, or to half of it, give or take a few tokens.
    """
    return (count + 1) % 512 <= 4 or ((count + 1) % 500 <= 4 and count < estimate)


class _UncheckedReplies:
    """Judges by token counts whether a prompt was cut, for release 0.1.0's unprobed replies."""

    def __init__(self, store: CallStore, settings: Endpoint) -> None:
        self._store, self._settings = store, settings

    @cached_property
    def _others(self) -> list[tuple[bool, int, int]]:
        """(has images, our estimate, server's count) for each unprobed reply that looks uncut."""
        found = []
        settings = self._settings
        for messages, outcome in self._store.replies_from(settings.base_url, settings.model):
            estimate, count = (
                estimated_tokens(messages, settings),
                counted_tokens(_recounted(outcome)),
            )
            if count and not outcome.max_tokens and not _is_round(count, estimate):
                found.append((count_images(messages) > 0, estimate, count))
        return found

    def seems_cut(self, messages: list[ChatMessage], outcome: Outcome) -> bool:
        if (count := counted_tokens(outcome := _recounted(outcome))) is None:
            return False
        pages, estimate = count_images(messages), estimated_tokens(messages, self._settings)
        if count < fewest_tokens(messages):
            return True
        # Ollama drops whole pages, which leaves no round count. Asking it again is free.
        if pages and _OLLAMA_FINGERPRINT in (outcome.raw or "") and count < 0.8 * estimate:
            return True
        # A round count is chance if the server read a little more of a prompt of about this size.
        return _is_round(count, estimate) and not any(
            has_images == (pages > 0) and size >= 0.85 * estimate and count < read <= 1.25 * count
            for has_images, size, read in self._others
        )


class EndpointCaller(LiveCaller):
    _settings: Endpoint

    def __init__(self, settings: Endpoint, context: Context) -> None:
        system = EndpointSystem(settings, context)
        self._trial = EndpointTrial(system, context)
        super().__init__(system, context.store, self._trial.make)
        self._unchecked = _UncheckedReplies(context.store, settings)
        self._cuts = CutCheck(settings, self._send_unstored)
        # Once a reply has needed more room, the rest start with as much.
        self._limit = settings.max_tokens

    def _has_had_room(self, outcome: Outcome) -> bool:
        room = outcome.ceiling or outcome.max_tokens or self._settings.max_tokens
        return outcome.status != "truncated" or room >= self._settings.ceiling

    def _awaits_check(self, outcome: Outcome) -> bool:
        """Whether a stored reply still needs its probe, as when a run stopped between the two."""
        is_reply = outcome.status in FINAL and self._has_had_room(outcome)
        return is_reply and outcome.max_tokens is not None and not outcome.is_checked

    def can_reuse(self, stored: Entry, messages: list[ChatMessage]) -> bool:
        outcome, settings = stored.outcome, self._settings
        if outcome.status not in FINAL:
            return super().can_reuse(stored, messages)
        if not self._has_had_room(outcome):
            return False
        if outcome.max_tokens:
            return outcome.is_checked
        return not (
            fills_context(outcome, settings) or self._unchecked.seems_cut(messages, outcome)
        )

    def _outcome(self, call: Call, messages: list[ChatMessage]) -> Outcome:
        return self.system.priced(_recounted(super()._outcome(call, messages)))

    def _send_unstored(self, messages: list[ChatMessage], max_tokens: int) -> Outcome:
        *_, outcome = self.system.tries(messages, 0, self._stop, max_tokens)
        return outcome

    def _inspected(self, messages: list[ChatMessage], outcome: Outcome) -> Outcome:
        if _is_cut_off(outcome, self._settings):
            outcome = outcome._replace(status="truncated")
        if outcome.status in FINAL:
            return outcome._replace(is_checked=self._cuts.is_surely_whole(messages, outcome))
        return outcome

    def _get_reply(
        self, call: Call, messages: list[ChatMessage], earlier: Outcome | None
    ) -> Outcome:
        if earlier and self._awaits_check(earlier):
            outcome = earlier
        else:
            outcome = self._ask_with_room(call, messages, earlier and _recounted(earlier))
        if outcome.status in FINAL and not outcome.is_checked:
            return self._checked(call, messages, outcome)
        return outcome

    def _first_limit(self, messages: list[ChatMessage]) -> int:
        if not (window := self._settings.context_tokens):
            return self._limit
        return min(self._limit, window - size_of(messages, self._settings).input_tokens)

    def _ask_with_room(
        self, call: Call, messages: list[ChatMessage], last: Outcome | None
    ) -> Outcome:
        """Raises the limit while the reply is cut off, and lowers one that the server refuses."""
        settings, refused = self._settings, inf
        cut_off = last if last and not self._has_had_room(last) else None
        limit = _next_limit(cut_off, refused, settings) if cut_off else self._first_limit(messages)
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
            limit = _next_limit(cut_off, refused, settings) if cut_off else settings.max_tokens
        assert cut_off and last
        return self._out_of_room(call, cut_off._replace(attempts=last.attempts))

    def _out_of_room(self, call: Call, cut_off: Outcome) -> Outcome:
        """Keeps a reply that can get no more room as `truncated`, or else stops the run."""
        settings = self._settings
        cut_off = cut_off._replace(max_tokens=cut_off.max_tokens or settings.max_tokens)
        if _is_own_doing(cut_off, settings) or settings.over_limit == "record":
            self.store.keep(call, cut_off := cut_off._replace(ceiling=settings.ceiling))
            return cut_off
        # As a failure, so that it is asked for afresh once the server has more room.
        self.store.keep(call, as_failure(cut_off)._replace(status="context_overflow"), False)
        raise UserError(
            f"The reply to {call.item_id} was cut off after {_room_given(cut_off):,} tokens, and "
            f"{settings.base_url} has no room for more. Enlarge the server's context window and "
            f"its limit on replies, with {self._setting}.context_tokens if that is set, and run "
            f"again. If the model can do no more, set {self._setting}.over_limit=record to count "
            "such replies against it."
        )

    def _checked(self, call: Call, messages: list[ChatMessage], reply: Outcome) -> Outcome:
        """The reply if the server read the whole prompt, and otherwise a failure."""
        counts = self._trial.text_tokens, self._trial.counts_images
        if self._cuts.is_whole(messages, reply, *counts):
            self.store.keep(call, reply := reply._replace(is_checked=True))
            return reply
        reply = as_failure(reply._replace(status="context_overflow"))
        self.store.keep(call, reply, is_settled=False)
        size = size_of(messages, self._settings)
        also_images = " and its limit on images" if size.images > 1 else ""
        self._stop_if_too_large(
            f"{self._settings.base_url} cut the prompt {call.item_id} without an error: it read "
            f"{reply.input_tokens:,} tokens of about {size.input_tokens:,}, or had no room left "
            "for the reply. Enlarge the server's context window (OLLAMA_CONTEXT_LENGTH for "
            f"Ollama, --ctx-size for llama.cpp){also_images}, "
            f"and set {self._setting}.context_tokens to match."
        )
        return reply
