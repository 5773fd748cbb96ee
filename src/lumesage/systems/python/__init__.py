"""A system that is a Python function from messages to text, such as an agent with tools.

`Answer` and `Function` are for a study's own code: see docs/how-to/add-a-system.md.
"""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from inspect import isclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, JsonValue, StrictStr, field_validator, model_validator

from lumesage.core.errors import UserError
from lumesage.core.files import digest, file_digest
from lumesage.core.settings.base import Section
from lumesage.core.settings.study import input_path
from lumesage.core.settings.systems import LiveSettings, is_loopback, variable_name
from lumesage.core.study_code import load_target, wrong_arguments

if TYPE_CHECKING:
    from lumesage.systems.calling import Caller, Context


class Answer(Section):
    """What a function may return in place of a bare text."""

    text: StrictStr | None = None
    status: Literal[
        "ok",
        "truncated",
        "filtered",
        "context_overflow",
        "rejected",
        "rate_limited",
        "server_error",
        "timeout",
    ] = "ok"
    # Kept with the call and never scored. An agent's tool calls can go here.
    reasoning: str | None = None
    # The version of the model that answered.
    model: str | None = None
    input_tokens: int | None = Field(None, ge=0, lt=2**53)
    output_tokens: int | None = Field(None, ge=0, lt=2**53)
    # In the study's currency. It takes the place of the cost by `price`.
    cost: float | None = Field(None, ge=0)

    def __init__(self, text: str | None = None, **details: Any) -> None:
        super().__init__(**{"text": text, **details})


class Function(LiveSettings):
    """The base of `kind: python`, and of a study's own kind, which adds settings and `answer`."""

    # Every host that the code sends prompts to, or `localhost` for none. LumeSage cannot see that.
    host: str | list[str] | None = None
    # The model behind the function, so that graders are not shown its name.
    model: str | None = Field(None, min_length=1)
    # To be changed when the replies change for a reason that is in no file, such as a new index.
    version: str | None = None
    # Files and folders that the code reads, and that decide its replies.
    files: list[str] = Field(default_factory=list)
    api_key_env: Annotated[str, AfterValidator(variable_name)] | None = None
    trial_call: bool = True
    # Each call under way has a process of its own, which loads the code and any model anew.
    concurrency: int = Field(1, ge=1, le=64)

    operational: ClassVar[frozenset[str]] = LiveSettings.operational.union(
        {"host", "api_key_env", "trial_call"}
    )

    @abstractmethod
    def answer(self, messages: list[dict[str, Any]]) -> Any:
        """Returns a text or an `Answer`. It may be async."""

    @field_validator("host")
    @classmethod
    def _names_alone(cls, given: str | list[str] | None) -> str | list[str] | None:
        hosts = [given] if isinstance(given, str) else given
        is_bad = (not (re.fullmatch(r"[\w.-]+", host) or is_loopback(host)) for host in hosts or ())
        if hosts == [] or any(is_bad):
            raise ValueError(
                "give a host's name alone, such as api.example.com, or a list of them, or "
                "localhost if nothing leaves this machine"
            )
        return given

    @model_validator(mode="after")
    def _has_no_set(self) -> Self:
        for name, value in self:
            if isinstance(value, set | frozenset):
                raise ValueError(
                    f"declare {name} as a list. A set has another order in each run, so every "
                    "prompt would be asked again"
                )
        return self

    @property
    def recipients(self) -> list[str] | None:
        if self.host is None:
            return None
        hosts = map(str.lower, [self.host] if isinstance(self.host, str) else self.host)
        return [host for host in hosts if not is_loopback(host)]

    @property
    def study_code(self) -> tuple[str, str]:
        return "kind", self.kind

    @property
    def address(self) -> str:
        return f"python:{self.study_code[1]}"

    @property
    def model_name(self) -> str:
        return self.model or self.study_code[1]

    @property
    def secret_variables(self) -> list[str]:
        return [self.api_key_env] if self.api_key_env else []

    @property
    def description(self) -> str:
        if self.recipients is None:
            return "function"
        return "remote_function" if self.recipients else "local_function"

    def listed_files(self, name: str) -> dict[str, Path]:
        """Every file that `files` lists, including those inside listed folders."""
        found = {}
        for listed in self.files:
            if not (path := input_path(listed)).exists():
                raise UserError(f"system.{name}.files lists {listed}, which does not exist.")
            for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
                inside = file.relative_to(path)
                is_hidden = any(part.startswith((".", "__pycache__")) for part in inside.parts)
                if file.is_file() and not is_hidden:
                    found[(Path(listed) / inside).as_posix()] = file
        return found

    def input_files(self, name: str) -> dict[str, dict[str, Path]]:
        return {"files": self.listed_files(name)}

    def files_digest(self, name: str) -> str | None:
        files = {listed: file_digest(path) for listed, path in self.listed_files(name).items()}
        return digest(files)[:16] if files else None

    def reply_settings(self, name: str) -> dict[str, Any]:
        """All that decides a reply, beside the model's name. LumeSage's own code is no part."""
        own = self.model_dump(mode="json", exclude=set(Function.model_fields))
        if self.study_code[0] == "kind":  # its `answer` may pass this on to a model
            own["max_tokens"] = self.max_tokens
        return {
            "code": self.study_code_digest(name),
            "files": self.files_digest(name),
            "version": self.version,
            # A digest, since this is printed when it changes, and a setting may be confidential.
            "settings": digest(own)[:16],
        }

    def locked(self, name: str) -> dict[str, Any]:
        own = self.reply_settings(name)
        digests = {"files_digest": own["files"], "settings_digest": own["settings"]}
        return super().locked(name) | digests

    def is_same_model(self, name: str, identity: Mapping[str, Any]) -> bool:
        is_same_code = identity.get("body") == self.reply_settings(name)
        return is_same_code and super().is_same_model(name, identity)

    def load(self, name: str) -> Callable[[list[dict[str, Any]]], Any]:
        """The function to call. Only a worker process does this."""
        return self.answer

    def connect(self, context: "Context") -> "Caller":
        from lumesage.systems.python.system import FunctionCaller

        return FunctionCaller(self, context)


class Python(Function):
    kind: Literal["python"]
    target: str
    # Passed to the function as keyword arguments.
    options: dict[str, JsonValue] = Field(default_factory=dict)

    @field_validator("target")
    @classmethod
    def _module_and_function(cls, target: str) -> str:
        if not re.fullmatch(r"[\w.]+(?<!\.py):\w+", target):
            raise ValueError(
                "write it as module:function. For the function `answer` in the study's file "
                "systems/mine.py, that is systems.mine:answer"
            )
        return target

    @property
    def study_code(self) -> tuple[str, str]:
        return "target", self.target

    def answer(self, messages: list[dict[str, Any]]) -> Any:
        return load_target(self.target, "target")(messages, **self.options)

    def load(self, name: str) -> Callable[[list[dict[str, Any]]], Any]:
        """Loads the function, and checks its name and arguments before any call."""
        function = load_target(self.target, setting := f"system.{name}.target")
        if isclass(function) or not callable(function):
            raise UserError(f"{setting} names {self.target}, which is not a function.")
        if problem := wrong_arguments(function, [], **self.options):
            raise UserError(
                f"{self.target} cannot be called: {problem}. It gets the messages first, and then "
                f"each of system.{name}.options by its name."
            )
        return partial(function, **self.options)
