"""Connects a job to the endpoints that it calls, for real or for a rehearsal."""

import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from lumesage.records import layout
from lumesage.records.files import digest
from lumesage.records.turns import locked
from lumesage.settings.study import workspace
from lumesage.settings.systems import Terms
from lumesage.steps import handover
from lumesage.systems.budget import Budget
from lumesage.systems.call_store import CallStore
from lumesage.systems.calling import Caller, System
from lumesage.systems.endpoint import EndpointSystem
from lumesage.systems.endpoint_caller import EndpointCaller
from lumesage.systems.pacing import Pacer, Schedule
from lumesage.systems.rehearsal import Rehearsal
from lumesage.systems.trial import Trial


class Switchboard:
    def __init__(self, terms: Terms, is_rehearsal: bool = False, state: Path | None = None) -> None:
        self.terms, self.is_rehearsal = terms, is_rehearsal
        self._state = state or workspace() / layout.STATE
        self.store = CallStore(self._state)
        self.budget = Budget(self._state, terms.budget, terms.currency)
        self._run = handover.run_name() or uuid.uuid4().hex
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
