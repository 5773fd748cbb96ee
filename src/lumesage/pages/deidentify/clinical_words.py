"""Tells clinical text from other text by its words alone. All texts here are folded."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lumesage.cohort.facts.units import normalize_unit
from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core.content import load_content
from lumesage.pages.deidentify.names import given_name
from lumesage.pages.deidentify.numbers import MEASURE
from lumesage.pages.deidentify.tagger import is_ordinary_word, person_probability
from lumesage.pages.deidentify.vocabulary import HAN, longest_of, vocabulary
from lumesage.pages.page_words import page_words
from lumesage.pages.table.cell_fit import is_known_test

_HAN = re.compile(f"[{HAN}]")
_LATIN = re.compile(r"[A-Za-z]+")
_QUANTITY = re.compile(rf"\d{MEASURE.pattern}")
_ABBREVIATION = re.compile(r"[A-Za-z]{1,2}|[a-z]?[A-Z]{2,5}[a-z]?|[A-Z][a-z][A-Z]\w?")
# An English word says about as much as two Chinese characters.
_ENGLISH_WEIGHT = 2
_LONGEST_WORD = 4


class _WordLists(NamedTuple):
    characters: frozenset[str]
    clinical: re.Pattern[str]
    plain: re.Pattern[str]
    english: re.Pattern[str]
    plain_english: frozenset[str]
    institution: re.Pattern[str]
    term_endings: tuple[str, ...]


@cache
def _word_lists() -> _WordLists:
    content = load_content("clinical_words.yaml")
    labels = (label for label in vocabulary().meanings if len(label) > 1 and not label.isascii())
    plain = *content["plain"], *page_words().date_events, *labels
    stems, endings = ("|".join(map(re.escape, content[name])) for name in ("stems", "endings"))
    return _WordLists(
        frozenset(content["characters"]) - {" "},
        re.compile(f"(?=({longest_of(content['words'])}))"),
        re.compile(f"(?=({longest_of(plain)}))"),
        re.compile(rf"(?:{stems})\w*|\w{{3,}}(?:{endings})"),
        frozenset(content["plain_english"]),
        re.compile(f".{{2,}}{longest_of(content['institutions'])}", re.I),
        tuple(content["term_endings"]),
    )


class WordCounts(NamedTuple):
    """How many characters of a text are in clinical words, in plain words, and in neither."""

    clinical: int
    plain: int
    unknown: int

    @property
    def is_clinical(self) -> bool:
        return self.clinical > 0 and self.clinical + self.plain >= self.unknown


def _covered(pattern: re.Pattern[str], text: str) -> set[int]:
    return {place for match in pattern.finditer(text) for place in range(*match.span(1))}


@lru_cache(maxsize=8192)
def count_words(text: str) -> WordCounts:
    """Counts the text's clinical, plain and unknown characters.

    Bare numbers and abbreviations are not counted.
    """
    if squeeze(text) in page_words().headers or normalize_unit(text) or is_known_test(text):
        return WordCounts(len(text), 0, 0)
    words = _word_lists()
    in_plain = _covered(words.plain, text)
    # A clinical character does not count inside a plain word, as 检 is in 体检.
    alone = {at for at, each in enumerate(text) if each in words.characters} - in_plain
    in_clinical = _covered(words.clinical, text) | alone
    clinical, plain = len(in_clinical), len(in_plain - in_clinical)
    unknown = len(_HAN.findall(text)) - clinical - plain
    clinical += _ENGLISH_WEIGHT * len(_QUANTITY.findall(text))
    for word in _LATIN.findall(text):
        if words.english.fullmatch(word.lower()) or (len(word) > 2 and is_known_test(word)):
            clinical += _ENGLISH_WEIGHT
        elif word.lower() in words.plain_english or normalize_unit(word):
            plain += 1
        elif not _ABBREVIATION.fullmatch(word):
            unknown += _ENGLISH_WEIGHT
    return WordCounts(clinical, plain, max(0, unknown))


def is_name_like(text: str) -> bool:
    """Whether it is 2 to 4 characters that are spelt like a name, and are not a clinical term."""
    word = "".join(_HAN.findall(text))
    if not 2 <= len(word) <= 4 or re.search(r"\d", text) or not count_words(word).unknown:
        return False
    given = given_name(word)
    if given is None:
        is_typical = vocabulary().given_name_characters.issuperset(word[1:])
        return is_typical and count_words(word).unknown > 1 and not count_words(word).clinical
    return not count_words(word).clinical or (
        len(word) < 4 and count_words(word).clinical == 1 and not count_words(given).clinical
    )


def is_unknown_word(text: str) -> bool:
    """Whether it is 2 to 4 characters that make no known word, as a name with a rare surname is."""
    word = text.strip(" ()[]【】/、")
    is_short = 2 <= len(word) <= _LONGEST_WORD and len(_HAN.findall(word)) == len(word)
    is_term = word.endswith(_word_lists().term_endings) or count_words(word).clinical
    return is_short and not is_term and not is_ordinary(word)


def is_ordinary(text: str) -> bool:
    """Whether the text is all listed words, and words that the model does not take for names."""
    words = _word_lists()
    listed = _covered(words.plain, text) | _covered(words.clinical, text)
    reached = {0}
    for start, each in enumerate(text):
        if start not in reached:
            continue
        if start in listed or each in words.characters or not each.isalpha():
            reached.add(start + 1)
        for end in range(start + 2, min(len(text), start + _LONGEST_WORD) + 1):
            word = text[start:end]
            if (
                _HAN.fullmatch(word[-1])
                and is_ordinary_word(word)
                and person_probability(word) < 0.1
            ):
                reached.add(end)
    return len(text) in reached


def institution_length(text: str) -> int:
    """The length of the institution's name that the text begins with, or 0."""
    match = _word_lists().institution.match(text)
    return match.end() if match else 0
