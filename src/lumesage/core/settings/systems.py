"""The systems under test, and the models that judge them or play the user."""

import re
from datetime import date
from ipaddress import ip_address
from typing import Literal, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_validator, model_validator

from lumesage.core.records.calls import Status
from lumesage.core.settings.base import Section

_DEFAULT_CEILING = 65_536
_CACHE_WRITE_SURCHARGE = 1.25


class Baseline(Section):
    kind: Literal["baseline"]


class Control(Section):
    """A way to game a benchmark. None should beat the baseline."""

    kind: Literal["control"]
    behaviour: Literal[
        "refuse",
        "always_normal",
        "copy_summary",
        "verbose",
        "short_right",
        "long_wrong",
        "reworded",
    ]

    @property
    def is_probe(self) -> bool:
        """Its answers test the graders, and so are graded."""
        return self.behaviour in ("short_right", "long_wrong", "reworded")


class Imported(Section):
    """A closed product: its prompts are exported, and its replies come back in files."""

    kind: Literal["imported"]
    model: str = Field(min_length=1)
    # Who gets the prompts, as `authorised` names them.
    host: str = Field(min_length=1)
    replies: str
    images: bool = True
    repeats: int = Field(1, ge=1, le=100)
    ignore_unknown_ids: bool = False
    on_failure: Literal["stop", "record"] = "stop"

    @property
    def recipient(self) -> str:
        return self.host.lower()


class Price(Section):
    """Of a million tokens, in the study's currency."""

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


class Endpoint(Section):
    """An OpenAI-compatible chat server."""

    kind: Literal["endpoint"]
    base_url: str
    model: str = Field(min_length=1)
    api_key_env: str | None = None
    headers_env: str | None = None
    store: bool | None = None
    images: bool = True
    # 0.0 as in a config file: a bare 0 would give the same request another key in the store.
    temperature: float | None = Field(0.0, ge=0)
    # The limit of a first try, and part of the key that a paid reply is found by.
    max_tokens: int = Field(1024, ge=1)
    max_tokens_ceiling: int | None = Field(None, ge=1)
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    response_format: Literal["text", "json_object", "json_schema"] = "text"
    stream: bool = False
    extra_body: dict[str, JsonValue] = {}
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

    @field_validator("base_url")
    @classmethod
    def _plain_http_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("expected an address such as http://127.0.0.1:8000/v1")
        has_other_query = not re.fullmatch(r"(api-version=[\w.-]+)?", parts.query)
        if parts.username is not None or has_other_query or parts.fragment:
            raise ValueError(
                "give no password here, and no query but Azure's api-version; a key goes in "
                "api_key_env"
            )
        # Azure's portal shows the whole address of a call.
        address = url.partition("?")[0].rstrip("/").removesuffix("/chat/completions")
        return f"{address}?{parts.query}" if parts.query else address

    @field_validator("api_key_env", "headers_env")
    @classmethod
    def _name_and_not_key(cls, name: str | None) -> str | None:
        # A key such as hf_abc would pass for a lower-case name, and be committed in params.yaml.
        if name is not None and not re.fullmatch("[A-Z_][A-Z0-9_]*", name):
            raise ValueError("give the upper-case name of an environment variable, not the key")
        return name

    @field_validator("extra_body")
    @classmethod
    def _leaves_the_call_alone(cls, body: dict[str, JsonValue]) -> dict[str, JsonValue]:
        # These would get round what is checked, estimated or read back.
        own = {"model", "stream", "max_tokens", "max_completion_tokens"}
        if taken := sorted(body.keys() & own):
            raise ValueError(f"{taken[0]} has a setting of its own")
        if "messages" in body or body.get("n", 1) != 1:
            raise ValueError("may not replace messages, nor ask for n replies (see repeats)")
        return body

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def ceiling(self) -> int:
        """The highest limit with which a reply that was cut off is asked for again."""
        return max(self.max_tokens, self.max_tokens_ceiling or _DEFAULT_CEILING)

    def records(self, failure: Status) -> bool:
        """Whether the user has chosen to count this failure against the system."""
        is_too_large = failure in ("over_limit", "context_overflow")
        return (self.over_limit if is_too_large else self.on_failure) == "record"

    @property
    def secret_variables(self) -> list[str]:
        return [name for name in (self.api_key_env, self.headers_env) if name]

    @property
    def is_at_openai(self) -> bool:
        return f".{self.host}".endswith(".api.openai.com")

    @property
    def is_at_azure(self) -> bool:
        return self.host.endswith((".azure.com", ".azure.cn")) or "?" in self.base_url

    @property
    def retention(self) -> dict[str, bool]:
        """An OpenAI project may log every request that does not say `store: false`.

        Some other servers refuse the field, so by default it goes only where OpenAI's models seem
        to be, also behind a gateway.
        """
        if self.store is not None:
            return {"store": self.store}
        reaches_openai = (
            self.is_at_openai
            or self.host.endswith((".openai.azure.com", ".openai.azure.cn"))
            or re.match(r"(openai/)?(chatgpt|gpt-\d|o\d)", self.model)
            or (self.api_key_env == "OPENAI_API_KEY" and self.max_tokens_field != "max_tokens")
        )
        return {"store": False} if reaches_openai else {}

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def recipient(self) -> str | None:
        """The host beyond this machine that gets the prompts, if any."""
        if not self.is_loopback:
            return self.host
        # A local Ollama passes such a model's prompts on to its maker.
        return "ollama.com" if re.search("[:-]cloud$", self.model, re.I) else None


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
    """Work for one of the selected endpoints, which is then not tested unless `also_tested`."""

    system: str | None = None
    also_tested: bool = False
    # How often it is asked for a reply that can be read.
    attempts: int = Field(2, ge=1, le=5)


class Judge(Role):
    # Whose replies it grades. Unless set, all but those of the controls that are no probes.
    grades: list[str] | None = None


class RubricSet(Section):
    """Conversations and their rubrics, in HealthBench's JSONL format."""

    file: str | None = None
    access: Literal["private", "public", "synthetic"] = "private"


class Terms(NamedTuple):
    """All that a job needs in order to call the study's endpoints."""

    endpoints: dict[str, Endpoint]
    budget: float | None = None
    currency: str = "USD"
    is_private: bool = True
