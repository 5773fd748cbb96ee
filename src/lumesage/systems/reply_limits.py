"""How much more room a reply gets after it was cut off, and when that is the model's own doing."""

from lumesage.core.records.calls import Outcome
from lumesage.core.settings.systems import Endpoint
from lumesage.systems.cut_prompts import counted

GROWTH = 4
# Many times the longest answer to any task. A model that has had this many has had a fair try.
_AMPLE_TOKENS = 16_384
_LOOP_CHARACTERS = 200


def _loops(reply: Outcome) -> bool:
    """Whether it ends in a long passage that it has written twice before."""
    text = f"{reply.reasoning or ''}{reply.text or ''}"
    return text.count(text[-_LOOP_CHARACTERS:]) >= 3 and len(text) > _LOOP_CHARACTERS


def is_cut_off(reply: Outcome, settings: Endpoint) -> bool:
    """Some servers give the usual finish reason to a reply that has reached the limit."""
    is_at_limit = reply.status in ("ok", "empty") and reply.output_tokens == reply.max_tokens
    return reply.status == "truncated" or (is_at_limit and reply.max_tokens != settings.ceiling)


def next_limit(cut_off: Outcome, refused: float, settings: Endpoint) -> int | None:
    """`refused` is the lowest limit that the server would not take. None if no more would help."""
    limit = cut_off.max_tokens or settings.max_tokens
    if limit >= _AMPLE_TOKENS and _loops(cut_off):
        return None
    higher = min(GROWTH * limit, settings.ceiling)
    if settings.context_tokens:
        higher = min(higher, settings.context_tokens - (cut_off.input_tokens or 0) - 1)
    if higher >= refused:
        higher = int(limit + refused) // 2
    return higher if higher > 1.1 * limit or limit < higher == settings.ceiling else None


def room_given(cut_off: Outcome) -> int:
    """A server may end a reply below our limit, at its own limit or at the end of its window."""
    made = cut_off.output_tokens if counted(cut_off) else None
    return made or cut_off.max_tokens or 0


def is_own_doing(cut_off: Outcome, settings: Endpoint) -> bool:
    """Of a reply that can get no more room."""
    return _loops(cut_off) or room_given(cut_off) >= 0.95 * min(_AMPLE_TOKENS, settings.ceiling)
