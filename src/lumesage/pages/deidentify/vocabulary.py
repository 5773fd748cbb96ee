"""The kinds of identifier, and the words of `content/identifiers.yaml` ready for matching."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple

from lumesage.core.content import load_content

Kind = Literal[
    "name",
    "staff",
    "id_number",
    "phone",
    "email",
    "record_number",
    "address",
    "employer",
    "birth_date",
    "barcode",
    "picture",
    "face",
    # Text that is not recognised as clinical, and ink that was not read.
    "other",
    "ink",
    "date",
    # These are not identifiers, but are burnt in the same pass.
    "summary",
    "late_result",
]

HAN = "\u3400-\u9fff\U00020000-\U0002ffff"
Kept = Literal["person", "other", "date"]


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind


def merged(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with overlaps joined.

    Of two that begin together, the first gives the kind.
    """
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and span.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined


def rewritten(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """The text with `changes` made.

    Each is a start, an end and new text, in order, with no overlap.
    """
    pieces, done = [], 0
    for start, end, replacement in changes:
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]


class LabelMeaning(NamedTuple):
    """What a label announces: an identifier of some `kind`, or something that is `kept`.

    A label that `is_sure` needs no colon or other cue.
    """

    kind: Kind | None
    is_sure: bool = True
    kept: Kept | None = None


def longest_of(words: Iterable[str], between: str = "") -> str:
    """A pattern for the longest of the words. It is a trie, so more words hardly slow it."""
    tails = defaultdict(list)
    for word in sorted(set(words)):
        tails[word[:1]].append(word[1:])
    branches = []
    for head, rests in tails.items():
        longer = [rest for rest in rests if rest]
        if head and longer:
            optional = "?" if "" in rests else ""
            branches.append(
                f"{re.escape(head)}(?:{between}{longest_of(longer, between)}){optional}"
            )
        elif head:
            # An English word has to end where the pattern does.
            is_latin = head.isascii() and head.isalpha()
            branches.append(re.escape(head) + ("(?![a-z])" if is_latin else ""))
    return f"(?:{'|'.join(branches)})"


def label_key(label: str) -> str:
    return "".join(label.lower().split())


class Vocabulary:
    """The labels and the characters of names, from `identifiers.yaml`."""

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
        self.after_name = re.compile(rf"\s{{0,3}}{longest_of(self.courtesies + self.titles)}")
        self.not_value = re.compile(longest_of(words["not_values"]), re.I)
        self.address_mark = re.compile(longest_of(words["address_marks"]), re.I)
        self.employer_mark = re.compile(longest_of(words["employer_marks"]), re.I)
        self.column_header = re.compile(longest_of(words["column_headers"], r"\s{0,3}"), re.I)

        self.meanings: dict[str, LabelMeaning] = {}
        # Of two meanings of a word the later counts, so the one that protects most comes last.
        kept = words["kept"]
        dated = map("".join, product(kept["date_stems"], kept["date"]))
        self._define(kept["person"], LabelMeaning(None, kept="person"))
        self._define(kept["other"], LabelMeaning(None, kept="other"))
        self._define([*kept["date"], *dated], LabelMeaning(None, kept="date"))
        for kind, group in words["labels"].items():
            self._define(group["loose"], LabelMeaning(kind, is_sure=False))
        for kind, group in words["labels"].items():
            joined = map("".join, product(group.get("stems", ()), group.get("endings", ())))
            self._define([*group["sure"], *joined], LabelMeaning(kind))
        self.label = re.compile(longest_of(self.meanings, r"\s{0,4}"))

    def _as_in_folded_text(self, words: Any) -> Any:
        """Folds the lists, which a study may type in traditional or full-width characters."""
        if isinstance(words, dict):
            return {key: self._as_in_folded_text(inner) for key, inner in words.items()}
        if not isinstance(words, list):
            return words
        variants = str.maketrans(self.variants)
        return [unicodedata.normalize("NFKC", word).translate(variants) for word in words]

    def _define(self, labels: Iterable[str], meaning: LabelMeaning) -> None:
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
    """Normalises full-width and variant characters. The length is unchanged, even after `lower`."""
    placeholder = vocabulary().placeholder
    # The placeholder is blanked, so that no pattern matches the words in it.
    blanked = text.replace(placeholder, "[".ljust(len(placeholder), "]"))
    return "".join(map(_folded, blanked))


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0002ffff"


class WordList:
    """Finds the longest of many words. Compiling them as patterns would slow every job's start."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_first: dict[str, list[str]] = defaultdict(list)
        self._by_last: dict[str, list[str]] = defaultdict(list)
        for word in sorted(words, key=len, reverse=True):
            self._by_first[word[0]].append(word)
            self._by_last[word[-1]].append(word)

    def __contains__(self, word: str) -> bool:
        return word in self._by_first.get(word[:1], ())

    def starting(self, text: str, start: int) -> int:
        """The length of the word that starts there, or 0."""
        for word in self._by_first.get(text[start : start + 1], ()):
            if text.startswith(word, start):
                return len(word)
        return 0

    def ending(self, text: str, end: int) -> int:
        """The length of the word that ends there, or 0."""
        for word in self._by_last.get(text[end - 1 : end], ()):
            if text.endswith(word, 0, end):
                return len(word)
        return 0

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and end of each word in the text. They may overlap."""
        for start, character in enumerate(text):
            if character in self._by_first and (length := self.starting(text, start)):
                yield start, start + length


class ProseCues:
    """The words from `identifiers.yaml` that show a name, a place or a number in prose."""

    def __init__(self) -> None:
        content = load_content("identifiers.yaml")

        def words(*keys: str) -> WordList:
            return WordList(word for key in keys for word in content[key])

        self.rare_surnames = frozenset(content["rare_surnames"])
        self.japanese_surnames = frozenset(content["japanese_surnames"])
        self.ambiguous_surnames = frozenset(content["ambiguous_surnames"])
        self.possible_name_characters = frozenset(content["possible_name_characters"])
        self.nameless_characters = frozenset(content["nameless_characters"])
        self.clinical_terms = words("clinical_terms")
        self.drug_stems = words("drug_stems")
        self.before_term, self.after_term = words("before_term"), words("after_term")
        self.not_before_term = words("not_before_term", "before_person", "roles")
        self.not_after_term = words("not_after_term")

        self.people = words("relatives", "kin", "roles")
        self.before_person = words("before_name", "before_person")
        self.after_person = words("after_person")
        self.after_person_weakly = words("after_person_weakly")
        self.titles = words("titles", "courtesies", "informal_titles")
        self.familiar_titles = words("familiar_titles")

        self.sure_endings: dict[Kind, WordList] = {
            "address": words("sure_address_endings"),
            "employer": words("sure_employer_endings"),
        }
        self.endings: dict[Kind, WordList] = {
            "address": words("sure_address_endings", "loose_address_endings"),
            "employer": words("sure_employer_endings", "loose_employer_endings"),
        }
        self.before_place: dict[Kind, WordList] = {
            "address": words("sure_before_home", "loose_before_home"),
            "employer": words("sure_before_work", "loose_before_work"),
        }
        self.after_place: dict[Kind, WordList] = {
            "address": words("after_home"),
            "employer": words("after_work"),
        }
        self.surely_before_place = words("sure_before_home", "sure_before_work")
        self.before_phrase = words("before_phrase", "relatives", "roles")
        self.after_phrase = words("after_phrase", "after_home", "after_work")
        self.general_places = words(
            "general_places",
            "places_of_care",
            "sure_address_endings",
            "loose_address_endings",
            "sure_employer_endings",
            "loose_employer_endings",
        )
        self.places_of_care = words("places_of_care")
        self.specialties = words("specialties")
        self.famous_hospitals = words("famous_hospitals")
        self.kinds_of_hospital = words("kinds_of_hospital")
        self.medical_places = words("places_of_care", "medical_bodies")

        self.before_number: dict[Kind, WordList] = {
            "phone": words("before_phone"),
            "email": words("before_account"),
            "record_number": words("before_number"),
        }
        self.kept_numbers = words("kept_numbers")

        self.english_names = frozenset(content["english_names"])
        self.english_words = frozenset(content["english_words"])
        self.english_endings: tuple[str, ...] = tuple(content["english_endings"])
        self.before_english_person = words("before_english_person")
        self.after_english_person = re.compile(f",? {longest_of(content['after_english_person'])}")
        self.after_english_term = re.compile(
            f"(?:'s|')? {longest_of(content['after_english_term'])}"
        )


@cache
def prose_cues() -> ProseCues:
    return ProseCues()
