"""The limits on calls to a live system: a request's size, the rate of calls, and the budget."""

import json
import os
import socket
import threading
import time
from concurrent.futures import CancelledError
from functools import cached_property
from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

from filelock import lock_descriptor

from lumesage.core.errors import UserError
from lumesage.core.files import read_shared_text, write_shared_text
from lumesage.core.locks import machine_id
from lumesage.core.records.items import ChatMessage
from lumesage.core.settings.systems import LiveSettings
from lumesage.systems.messages import count_images, text_of

_TOKENS_PER_MESSAGE = 8
_JSON_BYTES_PER_PART = 100
_LEDGER_BYTES = 64
# A reply that was cut off is asked for again with this many times the limit.
LIMIT_GROWTH = 4


class Size(NamedTuple):
    """A request's size. `input_tokens` is an estimate: only the server has the tokeniser."""

    input_tokens: int
    images: int
    largest_image_mib: float
    request_mib: float


def base64_length(image: Path) -> int:
    return 4 * ceil(image.stat().st_size / 3)


def estimated_tokens(messages: list[ChatMessage], settings: LiveSettings) -> int:
    text = len(text_of(messages).encode()) / settings.bytes_per_token
    images = count_images(messages) * settings.tokens_per_image
    return ceil(text + images + len(messages) * _TOKENS_PER_MESSAGE)


def size_of(messages: list[ChatMessage], settings: LiveSettings) -> Size:
    parts = [part for message in messages for part in message["parts"]]
    images = [base64_length(Path(part["image"])) for part in parts if "image" in part]
    text = sum(len(json.dumps(part.get("text", ""), ensure_ascii=False).encode()) for part in parts)
    request = text + sum(images) + len(parts) * _JSON_BYTES_PER_PART
    largest = max(images, default=0)
    return Size(estimated_tokens(messages, settings), len(images), largest / 2**20, request / 2**20)


def exceeded_limits(size: Size, settings: LiveSettings) -> dict[str, float]:
    """Each setting that the request exceeds, with the value that it would need."""
    needed = {
        "max_images": size.images,
        "max_image_mib": ceil(size.largest_image_mib * 100) / 100,
        "max_request_mib": ceil(size.request_mib * 100) / 100,
        "context_tokens": size.input_tokens + settings.max_tokens,
    }
    return {name: need for name, need in needed.items() if need > (getattr(settings, name) or need)}


def pause(seconds: float, stop: threading.Event) -> None:
    if stop.wait(seconds):
        raise CancelledError


class Schedule:
    """When an address may next be called. That is kept in `file`, so the next job waits too."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._free_at: float | None = None

    def _wait_left_by_last_job(self) -> float:
        try:
            host, since, seconds = (read_shared_text(self._file) or "").split()
            # Another machine's clock cannot say how much of the wait has passed.
            passed = max(0, time.time() - float(since)) if host == socket.gethostname() else 0
            return float(seconds) - passed
        except ValueError:
            return 0

    def _seconds_to_wait(self) -> float:
        if self._free_at is None:
            self._free_at = self._wait_left_by_last_job() + time.monotonic()
        return self._free_at - time.monotonic()

    def _block_for(self, seconds: float) -> None:
        if seconds > 0:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_shared_text(self._file, f"{socket.gethostname()} {time.time()} {seconds}")
            self._free_at = time.monotonic() + seconds

    def hold(self, seconds: float) -> None:
        """Lets no call start for this long."""
        with self._lock:
            if seconds > self._seconds_to_wait():
                self._block_for(seconds)

    def take_turn(self, interval: float, stop: threading.Event) -> None:
        """Waits until the address is free, and then blocks it for `interval` seconds."""
        while True:
            with self._lock:
                if (wait := self._seconds_to_wait()) <= 0:
                    self._block_for(interval)
                    return
            pause(wait, stop)


class Pacer:
    """Applies one system's rate limits to the schedule that all systems at its address share."""

    def __init__(self, settings: LiveSettings, schedule: Schedule) -> None:
        self.slots = threading.Semaphore(settings.concurrency)
        self._per_request = 60 / (settings.requests_per_minute or inf)
        self._per_token = 60 / (settings.tokens_per_minute or inf)
        self._schedule = schedule

    def hold(self, seconds: float) -> None:
        self._schedule.hold(seconds)

    def take_turn(self, tokens: int, stop: threading.Event) -> None:
        self._schedule.take_turn(max(self._per_request, tokens * self._per_token), stop)


def _amount(ledger: Path, written: bytes) -> float:
    try:
        return float(written or 0)
    except ValueError:
        raise UserError(f"{ledger} is damaged. Write in it the sum spent.") from None


class Budget:
    """What the study folder has spent, and the cap on it.

    A call's highest possible cost is reserved before it is sent, and corrected afterwards. So a
    run that is killed cannot hide what it spent.
    """

    def __init__(self, state: Path, cap: float | None, currency: str) -> None:
        self.cap, self.currency = cap, currency
        self._ledgers = state / "spent"
        self._settled = threading.Condition()
        self._under_way = 0
        self.spent_here = 0.0

    @cached_property
    def _ledger(self) -> Path:
        """The file with this machine's total. Each has its own, as `flock` may not span them."""
        self._ledgers.mkdir(parents=True, exist_ok=True)
        return self._ledgers / machine_id(self._ledgers)

    @property
    def spent(self) -> float:
        return round(
            sum(_amount(path, path.read_bytes()) for path in self._ledgers.glob("[!.]*")), 12
        )

    def money(self, amount: float) -> str:
        return f"{amount:,.{2 if amount >= 1 or not amount else 4}f} {self.currency}"

    def _add(self, amount: float, cap: float = inf) -> bool:
        """Adds to the total, unless that would pass `cap`.

        Every call comes here twice, so for speed the file is overwritten in place, in one write.
        """
        ledger = os.open(self._ledger, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            lock_descriptor(ledger, poll_interval=0.001)
            if cap < inf and round(self.spent + amount, 12) > cap:
                return False
            total = round(_amount(self._ledger, os.read(ledger, _LEDGER_BYTES)) + amount, 12)
            os.pwrite(ledger, str(total).ljust(_LEDGER_BYTES).encode(), 0)
            return True
        finally:
            os.close(ledger)

    def reserve(self, highest_cost: float) -> None:
        with self._settled:
            while not self._add(highest_cost, inf if self.cap is None else self.cap):
                # Calls under way mostly cost less than was reserved for them.
                if not self._under_way:
                    raise UserError(
                        f"Stopped at the budget of {self.money(self.cap or 0)}: this folder has "
                        f"spent {self.money(self.spent)}, and the next call could pass it. Every "
                        "reply is kept. Raise `budget` and run again to go on from here."
                    )
                self._settled.wait()
            self._under_way += 1

    def settle(self, reserved: float, cost: float) -> None:
        with self._settled:
            self._under_way -= 1
            self._settled.notify_all()
            self._add(cost - reserved)
            self.spent_here += cost

    def charge(self, cost: float) -> None:
        """Adds the cost of a call that had nothing reserved, as its cost was not known before."""
        with self._settled:
            self._add(cost)
            self.spent_here += cost
