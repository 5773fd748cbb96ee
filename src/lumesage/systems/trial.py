"""A small invented call before the first real one, so that a wrong set-up is never scored."""

import threading
from abc import ABC, abstractmethod
from pathlib import Path

from lumesage.core.errors import UserError
from lumesage.core.files import atomic, digest, file_digest
from lumesage.core.records.calls import Outcome
from lumesage.core.records.items import ChatMessage, Part
from lumesage.systems.calling import Context
from lumesage.systems.live import LiveSystem, detail_of
from lumesage.systems.messages import with_system_prompt

# OpenAI's JSON mode refuses a prompt that does not say "JSON".
_INSTRUCTIONS = (
    "This is a trial call, which tests the connection and is about nobody. "
    'Answer with one short JSON object, such as {"status": "ok"}, and write nothing else.'
)
NUMBER_ON_PAGE = "4729"
# A4 at 150 dots an inch.
_PAGE_PIXELS = 1240, 1754


def _messages(*parts: Part) -> list[ChatMessage]:
    return [
        {"role": "system", "parts": [{"text": _INSTRUCTIONS}]},
        {"role": "user", "parts": list(parts)},
    ]


def _draw_page(path: Path) -> Part:
    from PIL import Image, ImageDraw

    page = Image.new("RGB", _PAGE_PIXELS, "white")
    ImageDraw.Draw(page).text((200, 600), NUMBER_ON_PAGE, fill="black", font_size=360)
    with atomic(path) as scratch:
        page.save(scratch, "JPEG")
    return {"image": str(path), "sha256": file_digest(path)}


class Trial(ABC):
    """The trial calls of one live system: one with text, and one with an image if any is needed.

    Each is made once in a run, by whichever of its jobs comes first.
    """

    def __init__(self, system: LiveSystem, context: Context) -> None:
        self._system, self._store, self._run = system, context.store, context.run
        self._page = context.state / "trial.jpg"
        self._lock = threading.Lock()
        self._key = digest("trial", system.name, system.identity(False))
        self._failure: UserError | None = None
        # For each trial that has passed, "text" and "page": the tokens that were counted for it.
        self._tokens: dict[str, int] = {}

    @abstractmethod
    def _advice(self, failure: Outcome, with_image: bool) -> str:
        """What the user should check, starting with the name of a setting."""

    def _ask(self, messages: list[ChatMessage], stop: threading.Event, with_image: bool) -> Outcome:
        name, settings = self._system.name, self._system.settings
        messages = with_system_prompt(messages, settings.system_prompt)
        *_, outcome = self._system.tries(messages, 0, stop)
        is_blank = outcome.status in ("empty", "filtered")
        if outcome.status in ("ok", "truncated") or (is_blank and settings.on_failure == "record"):
            return outcome
        raise UserError(
            f"A trial call to {settings.address} ended in {outcome.status}: {detail_of(outcome)}\n"
            f"Check system.{name}.{self._advice(outcome, with_image)}."
        )

    def _tokens_of(self, reply: Outcome, with_image: bool) -> int:
        """The tokens that the server counted for the trial's text or image. 0 if unknown."""
        return 0

    def _try(self, with_image: bool, stop: threading.Event) -> int:
        if with_image:
            # The question is a little longer than the first, so that any true count grows.
            question: Part = {"text": "Which number is on this page? Give it in digits."}
            messages = _messages(question, _draw_page(self._page))
        else:
            messages = _messages({"text": "Are you there?"})
        return self._tokens_of(self._ask(messages, stop, with_image), with_image)

    def make(self, with_image: bool, stop: threading.Event) -> None:
        needed = ["text", "page"] if with_image else ["text"]
        if self._tokens.keys() >= set(needed):
            return
        settings = self._system.settings
        with self._lock:
            if self._failure:
                raise self._failure
            if (noted := self._store.trial(self._key)) and noted["run"] == self._run:
                self._tokens |= noted["tokens"]
            for trial in [trial for trial in needed if trial not in self._tokens]:
                try:
                    self._tokens[trial] = self._try(trial == "page", stop)
                except UserError as failure:
                    self._failure = failure
                    raise
            noted = {"run": self._run, "tokens": self._tokens}
            self._store.note_trial(settings.address, settings.model_name, self._key, noted)
