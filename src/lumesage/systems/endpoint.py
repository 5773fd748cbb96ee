"""Any OpenAI-compatible chat server, with one bounded retry loop that records each try."""

import base64
import json
import os
import re
import threading
import time
from datetime import UTC, datetime
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from typing import Any

from lumesage.records.calls import FINAL, Outcome
from lumesage.records.errors import UserError
from lumesage.records.items import Message, Part
from lumesage.settings.systems import Endpoint
from lumesage.systems.completions import failure_status, read_completion

_WORTH_RETRYING = {"rate_limited", "server_error", "bad_response", "timeout", "connection_error"}
_FIRST_WAIT_SECONDS = 0.5
_DETAIL_LENGTH = 500


def _content(part: Part) -> dict[str, Any]:
    if "text" in part:
        return {"type": "text", "text": part["text"]}
    encoded = base64.b64encode(Path(part["image"]).read_bytes()).decode()
    return {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{encoded}"}}


def _chat_message(message: Message) -> Any:
    parts = message["parts"]
    # Text-only servers often refuse a list of parts.
    plain = len(parts) == 1 and "text" in parts[0]
    return {
        "role": message["role"],
        "content": parts[0]["text"] if plain else list(map(_content, parts)),
    }


def _asked_wait(retry_after: str) -> float:
    """The header is a number of seconds or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    moment = parsedate_tz(retry_after)
    return mktime_tz(moment) - time.time() if moment else 0


class EndpointSystem:
    def __init__(self, name: str, settings: Endpoint) -> None:
        self._name, self._settings = name, settings
        self.concurrency, self.takes_images = settings.concurrency, settings.images
        self._key = os.environ.get(settings.api_key_env or "", "").strip()
        self._client: Any = None
        self._client_lock = threading.Lock()
        self._has_connected = False

    def _sampling(self) -> dict[str, Any]:
        settings = self._settings
        temperature = {} if settings.temperature is None else {"temperature": settings.temperature}
        return temperature | {settings.max_tokens_field: settings.max_tokens} | settings.extra_body

    def identity(self, has_images: bool) -> dict[str, Any]:
        """All that decides a reply, and nothing else: paid calls are found again by it."""
        return {
            "base_url": self._settings.base_url,
            "model": self._settings.model,
            "body": self._sampling(),
        }

    def _connect(self) -> Any:
        import openai  # takes over a second, and a run served from the store never needs it

        settings = self._settings
        with self._client_lock:
            if self._client is None:
                # Left to the HTTP client, an unsendable key would be quoted in its error.
                if settings.api_key_env and not re.fullmatch("[!-~]+", self._key):
                    raise UserError(
                        f"Set the environment variable {settings.api_key_env} to the key alone, "
                        f"in ASCII with no spaces (system.{self._name}.api_key_env)."
                    )
                self._client = openai.OpenAI(
                    base_url=settings.base_url,
                    # Without one, the SDK would send OPENAI_API_KEY to whichever server this is.
                    api_key=self._key or "none",
                    max_retries=0,
                    timeout=settings.timeout_seconds,
                    # A redirect or a proxy would take the data somewhere that nobody chose.
                    http_client=openai.DefaultHttpxClient(
                        follow_redirects=False, trust_env=not settings.is_loopback
                    ),
                )
        return self._client

    def _without_key(self, text: str) -> str:
        # Servers quote a key back in errors. A placeholder as short as "x" is no secret.
        if len(self._key) < 8:
            return text
        return text.replace(self._key, "[key]").replace(self._key.replace("/", "\\/"), "[key]")

    def _try_once(self, chat: list[Any]) -> tuple[Outcome, float]:
        """The outcome, and the seconds that the server asked to be left alone."""
        import httpx2
        import openai

        try:
            response = self._connect().chat.completions.with_raw_response.create(
                model=self._settings.model, messages=chat, extra_body=self._sampling()
            )
        except openai.APIConnectionError as error:
            # A server that hangs on one prompt, or drops it, is there all the same.
            unreached = httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError
            if not isinstance(error.__cause__, unreached):
                self._has_connected = True
                if isinstance(error, openai.APITimeoutError):
                    return Outcome("timeout"), 0
            return Outcome("connection_error", raw=self._without_key(str(error.__cause__))), 0
        except openai.APIStatusError as error:
            self._has_connected = True
            body = self._without_key(error.response.text)
            self._stop_if_misconfigured(error.status_code, body)
            seconds = _asked_wait(error.response.headers.get("retry-after", ""))
            return Outcome(failure_status(error.status_code, body), raw=body), seconds
        self._has_connected = True
        return read_completion(self._without_key(response.text)), 0

    def _stop_if_misconfigured(self, http_status: int, body: str) -> None:
        if http_status in (401, 402, 403) and failure_status(http_status, body) != "filtered":
            setting = "api_key_env and the account behind the key"
        elif http_status in (404, 405) or 300 <= http_status < 400:
            setting = f"base_url and system.{self._name}.model"
        else:
            return
        raise UserError(
            f"{self._settings.base_url} answered HTTP {http_status}: {body[:_DETAIL_LENGTH]}\n"
            f"Check system.{self._name}.{setting}."
        )

    def ask(self, messages: list[Message]) -> Outcome:
        chat = list(map(_chat_message, messages))
        failures: list[dict[str, Any]] = []
        while True:
            started_at, clock = datetime.now(UTC).isoformat(), time.monotonic()
            outcome, asked_wait = self._try_once(chat)
            outcome = outcome._replace(started_at=started_at, seconds=time.monotonic() - clock)
            if outcome.status in FINAL:
                break
            detail = (outcome.raw or "")[:_DETAIL_LENGTH]
            failures.append(
                {
                    "status": outcome.status,
                    "started_at": started_at,
                    "seconds": outcome.seconds,
                    "detail": detail,
                }
            )
            longest = self._settings.max_wait_seconds
            spent = len(failures) == self._settings.attempts
            if spent or outcome.status not in _WORTH_RETRYING or asked_wait > longest:
                break
            time.sleep(
                max(asked_wait, min(longest, _FIRST_WAIT_SECONDS * 2 ** (len(failures) - 1)))
            )
        if outcome.status == "connection_error" and not self._has_connected:
            raise UserError(
                f"Cannot reach {self._settings.base_url} ({outcome.raw}). Start the server, or "
                f"correct system.{self._name}.base_url."
            )
        return outcome._replace(attempts=json.dumps(failures))
