"""What a study folder has spent, and the cap on it."""

import fcntl
import os
import threading
from math import inf
from pathlib import Path

from lumesage.records.errors import UserError

_WIDTH = 64


class Budget:
    """A call is entered at its dearest before it is sent, so a kill cannot hide what it cost."""

    def __init__(self, state: Path, cap: float | None, currency: str) -> None:
        self.cap, self.currency = cap, currency
        self._ledger = state / "spent" / "total"
        self._settled = threading.Condition()
        self._under_way = 0
        self.spent_here = 0.0

    def _total(self, written: bytes) -> float:
        try:
            return float(written or 0)
        except ValueError:
            raise UserError(f"{self._ledger} is damaged. Write in it the sum spent.") from None

    @property
    def spent(self) -> float:
        return self._total(self._ledger.read_bytes()) if self._ledger.exists() else 0

    def money(self, amount: float) -> str:
        return f"{amount:,.{2 if amount >= 1 or not amount else 4}f} {self.currency}"

    def _enter(self, amount: float, cap: float = inf) -> bool:
        """Every call queues here twice, so the total is overwritten in place, in one write."""
        ledger = os.open(self._ledger, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            fcntl.flock(ledger, fcntl.LOCK_EX)
            total = round(self._total(os.read(ledger, _WIDTH)) + amount, 12)
            if total <= cap:
                os.pwrite(ledger, str(total).ljust(_WIDTH).encode(), 0)
            return total <= cap
        finally:
            os.close(ledger)

    def reserve(self, dearest: float) -> None:
        self._ledger.parent.mkdir(parents=True, exist_ok=True)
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
