"""Spaces an endpoint's requests evenly, and holds them all back when it asks for a pause."""

import threading
import time
from concurrent.futures import CancelledError
from math import inf

from lumesage.settings.systems import Endpoint


def pause(seconds: float, stop: threading.Event) -> None:
    if stop.wait(seconds):
        raise CancelledError


class Pacer:
    def __init__(self, settings: Endpoint) -> None:
        self.places = threading.Semaphore(settings.concurrency)
        self._per_request = 60 / (settings.requests_per_minute or inf)
        self._per_token = 60 / (settings.tokens_per_minute or inf)
        self._lock = threading.Lock()
        self._free_at = -inf

    def hold(self, seconds: float) -> None:
        with self._lock:
            self._free_at = max(self._free_at, time.monotonic() + seconds)

    def take_turn(self, tokens: int, stop: threading.Event) -> None:
        while True:
            with self._lock:
                now = time.monotonic()
                if (wait := self._free_at - now) <= 0:
                    self._free_at = now + max(self._per_request, tokens * self._per_token)
                    return
            pause(wait, stop)
