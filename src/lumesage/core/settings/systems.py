"""What the settings of every kind of system share, and the settings around calling them.

Each kind is a subclass of `SystemSettings` in its own module, under `lumesage.systems` or in a
study. Other code never tests which kind it has. It asks the properties that are defined here.
"""

import re
from collections.abc import Mapping
from datetime import date
from importlib import import_module
from inspect import isabstract
from ipaddress import ip_address
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from lumesage.core.files import digest
from lumesage.core.fingerprint import fingerprint
from lumesage.core.records.calls import Status
from lumesage.core.records.items import ChatMessage
from lumesage.core.settings.base import Section
from lumesage.core.study_code import code_digest, load_target

# The kind `control` is the class `Control` in `lumesage.systems.control`, and so on.
KINDS = ("baseline", "control", "endpoint", "imported", "python")
_CACHE_WRITE_SURCHARGE = 1.25


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def variable_name(name: str) -> str:
    """Refuses a key that was given in place of the name of its environment variable."""
    # A key such as hf_abc would pass for a lower-case name, and be committed in params.yaml.
    if not re.fullmatch("[A-Z_][A-Z0-9_]*", name):
        raise ValueError("give the upper-case name of an environment variable, not the key")
    return name


class SystemSettings(Section):
    """One system's settings. In the methods, `name` is the system's name in the study.

    A subclass also has `connect`: see `lumesage.systems.calling.Kind`.
    """

    kind: str
    # Goes in front of the benchmark's own instructions, in every call to this system.
    system_prompt: str | None = None

    # Answers by LumeSage's own rules, so it is free and nothing leaves the machine.
    is_built_in: ClassVar[bool] = False
    # The system that the controls should not beat.
    is_baseline: ClassVar[bool] = False
    # Tries to score without doing the task. It is reported apart, and never compared or ranked.
    is_control: ClassVar[bool] = False
    # Settings that say how calls are carried out. They decide no reply, so a lock leaves them out.
    operational: ClassVar[frozenset[str]] = frozenset()

    @field_validator("system_prompt")
    @classmethod
    def _has_a_reader(cls, text: str | None) -> str | None:
        if not (text := (text or "").strip()):
            return None
        if cls.is_built_in:
            raise ValueError("the baseline and the controls follow fixed rules, and take none")
        return text

    @property
    def system_prompt_digest(self) -> str | None:
        """A digest that replaces the system prompt, which may be secret, in locks and reports."""
        return self.system_prompt and digest(self.system_prompt)[:16]

    @property
    def model_name(self) -> str | None:
        """The model or product that answers. None for a built-in system."""
        return None

    @property
    def times_asked(self) -> int:
        """How often each prompt is put to it."""
        return 1

    @property
    def live(self) -> "LiveSettings | None":
        """Its limits and price, if a run calls it and waits for the reply."""
        return None

    @property
    def recipients(self) -> list[str] | None:
        """The hosts beyond this machine that get the prompts. None if that is not known."""
        return [] if self.is_built_in else None

    @property
    def replies_path(self) -> str | None:
        """Where the user puts its replies, if it gets its prompts from `snakemake export`."""
        return None

    @property
    def is_graded(self) -> bool:
        """Whether its answers go to the judge and the clinicians, unless `judge.grades` is set."""
        return True

    @property
    def reveals_health(self) -> bool:
        """Whether its score tells what is true of the patients, such as how often all is normal."""
        return False

    @property
    def description(self) -> str:
        """The key, under `systems` in the appendix's prose, of the words that describe it."""
        return "function"

    @property
    def study_code(self) -> tuple[str, str] | None:
        """The setting that names its code, and that code's `module:name`, if it is the study's."""
        return None if self.kind in KINDS else ("kind", self.kind)

    def study_code_digest(self, name: str) -> str | None:
        if not self.study_code:
            return None
        setting, target = self.study_code
        return code_digest(target, f"system.{name}.{setting}")[:16]

    def code_key(self, name: str) -> str:
        """A digest of this system's code, for rerun keys.

        A kind is loaded by its name, so no step's imports lead to its code.
        """
        modules = {base.__module__ for base in type(self).__mro__}
        ours = sorted(module for module in modules if module.startswith("lumesage.systems."))
        return digest(*map(fingerprint, ours), self.study_code_digest(name))

    def input_files(self, name: str) -> dict[str, dict[str, Path]]:
        """The user's files that decide its replies, by setting and then by a portable name."""
        return {}

    def check_inputs(self, name: str) -> None:
        """Raises a `UserError` if it could not be asked. Called before the run's long steps."""

    def reply_files(self) -> list[Path]:
        """The user's files that hold its replies, and so data of the patients."""
        return []

    def exchange_ids(self, messages: list[ChatMessage]) -> list[str]:
        """The ids that a prompt has in its exports and in its `reply_files`."""
        return []

    def locked(self, name: str) -> dict[str, Any]:
        """What a protocol lock records."""
        settings = self.model_dump(mode="json", exclude={*self.operational, "system_prompt"})
        return settings | {
            "system_prompt_digest": self.system_prompt_digest,
            "code_digest": self.study_code_digest(name),
        }

    def is_same_model(self, name: str, identity: Mapping[str, Any]) -> bool:
        """Whether a stored call with this `identity` was answered by the model that is now set."""
        return self.model_name is not None and identity.get("model") == self.model_name


class Price(Section):
    """The price of a million tokens, in the study's currency."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_write: float | None = Field(None, ge=0)

    def of(self, input_tokens: int, output_tokens: int, cache_write_tokens: int = 0) -> float:
        written = self.cache_write
        if written is None:
            written = _CACHE_WRITE_SURCHARGE * self.input
        plain = max(0, input_tokens - cache_write_tokens)
        return (
            self.input * plain + written * cache_write_tokens + self.output * output_tokens
        ) / 1e6


class LiveSettings(SystemSettings):
    """The settings of a system that a run calls and waits for: an endpoint or a function, say.

    Its calls may cost money and may fail. They are made only on the machine that starts the run.
    """

    images: bool = True
    max_tokens: int = Field(1024, ge=1)
    repeats: int = Field(1, ge=1, le=100)

    max_images: int | None = Field(None, ge=1)
    max_image_mib: float | None = Field(None, gt=0)
    max_request_mib: float | None = Field(None, gt=0)
    context_tokens: int | None = Field(None, ge=1)
    over_limit: Literal["stop", "record"] = "stop"
    on_failure: Literal["stop", "record"] = "stop"
    price: Price | None = None
    bytes_per_token: float = Field(2.0, gt=0)
    tokens_per_image: int = Field(2800, ge=0)

    concurrency: int = Field(4, ge=1, le=512)
    requests_per_minute: float | None = Field(None, gt=0)
    tokens_per_minute: float | None = Field(None, gt=0)
    timeout_seconds: float = Field(300, gt=0)
    attempts: int = Field(3, ge=1, le=20)
    max_wait_seconds: float = Field(60, ge=0)

    operational: ClassVar[frozenset[str]] = frozenset(
        {
            *("price", "concurrency", "requests_per_minute", "tokens_per_minute"),
            *("timeout_seconds", "attempts", "max_wait_seconds", "max_request_mib", "on_failure"),
        }
    )

    @property
    def live(self) -> "LiveSettings":
        return self

    @property
    def times_asked(self) -> int:
        return self.repeats

    @property
    def model_name(self) -> str:
        raise NotImplementedError

    @property
    def address(self) -> str:
        """Where calls go. Systems with one address share its rate limit, and take turns."""
        raise NotImplementedError

    @property
    def secret_variables(self) -> list[str]:
        """The environment variables that hold its keys."""
        return []

    @property
    def ceiling(self) -> int:
        """The highest token limit with which a truncated reply is requested again."""
        return self.max_tokens

    def records(self, failure: Status) -> bool:
        """Whether the user has chosen to count this failure against the system."""
        is_too_large = failure in ("over_limit", "context_overflow")
        return (self.over_limit if is_too_large else self.on_failure) == "record"


def _built_in_kind(kind: str) -> type[SystemSettings]:
    found: type[SystemSettings] = getattr(import_module(f"lumesage.systems.{kind}"), kind.title())
    return found


def kind_named(kind: object) -> type[SystemSettings]:
    """The class for one of `KINDS`, or for a study's own `module:Class`."""
    if kind in KINDS:
        return _built_in_kind(str(kind))
    if not isinstance(kind, str) or ":" not in kind:
        raise ValueError(
            f"expected a section whose kind is {', '.join(KINDS[:-1])} or {KINDS[-1]}, or the "
            "module:Class of a kind of the study's own"
        )
    found = load_target(kind, "A system's kind")
    if not (
        isinstance(found, type) and issubclass(found, SystemSettings) and hasattr(found, "connect")
    ):
        raise ValueError(
            f"the kind {kind} is no subclass of lumesage.systems.python.Function. For a plain "
            f"function, set kind to python and target to {kind}"
        )
    if isabstract(found):
        raise ValueError(f"the kind {kind} needs the method `{min(found.__abstractmethods__)}`")
    return found


def read_system(given: object) -> SystemSettings:
    """Validates one section of `system` against the settings of its kind."""
    if isinstance(given, SystemSettings):
        return given
    return kind_named(given.get("kind") if isinstance(given, dict) else None).model_validate(given)


class Authorisation(Section):
    """A record that one host may get the cohort de-identified, or one DVC remote all of it."""

    host: str | None = None
    remote: str | None = Field(None, min_length=1)
    by: str = Field(min_length=1)
    date: date
    basis: str = Field(min_length=1)

    @field_validator("host")
    @classmethod
    def _one_host(cls, host: str | None) -> str | None:
        if host is not None and (not host or re.search(r"[/*]", host)):
            raise ValueError("give one host's name alone, such as api.example.com")
        return host and host.lower()

    @model_validator(mode="after")
    def _has_one_recipient(self) -> Self:
        if (self.host is None) == (self.remote is None):
            raise ValueError("give either a model's host or a DVC remote's address")
        return self


class Role(Section):
    """Names the system that judges, or plays the user. It is not tested unless `also_tested`."""

    system: str | None = None
    also_tested: bool = False
    # How many times it is asked, until it gives a reply that can be read.
    attempts: int = Field(2, ge=1, le=5)


class Judge(Role):
    # Whose replies it grades. Unless set, those of every system that `is_graded`.
    grades: list[str] | None = None


class RubricSet(Section):
    """Conversations and their rubrics, in HealthBench's JSONL format."""

    file: str | None = None
    access: Literal["private", "public", "synthetic"] = "private"


class CallSettings(NamedTuple):
    """All the settings that a job needs in order to call the study's live systems."""

    systems: Mapping[str, LiveSettings]
    budget: float | None = None
    currency: str = "USD"
    is_private: bool = True
