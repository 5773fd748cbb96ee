"""What a study folder has spent, and the cap on it."""

import os
import threading
from functools import cached_property
from math import inf
from pathlib import Path

from filelock import lock_descriptor

from lumesage.core.errors import UserError
from lumesage.core.locks import machine_id

_WIDTH = 64


def _amount(ledger: Path, written: bytes) -> float:
    try:
        return float(written or 0)
    except ValueError:
        raise UserError(f"{ledger} is damaged. Write in it the sum spent.") from None


class Budget:
    """A call is entered at its dearest before it is sent, so a kill cannot hide what it cost."""

    def __init__(self, state: Path, cap: float | None, currency: str) -> None:
        self.cap, self.currency = cap, currency
        self._ledgers = state / "spent"
        self._settled = threading.Condition()
        self._under_way = 0
        self.spent_here = 0.0

    @cached_property
    def _ledger(self) -> Path:
        """One for each machine, because `flock` may not reach another."""
        self._ledgers.mkdir(parents=True, exist_ok=True)
        return self._ledgers / machine_id(self._ledgers)

    @property
    def spent(self) -> float:
        return round(
            sum(_amount(path, path.read_bytes()) for path in self._ledgers.glob("[!.]*")), 12
        )

    def money(self, amount: float) -> str:
        return f"{amount:,.{2 if amount >= 1 or not amount else 4}f} {self.currency}"

    def _enter(self, amount: float, cap: float = inf) -> bool:
        """Every call queues here twice, so the total is overwritten in place, in one write."""
        ledger = os.open(self._ledger, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            lock_descriptor(ledger, poll_interval=0.001)
            if cap < inf and round(self.spent + amount, 12) > cap:
                return False
            total = round(_amount(self._ledger, os.read(ledger, _WIDTH)) + amount, 12)
            os.pwrite(ledger, str(total).ljust(_WIDTH).encode(), 0)
            return True
        finally:
            os.close(ledger)

    def reserve(self, dearest: float) -> None:
        with self._settled:
            while not self._enter(dearest, inf if self.cap is None else self.cap):
                # Calls under way mostly cost less than was set aside for them.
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
            self._enter(cost - reserved)
            self.spent_here += cost
