"""Runs a job against the call store alone, to find what it would send, and why."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lumesage.core.records.calls import Call, Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.core.settings.systems import LiveSettings
from lumesage.systems.call_store import Entry, address_called
from lumesage.systems.calling import Caller, Job, Result
from lumesage.systems.limits import LIMIT_GROWTH, Size, exceeded_limits, size_of
from lumesage.systems.messages import with_system_prompt


def _fields(request: dict[str, Any]) -> dict[str, Any]:
    system = request["system"]
    return {"base_url": system["base_url"], "model": system["model"], **system["body"]}


def _contents(request: dict[str, Any]) -> dict[str, list[Any]]:
    def parts(key: str, *roles: str) -> list[Any]:
        own = (message for message in request["messages"] if message["role"] in roles)
        return [part[key] for message in own for part in message["parts"] if key in part]

    return {
        "the instructions": parts("text", "system"),
        "the prompt's text": parts("text", "user"),
        "the page images": parts("sha256", "user"),
        "an earlier turn": parts("text", "assistant"),
    }


def why_missing(request: dict[str, Any], earlier: dict[str, Any] | None) -> str:
    """How a request differs from the last one for its item. A patient's text is never quoted."""
    if earlier is None or not address_called(earlier):
        return "not asked before"
    if earlier == request:
        return "failed before, or was cut short"
    old, new, old_contents = _fields(earlier), _fields(request), _contents(earlier)
    changes = [
        f"{name} from {json.dumps(old.get(name))} to {json.dumps(new.get(name))}"
        for name in sorted(old | new)
        if json.dumps(old.get(name), sort_keys=True) != json.dumps(new.get(name), sort_keys=True)
    ]
    changes += [name for name, parts in _contents(request).items() if parts != old_contents[name]]
    return "changed: " + ("; ".join(changes) or "the order of text and images")


class DryRunCaller(Caller):
    """Stands in for `caller`, and counts the calls that it would send to a live system.

    A call that is not stored comes back as `no_reply`. `settings` are None unless it is live.
    """

    def __init__(self, caller: Caller, settings: LiveSettings | None) -> None:
        super().__init__(caller.system, caller.store)
        self._caller, self.settings = caller, settings
        self._seen: set[str] = set()
        self.calls = self.input_tokens = self.images = self.over_limit = 0
        self.reasons: Counter[str] = Counter()
        self.examples: dict[str, Call] = {}
        # For each limit that is exceeded, the highest value that any prompt needs.
        self.needs: dict[str, float] = {}

    def can_reuse(self, stored: Entry, messages: list[ChatMessage]) -> bool:
        return self._caller.can_reuse(stored, messages)

    def _count(self, size: Size) -> None:
        self.calls += 1
        self.input_tokens += size.input_tokens
        self.images += size.images

    def expect_turns(self, messages: list[ChatMessage], turns: int) -> None:
        """Counts a dialogue's later turns, assuming that each earlier reply has `max_tokens`."""
        if settings := self.settings:
            size = size_of(with_system_prompt(messages, settings.system_prompt), settings)
            for turn in range(1, turns + 1):
                grown = size.input_tokens + turn * settings.max_tokens
                self._count(size._replace(input_tokens=grown))

    @property
    def output_tokens(self) -> int:
        return self.calls * self.settings.max_tokens if self.settings else 0

    @property
    def cost(self) -> float | None:
        price = self.settings.price if self.settings else None
        return price.of(self.input_tokens, self.output_tokens) if price else None

    @property
    def cost_at_ceiling(self) -> float:
        """The cost if every reply were cut off and asked for again, up to the ceiling."""
        if not (self.settings and self.settings.price):
            return 0
        limits = [self.settings.max_tokens]
        while limits[-1] < self.settings.ceiling:
            limits.append(min(LIMIT_GROWTH * limits[-1], self.settings.ceiling))
        return self.settings.price.of(self.input_tokens * len(limits), self.calls * sum(limits))

    def _send(self, call: Call, messages: list[ChatMessage], earlier: Outcome | None) -> Outcome:
        if not (self.settings and self.store):
            return Outcome("no_reply")
        if needs := exceeded_limits(size := size_of(messages, self.settings), self.settings):
            self.over_limit += 1
            self.needs |= {name: max(n, self.needs.get(name, 0)) for name, n in needs.items()}
            return Outcome("over_limit")
        if call.key not in self._seen:
            self._seen.add(call.key)
            self._count(size)
            reason = why_missing(json.loads(call.request), self.store.earlier_request(call))
            self.reasons[reason] += 1
            self.examples.setdefault(reason, call)
        return Outcome("no_reply")

    def each(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        return map(work, jobs)
