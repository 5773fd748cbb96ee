"""The systems under test."""

from ipaddress import ip_address
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from lumesage.settings.base import Section


class Baseline(Section):
    kind: Literal["baseline"]


class Endpoint(Section):
    """An OpenAI-compatible chat server."""

    kind: Literal["endpoint"]
    base_url: str
    model: str = Field(min_length=1)
    api_key_env: str | None = Field(None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    images: bool = True
    temperature: float | None = Field(0, ge=0)
    max_tokens: int = Field(1024, ge=1)
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    extra_body: dict[str, Any] = {}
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

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"
