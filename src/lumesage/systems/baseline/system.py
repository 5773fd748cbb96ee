"""Hands each question to the solver that knows its answer format."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any

from lumesage.core.fingerprint import fingerprint
from lumesage.core.records.calls import Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.pages.lines.report import Rebuild, rebuild_lines
from lumesage.pages.ocr.reader import PageReader
from lumesage.systems.baseline import lab_tasks, prose_tasks
from lumesage.systems.baseline.reading import ParsedPrompt, PromptReading

# Each gives None for a question that is not of its kind.
_SOLVERS: tuple[Callable[[ParsedPrompt], dict[str, Any] | None], ...] = (
    lab_tasks.solve_locate,
    lab_tasks.solve_comparability,
    lab_tasks.solve_change,
    prose_tasks.solve_integration,
    lab_tasks.solve_missing,
    prose_tasks.solve_readers,
    prose_tasks.solve_dialogue,
    lab_tasks.solve_perturbation,
)


def solve(asked: ParsedPrompt) -> dict[str, Any]:
    return next(filter(None, (solver(asked) for solver in _SOLVERS)), {"status": "insufficient"})


class BaselineSystem:
    name = "baseline"
    concurrency = repeats = 1
    takes_images = True
    system_prompt: str | None = None

    def __init__(self, reader: PageReader, rebuild: Rebuild = rebuild_lines) -> None:
        self._reader, self._reading = reader, PromptReading(reader, rebuild)

    def identity(self, has_images: bool) -> dict[str, Any]:
        return {
            "baseline": fingerprint(__name__),
            "ocr": self._reader.identity if has_images else None,
        }

    def reply(self, messages: list[ChatMessage]) -> str:
        return json.dumps(solve(self._reading.read(messages)), ensure_ascii=False)

    def ask(self, messages: list[ChatMessage]) -> Outcome:
        started_at, clock = datetime.now(UTC).isoformat(), time.monotonic()
        text = self.reply(messages)
        seconds = time.monotonic() - clock
        return Outcome("ok", text, served_model=self.name, started_at=started_at, seconds=seconds)

    def tries(
        self, messages: list[ChatMessage], repeat: int, stop: threading.Event
    ) -> Iterator[Outcome]:
        yield self.ask(messages)
