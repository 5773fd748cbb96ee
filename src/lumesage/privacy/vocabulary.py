"""The words of content/identifiers.yaml, ready for matching."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple

from lumesage.privacy.spans import Kind
from lumesage.records.content import load_content

HAN = "\u3400-\u9fff\U00020000-\U0002ffff"
Kept = Literal["person", "other", "date"]


class Meaning(NamedTuple):
    """What a label announces: an identifier of some kind, or something that is kept."""

    kind: Kind | None
    is_sure: bool = True
    kept: Kept | None = None


def any_of(words: Iterable[str], between: str = "") -> str:
    """A pattern for the longest of the words. As a tree, its cost does not grow with them."""
    tails = defaultdict(list)
    for word in sorted(set(words)):
        tails[word[:1]].append(word[1:])
    branches = []
    for head, rests in tails.items():
        longer = [rest for rest in rests if rest]
        if head and longer:
            optional = "?" if "" in rests else ""
            branches.append(f"{re.escape(head)}(?:{between}{any_of(longer, between)}){optional}")
        elif head:
            # An English word has to end where the pattern does.
            is_latin = head.isascii() and head.isalpha()
            branches.append(re.escape(head) + ("(?![a-z])" if is_latin else ""))
    return f"(?:{'|'.join(branches)})"


def label_key(label: str) -> str:
    return "".join(label.lower().split())


class Vocabulary:
    def __init__(self) -> None:
        words = load_content("identifiers.yaml")
        self.placeholder: str = words["placeholder"]
        self.variants = dict(zip(words["variants"]["from"], words["variants"]["to"], strict=True))
        words = self._as_in_folded_text(words)
        self.surnames = frozenset(words["surnames"]) - {" "}
        self.double_surnames: tuple[str, ...] = tuple(words["double_surnames"])
        self.romanised_surnames = frozenset(words["romanised_surnames"])
        self.given_name_characters = frozenset(words["given_name_characters"])
        self.everyday_characters = frozenset(words["everyday_characters"])
        self.transliterating_characters = frozenset(words["transliterating_characters"])
        self.before_name: tuple[str, ...] = tuple(words["before_name"])
        self.courtesies: tuple[str, ...] = tuple(words["courtesies"])
        self.titles: tuple[str, ...] = tuple(words["titles"])
        self.after_name = re.compile(rf"\s{{0,3}}{any_of(self.courtesies + self.titles)}")
        self.not_value = re.compile(any_of(words["not_values"]), re.I)
        self.address_mark = re.compile(any_of(words["address_marks"]), re.I)
        self.employer_mark = re.compile(any_of(words["employer_marks"]), re.I)
        self.column_header = re.compile(any_of(words["column_headers"], r"\s{0,3}"), re.I)

        self.meanings: dict[str, Meaning] = {}
        # Of two meanings of a word the later counts, so the one that protects most comes last.
        kept = words["kept"]
        dated = map("".join, product(kept["date_stems"], kept["date"]))
        self._define(kept["person"], Meaning(None, kept="person"))
        self._define(kept["other"], Meaning(None, kept="other"))
        self._define([*kept["date"], *dated], Meaning(None, kept="date"))
        for kind, group in words["labels"].items():
            self._define(group["loose"], Meaning(kind, is_sure=False))
        for kind, group in words["labels"].items():
            joined = map("".join, product(group.get("stems", ()), group.get("endings", ())))
            self._define([*group["sure"], *joined], Meaning(kind))
        self.label = re.compile(any_of(self.meanings, r"\s{0,4}"))

    def _as_in_folded_text(self, words: Any) -> Any:
        """A study may type a label in traditional or full-width characters."""
        if isinstance(words, dict):
            return {key: self._as_in_folded_text(inner) for key, inner in words.items()}
        if not isinstance(words, list):
            return words
        variants = str.maketrans(self.variants)
        return [unicodedata.normalize("NFKC", word).translate(variants) for word in words]

    def _define(self, labels: Iterable[str], meaning: Meaning) -> None:
        self.meanings |= dict.fromkeys(map(label_key, labels), meaning)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


@lru_cache(maxsize=16384)
def _folded(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    if len(plain.lower()) != 1:
        return character if len(character.lower()) == 1 else "I"
    # The 9 of 10⁹ must not become a digit.
    if unicodedata.category(character) == "No":
        return character
    return "-" if plain in "‐‑–—−" else vocabulary().variants.get(plain, plain)


def fold(text: str) -> str:
    """One spelling for each character. The length never changes, in lower case either."""
    placeholder = vocabulary().placeholder
    # Whatever a study's placeholder says, no pattern can read it.
    blanked = text.replace(placeholder, "[".ljust(len(placeholder), "]"))
    return "".join(map(_folded, blanked))


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0002ffff"
