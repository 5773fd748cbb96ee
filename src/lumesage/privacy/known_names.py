"""Where one patient's known names recur: whole, misread, in part, or in pinyin."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, product

from lumesage.privacy.cues import cues
from lumesage.privacy.latin import SYLLABLE, is_english_word, is_eponym, name_end
from lumesage.privacy.name_evidence import cue_after, cue_before
from lumesage.privacy.names import given_name, is_everyday, is_introduced
from lumesage.privacy.sentences import sentence_of, sentences
from lumesage.privacy.spans import Kind, Span
from lumesage.privacy.tagger import is_ordinary_word
from lumesage.privacy.vocabulary import HAN, is_han, vocabulary

_LONGEST = 8
_PART = re.compile(f"[{HAN}]+")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_PINYIN = re.compile(f"(?:{SYLLABLE}|ou|a[nio]?|er){{1,4}}")
# Of a name whose characters have several readings each.
_MOST_SPELLINGS = 32


class KnownNames:
    def __init__(self) -> None:
        self._whole: dict[str, Kind] = {}
        self._parts: dict[str, Kind] = {}
        self._near: dict[str, Kind] = {}
        self._surnames: dict[str, Kind] = {}
        self._latin_parts: dict[str, Kind] = {}

    def add_chinese(self, name: str, kind: Kind) -> None:
        """`name` has no spaces."""
        if len(parts := _PART.findall(name)) > 1:
            self._whole |= {part: kind for part in parts if len(part) > 2}
            self._parts |= {part: kind for part in parts if len(part) == 2}
            return
        self._whole[name] = kind
        if given := given_name(name):
            self._surnames[name.removesuffix(given)] = kind
        if 2 < len(name) <= 4:
            self._parts[name[-2:]] = kind
            self._near |= {f"{name[:n]}?{name[n + 1 :]}": kind for n in range(len(name))}

    def add_short_employer(self, name: str) -> None:
        """Such as 华为, which recurs as a given name does."""
        self._parts[name] = "employer"

    def add_latin(self, name: str, kind: Kind) -> None:
        # One syllable of pinyin may be an element or a unit, such as Li or Na.
        self._latin_parts |= {
            word: kind
            for word in _LATIN_WORD.findall(name)
            if len(word) > 2 and not re.fullmatch(SYLLABLE, word) and not is_english_word(word)
        }

    def find(self, text: str) -> Iterator[Span]:
        """`text` is folded."""
        if self._whole or self._parts:
            yield from self._chinese(text)
            yield from self._by_surname(text)
            yield from self._in_pinyin(text)
        for word in _LATIN_WORD.finditer(text if self._latin_parts else ""):
            kind = self._latin_parts.get(word[0].lower())
            is_name = len(word[0]) > 3 if word[0].isupper() else word[0].istitle()
            if kind and is_name and not is_eponym(text, word.end()):
                yield Span(word.start(), name_end(text, word.end()), kind)

    def _chinese(self, text: str) -> Iterator[Span]:
        places = [place for place, character in enumerate(text) if not character.isspace()]
        compact = "".join(text[place] for place in places)
        for run in _PART.finditer(compact):
            for first, length in product(range(*run.span()), range(2, _LONGEST + 1)):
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
                    is_found = _is_meant(text, start, end, word in self._whole)
                if is_found:
                    yield Span(start, end, kind)

    def _misread(self, word: str) -> Kind | None:
        for place in range(len(word) if 2 < len(word) <= 4 else 0):
            kind = self._near.get(f"{word[:place]}?{word[place + 1 :]}")
            if kind and not vocabulary().not_value.match(word):
                is_word = is_everyday(word) or cues().clinical_terms.starting(word, 0)
                return None if is_word or word[place] in cues().nameless_characters else kind
        return None

    def _by_surname(self, text: str) -> Iterator[Span]:
        for surname, kind in self._surnames.items():
            for match in re.finditer(surname, text if surname in text else ""):
                start, end = match.span()
                is_first = not is_han(text[start - 1 : start]) or is_introduced(text, start)
                is_plain = surname not in cues().ambiguous_surnames and not is_everyday(surname)
                if cues().titles.starting(text, end) and (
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


def _is_meant(text: str, start: int, end: int, is_whole: bool) -> bool:
    """The doctor 高峰 is not meant in 高峰流速, nor 高明 in 增高明显."""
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
