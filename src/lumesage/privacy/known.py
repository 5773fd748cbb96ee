"""One patient's identifiers, and where they recur without a label or with a slip of OCR."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from lumesage.privacy.date_spellings import compact_dates, date_at, written_dates
from lumesage.privacy.known_names import KnownNames
from lumesage.privacy.shapes import MEASURE
from lumesage.privacy.spans import Kind, Span
from lumesage.privacy.vocabulary import HAN, fold

_ATOM = re.compile(r"[0-9]+|[a-z]+")
_CHINESE_NAME = re.compile(f"[{HAN}]{{2,6}}|[{HAN}]{{1,8}}(?:[·•・][{HAN}]{{1,8}})+")
_LOOKALIKES = str.maketrans("oilzsb", "011258")
_LONGEST_NUMBER = 40
# A shorter number with one character changed could be anything.
_SLIPS_FROM = 9
_SHARE_OF_PHRASE = 0.6


class Identifier(NamedTuple):
    text: str
    kind: Kind


def _one_shorter(text: str) -> set[str]:
    return {text[:place] + text[place + 1 :] for place in range(len(text))}


def _is_distinctive(number: str) -> bool:
    """Unlike 7, 0012 or CA125, it is no lab value and no test's name."""
    digits = re.sub(r"\D", "", number)
    if digits == number:
        return len(digits) >= 6
    return len(digits) >= 4 or (len(digits) == 3 and digits[0] == "0")


class Known:
    def __init__(self, identifiers: Iterable[Identifier] = ()) -> None:
        self.identifiers = tuple(dict.fromkeys(identifiers))
        self._numbers: dict[str, Kind] = {}
        self._spellings: set[str] = set()
        self._slips: dict[str, Kind] = {}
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
            if len(number) >= _SLIPS_FROM:
                self._slips |= dict.fromkeys({number, *_one_shorter(number)}, kind)
            if kind == "id_number" and len(compact) == 18:
                self._index(compact[6:14], "birth_date")

    def find(self, text: str) -> Iterator[Span]:
        """`text` is folded."""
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
        number, spelling = joined.translate(_LOOKALIKES), text[start:end]
        if len(number) < 4 or re.match(r"\.\d", text[end : end + 2]):
            return None
        if joined.isdigit() and len(joined) < _SLIPS_FROM:
            is_bound = re.search(
                r"(?:[<>≤≥]\s?|\d\s?[-~]{1,2}\s?)$", text[max(0, start - 5) : start]
            )
            if is_bound or MEASURE.match(text, end) or re.match(r"[-~]\d", text[end : end + 2]):
                return None
        if spelling in self._spellings:
            return self._numbers[number]
        # Put together from pieces, it could be a date and its time, or a range and a value.
        is_pieced = spelling != joined
        if is_in_date or (is_pieced and re.search(r"[^a-z\d\s_-]", spelling)):
            return None
        if is_pieced and joined.isdigit() and len(joined) < _SLIPS_FROM:
            return None
        if number in self._numbers:
            # 5001 is not the id S001.
            return self._numbers[number] if len(number) > 6 or not joined.isdigit() else None
        if (
            is_pieced
            or len(number) < _SLIPS_FROM - 1
            or date_at(spelling)
            or MEASURE.match(text, end)
        ):
            return None
        # A digit more at either end makes another number, and is no slip.
        if number[1:] in self._numbers or number[:-1] in self._numbers:
            return None
        slips = (self._slips.get(slip) for slip in (number, *sorted(_one_shorter(number))))
        return next(filter(None, slips), None)

    def _find_phrases(self, compact: str, places: list[int]) -> Iterator[Span]:
        """By the pairs of characters that a stretch of text shares with the phrase, in order."""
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
