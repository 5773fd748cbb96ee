"""A closed product, whose prompts go out in a file and whose replies come back in one."""

import json
import threading
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import Field, StrictStr, field_validator

from lumesage.core.errors import UserError
from lumesage.core.files import digest, json_lines
from lumesage.core.records.calls import Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.core.settings.base import Section, validate
from lumesage.core.settings.study import input_path
from lumesage.core.settings.systems import SystemSettings
from lumesage.systems.calling import Caller, Context
from lumesage.systems.messages import split_reasoning, with_system_prompt, without_image_paths


def exchange_id(messages: list[ChatMessage], repeat: int) -> str:
    """A prompt's id in an export: a digest, so it reveals nothing and changes with the prompt."""
    return "p" + digest(without_image_paths(messages), repeat)[:23]


class Imported(SystemSettings):
    kind: Literal["imported"]
    model: str = Field(min_length=1)
    # Who gets the prompts, as `authorised` names them.
    host: str = Field(min_length=1)
    replies: str = Field(min_length=1)
    images: bool = True
    repeats: int = Field(1, ge=1, le=100)
    ignore_unknown_ids: bool = False
    on_failure: Literal["stop", "record"] = "stop"

    operational: ClassVar[frozenset[str]] = frozenset({"replies", "host", "on_failure"})

    @property
    def model_name(self) -> str:
        return self.model

    @property
    def times_asked(self) -> int:
        return self.repeats

    @property
    def recipients(self) -> list[str]:
        return [self.host.lower()]

    @property
    def replies_path(self) -> str:
        return self.replies

    @property
    def description(self) -> str:
        return "imported"

    def reply_files(self) -> list[Path]:
        if (path := input_path(self.replies)).is_dir():
            return sorted(p for p in path.glob("[!.]*") if p.suffix.lower() == ".jsonl")
        return [path] if path.is_file() else []

    def input_files(self, name: str) -> dict[str, dict[str, Path]]:
        return {"replies": {path.name: path for path in self.reply_files()}}

    def check_inputs(self, name: str) -> None:
        if not any(file.stat().st_size for file in self.reply_files()):
            raise UserError(
                f"No .jsonl file at {self.replies} holds a reply (system.{name}.replies). "
                "`snakemake export` writes the prompts to be answered."
            )

    def exchange_ids(self, messages: list[ChatMessage]) -> list[str]:
        exported = with_system_prompt(messages, self.system_prompt)
        return [exchange_id(exported, repeat) for repeat in range(self.repeats)]

    def is_same_model(self, name: str, identity: Mapping[str, Any]) -> bool:
        return identity.get("imported") == self.model

    def connect(self, context: Context) -> Caller:
        return _ImportedCaller(_ImportedSystem(self, context), store=None)


class _Line(Section):
    """One line of a file of replies."""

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
    def _ignores_case_and_spaces(cls, given: Any) -> Any:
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
    def _takes_a_json_object(cls, given: Any) -> Any:
        return json.dumps(given, ensure_ascii=False) if isinstance(given, dict) else given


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


class _ImportedSystem:
    """Looks each prompt's reply up in the files."""

    concurrency = 1

    def __init__(self, settings: Imported, context: Context) -> None:
        self._settings, self._context = settings, context
        self.takes_images, self.repeats = settings.images, settings.repeats
        self.system_prompt = settings.system_prompt
        # By id: the reply, and the file and line where it stands.
        self._replies: dict[str, tuple[Outcome, str]] = {}
        self._asked: set[str] = set()
        for where, raw in (found for file in settings.reply_files() for found in json_lines(file)):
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
        self, messages: list[ChatMessage], repeat: int, stop: threading.Event
    ) -> Iterator[Outcome]:
        self._asked.add(exchange := exchange_id(messages, repeat))
        if exchange not in self._replies and self._context.on_unanswered:
            self._context.on_unanswered(exchange, messages)
        yield self._replies[exchange][0] if exchange in self._replies else Outcome("no_reply")

    def check_no_unknown_ids(self) -> None:
        unasked = self._replies.keys() - self._asked
        withdrawn = self._context.withdrawn(unasked)
        unknown = [
            where
            for exchange, (_, where) in self._replies.items()
            if exchange in unasked and exchange not in withdrawn
        ]
        if unknown and not self._settings.ignore_unknown_ids:
            raise UserError(
                f"Replies whose id is no prompt's: {len(unknown)}, the first at {unknown[0]}. "
                "The id is mistyped, or the prompts have changed since the export. To leave such "
                f"replies out, set system.{self._context.name}.ignore_unknown_ids=true."
            )

    def check_none_missing(self) -> None:
        name, missing = self._context.name, self._asked - self._replies.keys()
        if missing and self._settings.on_failure == "stop" and not self._context.on_unanswered:
            raise UserError(
                f"Prompts with no reply in {self._settings.replies}: {len(missing):,}. `snakemake "
                f'export` lists them. Where {name} itself gave none, write "text": null. To count '
                f"them all against it, set system.{name}.on_failure=record."
            )


class _ImportedCaller(Caller):
    system: _ImportedSystem

    def check_finished(self, has_asked_all: bool) -> None:
        if has_asked_all:
            self.system.check_no_unknown_ids()
        self.system.check_none_missing()
