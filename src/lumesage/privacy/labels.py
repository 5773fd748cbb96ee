"""Finds the labels in a line, such as 姓名 or Sample No., however they are spaced."""

import re
from typing import NamedTuple

from lumesage.privacy.names import is_typical_name
from lumesage.privacy.vocabulary import HAN, Meaning, is_han, label_key, vocabulary

# What may follow a label's own word: (签名), a translation, the stop of an abbreviation, a colon.
_TAIL = re.compile(
    r"(?:\s?\((?:签名|签字|签章|盖章|[a-z. ]{2,20})\)|\s?/?\s?[a-z][a-z. ]{1,20}(?=:))?"
    r"\.?[\]】]?(?P<colon>\s{0,4}[:;∶︰])?"
)
_TAIL_OF_ENGLISH = re.compile(r"\.?[\]】)]?(?P<colon>\s{0,4}[:∶︰])?")
_WORD = re.compile(f"[{HAN}]{{2,5}}")
_NUMBERED = re.compile(r"no\. ?\d{4}")


class Label(NamedTuple):
    start: int
    end: int
    meaning: Meaning
    has_colon: bool
    is_english: bool
    # Nothing is glued to its front.
    begins_word: bool
    # Nor to its back.
    has_own_cell: bool


def find_labels(text: str) -> list[Label]:
    """`text` is folded."""
    words, lower = vocabulary(), text.lower()
    labels, position = [], 0
    while match := words.label.search(lower, position):
        start, position = match.start(), match.start() + 1
        before, after = lower[start - 1 : start], lower[match.end() : match.end() + 1]
        is_english = match[0].isascii()
        if is_english and (_is_letter(before) or (_is_letter(after) and match[0] != "#")):
            continue
        key = label_key(match[0])
        meaning = words.meanings[key]
        tail = (_TAIL_OF_ENGLISH if is_english else _TAIL).match(lower, match.end())
        assert tail is not None
        # OCR reads some colons as semicolons, but prose has real ones.
        has_colon = bool(tail["colon"]) and (meaning.is_sure or ";" not in tail["colon"])
        has_colon |= bool(_NUMBERED.match(lower, start))
        begins_word = not is_han(before)
        has_own_cell = begins_word and not is_han(after) and len(key) > 1
        # OCR drops the space in 检验 江涛.
        word = _WORD.match(text, match.end())
        is_signed = meaning.kind == "staff" and len(key) > 1 and word and is_typical_name(word[0])
        if meaning.is_sure or has_colon or has_own_cell or (begins_word and is_signed):
            labels.append(
                Label(start, tail.end(), meaning, has_colon, is_english, begins_word, has_own_cell)
            )
            position = tail.end()
    return labels


def _is_letter(character: str) -> bool:
    return character.isascii() and character.isalpha()
