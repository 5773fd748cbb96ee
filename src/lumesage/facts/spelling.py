"""One spelling for characters that reports print in many forms."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

# Longer text is prose. The limit also bounds the work of every pattern in this package.
LONGEST_CELL = 300

_SUPERSCRIPTS = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_ENTITY = re.compile(r"&([lg][te]|nbsp|amp|plusmn|micro|mu|times|[ud]arr|#[0-9]{2,5});")
_CIRCLED = re.compile("[①-⑳]")
_VARIANTS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−─", "-")
    | dict.fromkeys("〜∼", "~")
    | dict.fromkeys("≤≦⩽", "<=")
    | dict.fromkeys("≥≧⩾", ">=")
    | dict.fromkeys("\u200b\u200c\u200d\ufeff\ufe0f", "")
    | {"μ": "u", "×": "x", "∶": ":", "【": "(", "】": ")", "∕": "/"}
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Half-width text with single spaces. Case is kept."""
    if "&" in text:
        # Systems with a web front end export <0.5 as &lt;0.5.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        # NFKC alone would turn 10⁹ into 109, and 5① into 51.
        text = _CIRCLED.sub(r"(\g<0>)", _SUPERSCRIPTS.sub(r"^\g<0>", text))
        text = unicodedata.normalize("NFKC", text).translate(_VARIANTS)
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def squeeze(text: str) -> str:
    """The form in which vocabulary is looked up: no case and no spaces."""
    return fold(text).lower().replace(" ", "")


def by_spelling(spellings: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Inverts a vocabulary. Each term also spells itself."""
    return {squeeze(text): term for term, texts in spellings.items() for text in (term, *texts)}


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, preferring the longest."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))
