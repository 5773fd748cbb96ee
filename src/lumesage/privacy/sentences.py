"""A sentence of prose, with what the model and the clinical lexicon say of it."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from lumesage.privacy.cues import cues
from lumesage.privacy.tagger import Tagging

# Text with no stops is cut at a comma or a space, so that the work grows no faster than the text.
_SENTENCE = re.compile(r"[^。;!?\n\r]{1,200}(?:[。;!?\n\r,\s]|$)|[^。;!?\n\r]{1,200}")


class Sentence:
    """The model is loaded and run only if `tagging` is asked for."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def tagging(self) -> Tagging:
        return Tagging(self.text)

    @cached_property
    def terms(self) -> list[tuple[int, int]]:
        return list(cues().clinical_terms.find(self.text))

    def is_in_term(self, start: int, end: int) -> bool:
        return any(first <= start and end <= last for first, last in self.terms)

    def cuts_term(self, start: int, end: int) -> bool:
        return any(first < start < last or first < end < last for first, last in self.terms)


sentence_of = lru_cache(maxsize=256)(Sentence)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each with its place in `text`, which is folded."""
    return ((match.start(), match[0]) for match in _SENTENCE.finditer(text))
