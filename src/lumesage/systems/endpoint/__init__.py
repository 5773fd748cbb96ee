"""Any OpenAI-compatible chat server."""

import re
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, JsonValue, field_validator

from lumesage.core.settings.systems import LiveSettings, is_loopback, variable_name

if TYPE_CHECKING:
    from lumesage.systems.calling import Caller, Context

_DEFAULT_CEILING = 65_536


class Endpoint(LiveSettings):
    """An endpoint's settings. `max_tokens` limits the first try, and is part of each call's key."""

    kind: Literal["endpoint"]
    base_url: str
    model: str = Field(min_length=1)
    api_key_env: Annotated[str, AfterValidator(variable_name)] | None = None
    headers_env: Annotated[str, AfterValidator(variable_name)] | None = None
    store: bool | None = None
    # 0.0 as in a config file: a bare 0 would give the same request another key in the store.
    temperature: float | None = Field(0.0, ge=0)
    max_tokens_ceiling: int | None = Field(None, ge=1)
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    response_format: Literal["text", "json_object", "json_schema"] = "text"
    stream: bool = False
    extra_body: dict[str, JsonValue] = Field(default_factory=dict)

    operational: ClassVar[frozenset[str]] = LiveSettings.operational.union(
        {"api_key_env", "headers_env", "store"}
    )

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
    def model_name(self) -> str:
        return self.model

    @property
    def address(self) -> str:
        return self.base_url

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def ceiling(self) -> int:
        return max(self.max_tokens, self.max_tokens_ceiling or _DEFAULT_CEILING)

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
        """The request's `store` field, if any. An OpenAI project may log requests without it.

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
        return is_loopback(self.host)

    @property
    def recipients(self) -> list[str]:
        if not self.is_loopback:
            return [self.host]
        # A local Ollama passes such a model's prompts on to its maker.
        return ["ollama.com"] if re.search("[:-]cloud$", self.model, re.I) else []

    @property
    def description(self) -> str:
        return "remote" if self.recipients else "local"

    def connect(self, context: "Context") -> "Caller":
        from lumesage.systems.endpoint.caller import EndpointCaller

        return EndpointCaller(self, context)
