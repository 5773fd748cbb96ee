"""The systems under test."""

import re
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_validator

from lumesage.settings.base import Section


class Baseline(Section):
    kind: Literal["baseline"]


class Control(Section):
    """A way to game a benchmark. None should beat the baseline."""

    kind: Literal["control"]
    behaviour: Literal["refuse", "always_normal", "copy_summary", "verbose"]


class Endpoint(Section):
    """An OpenAI-compatible chat server."""

    kind: Literal["endpoint"]
    base_url: str
    model: str = Field(min_length=1)
    api_key_env: str | None = None
    images: bool = True
    # 0.0 as in a config file: a bare 0 would give the same request another key in the store.
    temperature: float | None = Field(0.0, ge=0)
    max_tokens: int = Field(1024, ge=1)
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    extra_body: dict[str, JsonValue] = {}
    concurrency: int = Field(4, ge=1, le=512)
    timeout_seconds: float = Field(300, gt=0)
    attempts: int = Field(3, ge=1, le=20)
    max_wait_seconds: float = Field(60, ge=0)

    @field_validator("base_url")
    @classmethod
    def _plain_http_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("expected an address such as http://127.0.0.1:8000/v1")
        if parts.username is not None or parts.query or parts.fragment:
            raise ValueError("give no password or query here; a key goes in api_key_env")
        return url.rstrip("/")

    @field_validator("api_key_env")
    @classmethod
    def _name_and_not_key(cls, name: str | None) -> str | None:
        # A key such as hf_abc would pass for a lower-case name, and be committed in params.yaml.
        if name is not None and not re.fullmatch("[A-Z_][A-Z0-9_]*", name):
            raise ValueError("give the upper-case name of an environment variable, not the key")
        return name

    @field_validator("extra_body")
    @classmethod
    def _leaves_the_call_alone(cls, body: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if body.keys() & {"model", "messages"} or body.get("stream"):
            raise ValueError("may not replace model or messages, nor turn on stream")
        return body

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"
