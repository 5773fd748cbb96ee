"""Reads a chat server's response, whatever shape it comes in."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from lumesage.core.records.calls import Outcome, Status
from lumesage.systems.messages import split_reasoning, writable

_EVENT = re.compile(r"^(?:data|error):[ \t]*(\S.*)", re.M)
_CONTEXT = re.compile(r"context.{0,20}(length|window|size)|max(imum)?.model.len", re.I)
_TOO_LONG = re.compile(
    r"too (long|many tokens)|input length|input tokens exceed|input token count.{0,30}exceeds"
    r"|max bytes to request body|(payload|request( body| entity)?)[ _](is )?too[ _]large"
    r"|(payload|request|body) size exceeds",
    re.I,
)
_FILTERED = re.compile(
    r"data_?inspection_?failed|content.(filter|policy|exists.risk)|prohibited_content"
    r"|(input|prompt|request|content) (was|has been) flagged|flagged_input|moderation"
    r"|violating our usage polic",
    re.I,
)
_THROTTLED = re.compile(
    r"rate.?limit|throttl|too many requests|overloaded|server (is )?busy|loading model"
    r'|"code": ?"?429',
    re.I,
)
# `max_tokens` alone exceeds the model's context window, whatever the prompt.
_LIMIT_TOO_HIGH = re.compile(r"max_(completion_)?tokens.{0,20}cannot be greater than", re.I)
_NO_SUCH_MODEL = re.compile(
    r"model_not_found|(invalid|unknown|unsupported|incorrect)[ _]model|supported (api )?model names"
    r"|is pinned to"
    r"|model\b[^\n]{0,100}?(not exist|n.t exist|not found)",
    re.I,
)
_NO_ACCOUNT = re.compile(
    r"invalid.api.key|api.key.{0,12}(not valid|invalid)|arrearage|credit balance"
    r"|insufficient.(balance|credit|funds)",
    re.I,
)
# DashScope's ordinary throttle has OpenAI's code for an empty account, and differs in its link.
_NO_CREDIT = re.compile(
    r"(?!.*#token-limit).*(insufficient_quota|credit_balance|(spend|billing_hard)_limit)", re.S
)
_NO_IMAGES = re.compile(
    r"image input is not supported|at most 0 image|not a multi.?modal model"
    r"|(not support|missing data required for) (image|vision|multi.?modal)",
    re.I,
)
_TOO_MANY_IMAGES = re.compile(r"at most \d+ image|too many images", re.I)
_UNSUPPORTED = re.compile(
    r"unsupported|not support|only support|unavailable|unknown (variant|param)|unrecognized"
    r"|must be set|range of max_tokens|invalid max_tokens|is too large|unexpected field"
    r"|extra inputs|deprecated|not allowed",
    re.I,
)
# Each field of a request that an error may name, and the setting that controls it.
_SENT_BY = {
    "max_tokens": "max_tokens and max_tokens_field",
    "max_completion_tokens": "max_tokens and max_tokens_field",
    "temperature": "temperature",
    "response_format": "response_format",
    "stream": "stream",
    "image_url": "images",
    "store": "store",
}
# Finish reasons after which the text, whatever it says, is not the model's whole answer.
_CUT_SHORT: dict[str, Status] = {
    "length": "truncated",
    "model_length": "truncated",
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "repetition": "truncated",
    "content_filter": "filtered",
    "sensitive": "filtered",
    "safety": "filtered",
    "recitation": "filtered",
    "prohibited_content": "filtered",
    "blocklist": "filtered",
    "spii": "filtered",
    "image_safety": "filtered",
    "abort": "server_error",
    "error": "server_error",
    "network_error": "server_error",
    "insufficient_system_resource": "server_error",
}


def _tokens(usage: Any, key: str) -> int | None:
    count = usage.get(key) if isinstance(usage, dict) else None
    return count if type(count) is int and 0 <= count < 2**53 else None


def _usage(usage: Any) -> tuple[int | None, int | None, int | None]:
    """The input tokens, the output tokens, and the tokens written to the server's cache."""
    read, made = _tokens(usage, "prompt_tokens"), _tokens(usage, "completion_tokens")
    if read is None:
        return None, made, None
    total, details = _tokens(usage, "total_tokens") or 0, usage.get("prompt_tokens_details")
    written = (
        _tokens(details, "cache_write_tokens")
        or _tokens(details, "cache_creation_input_tokens")
        or _tokens(usage, "cache_creation_input_tokens")
    )
    cached = (written or 0) + (
        _tokens(details, "cached_tokens")
        or _tokens(usage, "cache_read_input_tokens")
        or _tokens(usage, "prompt_cache_hit_tokens")
        or 0
    )
    # Some servers leave the cached part out of the prompt's count.
    if cached > read or total == read + cached + (made or 0):
        read += cached
    # Gemini leaves reasoning out of the completion's count, and bills it.
    return read, total - read if total - read > (made or 0) else made, written


def _joined(body: str) -> Any:
    """A stream's events as one completion. None if it broke off."""
    texts: dict[str, list[str]] = defaultdict(list)
    whole: dict[str, Any] = {}
    finish_reason = None
    for event in _EVENT.findall(body):
        if event.strip() == "[DONE]":
            break
        chunk = json.loads(event)
        if chunk.get("error") or chunk.get("object") == "error":
            return {"error": chunk}
        whole |= {key: chunk[key] for key in ("model", "usage") if chunk.get(key)}
        for choice in (chunk.get("choices") or [])[:1]:
            finish_reason = choice.get("finish_reason") or finish_reason
            for key in ("content", "refusal", "reasoning", "reasoning_content"):
                texts[key].append((choice.get("delta") or {}).get(key) or "")
    if not finish_reason:
        return None
    message = {key: "".join(parts) for key, parts in texts.items()}
    return whole | {"choices": [{"message": message, "finish_reason": finish_reason}]}


def read_completion(body: str) -> Outcome:
    """Reads the body of an HTTP 200, streamed or not. It may still be blank, HTML or an error."""
    try:
        completion = _joined(body) if _EVENT.search(body) else json.loads(body)
        if completion.get("error"):
            status = failure_status(400, json.dumps(completion | {"choices": None}))
            return Outcome("bad_response" if status == "rejected" else status, raw=body)
        choice = completion["choices"][0]
        # Gateways pass on other makers' words, as in "MAX_TOKENS" or "content_filter: OTHER".
        cut_short = _CUT_SHORT.get(str(choice.get("finish_reason")).lower().partition(":")[0])
        message = (choice.get("message") or {}) if cut_short else choice["message"]
        content = message.get("content") or message.get("refusal") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        answer, inline_reasoning = split_reasoning(content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Outcome("bad_response", raw=body)
    reasoning = message.get("reasoning") or message.get("reasoning_content") or inline_reasoning
    input_tokens, output_tokens, cache_write_tokens = _usage(completion.get("usage"))
    return Outcome(
        cut_short or ("ok" if answer else "empty"),
        writable(answer),
        writable(str(reasoning)) or None,
        body,
        writable(str(completion.get("model") or "")) or None,
        input_tokens,
        output_tokens,
        cache_write_tokens=cache_write_tokens,
    )


def failure_status(http_status: int, body: str) -> Status:
    # One request that passes a whole minute's allowance would be throttled for ever.
    if http_status == 429 and "request too large" in body.lower():
        return "context_overflow"
    if http_status in (429, 529) or (http_status == 503 and _THROTTLED.search(body)):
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
    return "rate_limited" if http_status == 400 and _THROTTLED.search(body) else "rejected"


def setting_at_fault(http_status: int, body: str, extra_fields: Iterable[str]) -> str | None:
    """The setting to correct, if the failure is one that every other prompt would meet too."""
    status = failure_status(http_status, body)
    if _NO_IMAGES.search(body):
        return "images"
    if _TOO_MANY_IMAGES.search(body):
        return "max_images, and the server's own limit on images"
    if _LIMIT_TOO_HIGH.search(body):
        return _SENT_BY["max_tokens"]
    is_unpaid = http_status == 429 and _NO_CREDIT.match(body)
    if status in ("filtered", "context_overflow", "rate_limited", "timeout") and not is_unpaid:
        return None
    if (
        is_unpaid
        or http_status in (401, 402, 403)
        or (status == "rejected" and _NO_ACCOUNT.search(body))
    ):
        return "api_key_env and the account behind the key"
    if http_status in (404, 405) or 300 <= http_status < 400:
        return "model and base_url"
    if status == "rejected" and _NO_SUCH_MODEL.search(body):
        return "model"
    if status == "rejected" and _UNSUPPORTED.search(body):
        return setting_named(body, extra_fields)
    return None


def setting_named(body: str, extra_fields: Iterable[str]) -> str | None:
    """The setting behind the first field of a request that a refusal mentions."""
    fields = _SENT_BY | dict.fromkeys(extra_fields, "extra_body")
    named = (name for name in fields if re.search(rf"\b{re.escape(name)}\b", body))
    return next((fields[name] for name in named), None)
