"""Sends one request to an endpoint and reads what comes back. Also its trial calls."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any

from lumesage.core.errors import UserError
from lumesage.core.records.calls import Outcome
from lumesage.core.records.items import ChatMessage
from lumesage.systems.calling import Context
from lumesage.systems.endpoint import Endpoint
from lumesage.systems.endpoint.completions import (
    failure_status,
    read_completion,
    setting_at_fault,
    setting_named,
)
from lumesage.systems.endpoint.cut_prompts import FEWEST_TOKENS_OF_AN_IMAGE, counted_tokens
from lumesage.systems.endpoint.transport import NoResponse, Ollama, Response, Transport
from lumesage.systems.live import LiveSystem, Send, Try, detail_of
from lumesage.systems.trial import NUMBER_ON_PAGE, Trial


def _asked_wait(retry_after: str) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0


class EndpointSystem(LiveSystem):
    settings: Endpoint

    def __init__(self, settings: Endpoint, context: Context) -> None:
        super().__init__(settings, context)
        self._schema, self._is_private = context.schema, context.is_private
        self._transport = Transport(self.name, settings, context.is_private)
        self._ollama = Ollama(settings, self._transport)

    def _sampling(self, max_tokens: int) -> dict[str, Any]:
        settings, mode = self.settings, self.settings.response_format
        fields: dict[str, Any] = {settings.max_tokens_field: max_tokens}
        if settings.temperature is not None:
            fields["temperature"] = settings.temperature
        if settings.stream:
            fields |= {"stream": True, "stream_options": {"include_usage": True}}
        if self._schema and mode != "text":
            described = {mode: {"name": "reply", "schema": self._schema}}
            fields["response_format"] = {"type": mode} | (described if "schema" in mode else {})
        return fields | settings.extra_body

    def _reply_settings(self) -> dict[str, Any]:
        return self._sampling(self.settings.max_tokens)

    def check_not_forwarded(self, is_server_up: bool = False) -> None:
        if not self._is_private or "ollama.com" in self.settings.recipients:
            return
        if host := self._ollama.remote_host:
            raise UserError(
                f"system.{self.name}.model is a cloud model: Ollama would pass the private cohort "
                f"on to {host}. Choose a local model. Or serve this one on this machine, by its "
                "name that ends in `cloud`, and add ollama.com to `authorised`."
            )
        if is_server_up and self._ollama.has_not_listed:
            raise UserError(
                f"{self.settings.base_url} did not list its models, so system.{self.name}.model "
                "may be a cloud model, which a private cohort must not reach. Run again."
            )

    @contextmanager
    def _connection(self) -> Iterator[Send]:
        # These fields are sent, but are no part of a call's key.
        unkeyed = self.settings.retention | self._ollama.own_sampling
        self._transport.connect()
        yield partial(self._send, unkeyed)

    def _send(
        self, unkeyed: dict[str, Any], messages: list[ChatMessage], max_tokens: int, timeout: float
    ) -> Try:
        fields = {"model": self.settings.model} | unkeyed | self._sampling(max_tokens)
        answer = self._transport.chat(fields, messages, timeout)
        if isinstance(answer, NoResponse):
            tried = self._broken_off(answer)
        elif answer.http_status >= 300:
            tried = self._refused(answer, max_tokens)
        else:
            tried = Try(read_completion(answer.body), asked_wait=_asked_wait(answer.retry_after))
        return tried._replace(outcome=self.priced(tried.outcome._replace(max_tokens=max_tokens)))

    def _broken_off(self, answer: NoResponse) -> Try:
        outcome = Outcome(answer.status, raw=answer.detail)
        if answer.had_connected:
            return Try(outcome)
        message = (
            f"Cannot reach {self.settings.base_url} ({answer.detail}). Start the server, or "
            f"correct system.{self.name}.base_url. Any replies so far are kept."
        )
        return Try(outcome, may_be_billed=False, unreachable=message)

    def _refused(self, answer: Response, max_tokens: int) -> Try:
        if answer.http_status == 503 and answer.retry_after:
            outcome = Outcome("rate_limited", raw=answer.body)
        else:
            outcome = Outcome(failure_status(answer.http_status, answer.body), raw=answer.body)
        tried = Try(outcome, may_be_billed=False, asked_wait=_asked_wait(answer.retry_after))
        setting = setting_at_fault(answer.http_status, answer.body, self.settings.extra_body)
        # If a limit other than the user's own is refused, the caller tries another.
        is_own_limit = max_tokens == self.settings.max_tokens
        if setting and (is_own_limit or not setting.startswith("max_tokens")):
            return tried._replace(
                misconfigured=f"{self.settings.base_url} answered HTTP {answer.http_status}: "
                f"{detail_of(outcome)}\nCheck system.{self.name}.{setting}."
            )
        return tried


class EndpointTrial(Trial):
    """An endpoint's trial calls, which also show how it counts tokens and if it drops images."""

    _system: EndpointSystem

    @property
    def text_tokens(self) -> int:
        return self._tokens.get("text", 0)

    @property
    def counts_images(self) -> bool:
        return self._tokens.get("page", 0) >= FEWEST_TOKENS_OF_AN_IMAGE

    def _advice(self, failure: Outcome, with_image: bool) -> str:
        if failure.status == "context_overflow":
            return "max_tokens, which must fit in the server's context window"
        if failure.status == "timeout":
            return "timeout_seconds, and the server"
        if failure.status == "rejected" and (
            named := setting_named(failure.raw or "", self._system.settings.extra_body)
        ):
            return named
        if with_image:
            return "images: the same call passed without an image"
        return "model and base_url, and the server"

    def _try(self, with_image: bool, stop: threading.Event) -> int:
        self._system.check_not_forwarded()
        tokens = super()._try(with_image, stop)
        # The server may have started only during the trial, which holds nothing private.
        self._system.check_not_forwarded(is_server_up=True)
        return tokens

    def _tokens_of(self, reply: Outcome, with_image: bool) -> int:
        name, settings, count = self._system.name, self._system.settings, counted_tokens(reply) or 0
        if not with_image:
            return count
        added = max(0, count - self.text_tokens)
        was_seen = NUMBER_ON_PAGE in f"{reply.text} {reply.reasoning}"
        if 0 < added < FEWEST_TOKENS_OF_AN_IMAGE and not was_seen and settings.on_failure == "stop":
            raise UserError(
                f"{settings.base_url} drops images without an error: it counted no tokens for the "
                "trial call's image, and the model could not read it. Serve a model that takes "
                f"images, or set system.{name}.images=false."
            )
        return added
