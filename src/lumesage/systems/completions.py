"""Reads a chat server's response, whatever shape it comes in."""

import json
import re
from typing import Any

from lumesage.records.calls import Outcome, Status

_CONTEXT = re.compile(r"context.{0,20}(length|window|size)", re.I)
_TOO_LONG = re.compile(r"too (long|many tokens)|input length", re.I)
_FILTERED = re.compile(r"data_?inspection_?failed|content.(filter|policy)", re.I)
# Finish reasons after which the text, whatever it says, is not the model's whole answer.
_CUT_SHORT: dict[str, Status] = {
    "length": "truncated",
    "model_length": "truncated",
    "content_filter": "filtered",
    "sensitive": "filtered",
    "abort": "server_error",
    "error": "server_error",
    "network_error": "server_error",
    "insufficient_system_resource": "server_error",
}


def _split_reasoning(content: str) -> tuple[str, str]:
    """Servers leave <think> in the text: closed, unclosed, or with only its closing tag."""
    before, _, answer = content.rpartition("</think>")
    answer, _, unfinished = answer.partition("<think>")
    return answer.strip(), (before.replace("<think>", "") + unfinished).strip()


def _clean(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no UTF-8 file can."""
    return text.encode(errors="replace").decode()


def _tokens(usage: Any, key: str) -> int | None:
    count = usage.get(key) if isinstance(usage, dict) else None
    return count if type(count) is int and 0 <= count < 2**53 else None


def read_completion(body: str) -> Outcome:
    """The body of an HTTP 200, which may still be blank, HTML or an error."""
    try:
        completion = json.loads(body)
        choice = completion["choices"][0]
        message = choice["message"]
        content = message.get("content") or message.get("refusal") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        answer, inline_reasoning = _split_reasoning(content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Outcome("bad_response", raw=body)
    reasoning = message.get("reasoning") or message.get("reasoning_content") or inline_reasoning
    return Outcome(
        _CUT_SHORT.get(str(choice.get("finish_reason")), "ok" if answer else "empty"),
        _clean(answer),
        _clean(str(reasoning)) or None,
        body,
        _clean(str(completion.get("model") or "")) or None,
        _tokens(completion.get("usage"), "prompt_tokens"),
        _tokens(completion.get("usage"), "completion_tokens"),
    )


def failure_status(http_status: int, body: str) -> Status:
    if http_status == 429:
        return "rate_limited"
    if http_status == 408:
        return "timeout"
    if http_status >= 500:
        # Here "took too long" or "content filter unavailable" is about the server, not the prompt.
        return "context_overflow" if _CONTEXT.search(body) else "server_error"
    if _FILTERED.search(body):
        return "filtered"
    if http_status == 413 or _CONTEXT.search(body) or _TOO_LONG.search(body):
        return "context_overflow"
    return "rejected"
