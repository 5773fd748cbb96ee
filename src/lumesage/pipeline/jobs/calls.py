"""Connects a job to the endpoints that it calls, and runs it: first as a dry run, then for real."""

import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.locks import locked
from lumesage.core.records.calls import Call, status_of
from lumesage.core.settings.study import workspace
from lumesage.core.settings.systems import Terms
from lumesage.core.tables import table_writer
from lumesage.pipeline.jobs import environment
from lumesage.pipeline.jobs.process import say
from lumesage.systems.budget import Budget
from lumesage.systems.call_store import CallStore
from lumesage.systems.calling import Caller, System
from lumesage.systems.dry_run import Rehearsal
from lumesage.systems.endpoint import EndpointSystem
from lumesage.systems.endpoint_caller import EndpointCaller
from lumesage.systems.pacing import Pacer, Schedule
from lumesage.systems.trial import Trial


class Switchboard:
    def __init__(self, terms: Terms, is_rehearsal: bool = False, state: Path | None = None) -> None:
        self.terms, self.is_rehearsal = terms, is_rehearsal
        self._state = state or workspace() / paths.STATE
        self.store = CallStore(self._state)
        self.budget = Budget(self._state, terms.budget, terms.currency)
        self._run = environment.run_name() or uuid.uuid4().hex
        self.callers: list[tuple[str, Caller]] = []
        addresses = {endpoint.base_url for endpoint in terms.endpoints.values()}
        schedules = {url: Schedule(self._lock_of(url).with_suffix(".rest")) for url in addresses}
        # A model that is tested and also plays the user has one set of limits for both.
        self._pacers = {
            name: Pacer(settings, schedules[settings.base_url])
            for name, settings in terms.endpoints.items()
        }

    def _lock_of(self, base_url: str) -> Path:
        return self._state / "locks" / digest(base_url)[:16]

    def system(self, name: str, schema: dict[str, Any] | None = None) -> EndpointSystem:
        settings, pacer = self.terms.endpoints[name], self._pacers[name]
        return EndpointSystem(name, settings, self.budget, pacer, schema, self.terms.is_private)

    def trial(self, system: EndpointSystem) -> Trial:
        return Trial(system, self.store, self._state / "trial.jpg", self._run)

    def endpoint(self, name: str, schema: dict[str, Any] | None = None) -> Caller:
        system = self.system(name, schema)
        if self.is_rehearsal:
            self.callers.append((name, Rehearsal(system, self.store, system.settings)))
        else:
            self.callers.append((name, EndpointCaller(system, self.store, self.trial(system))))
        return self.callers[-1][1]

    def built_in(self, name: str, system: System) -> Caller:
        kind = Rehearsal if self.is_rehearsal else Caller
        self.callers.append((name, kind(system, self.store)))
        return self.callers[-1][1]

    @property
    def forecasts(self) -> list[tuple[str, Rehearsal]]:
        return [(n, c) for n, c in self.callers if isinstance(c, Rehearsal) and c.settings]

    def take_failures(self) -> list[str]:
        """A message for each endpoint whose failed calls would be no fair part of a score."""
        callers = (caller for _, caller in self.callers if isinstance(caller, EndpointCaller))
        return [message for caller in callers if (message := caller.take_failures())]

    @contextmanager
    def turn(self, names: Iterable[str], when_busy: Callable[[], None]) -> Iterator[None]:
        """One job at a time calls an endpoint, so its limits hold and no call is made twice.

        Under a budget all paying jobs take turns, or what one set aside would stop another.
        """
        endpoints = [self.terms.endpoints[name] for name in names]
        locks = {self._lock_of(endpoint.base_url) for endpoint in endpoints}
        if self.terms.budget is not None and any(e.price and e.price.of(1, 1) for e in endpoints):
            locks.add(self._state / "locks" / "budget")
        with ExitStack() as held:
            for lock in sorted(locks):
                held.enter_context(locked(lock, when_busy))
            yield


# Gives the calls of each prompt, or of each criterion.
Work = Callable[[Switchboard], Iterator[list[Call]]]

_PROGRESS_EVERY_SECONDS = 10


def reasons_for_calls(name: str, forecast: Rehearsal) -> Iterator[str]:
    for reason, count in forecast.reasons.most_common():
        example = forecast.examples[reason]
        yield f"{name}: {count:,} not in the store, {reason} (such as {example.item_id})"


def over_limit(name: str, forecast: Rehearsal) -> str | None:
    if not forecast.over_limit:
        return None
    needs = ", ".join(
        f"system.{name}.{limit} is {getattr(forecast.settings, limit):g} and they need {need:g}"
        + (" by the estimate of bytes_per_token and tokens_per_image" * (limit == "context_tokens"))
        for limit, need in forecast.needs.items()
    )
    return (
        f"{forecast.over_limit:,} prompts are too large for {name}: {needs}. No page is ever "
        "dropped. Choose other tracks or fewer items.reports_shown, or set "
        f"system.{name}.over_limit=record to count them as failed."
    )


class _Progress:
    def __init__(self, label: str, total: int, expected_calls: int, board: Switchboard) -> None:
        self._label, self._total, self._expected, self._board = label, total, expected_calls, board
        self._started = time.monotonic()
        self.statuses: Counter[str] = Counter()

    def line(self, is_last: bool = False) -> str:
        statuses, callers = self.statuses.copy(), [caller for _, caller in self._board.callers]
        done, seconds = statuses.total(), time.monotonic() - self._started
        calls, budget = sum(caller.calls_made for caller in callers), self._board.budget
        counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
        parts = [f"{self._label}: {done} of {self._total}" + (f" ({counts})" if counts else "")]
        parts.append(f"{calls} new calls")
        if self._expected:
            failed = sum(caller.calls_failed for caller in callers)
            parts[-1] += f", {failed} failed, {60 * calls / seconds:,.1f} a minute"
            has_price = any(self._board.terms.endpoints[name].price for name in self._names())
            parts.append(f"{budget.money(budget.spent_here)} spent" if has_price else "no price")
        made, due = (calls, self._expected) if self._expected else (done, self._total)
        if not is_last and 0 < made < due:
            parts.append(f"about {timedelta(seconds=round(seconds * (due - made) / made))} left")
        return "; ".join(parts)

    def _names(self) -> list[str]:
        return [name for name, _ in self._board.callers if name in self._board.terms.endpoints]

    def tell_until(self, ended: threading.Event) -> None:
        while not ended.wait(_PROGRESS_EVERY_SECONDS):
            say(self.line())


def _rehearse(label: str, terms: Terms, work: Work) -> tuple[int, int]:
    """How many prompts or criteria there are, and how many calls they may take."""
    board = Switchboard(terms, is_rehearsal=True)
    total = sum(1 for _ in work(board))
    for name, forecast in board.forecasts:
        if (problem := over_limit(name, forecast)) and terms.endpoints[name].over_limit == "stop":
            raise UserError(problem)
    for name, forecast in board.forecasts:
        for line in reasons_for_calls(name, forecast):
            say(line if label.endswith(f" {name}") else f"{label}, {line}")
    return total, sum(forecast.calls for _, forecast in board.forecasts)


class _IncompleteError(UserError):
    pass


def _pin(pinned: Path, board: Switchboard, work: Work, progress: _Progress) -> None:
    """Nothing is pinned while a call has failed, so the next run takes the job up by itself."""
    progress.statuses.clear()
    with table_writer(pinned, Call, rows_per_group=250) as add:
        for calls in work(board):
            progress.statuses[status_of(calls)] += 1
            add(calls)
        if failures := board.take_failures():
            raise _IncompleteError("\n".join(failures))


def perform(
    label: str, pinned: Path, terms: Terms, endpoints: Sequence[str], work: Work, total: int = 0
) -> None:
    """`endpoints` are those that `work` may call. With none, give the `total`."""
    board, expected, ended = Switchboard(terms), 0, threading.Event()
    with board.turn(endpoints, lambda: say(f"{label}: waiting for another job on its endpoint")):
        if endpoints:
            total, expected = _rehearse(label, terms, work)
        progress = _Progress(label, total, expected, board)
        threading.Thread(target=progress.tell_until, args=(ended,), daemon=True).start()
        try:
            try:
                _pin(pinned, board, work, progress)
            except _IncompleteError:
                say(f"{label}: asking again what has failed")
                _pin(pinned, board, work, progress)
        finally:
            ended.set()
            say(progress.line(is_last=True))
