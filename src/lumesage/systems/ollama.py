"""What Ollama's OpenAI-compatible API hides, and its own API tells."""

import json
import re
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from lumesage.core.settings.systems import Endpoint
from lumesage.systems.wire import Response, Wire

_PORT = 11434
_SAMPLING = re.compile(r"^(temperature|top_p) +(\d+\.?\d*)$", re.M)
# What Ollama's own API uses for a model that sets neither.
_USUAL_SAMPLING = {"temperature": 0.8, "top_p": 0.9}


class Ollama:
    """Has nothing to say of another server."""

    def __init__(self, settings: Endpoint, wire: Wire) -> None:
        self._settings, self._wire = settings, wire

    def _ask(self, path: str, body: dict[str, str] | None = None) -> Any:
        answer = self._wire.beside_chat(path, body)
        try:
            return json.loads(answer.body) if isinstance(answer, Response) else None
        except ValueError:
            return None

    @cached_property
    def _listed(self) -> dict[str, Any]:
        settings, name = self._settings, self._settings.model.lower()
        if not settings.is_loopback and urlsplit(settings.base_url).port != _PORT:
            return {}
        try:
            models = {each["name"].lower(): each for each in self._ask("api/tags")["models"]}
        except (LookupError, TypeError, AttributeError):
            return {}
        return models.get(name) or models.get(f"{name}:latest") or {}

    @property
    def remote_host(self) -> str | None:
        """Where a cloud model's prompts are passed on to, under whatever name it was copied."""
        return self._listed.get("remote_host")

    @cached_property
    def own_sampling(self) -> dict[str, float]:
        """Given no temperature, the compatible API uses 1.0, whatever the model's file says."""
        if self._settings.temperature is not None or "digest" not in self._listed:
            return {}
        shown = self._ask("api/show", {"model": self._settings.model})
        if not isinstance(shown, dict) or "modelfile" not in shown:
            return {}
        own = _SAMPLING.findall(str(shown.get("parameters")))
        return _USUAL_SAMPLING | {name: float(value) for name, value in own}
