"""Operations on a prompt's messages and on a reply's text, which several kinds of system share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lumesage.core.records.items import ChatMessage, Part


def text_of(messages: list[ChatMessage]) -> str:
    return "".join(part.get("text", "") for message in messages for part in message["parts"])


def count_images(messages: list[ChatMessage]) -> int:
    """Counts the images, also in a stored request, where they have no path."""
    return sum("text" not in part for message in messages for part in message["parts"])


def without_image_paths(messages: list[ChatMessage]) -> list[dict[str, Any]]:
    """The messages without image paths, so that keys and ids depend only on images' digests."""
    return [
        {
            "role": m["role"],
            "parts": [{k: v for k, v in p.items() if k != "image"} for p in m["parts"]],
        }
        for m in messages
    ]


def prefixed(message: ChatMessage, text: str) -> ChatMessage:
    first, *rest = message["parts"]
    if "text" in first:
        return {"role": message["role"], "parts": [{"text": text + first["text"]}, *rest]}
    return {"role": message["role"], "parts": [{"text": text}, first, *rest]}


def with_system_prompt(messages: list[ChatMessage], system_prompt: str | None) -> list[ChatMessage]:
    """Puts a system's own instructions in front of the benchmark's, in the same message.

    Many chat templates take only one system message. The benchmark's rules for the answer come
    last, so that they prevail.
    """
    if not system_prompt:
        return messages
    if messages[0]["role"] == "system":
        return [prefixed(messages[0], f"{system_prompt}\n\n"), *messages[1:]]
    return [{"role": "system", "parts": [{"text": system_prompt}]}, *messages]


def chat_messages(messages: list[ChatMessage], base64_of: Callable[[Path], str]) -> list[Any]:
    """The messages as OpenAI's chat API takes them, with each image as a data URL."""

    def content(part: Part) -> dict[str, Any]:
        if "text" in part:
            return {"type": "text", "text": part["text"]}
        url = f"data:image/jpeg;base64,{base64_of(Path(part['image']))}"
        return {"type": "image_url", "image_url": {"url": url}}

    def chat(message: ChatMessage) -> dict[str, Any]:
        parts = list(map(content, message["parts"]))
        # Text-only servers often refuse a list of parts.
        is_plain = len(parts) == 1 and "text" in parts[0]
        return {"role": message["role"], "content": parts[0]["text"] if is_plain else parts}

    return list(map(chat, messages))


def split_reasoning(content: str) -> tuple[str, str]:
    """The answer and the reasoning. <think> may be closed, unclosed, or have only its end tag."""
    before, _, answer = content.rpartition("</think>")
    answer, _, unfinished = answer.partition("<think>")
    return answer.strip(), (before.replace("<think>", "") + unfinished).strip()


def writable(text: str) -> str:
    """Replaces half of a surrogate pair, which JSON can carry but no UTF-8 file can."""
    return text.encode(errors="replace").decode()
