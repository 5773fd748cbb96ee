"""Finds a patient's known identifiers where they recur: whole, misread, in part or in pinyin."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from lumesage.core.dates import compact_dates, date_at, written_dates
from lumesage.pages.deidentify.latin_script import (
    SYLLABLE,
    is_english_word,
    is_eponym,
    latin_name_end,
)
from lumesage.pages.deidentify.names import (
    cue_after,
    cue_before,
    given_name,
    is_everyday,
    is_introduced,
)
from lumesage.pages.deidentify.numbers import MEASURE
from lumesage.pages.deidentify.tagger import is_ordinary_word, sentence_of, sentences
from lumesage.pages.deidentify.vocabulary import (
    HAN,
    Kind,
    Span,
    fold,
    is_han,
    prose_cues,
    vocabulary,
)

_LONGEST_NAME = 8
_PART = re.compile(f"[{HAN}]+")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_PINYIN = re.compile(f"(?:{SYLLABLE}|ou|a[nio]?|er){{1,4}}")
# The most pinyin spellings of one name. Each of its characters may have several readings.
_MOST_SPELLINGS = 32

_ATOM = re.compile(r"[0-9]+|[a-z]+")
_CHINESE_NAME = re.compile(f"[{HAN}]{{2,6}}|[{HAN}]{{1,8}}(?:[·•・][{HAN}]{{1,8}})+")
_LOOKALIKES = str.maketrans("oilzsb", "011258")
_LONGEST_NUMBER = 40
# A shorter number with one character changed could be anything.
_SHORTEST_FUZZY_NUMBER = 9
_SHARE_OF_PHRASE = 0.6


class KnownNames:
    """An index of one patient's known names, their parts and their likely misreadings."""

    def __init__(self) -> None:
        self._whole: dict[str, Kind] = {}
        self._parts: dict[str, Kind] = {}
        self._near_names: dict[str, Kind] = {}
        self._surnames: dict[str, Kind] = {}
        self._latin_parts: dict[str, Kind] = {}

    def add_chinese(self, name: str, kind: Kind) -> None:
        """Adds a name, written with no spaces."""
        if len(parts := _PART.findall(name)) > 1:
            self._whole |= {part: kind for part in parts if len(part) > 2}
            self._parts |= {part: kind for part in parts if len(part) == 2}
            return
        self._whole[name] = kind
        if given := given_name(name):
            self._surnames[name.removesuffix(given)] = kind
        if 2 < len(name) <= 4:
            self._parts[name[-2:]] = kind
            self._near_names |= {f"{name[:n]}?{name[n + 1 :]}": kind for n in range(len(name))}

    def add_short_employer(self, name: str) -> None:
        """Adds a name such as 华为, which is searched for as a given name is."""
        self._parts[name] = "employer"

    def add_latin(self, name: str, kind: Kind) -> None:
        # One syllable of pinyin may be an element or a unit, such as Li or Na.
        self._latin_parts |= {
            word: kind
            for word in _LATIN_WORD.findall(name)
            if len(word) > 2 and not re.fullmatch(SYLLABLE, word) and not is_english_word(word)
        }

    def find(self, text: str) -> Iterator[Span]:
        """Where the names occur in folded text."""
        if self._whole or self._parts:
            yield from self._chinese(text)
            yield from self._by_surname(text)
            yield from self._in_pinyin(text)
        for word in _LATIN_WORD.finditer(text if self._latin_parts else ""):
            kind = self._latin_parts.get(word[0].lower())
            is_name = len(word[0]) > 3 if word[0].isupper() else word[0].istitle()
            if kind and is_name and not is_eponym(text, word.end()):
                yield Span(word.start(), latin_name_end(text, word.end()), kind)

    def _chinese(self, text: str) -> Iterator[Span]:
        places = [place for place, character in enumerate(text) if not character.isspace()]
        compact = "".join(text[place] for place in places)
        for run in _PART.finditer(compact):
            for first, length in product(range(*run.span()), range(2, _LONGEST_NAME + 1)):
                word = compact[first : first + length]
                exact = self._whole.get(word) or self._parts.get(word)
                if first + length > run.end() or not (kind := exact or self._misread(word)):
                    continue
                start, end = places[first], places[first + length - 1] + 1
                is_cued = is_introduced(text, start) or vocabulary().after_name.match(text, end)
                is_alone = not is_han(text[start - 1 : start]) and not is_han(text[end : end + 1])
                if end - start > length or not exact:
                    is_found = bool(is_cued or is_alone) and end - start <= 4 * length
                    is_found |= bool(exact) and length > 2 and end - start == length + 1
                else:
                    is_found = _is_used_as_name(text, start, end, word in self._whole)
                if is_found:
                    yield Span(start, end, kind)

    def _misread(self, word: str) -> Kind | None:
        """The kind of the known name that differs from the word by one character, if any."""
        for place in range(len(word) if 2 < len(word) <= 4 else 0):
            kind = self._near_names.get(f"{word[:place]}?{word[place + 1 :]}")
            if kind and not vocabulary().not_value.match(word):
                is_word = is_everyday(word) or prose_cues().clinical_terms.starting(word, 0)
                return None if is_word or word[place] in prose_cues().nameless_characters else kind
        return None

    def _by_surname(self, text: str) -> Iterator[Span]:
        for surname, kind in self._surnames.items():
            for match in re.finditer(surname, text if surname in text else ""):
                start, end = match.span()
                is_first = not is_han(text[start - 1 : start]) or is_introduced(text, start)
                is_plain = surname not in prose_cues().ambiguous_surnames and not is_everyday(
                    surname
                )
                if prose_cues().titles.starting(text, end) and (
                    is_plain or (is_first and surname != "向")
                ):
                    yield Span(start, end, kind)

    @cached_property
    def _spellings(self) -> dict[str, Kind]:
        # Its tables take a while to load, and most texts hold no pinyin.
        from pypinyin import Style, pinyin

        spellings: dict[str, Kind] = {}
        for name, kind in self._whole.items():
            readings = [pinyin(character, Style.NORMAL, heteronym=True)[0] for character in name]
            readings = [
                [*each, *(r.replace("v", u) for r in each if "v" in r for u in ("u", "yu"))]
                for each in readings
            ]
            cut = len(name) - len(given_name(name) or name[1:])
            for syllables in islice(product(*readings), _MOST_SPELLINGS):
                surname, given = "".join(syllables[:cut]), "".join(syllables[cut:])
                alone = [given] if len(name) - cut > 1 and len(given) > 5 else []
                spellings |= dict.fromkeys([surname + given, given + surname, *alone], kind)
        return spellings

    def _in_pinyin(self, text: str) -> Iterator[Span]:
        words = [word for word in _LATIN_WORD.finditer(text) if _PINYIN.fullmatch(word[0].lower())]
        for place, first in enumerate(words):
            for last in words[place : place + 4]:
                spelt = re.sub(r"[ ,'^_-]", "", text[first.start() : last.end()].lower())
                if len(spelt) > 3 and spelt.isalpha() and (kind := self._spellings.get(spelt)):
                    yield Span(first.start(), last.end(), kind)


def _is_used_as_name(text: str, start: int, end: int, is_whole: bool) -> bool:
    """Whether a known name is a name here. 高峰 is not one in 高峰流速, nor 高明 in 增高明显."""
    first = max(0, start - 60)
    around = sentences(text[first : end + 60])
    offset, found = [each for each in around if each[0] <= start - first][-1]
    word, sentence = text[start:end], sentence_of(found)
    start, end = start - first - offset, end - first - offset
    if end > len(found):
        return True
    if sentence.is_in_term(start, end) and (start, end) not in sentence.terms:
        return False
    if len(word) > 2:
        return True
    before, after = cue_before(sentence, start), cue_after(sentence, end)
    if before + after >= 3:
        return True
    if before < 0 or after < 0 or sentence.cuts_term(start, end):
        return False
    is_word = is_everyday(word) or sentence.is_in_term(start, end)
    if is_whole and not is_word and not is_ordinary_word(word):
        return True
    tagging = sentence.tagging
    if tagging.is_person(start, end) > 0.05:
        return True
    is_cut = min(tagging.begins[start], tagging.begins[end]) < 0.05
    if is_word or (not is_whole and is_ordinary_word(word)):
        return before + after >= (2.5 if is_cut else 1 if is_whole else 1.5)
    return not is_cut or before + after >= 2


class Identifier(NamedTuple):
    text: str
    kind: Kind


def _one_shorter(text: str) -> set[str]:
    return {text[:place] + text[place + 1 :] for place in range(len(text))}


def _is_distinctive(number: str) -> bool:
    """Whether the id could not be a lab value or a test's name, as 7, 0012 or CA125 could."""
    digits = re.sub(r"\D", "", number)
    if digits == number:
        return len(digits) >= 6
    return len(digits) >= 4 or (len(digits) == 3 and digits[0] == "0")


class KnownIdentifiers:
    """An index of one patient's names, numbers, addresses and birth date."""

    def __init__(self, identifiers: Iterable[Identifier] = ()) -> None:
        self.identifiers = tuple(dict.fromkeys(identifiers))
        self._numbers: dict[str, Kind] = {}
        self._spellings: set[str] = set()
        self._near_numbers: dict[str, Kind] = {}
        self._names = KnownNames()
        self._latin_names: dict[str, Kind] = {}
        self._phrases: dict[str, list[tuple[Identifier, int]]] = defaultdict(list)
        self._births: set[date] = set()
        for text, kind in reversed(self.identifiers):
            self._index(fold(text).lower(), kind)
        self._longest = max(map(len, [*self._numbers, *self._latin_names]), default=0) + 1

    def _index(self, text: str, kind: Kind) -> None:
        compact = "".join(filter(str.isalnum, text))
        if kind == "birth_date":
            if (born := date_at(text)) and born.day:
                self._births.add(born.day)
        elif _CHINESE_NAME.fullmatch(name := "".join(text.split())) and kind in ("name", "staff"):
            self._names.add_chinese(name, kind)
        elif not compact.isascii() or kind in ("address", "employer"):
            if kind == "employer" and _CHINESE_NAME.fullmatch(compact) and len(compact) < 4:
                self._names.add_short_employer(compact)
            elif len(compact) >= 4:
                for place in range(len(compact) - 1):
                    self._phrases[compact[place : place + 2]].append(
                        (Identifier(compact, kind), place)
                    )
        elif compact.isalpha():
            if 4 <= len(compact) <= _LONGEST_NUMBER:
                if kind in ("name", "staff"):
                    self._names.add_latin(text, kind)
                parts = _ATOM.findall(text)
                for turn in range(len(parts)):
                    self._latin_names["".join(parts[turn:] + parts[:turn])] = kind
        elif _is_distinctive(compact) and len(compact) <= _LONGEST_NUMBER:
            number = compact.translate(_LOOKALIKES)
            self._numbers[number] = kind
            self._spellings.add(text)
            if len(number) >= _SHORTEST_FUZZY_NUMBER:
                self._near_numbers |= dict.fromkeys({number, *_one_shorter(number)}, kind)
            if kind == "id_number" and len(compact) == 18:
                self._index(compact[6:14], "birth_date")

    def find(self, text: str) -> Iterator[Span]:
        """Where the identifiers occur in folded text. The spans may overlap."""
        if not self.identifiers:
            return
        lower = text.lower()
        dates = [found for found in written_dates(text) if found.day]
        for found in (*dates, *compact_dates(text)):
            if found.day in self._births:
                yield Span(found.start, found.end, "birth_date")
        in_date = {place for found in dates for place in range(found.start, found.end)}
        yield from self._find_numbers(lower, in_date)
        places = [place for place, character in enumerate(lower) if character.isalnum()]
        compact = "".join(lower[place] for place in places)
        yield from self._names.find(text)
        yield from self._find_phrases(compact, places)

    def _find_numbers(self, text: str, in_date: set[int]) -> Iterator[Span]:
        atoms = list(_ATOM.finditer(text))
        for first, opening in enumerate(atoms):
            start, joined, end = opening.start(), "", opening.start()
            if opening[0].isdigit() and re.fullmatch(r"\d\.", text[max(0, start - 2) : start]):
                continue
            for atom in atoms[first : first + self._longest]:
                joined += atom[0]
                if len(joined) > self._longest or atom.start() - end > 2:
                    break
                end = atom.end()
                if (kind := self._latin_names.get(joined)) or (
                    kind := self._number_kind(text, start, end, joined, start in in_date)
                ):
                    yield Span(start, end, kind)

    def _number_kind(
        self, text: str, start: int, end: int, joined: str, is_in_date: bool
    ) -> Kind | None:
        """The kind of the known number that `joined` spells, exactly or with one misread digit."""
        number, spelling = joined.translate(_LOOKALIKES), text[start:end]
        if len(number) < 4 or re.match(r"\.\d", text[end : end + 2]):
            return None
        if joined.isdigit() and len(joined) < _SHORTEST_FUZZY_NUMBER:
            is_bound = re.search(
                r"(?:[<>≤≥]\s?|\d\s?[-~]{1,2}\s?)$", text[max(0, start - 5) : start]
            )
            if is_bound or MEASURE.match(text, end) or re.match(r"[-~]\d", text[end : end + 2]):
                return None
        if spelling in self._spellings:
            return self._numbers[number]
        # A number joined from pieces could be a date and its time, or a range and a value.
        is_pieced = spelling != joined
        if is_in_date or (is_pieced and re.search(r"[^a-z\d\s_-]", spelling)):
            return None
        if is_pieced and joined.isdigit() and len(joined) < _SHORTEST_FUZZY_NUMBER:
            return None
        if number in self._numbers:
            # 5001 is not the id S001.
            return self._numbers[number] if len(number) > 6 or not joined.isdigit() else None
        if (
            is_pieced
            or len(number) < _SHORTEST_FUZZY_NUMBER - 1
            or date_at(spelling)
            or MEASURE.match(text, end)
        ):
            return None
        # An extra digit at either end makes a different number, and is not a misreading.
        if number[1:] in self._numbers or number[:-1] in self._numbers:
            return None
        near = (self._near_numbers.get(slip) for slip in (number, *sorted(_one_shorter(number))))
        return next(filter(None, near), None)

    def _find_phrases(self, compact: str, places: list[int]) -> Iterator[Span]:
        """Finds addresses and employers by the character pairs that the text shares with them."""
        runs: dict[Identifier, list[list[tuple[int, int]]]] = defaultdict(list)
        for at in range(len(compact) - 1 if self._phrases else 0):
            for phrase, place in self._phrases.get(compact[at : at + 2], ()):
                for run in runs[phrase][-4:]:
                    last_at, last_place = run[-1]
                    is_close = 0 < places[at] - places[last_at] <= 5
                    if is_close and abs(at - last_at - place + last_place) <= 1:
                        run.append((at, place))
                        break
                else:
                    runs[phrase].append([(at, place)])
        for phrase, found in runs.items():
            pairs = len(phrase.text) - 1
            for run in found:
                if len(run) >= max(3, _SHARE_OF_PHRASE * pairs) and (
                    len(run) == pairs or not re.search(r"\d", phrase.text) or pairs > 8
                ):
                    yield Span(places[run[0][0]], places[run[-1][0] + 1] + 1, phrase.kind)
