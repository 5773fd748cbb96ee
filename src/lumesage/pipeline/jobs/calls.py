"""Connects a job to the systems that it calls, and runs it: first as a dry run, then for real."""

import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, cast

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.locks import locked
from lumesage.core.records.calls import Call, status_of
from lumesage.core.records.withdrawals import withdrawn_keys
from lumesage.core.settings.study import workspace
from lumesage.core.settings.systems import CallSettings, SystemSettings
from lumesage.core.tables import table_writer
from lumesage.pipeline.jobs import environment
from lumesage.pipeline.jobs.process import say
from lumesage.systems.call_store import CallStore
from lumesage.systems.calling import Caller, Context, Kind
from lumesage.systems.dry_run import DryRunCaller
from lumesage.systems.limits import Budget, Pacer, Schedule

_PROGRESS_EVERY_SECONDS = 10


class Connections:
    """One job's callers, and the store, budget and rate limits that they share."""

    def __init__(
        self, settings: CallSettings, is_dry_run: bool = False, state: Path | None = None
    ) -> None:
        self.settings, self.is_dry_run = settings, is_dry_run
        self._state = state or workspace() / paths.STATE
        self.store = CallStore(self._state)
        self.budget = Budget(self._state, settings.budget, settings.currency)
        self._run = environment.run_name() or uuid.uuid4().hex
        self.callers: list[tuple[str, Caller]] = []
        # In a dry run, what each live system would be sent.
        self.forecasts: list[tuple[str, DryRunCaller]] = []
        addresses = {system.address for system in settings.systems.values()}
        schedules = {each: Schedule(self._lock_of(each).with_suffix(".rest")) for each in addresses}
        # A model that is tested and also plays the user has one set of limits for both.
        self._pacers = {
            name: Pacer(system, schedules[system.address])
            for name, system in settings.systems.items()
        }

    def _lock_of(self, address: str) -> Path:
        return self._state / "locks" / digest(address)[:16]

    def context(self, name: str, schema: dict[str, Any] | None = None) -> Context:
        return Context(
            name,
            self.store,
            self.budget,
            self._state,
            self._state / paths.MESSAGES.name,
            self._run,
            self.settings.is_private,
            self._pacers.get(name),
            schema,
            withdrawn=partial(withdrawn_keys, workspace()),
            on_unanswered=(lambda exchange, messages: None) if self.is_dry_run else None,
        )

    def connect(self, system: SystemSettings, context: Context) -> Caller:
        """Makes the caller for a system of any kind. In a dry run, the caller sends nothing."""
        caller = cast(Kind, system).connect(context)
        # A caller with no store only looks its replies up, which a dry run may do too.
        if self.is_dry_run and caller.store:
            caller = DryRunCaller(caller, system.live)
            if system.live:
                self.forecasts.append((context.name, caller))
        self.callers.append((context.name, caller))
        return caller

    def live_caller(self, name: str, schema: dict[str, Any] | None = None) -> Caller:
        return self.connect(self.settings.systems[name], self.context(name, schema))

    def take_failures(self) -> list[str]:
        """A message for each system that has failed calls which it would be unfair to score."""
        return [message for _, caller in self.callers if (message := caller.take_failures())]

    def close(self) -> None:
        for _, caller in self.callers:
            caller.close()

    @contextmanager
    def exclusive(self, names: Iterable[str], when_busy: Callable[[], None]) -> Iterator[None]:
        """Waits until no other job calls these live systems, and closes the callers afterwards.

        With one job at a time, rate limits hold and no call is made twice. Under a budget all
        paying jobs take turns, or what one had reserved would stop another.
        """
        systems = [self.settings.systems[name] for name in names]
        locks = {self._lock_of(system.address) for system in systems}
        if self.settings.budget is not None and any(s.price and s.price.of(1, 1) for s in systems):
            locks.add(self._state / "locks" / "budget")
        with ExitStack() as held:
            for lock in sorted(locks):
                held.enter_context(locked(lock, when_busy))
            held.callback(self.close)
            yield


# A job's work. It yields the calls of each prompt, or of each criterion.
Work = Callable[[Connections], Iterator[list[Call]]]


def reasons_for_calls(name: str, forecast: DryRunCaller) -> Iterator[str]:
    for reason, count in forecast.reasons.most_common():
        example = forecast.examples[reason]
        yield f"{name}: {count:,} not in the store, {reason} (such as {example.item_id})"


def over_limit_message(name: str, forecast: DryRunCaller) -> str | None:
    if not forecast.over_limit:
        return None
    notes = {"context_tokens": " by the estimate of bytes_per_token and tokens_per_image"}
    needs = ", ".join(
        f"system.{name}.{limit} is {getattr(forecast.settings, limit):g} and they need {need:g}"
        + notes.get(limit, "")
        for limit, need in forecast.needs.items()
    )
    return (
        f"{forecast.over_limit:,} prompts are too large for {name}: {needs}. No page is ever "
        "dropped. Choose other tracks or fewer items.reports_shown, or set "
        f"system.{name}.over_limit=record to count them as failed."
    )


class _Progress:
    def __init__(
        self, label: str, total: int, expected_calls: int, connections: Connections
    ) -> None:
        self._label, self._total, self._expected = label, total, expected_calls
        self._connections = connections
        self._started = time.monotonic()
        self.statuses: Counter[str] = Counter()

    def line(self, is_last: bool = False) -> str:
        statuses = self.statuses.copy()
        callers = [caller for _, caller in self._connections.callers]
        done, seconds = statuses.total(), time.monotonic() - self._started
        calls, budget = sum(caller.calls_made for caller in callers), self._connections.budget
        counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
        parts = [f"{self._label}: {done} of {self._total}" + (f" ({counts})" if counts else "")]
        parts.append(f"{calls} new calls")
        if self._expected:
            failed = sum(caller.calls_failed for caller in callers)
            parts[-1] += f", {failed} failed, {60 * calls / seconds:,.1f} a minute"
            live = self._connections.settings.systems
            called = (live[name] for name, _ in self._connections.callers if name in live)
            has_price = budget.spent_here or any(system.price for system in called)
            parts.append(f"{budget.money(budget.spent_here)} spent" if has_price else "no price")
        made, due = (calls, self._expected) if self._expected else (done, self._total)
        if not is_last and 0 < made < due:
            parts.append(f"about {timedelta(seconds=round(seconds * (due - made) / made))} left")
        return "; ".join(parts)

    def print_until(self, ended: threading.Event) -> None:
        while not ended.wait(_PROGRESS_EVERY_SECONDS):
            say(self.line())


def _dry_run(label: str, settings: CallSettings, work: Work) -> tuple[int, int]:
    """Counts the prompts or criteria, and the calls that they may take.

    A prompt that is too large for a system stops the run, if its `over_limit` is `stop`.
    """
    connections = Connections(settings, is_dry_run=True)
    total = sum(1 for _ in work(connections))
    for name, forecast in connections.forecasts:
        problem = over_limit_message(name, forecast)
        if problem and settings.systems[name].over_limit == "stop":
            raise UserError(problem)
    for name, forecast in connections.forecasts:
        for line in reasons_for_calls(name, forecast):
            say(line if label.endswith(f" {name}") else f"{label}, {line}")
    return total, sum(forecast.calls for _, forecast in connections.forecasts)


class _IncompleteError(UserError):
    """Some calls have failed, and may not be scored."""


def _write_calls(output: Path, connections: Connections, work: Work, progress: _Progress) -> None:
    """Does the work and writes its calls to `output`.

    Nothing is written if a call has failed, so that the next run finds the job still due.
    """
    progress.statuses.clear()
    with table_writer(output, Call, rows_per_group=250) as add:
        for calls in work(connections):
            progress.statuses[status_of(calls)] += 1
            add(calls)
        if failures := connections.take_failures():
            raise _IncompleteError("\n".join(failures))


def run_calls(
    label: str,
    output: Path,
    settings: CallSettings,
    called: Sequence[str],
    work: Work,
    total: int = 0,
) -> None:
    """Does the work and writes its calls to `output`. What has failed is asked once more.

    `called` are the live systems that it may call. If there are none, give the `total` of prompts.
    """
    connections, expected, ended = Connections(settings), 0, threading.Event()
    say_waiting = partial(say, f"{label}: waiting for another job on its endpoint")
    with connections.exclusive(called, say_waiting):
        if called:
            total, expected = _dry_run(label, settings, work)
        progress = _Progress(label, total, expected, connections)
        threading.Thread(target=progress.print_until, args=(ended,), daemon=True).start()
        try:
            try:
                _write_calls(output, connections, work, progress)
            except _IncompleteError:
                say(f"{label}: asking again what has failed")
                connections.close()
                _write_calls(output, connections, work, progress)
        finally:
            ended.set()
            say(progress.line(is_last=True))
