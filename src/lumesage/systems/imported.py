"""A closed product, whose prompts go out in a file and whose replies come back in one."""

import json
import threading
from collections.abc import Callable, Container, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, StrictStr, field_validator

from lumesage.core.errors import UserError
from lumesage.core.files import digest, json_lines
from lumesage.core.records.calls import Outcome
from lumesage.core.records.items import Message
from lumesage.core.settings.base import Section, validate
from lumesage.core.settings.systems import Imported
from lumesage.systems.calling import placeless
from lumesage.systems.completions import split_reasoning


class _Line(Section):
    id: StrictStr
    text: StrictStr | None
    status: Literal[
        "ok", "truncated", "filtered", "context_overflow", "rejected", "server_error", "timeout"
    ] = "ok"
    model: str | None = None
    date: str | None = None
    input_tokens: int | None = Field(None, ge=0, lt=2**53)
    output_tokens: int | None = Field(None, ge=0, lt=2**53)
    seconds: float | None = Field(None, ge=0)
    cost: float | None = Field(None, ge=0)

    @field_validator("id", "status", mode="before")
    @classmethod
    def _however_typed(cls, given: Any) -> Any:
        return given.strip().lower() if isinstance(given, str) else given

    @field_validator("date")
    @classmethod
    def _year_first(cls, given: str | None) -> str | None:
        try:
            return datetime.fromisoformat(given.strip()).isoformat() if given else None
        except ValueError:
            raise ValueError(
                f"expected YYYY-MM-DD, with or without a time (got {given!r})"
            ) from None

    @field_validator("text", mode="before")
    @classmethod
    def _also_as_an_object(cls, given: Any) -> Any:
        return json.dumps(given, ensure_ascii=False) if isinstance(given, dict) else given


def reply_files(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(p for p in path.glob("[!.]*") if p.suffix.lower() == ".jsonl")
    return [path] if path.is_file() else []


def exchange_id(messages: list[Message], repeat: int) -> str:
    """Of the prompt's content: a reply cannot land on a changed one, and the id tells nothing."""
    return "p" + digest(placeless(messages), repeat)[:23]


def _outcome(line: _Line, raw: dict[str, Any], model: str) -> Outcome:
    text, reasoning = split_reasoning(line.text or "")
    return Outcome(
        "empty" if line.status == "ok" and not text else line.status,
        text,
        reasoning or None,
        json.dumps(raw, ensure_ascii=False),
        line.model or model,
        line.input_tokens,
        line.output_tokens,
        line.date,
        line.seconds,
        cost=line.cost,
    )


class ImportedSystem:
    concurrency = 1

    def __init__(
        self,
        settings: Imported,
        files: list[Path],
        when_missing: Callable[[str, list[Message]], None] = lambda name, messages: None,
    ) -> None:
        self._settings, self._when_missing = settings, when_missing
        self.takes_images, self.repeats = settings.images, settings.repeats
        self._replies: dict[str, tuple[Outcome, str]] = {}
        self._asked: set[str] = set()
        for where, raw in (found for file in files for found in json_lines(file)):
            # An exported line may come back whole, with the reply added.
            raw = {key.strip().lower(): value for key, value in raw.items() if key != "messages"}
            line = validate(_Line, raw, where)
            outcome = _outcome(line, raw, settings.model)
            first, first_place = self._replies.setdefault(line.id, (outcome, where))
            if first[:2] != outcome[:2]:
                raise UserError(
                    f"{where} and {first_place} give two replies to {line.id}. Keep only one."
                )

    def identity(self, has_images: bool) -> dict[str, Any]:
        return {"imported": self._settings.model}

    def tries(
        self, messages: list[Message], repeat: int, stop: threading.Event
    ) -> Iterator[Outcome]:
        self._asked.add(name := exchange_id(messages, repeat))
        if name not in self._replies:
            self._when_missing(name, messages)
        yield self._replies[name][0] if name in self._replies else Outcome("no_reply")

    @property
    def unasked(self) -> set[str]:
        return self._replies.keys() - self._asked

    def check_all_were_asked(self, system_name: str, withdrawn: Container[str] = ()) -> None:
        """`withdrawn` are ids of prompts about those who have left the study."""
        stray = {name for name in self.unasked if name not in withdrawn}
        unknown = [where for name, (_, where) in self._replies.items() if name in stray]
        if unknown and not self._settings.ignore_unknown_ids:
            raise UserError(
                f"Replies whose id is no prompt's: {len(unknown)}, the first at {unknown[0]}. "
                "The id is mistyped, or the prompts have changed since the export. To leave such "
                f"replies out, set system.{system_name}.ignore_unknown_ids=true."
            )
