"""How a model other than the one under test is asked, and how strictly it is read."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lumesage.core.records.items import Message

# A server takes such a mark for the end of a turn, wherever it stands.
_CHAT_MARK = re.compile(r"<(?=[^\d\s=.])|\[(?=/?INST\])")
_FENCED = re.compile(r"```(?:json)?(.*)```", re.S | re.I)


def request_attempts(
    words: dict[str, Any], material: object, attempts: int
) -> Iterator[list[Message]]:
    """The material goes as JSON, so that no text in it can pass for an instruction of ours."""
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
    """Empty unless the text is one JSON object. One found amid prose may be a quotation."""
    fenced = _FENCED.fullmatch(text.strip())
    try:
        value = json.loads(fenced[1] if fenced else text, object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def object_schema(**properties: dict[str, Any]) -> dict[str, Any]:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties} | closed
