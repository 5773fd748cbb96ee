"""Carries out a job of calls: rehearsed first, then made, reported on and pinned."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from lumesage.records.calls import Call, status_of
from lumesage.records.errors import UserError
from lumesage.records.tables import table_writer
from lumesage.settings.systems import Terms
from lumesage.steps.running import say
from lumesage.steps.switchboard import Switchboard
from lumesage.systems.rehearsal import Rehearsal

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
