"""Spaces an endpoint's requests evenly, and holds them all back when it asks for a pause."""

import socket
import threading
import time
from concurrent.futures import CancelledError
from math import inf
from pathlib import Path

from lumesage.core.files import read_shared_text, write_shared_text
from lumesage.core.settings.systems import Endpoint


def pause(seconds: float, stop: threading.Event) -> None:
    if stop.wait(seconds):
        raise CancelledError


class Schedule:
    """When an address may next be called. The `note` carries that from one job to the next."""

    def __init__(self, note: Path) -> None:
        self._note = note
        self._lock = threading.Lock()
        self._free_at: float | None = None

    def _inherited_rest(self) -> float:
        try:
            host, since, rest = (read_shared_text(self._note) or "").split()
            # Another machine's clock cannot say how much of the rest has passed.
            passed = max(0, time.time() - float(since)) if host == socket.gethostname() else 0
            return float(rest) - passed
        except ValueError:
            return 0

    def _wait(self) -> float:
        if self._free_at is None:
            self._free_at = self._inherited_rest() + time.monotonic()
        return self._free_at - time.monotonic()

    def _rest(self, seconds: float) -> None:
        if seconds > 0:
            self._note.parent.mkdir(parents=True, exist_ok=True)
            write_shared_text(self._note, f"{socket.gethostname()} {time.time()} {seconds}")
            self._free_at = time.monotonic() + seconds

    def hold(self, seconds: float) -> None:
        with self._lock:
            if seconds > self._wait():
                self._rest(seconds)

    def take_turn(self, rest: float, stop: threading.Event) -> None:
        while True:
            with self._lock:
                if (wait := self._wait()) <= 0:
                    self._rest(rest)
                    return
            pause(wait, stop)


class Pacer:
    """One system's limits, on the schedule that it shares with all others at its address."""

    def __init__(self, settings: Endpoint, schedule: Schedule) -> None:
        self.places = threading.Semaphore(settings.concurrency)
        self._per_request = 60 / (settings.requests_per_minute or inf)
        self._per_token = 60 / (settings.tokens_per_minute or inf)
        self._schedule = schedule

    def hold(self, seconds: float) -> None:
        self._schedule.hold(seconds)

    def take_turn(self, tokens: int, stop: threading.Event) -> None:
        self._schedule.take_turn(max(self._per_request, tokens * self._per_token), stop)
