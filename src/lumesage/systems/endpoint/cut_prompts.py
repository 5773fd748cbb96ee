"""Finds out whether a server has read a whole prompt, or cut it to fit and said nothing.

Tokenisers differ threefold on one prompt, so a server's count is compared only with its own. The
prompt is sent again with padding in front: if the count grows by the padding, nothing was cut.
That also shows how long a prompt the server takes, so that few replies need such a probe.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Literal

from lumesage.core.records.calls import Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.systems.endpoint import Endpoint
from lumesage.systems.limits import estimated_tokens
from lumesage.systems.messages import count_images, prefixed, text_of

FEWEST_TOKENS_OF_AN_IMAGE = 40
# The most characters that a token holds on average: in words, and in Chinese, figures and signs.
_WORD_CHARACTERS, _DENSE_CHARACTERS = 7, 4.5
_DENSE = re.compile(r"[\u3000-\u9fff!-@\[\]{}]")
# No prompt of ours is this short, so a lower count is a gateway's placeholder.
_LOWEST_TRUE_COUNT = 20
_SMALLEST_WINDOW = 2048
# One token to most tokenisers.
_PADDING = " pad"
_PROBE_REPLY_TOKENS = 16
_SPARE_TOKENS = 64
_MOST_FAILED_PROBES = 5
# How far a prompt may stray from those that were probed before it needs a probe of its own.
_MARGIN = 1.2

# Sends messages with a limit on the reply. 0 stands for the usual one.
Send = Callable[[list[ChatMessage], int], Outcome]
Finding = Literal["whole", "cut", "unknown"]


def counted_tokens(outcome: Outcome) -> int | None:
    """The tokens that the server read, if it says."""
    return outcome.input_tokens if (outcome.input_tokens or 0) >= _LOWEST_TRUE_COUNT else None


def fewest_tokens(messages: list[ChatMessage]) -> int:
    """A lower bound on the prompt's tokens, for any tokeniser and language."""
    words, dense = _DENSE.subn("", re.sub(r"(\D)\1+", r"\1", text_of(messages)))
    images = count_images(messages) * FEWEST_TOKENS_OF_AN_IMAGE
    return int(len(words) / _WORD_CHARACTERS + dense / _DENSE_CHARACTERS) + images


def fills_context(outcome: Outcome, settings: Endpoint) -> bool:
    window = settings.context_tokens
    return window is not None and (outcome.input_tokens or 0) >= window - 1


def _room_for(reply: Outcome) -> int:
    """The tokens that the window must have left over for the reply.

    Some servers drop the prompt's beginning when the reply reaches the window's end.
    """
    return ((reply.output_tokens or 0) if reply.status == "ok" else 0) + _SPARE_TOKENS


def _shape(messages: list[ChatMessage]) -> tuple[bool, bool]:
    """Whether the prompt has images, and earlier turns. A server may cut each in its own way."""
    return count_images(messages) > 0, any(message["role"] == "assistant" for message in messages)


def _padded(messages: list[ChatMessage], words: int) -> list[ChatMessage]:
    """Pads the first message after the system's, which is the first that a server drops."""
    padded = list(messages)
    oldest = next((n for n, message in enumerate(messages) if message["role"] != "system"), 0)
    padded[oldest] = prefixed(padded[oldest], _PADDING * words + "\n")
    # A new beginning, because some servers do not count what they find in their cache.
    padded[0] = prefixed(padded[0], f"{words} ")
    return padded


def _without_a_page(messages: list[ChatMessage]) -> list[ChatMessage]:
    page = next(part for message in messages for part in message["parts"] if "image" in part)
    return [
        {"role": message["role"], "parts": [p for p in message["parts"] if p is not page]}
        for message in messages
    ]


class CutCheck:
    """Checks one job's replies, and remembers what its probes have shown of the server."""

    def __init__(self, settings: Endpoint, send: Send) -> None:
        self._settings, self._send = settings, send
        self._lock = threading.Lock()
        self._longest_read, self._most_pages = 0, 1
        self._refused_if_too_long: set[tuple[bool, bool]] = set()
        # The server's count over our estimate, in whole prompts with images and without.
        self._ratios: dict[bool, list[float]] = defaultdict(list)
        self._failed_probes = 0

    @property
    def _can_probe(self) -> bool:
        return self._failed_probes < _MOST_FAILED_PROBES

    def is_surely_whole(self, messages: list[ChatMessage], reply: Outcome) -> bool:
        """Whether the prompt needs no probe, going by its count and by the earlier probes."""
        if (count := counted_tokens(reply)) is None:
            return True
        is_within_pages = count_images(messages) <= self._most_pages or not self._can_probe
        return is_within_pages and self._is_within_window(messages, reply, count)

    def _is_within_window(self, messages: list[ChatMessage], reply: Outcome, count: int) -> bool:
        if fills_context(reply, self._settings):
            return False
        has_images, room = count_images(messages) > 0, _room_for(reply)
        # A token is at least a byte.
        is_short = not has_images and len(text_of(messages).encode()) + room <= _SMALLEST_WINDOW
        if is_short or not self._can_probe:
            return count >= fewest_tokens(messages)
        if not (ratios := self._ratios[has_images]):
            return False
        estimate = estimated_tokens(messages, self._settings)
        needed = _MARGIN * max(count, estimate * max(ratios)) + room
        fits = needed <= self._longest_read or _shape(messages) in self._refused_if_too_long
        return fits and _MARGIN * count >= estimate * min(ratios)

    def _probe(self, messages: list[ChatMessage]) -> Outcome:
        probe = self._send(messages, _PROBE_REPLY_TOKENS)
        # A model that reasons may refuse so low a limit.
        return self._send(messages, 0) if probe.status == "rejected" else probe

    def _grows(self, messages: list[ChatMessage], count: int, words: int) -> Finding:
        probe = self._probe(_padded(messages, words))
        if probe.status == "context_overflow":
            # A server that refuses a long prompt does not cut one.
            self._refused_if_too_long.add(_shape(messages))
            return "whole"
        if (padded := counted_tokens(probe)) is None:
            return "unknown"
        self._longest_read = max(self._longest_read, padded)
        return "whole" if padded - count >= words / 2 else "cut"

    def _reads_every_page(self, messages: list[ChatMessage], count: int) -> bool:
        """Whether the count changes when a page is left out. Some servers read only so many."""
        fewer = counted_tokens(self._probe(_without_a_page(messages)))
        return fewer is None or abs(count - fewer) >= FEWEST_TOKENS_OF_AN_IMAGE

    def _fits(self, messages: list[ChatMessage], reply: Outcome, count: int) -> bool:
        # Heavy padding first, since a pass then covers longer prompts too. Else the least padding.
        room = _room_for(reply)
        finding = self._grows(messages, count, max(count // 2, min(count, 8192)) + 2 * room)
        if finding != "whole":
            finding = self._grows(messages, count, room)
        if finding == "unknown":
            self._failed_probes += 1
            return count >= fewest_tokens(messages)
        if finding == "whole":
            estimate = estimated_tokens(messages, self._settings)
            self._ratios[count_images(messages) > 0].append(count / estimate)
        return finding == "whole"

    def is_whole(
        self, messages: list[ChatMessage], reply: Outcome, trial_tokens: int, counts_images: bool
    ) -> bool:
        """Whether the server read the whole prompt, found by sending a probe if need be.

        `trial_tokens` and `counts_images` come from the trial calls.
        """
        with self._lock:
            if (count := counted_tokens(reply)) is None:
                return True
            if fills_context(reply, self._settings):
                return False
            # A count that is the same as for the trial call says nothing of this prompt.
            if count == trial_tokens or not self._can_probe:
                return count >= fewest_tokens(messages)
            if not (
                self._is_within_window(messages, reply, count) or self._fits(messages, reply, count)
            ):
                return False
            if (pages := count_images(messages)) > self._most_pages:
                if counts_images and not self._reads_every_page(messages, count):
                    return False
                self._most_pages = pages
            return True
