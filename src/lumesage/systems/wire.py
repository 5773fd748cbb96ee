"""One HTTP exchange with a chat server.

The openai SDK is not used, because it sends what it finds in the environment to any address.
"""

import base64
import json
import os
import re
import threading
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin

from lumesage.core.errors import UserError
from lumesage.core.records.calls import Status
from lumesage.core.records.items import Message, Part
from lumesage.core.settings.systems import Endpoint
from lumesage.systems.sizes import base64_length

# A multiple of 3, so that the pieces of base64 join up.
_PIECE_BYTES = 3 * 2**14
# A stream spends about 300 bytes on each token.
_LONGEST_REPLY_BYTES = 2**26
_CONNECTING_SECONDS = 30
_OPENAI_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


class Response(NamedTuple):
    http_status: int
    body: str
    retry_after: str = ""


class Breakdown(NamedTuple):
    status: Status
    detail: str
    # If not, nothing was sent, and so nothing can be billed.
    had_connected: bool = True


def _pieces(fields: dict[str, Any], messages: list[Message]) -> tuple[list[bytes], list[Path]]:
    """The request's JSON, cut open where each image goes."""
    gap, images = uuid.uuid4().hex, []

    def content(part: Part) -> dict[str, Any]:
        if "text" in part:
            return {"type": "text", "text": part["text"]}
        images.append(Path(part["image"]))
        return {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{gap}"}}

    def chat(message: Message) -> dict[str, Any]:
        parts = list(map(content, message["parts"]))
        # Text-only servers often refuse a list of parts.
        is_plain = len(parts) == 1 and "text" in parts[0]
        return {"role": message["role"], "content": parts[0]["text"] if is_plain else parts}

    body = json.dumps(fields | {"messages": list(map(chat, messages))}, ensure_ascii=False)
    return body.encode().split(gap.encode()), images


def _body(pieces: list[bytes], images: list[Path]) -> Iterator[bytes]:
    """Read as it is sent, so that memory does not grow with the pages."""
    for piece, image in zip(pieces, images, strict=False):
        yield piece
        with image.open("rb") as file:
            while data := file.read(_PIECE_BYTES):
                yield base64.b64encode(data)
    yield pieces[-1]


class Wire:
    def __init__(self, name: str, settings: Endpoint, is_private: bool) -> None:
        self._name, self._settings = name, settings
        self._takes_proxy = not (is_private or settings.is_loopback)
        self._key = os.environ.get(settings.api_key_env or "", "").strip()
        self._client: Any = None
        self._client_lock = threading.Lock()

    def _own_headers(self) -> dict[str, str]:
        """Left to the HTTP client, a value that cannot be sent would be quoted in its error."""
        if not (variable := self._settings.headers_env):
            return {}
        lines = os.environ.get(variable, "").strip().split("\n")
        found = [re.fullmatch(r"([\w-]+) *: *([ -~]+)", line.strip(), re.A) for line in lines]
        if not all(found):
            raise UserError(
                f"Set the environment variable {variable} to lines such as `X-Team: imaging`, "
                f"in ASCII (system.{self._name}.headers_env)."
            )
        return {line[1]: line[2] for line in found if line}

    def _headers(self) -> dict[str, str]:
        settings = self._settings
        headers = {"Accept": "application/json", "Content-Type": "application/json"}
        if settings.api_key_env:
            if not re.fullmatch("[!-~]+", self._key):
                raise UserError(
                    f"Set the environment variable {settings.api_key_env} to the key alone, "
                    f"in ASCII with no spaces (system.{self._name}.api_key_env)."
                )
            headers["Authorization"] = f"Bearer {self._key}"
            # Azure's dated addresses take a bearer token to be a sign-in, and a key only here.
            if settings.is_at_azure:
                headers["api-key"] = self._key
        if settings.is_at_openai:
            given = {name: os.environ.get(of, "").strip() for name, of in _OPENAI_HEADERS.items()}
            headers |= {name: value for name, value in given.items() if value}
        return {name.lower(): value for name, value in (headers | self._own_headers()).items()}

    def connect(self) -> Any:
        # A run that is served from the store never needs it.
        import httpx2

        with self._client_lock:
            if self._client is None:
                limits = httpx2.Limits(max_connections=None, max_keepalive_connections=None)
                # A redirect or a proxy would take the data somewhere that nobody chose. Given a
                # transport, the client looks for no proxy.
                self._client = httpx2.Client(
                    headers=self._headers(),
                    follow_redirects=False,
                    transport=None if self._takes_proxy else httpx2.HTTPTransport(limits=limits),
                    limits=limits,
                )
        return self._client

    def _without_key(self, text: str) -> str:
        """Servers quote a key back in errors. A placeholder as short as "x" is no secret."""
        own = (value.split()[-1] for value in self._own_headers().values())
        for secret in (self._key, *own):
            if len(secret) >= 8:
                text = text.replace(secret, "[key]").replace(secret.replace("/", "\\/"), "[key]")
        return text

    def _read(self, response: Any, deadline: float) -> Response | Breakdown:
        """A busy server may send blank lines for ever, which no timeout on silence would end."""
        body = bytearray()
        for data in response.iter_bytes():
            body += data
            if time.monotonic() > deadline:
                return Breakdown("timeout", "the reply did not end in time")
            if len(body) > _LONGEST_REPLY_BYTES:
                return Breakdown("bad_response", "the reply is longer than 64 MiB")
        text = self._without_key(body.decode(errors="replace"))
        return Response(response.status_code, text, response.headers.get("retry-after", ""))

    def _exchange(
        self, method: str, url: str, seconds: float, **request: Any
    ) -> Response | Breakdown:
        import httpx2

        timeout = httpx2.Timeout(seconds, connect=min(seconds, _CONNECTING_SECONDS))
        client, deadline = self.connect(), time.monotonic() + seconds
        try:
            with client.stream(method, url, timeout=timeout, **request) as response:
                return self._read(response, deadline)
        except httpx2.RequestError as error:
            detail = self._without_key(f"{type(error).__name__}: {error}")
            if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                return Breakdown("connection_error", detail, had_connected=False)
            is_late = isinstance(error, httpx2.TimeoutException)
            return Breakdown("timeout" if is_late else "connection_error", detail)

    def chat(
        self, fields: dict[str, Any], messages: list[Message], seconds: float
    ) -> Response | Breakdown:
        pieces, images = _pieces(fields, messages)
        length = sum(map(len, pieces)) + sum(map(base64_length, images))
        address, mark, query = self._settings.base_url.partition("?")
        url, headers = f"{address}/chat/completions{mark}{query}", {"Content-Length": str(length)}
        return self._exchange("POST", url, seconds, content=_body(pieces, images), headers=headers)

    def beside_chat(self, path: str, body: dict[str, str] | None) -> Response | Breakdown:
        """At a path of the same server that is not under `base_url`, as Ollama's own API is."""
        url, seconds = urljoin(self._settings.base_url, path), self._settings.timeout_seconds
        return self._exchange("POST" if body else "GET", url, seconds, json=body)
