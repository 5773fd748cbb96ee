"""What a study folder has spent, and the cap on it."""

import threading
from math import inf
from pathlib import Path

from lumesage.records.errors import UserError
from lumesage.records.files import locked
from lumesage.records.store import Store

_TOTAL = "total"


class Budget:
    """A call is entered at its dearest before it is sent, so a kill cannot hide what it cost."""

    def __init__(self, state: Path, cap: float | None, currency: str) -> None:
        self.cap, self.currency = cap, currency
        self._ledger, self._lock_file = Store(state / "spent"), state / "locks" / "spent"
        self._settled = threading.Condition()
        self._under_way = 0
        self.spent_here = 0.0

    @property
    def spent(self) -> float:
        return float(self._ledger.get(_TOTAL) or 0)

    def money(self, amount: float) -> str:
        return f"{amount:,.{2 if amount >= 1 or not amount else 4}f} {self.currency}"

    def _enter(self, amount: float, cap: float = inf) -> bool:
        with locked(self._lock_file):
            total = round(self.spent + amount, 12)
            if total <= cap:
                self._ledger.put(_TOTAL, total)
            return total <= cap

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
