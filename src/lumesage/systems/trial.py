"""A small invented call before the first real one, so that a wrong set-up is never scored."""

import threading
from pathlib import Path

from lumesage.core.errors import UserError
from lumesage.core.files import atomic, digest, file_digest
from lumesage.core.records.calls import Outcome
from lumesage.core.records.items import Message, Part
from lumesage.systems.call_store import CallStore
from lumesage.systems.completions import setting_named
from lumesage.systems.cut_prompts import FEWEST_TOKENS_OF_AN_IMAGE, counted
from lumesage.systems.endpoint import DETAIL_LENGTH, EndpointSystem

# OpenAI's JSON mode refuses a prompt that does not say "JSON".
_INSTRUCTIONS = (
    "This is a trial call, which tests the connection and is about nobody. "
    'Answer with one short JSON object, such as {"status": "ok"}, and write nothing else.'
)
_NUMBER = "4729"
# A4 at 150 dots an inch.
_PAGE_PIXELS = 1240, 1754


def _messages(*parts: Part) -> list[Message]:
    return [
        {"role": "system", "parts": [{"text": _INSTRUCTIONS}]},
        {"role": "user", "parts": list(parts)},
    ]


def _draw_page(path: Path) -> Part:
    from PIL import Image, ImageDraw

    page = Image.new("RGB", _PAGE_PIXELS, "white")
    ImageDraw.Draw(page).text((200, 600), _NUMBER, fill="black", font_size=360)
    with atomic(path) as scratch:
        page.save(scratch, "JPEG")
    return {"image": str(path), "sha256": file_digest(path)}


class Trial:
    """Is made once in a `run`, whichever of its jobs asks first. Its image is drawn at `page`."""

    def __init__(self, system: EndpointSystem, store: CallStore, page: Path, run: str) -> None:
        self._system, self._store, self._page, self._run = system, store, page, run
        self._lock = threading.Lock()
        self._key = digest("trial", system.name, system.identity(False))
        self._failure: UserError | None = None
        # What the server counted for the trial's text, and for its image.
        self._tokens: dict[str, int] = {}

    @property
    def text_tokens(self) -> int:
        return self._tokens.get("text", 0)

    @property
    def counts_images(self) -> bool:
        return self._tokens.get("page", 0) >= FEWEST_TOKENS_OF_AN_IMAGE

    def _ask(self, messages: list[Message], stop: threading.Event, suspects: str) -> Outcome:
        name, settings = self._system.name, self._system.settings
        *_, outcome = self._system.tries(messages, 0, stop)
        is_blank = outcome.status in ("empty", "filtered")
        if outcome.status in ("ok", "truncated") or (is_blank and settings.on_failure == "record"):
            return outcome
        if outcome.status == "context_overflow":
            suspects = "max_tokens, which must fit in the server's context window"
        elif outcome.status == "timeout":
            suspects = "timeout_seconds, and the server"
        elif outcome.status == "rejected":
            suspects = setting_named(outcome.raw or "", settings.extra_body) or suspects
        raise UserError(
            f"A trial call to {settings.base_url} ended in {outcome.status}: "
            f"{(outcome.raw or '')[:DETAIL_LENGTH]}\nCheck system.{name}.{suspects}."
        )

    def _try_text(self, stop: threading.Event) -> int:
        self._system.check_not_forwarded()
        messages = _messages({"text": "Are you there?"})
        return counted(self._ask(messages, stop, "model and base_url, and the server")) or 0

    def _try_page(self, stop: threading.Event) -> int:
        name, settings = self._system.name, self._system.settings
        # The question is a little longer than the first, so that any true count grows.
        question: Part = {"text": "Which number is on this page? Give it in digits."}
        messages = _messages(question, _draw_page(self._page))
        outcome = self._ask(messages, stop, "images: the same call passed without an image")
        added = max(0, (counted(outcome) or 0) - self.text_tokens)
        was_seen = _NUMBER in f"{outcome.text} {outcome.reasoning}"
        if 0 < added < FEWEST_TOKENS_OF_AN_IMAGE and not was_seen and settings.on_failure == "stop":
            raise UserError(
                f"{settings.base_url} drops images without an error: it counted no tokens for the "
                "trial call's image, and the model could not read it. Serve a model that takes "
                f"images, or set system.{name}.images=false."
            )
        return added

    def make(self, with_image: bool, stop: threading.Event) -> None:
        kinds = {"text": self._try_text} | ({"page": self._try_page} if with_image else {})
        if kinds.keys() <= self._tokens.keys():
            return
        settings = self._system.settings
        with self._lock:
            if self._failure:
                raise self._failure
            if (noted := self._store.trial(self._key)) and noted["run"] == self._run:
                self._tokens |= noted["tokens"]
            for kind in [kind for kind in kinds if kind not in self._tokens]:
                try:
                    self._tokens[kind] = kinds[kind](stop)
                except UserError as failure:
                    self._failure = failure
                    raise
            noted = {"run": self._run, "tokens": self._tokens}
            self._store.note_trial(settings.base_url, settings.model, self._key, noted)
