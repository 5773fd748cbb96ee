"""HTTP exchanges with a chat server, and with Ollama's own API beside it.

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
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from lumesage.core.errors import UserError
from lumesage.core.records.calls import Status
from lumesage.core.records.items import ChatMessage
from lumesage.systems.endpoint import Endpoint
from lumesage.systems.limits import base64_length
from lumesage.systems.messages import chat_messages

# A multiple of 3, so that the pieces of base64 join up.
_PIECE_BYTES = 3 * 2**14
# A stream spends about 300 bytes on each token.
_LONGEST_REPLY_BYTES = 2**26
_CONNECTING_SECONDS = 30
_OPENAI_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}
_OLLAMA_PORT = 11434
_SAMPLING = re.compile(r"^(temperature|top_p) +(\d+\.?\d*)$", re.M)
# What Ollama's own API uses for a model that sets neither.
_USUAL_SAMPLING = {"temperature": 0.8, "top_p": 0.9}


class Response(NamedTuple):
    http_status: int
    body: str
    retry_after: str = ""


class NoResponse(NamedTuple):
    """An exchange that ended with no whole response."""

    status: Status
    detail: str
    # If not, nothing was sent, and so nothing can be billed.
    had_connected: bool = True


def _pieces(fields: dict[str, Any], messages: list[ChatMessage]) -> tuple[list[bytes], list[Path]]:
    """The request's JSON, split where each image goes, and the paths of those images."""
    gap, images = uuid.uuid4().hex, []

    def leave_gap(image: Path) -> str:
        images.append(image)
        return gap

    body = json.dumps(fields | {"messages": chat_messages(messages, leave_gap)}, ensure_ascii=False)
    return body.encode().split(gap.encode()), images


def _body(pieces: list[bytes], images: list[Path]) -> Iterator[bytes]:
    """The request's bytes. Images are read as they are sent, so that memory stays small."""
    for piece, image in zip(pieces, images, strict=False):
        yield piece
        with image.open("rb") as file:
            while data := file.read(_PIECE_BYTES):
                yield base64.b64encode(data)
    yield pieces[-1]


class Transport:
    def __init__(self, name: str, settings: Endpoint, is_private: bool) -> None:
        self._name, self._settings = name, settings
        self._takes_proxy = not (is_private or settings.is_loopback)
        self._key = os.environ.get(settings.api_key_env or "", "").strip()
        self._client: Any = None
        self._client_lock = threading.Lock()

    def _own_headers(self) -> dict[str, str]:
        """The headers in `headers_env`. Checked here, as the client's error would quote them."""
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
            # With an api-version, Azure reads a bearer token as a sign-in, so needs this header.
            if settings.is_at_azure:
                headers["api-key"] = self._key
        if settings.is_at_openai:
            given = {name: os.environ.get(of, "").strip() for name, of in _OPENAI_HEADERS.items()}
            headers |= {name: value for name, value in given.items() if value}
        return {name.lower(): value for name, value in (headers | self._own_headers()).items()}

    def connect(self) -> Any:
        # Imported late, since a run that is served from the store never needs it.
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
        """Replaces secrets, which servers quote in errors, by [key]. Short placeholders stay."""
        own = (value.split()[-1] for value in self._own_headers().values())
        for secret in (self._key, *own):
            if len(secret) >= 8:
                text = text.replace(secret, "[key]").replace(secret.replace("/", "\\/"), "[key]")
        return text

    def _read(self, response: Any, deadline: float) -> Response | NoResponse:
        """Reads the body up to a deadline, since a busy server may send blank lines for ever."""
        body = bytearray()
        for data in response.iter_bytes():
            body += data
            if time.monotonic() > deadline:
                return NoResponse("timeout", "the reply did not end in time")
            if len(body) > _LONGEST_REPLY_BYTES:
                return NoResponse("bad_response", "the reply is longer than 64 MiB")
        text = self._without_key(body.decode(errors="replace"))
        return Response(response.status_code, text, response.headers.get("retry-after", ""))

    def _exchange(
        self, method: str, url: str, seconds: float, **request: Any
    ) -> Response | NoResponse:
        import httpx2

        timeout = httpx2.Timeout(seconds, connect=min(seconds, _CONNECTING_SECONDS))
        client, deadline = self.connect(), time.monotonic() + seconds
        try:
            with client.stream(method, url, timeout=timeout, **request) as response:
                return self._read(response, deadline)
        except httpx2.RequestError as error:
            detail = self._without_key(f"{type(error).__name__}: {error}")
            if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                return NoResponse("connection_error", detail, had_connected=False)
            is_late = isinstance(error, httpx2.TimeoutException)
            return NoResponse("timeout" if is_late else "connection_error", detail)

    def chat(
        self, fields: dict[str, Any], messages: list[ChatMessage], seconds: float
    ) -> Response | NoResponse:
        pieces, images = _pieces(fields, messages)
        length = sum(map(len, pieces)) + sum(map(base64_length, images))
        address, mark, query = self._settings.base_url.partition("?")
        url, headers = f"{address}/chat/completions{mark}{query}", {"Content-Length": str(length)}
        return self._exchange("POST", url, seconds, content=_body(pieces, images), headers=headers)

    def other_api(self, path: str, body: dict[str, str] | None) -> Response | NoResponse:
        """Calls a path of the same server that is not under `base_url`."""
        url, seconds = urljoin(self._settings.base_url, path), self._settings.timeout_seconds
        return self._exchange("POST" if body else "GET", url, seconds, json=body)


class Ollama:
    """Asks Ollama's own API what its OpenAI-compatible one hides. Other servers give nothing."""

    def __init__(self, settings: Endpoint, transport: Transport) -> None:
        self._settings, self._transport = settings, transport
        self._entry: dict[str, Any] | None = None

    def _ask(self, path: str, body: dict[str, str] | None = None) -> Any:
        return self._parsed(self._transport.other_api(path, body))

    @staticmethod
    def _parsed(answer: Response | NoResponse) -> Any:
        try:
            return json.loads(answer.body) if isinstance(answer, Response) else None
        except ValueError:
            return None

    @property
    def _is_on_its_port(self) -> bool:
        return urlsplit(self._settings.base_url).port == _OLLAMA_PORT

    def _find_entry(self) -> dict[str, Any] | None:
        """The model's entry in the server's list. None if the server is down or busy."""
        if not (self._settings.is_loopback or self._is_on_its_port):
            return {}
        answer, name = self._transport.other_api("api/tags", None), self._settings.model.lower()
        if isinstance(answer, NoResponse) or answer.http_status in (429, 500, 502, 503, 504):
            return None
        try:
            models = {each["name"].lower(): each for each in self._parsed(answer)["models"]}
        except (LookupError, TypeError, AttributeError):
            return {}
        return models.get(name) or models.get(f"{name}:latest") or {}

    @property
    def _listed(self) -> dict[str, Any]:
        if self._entry is None:
            self._entry = self._find_entry()
        return self._entry or {}

    @property
    def has_not_listed(self) -> bool:
        """Whether a server on Ollama's port has given no answer about its models so far."""
        return self._is_on_its_port and self._entry is None

    @property
    def remote_host(self) -> str | None:
        """Where a cloud model's prompts are passed on to, under whatever name it was copied."""
        return self._listed.get("remote_host")

    @cached_property
    def own_sampling(self) -> dict[str, float]:
        """The model's own temperature and top_p, to be sent if the study sets no temperature.

        Without them, Ollama's OpenAI-compatible API uses 1.0, whatever the model's file says.
        """
        if self._settings.temperature is not None or "digest" not in self._listed:
            return {}
        shown = self._ask("api/show", {"model": self._settings.model})
        if not isinstance(shown, dict) or "modelfile" not in shown:
            return {}
        own = _SAMPLING.findall(str(shown.get("parameters")))
        return _USUAL_SAMPLING | {name: float(value) for name, value in own}
