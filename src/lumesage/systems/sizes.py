"""How large a request is, and whether an endpoint takes it."""

from math import ceil
from pathlib import Path
from typing import NamedTuple

from lumesage.records.items import Message
from lumesage.settings.systems import Endpoint

_TOKENS_PER_MESSAGE = 8


class Size(NamedTuple):
    """`input_tokens` is an estimate: only the server has the model's tokeniser."""

    input_tokens: int
    images: int
    largest_image_mib: float


def base64_length(image: Path) -> int:
    return 4 * ceil(image.stat().st_size / 3)


def size_of(messages: list[Message], settings: Endpoint) -> Size:
    parts = [part for message in messages for part in message["parts"]]
    images = [base64_length(Path(part["image"])) for part in parts if "image" in part]
    text = sum(len(part.get("text", "").encode()) for part in parts) / settings.bytes_per_token
    tokens = text + len(images) * settings.tokens_per_image + len(messages) * _TOKENS_PER_MESSAGE
    return Size(ceil(tokens), len(images), max(images, default=0) / 2**20)


def excesses(size: Size, settings: Endpoint) -> dict[str, float]:
    """Each limit that is passed, with what it would have to be."""
    needed = {
        "max_images": size.images,
        "max_image_mib": ceil(size.largest_image_mib * 100) / 100,
        "context_tokens": size.input_tokens + settings.max_tokens,
    }
    return {name: need for name, need in needed.items() if need > (getattr(settings, name) or need)}
