"""Builds requests to the judge and the simulated user's model, and reads their JSON strictly."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lumesage.core.records.items import ChatMessage

# Chat-template tokens such as <|im_end|> end a turn wherever they stand, so they are escaped.
_CHAT_MARK = re.compile(r"<(?=[^\d\s=.])|\[(?=/?INST\])")
_FENCED = re.compile(r"```(?:json)?(.*)```", re.S | re.I)


def request_attempts(
    words: dict[str, Any], material: object, attempts: int
) -> Iterator[list[ChatMessage]]:
    """The messages for each attempt. Those after the first add a reminder of the format.

    The material is sent as JSON, so that no text in it can pass for one of our instructions.
    """
    text = json.dumps(material, ensure_ascii=False)
    text = _CHAT_MARK.sub(lambda mark: f"\\u{ord(mark[0]):04x}", text)
    for attempt in range(attempts):
        reminder = f"\n\n{words['reminder']}" if attempt else ""
        yield [
            {"role": "system", "parts": [{"text": words["instructions"] + reminder}]},
            {"role": "user", "parts": [{"text": text}]},
        ]


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return found


def whole_object(text: str) -> dict[str, Any]:
    """The text as one JSON object, or else an empty dict.

    An object amid prose is not accepted, since it may be quoted from the material.
    """
    fenced = _FENCED.fullmatch(text.strip())
    try:
        value = json.loads(fenced[1] if fenced else text, object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def object_schema(**properties: dict[str, Any]) -> dict[str, Any]:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties} | closed
