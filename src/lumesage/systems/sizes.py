"""How large a request is, and whether an endpoint takes it."""

import json
from math import ceil
from pathlib import Path
from typing import NamedTuple

from lumesage.core.records.items import Message
from lumesage.core.settings.systems import Endpoint

_TOKENS_PER_MESSAGE = 8
_JSON_BYTES_PER_PART = 100


class Size(NamedTuple):
    """`input_tokens` is an estimate: only the server has the model's tokeniser."""

    input_tokens: int
    images: int
    largest_image_mib: float
    request_mib: float


def base64_length(image: Path) -> int:
    return 4 * ceil(image.stat().st_size / 3)


def text_of(messages: list[Message]) -> str:
    return "".join(part.get("text", "") for message in messages for part in message["parts"])


def count_images(messages: list[Message]) -> int:
    """Also of a stored request, whose images have no path."""
    return sum("text" not in part for message in messages for part in message["parts"])


def estimated_tokens(messages: list[Message], settings: Endpoint) -> int:
    text = len(text_of(messages).encode()) / settings.bytes_per_token
    images = count_images(messages) * settings.tokens_per_image
    return ceil(text + images + len(messages) * _TOKENS_PER_MESSAGE)


def size_of(messages: list[Message], settings: Endpoint) -> Size:
    parts = [part for message in messages for part in message["parts"]]
    images = [base64_length(Path(part["image"])) for part in parts if "image" in part]
    text = sum(len(json.dumps(part.get("text", ""), ensure_ascii=False).encode()) for part in parts)
    request = text + sum(images) + len(parts) * _JSON_BYTES_PER_PART
    largest = max(images, default=0)
    return Size(estimated_tokens(messages, settings), len(images), largest / 2**20, request / 2**20)


def excesses(size: Size, settings: Endpoint) -> dict[str, float]:
    """Each limit that is passed, with what it would have to be."""
    needed = {
        "max_images": size.images,
        "max_image_mib": ceil(size.largest_image_mib * 100) / 100,
        "max_request_mib": ceil(size.request_mib * 100) / 100,
        "context_tokens": size.input_tokens + settings.max_tokens,
    }
    return {name: need for name, need in needed.items() if need > (getattr(settings, name) or need)}
