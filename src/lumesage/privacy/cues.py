"""The words of content/identifiers.yaml that prose is read by."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from lumesage.privacy.spans import Kind
from lumesage.privacy.vocabulary import any_of
from lumesage.records.content import load_content


class Words:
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
        """The start and end of each. They may overlap."""
        for start, character in enumerate(text):
            if character in self._by_first and (length := self.starting(text, start)):
                yield start, start + length


class Cues:
    def __init__(self) -> None:
        content = load_content("identifiers.yaml")

        def words(*keys: str) -> Words:
            return Words(word for key in keys for word in content[key])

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

        self.sure_endings: dict[Kind, Words] = {
            "address": words("sure_address_endings"),
            "employer": words("sure_employer_endings"),
        }
        self.endings: dict[Kind, Words] = {
            "address": words("sure_address_endings", "loose_address_endings"),
            "employer": words("sure_employer_endings", "loose_employer_endings"),
        }
        self.before_place: dict[Kind, Words] = {
            "address": words("sure_before_home", "loose_before_home"),
            "employer": words("sure_before_work", "loose_before_work"),
        }
        self.after_place: dict[Kind, Words] = {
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

        self.before_number: dict[Kind, Words] = {
            "phone": words("before_phone"),
            "email": words("before_account"),
            "record_number": words("before_number"),
        }
        self.kept_numbers = words("kept_numbers")

        self.english_names = frozenset(content["english_names"])
        self.english_words = frozenset(content["english_words"])
        self.english_endings: tuple[str, ...] = tuple(content["english_endings"])
        self.before_english_person = words("before_english_person")
        self.after_english_person = re.compile(f",? {any_of(content['after_english_person'])}")
        self.after_english_term = re.compile(f"(?:'s|')? {any_of(content['after_english_term'])}")


@cache
def cues() -> Cues:
    return Cues()
