"""Which of an endpoint's stored outcomes stand, and which are asked for again."""

from functools import cached_property

from lumesage.core.records.calls import FINAL, Outcome
from lumesage.core.records.items import Message
from lumesage.core.settings.systems import Endpoint
from lumesage.systems.call_store import CallStore, Entry
from lumesage.systems.completions import read_completion
from lumesage.systems.cut_prompts import counted, fewest_tokens, fills_context
from lumesage.systems.sizes import count_images, estimated_tokens

_OLLAMA = "fp_ollama"


def recounted(outcome: Outcome) -> Outcome:
    """Release 0.1.0 missed reasoning and cached tokens, which the raw reply still has."""
    if outcome.max_tokens or outcome.input_tokens is None or not outcome.raw:
        return outcome
    read = read_completion(outcome.raw)
    return outcome._replace(
        input_tokens=read.input_tokens,
        output_tokens=read.output_tokens,
        cache_write_tokens=read.cache_write_tokens,
    )


def _is_round(count: int, estimate: int) -> bool:
    """A server cuts a prompt to its window, or to half of it, give or take a few tokens."""
    return (count + 1) % 512 <= 4 or ((count + 1) % 500 <= 4 and count < estimate)


class StoredReplies:
    def __init__(self, store: CallStore, settings: Endpoint) -> None:
        self._store, self._settings = store, settings

    @cached_property
    def _others(self) -> list[tuple[bool, int, int]]:
        """Of each unchecked reply whose count is not round: has images, estimate and count."""
        found = []
        settings = self._settings
        for messages, outcome in self._store.replies_from(settings.base_url, settings.model):
            estimate, count = estimated_tokens(messages, settings), counted(recounted(outcome))
            if count and not outcome.max_tokens and not _is_round(count, estimate):
                found.append((count_images(messages) > 0, estimate, count))
        return found

    def _seems_cut(self, messages: list[Message], outcome: Outcome) -> bool:
        """For a reply of release 0.1.0. No probe can show now what the server did then."""
        if (count := counted(outcome := recounted(outcome))) is None:
            return False
        pages, estimate = count_images(messages), estimated_tokens(messages, self._settings)
        if count < fewest_tokens(messages):
            return True
        # Ollama drops whole pages, which leaves no round count. Asking it again is free.
        if pages and _OLLAMA in (outcome.raw or "") and count < 0.8 * estimate:
            return True
        # A round count is chance if the server read a little more of a prompt of about this size.
        return _is_round(count, estimate) and not any(
            has_images == (pages > 0) and size >= 0.85 * estimate and count < read <= 1.25 * count
            for has_images, size, read in self._others
        )

    def has_had_room(self, outcome: Outcome) -> bool:
        room = outcome.ceiling or outcome.max_tokens or self._settings.max_tokens
        return outcome.status != "truncated" or room >= self._settings.ceiling

    def awaits_check(self, outcome: Outcome) -> bool:
        """A run may be stopped between a reply and the probe of its prompt."""
        is_reply = outcome.status in FINAL and self.has_had_room(outcome)
        return is_reply and outcome.max_tokens is not None and not outcome.is_checked

    def stands(self, stored: Entry, messages: list[Message]) -> bool:
        outcome, settings = stored.outcome, self._settings
        if outcome.status not in FINAL:
            return stored.is_settled and settings.records(outcome.status)
        if not self.has_had_room(outcome):
            return False
        if outcome.max_tokens:
            return outcome.is_checked
        return not fills_context(outcome, settings) and not self._seems_cut(messages, outcome)
