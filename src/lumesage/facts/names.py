"""Takes a printed test name apart. Every part must be understood, or the name is unknown."""

import re
from functools import lru_cache
from typing import NamedTuple

from lumesage.facts.context import context_words
from lumesage.facts.dictionary import dictionary, name_key
from lumesage.facts.spelling import fold, squeeze
from lumesage.facts.units import normalize_unit

_LONGEST_NAME = 100
_MARKS = re.compile(r"[*★☆▲△◆◇●○■□※↑↓]|^#")
# A bare number counts only when set apart: the 70 of 70%红细胞 and the 25 of 25羟 are the name's.
_ROW_NUMBER = re.compile(r"\([0-9]{1,3}\)|[0-9]{1,3}(?:[.、)](?![0-9])| )")
_BRACKET = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_INVERTED = re.compile(r"([^(),]+)[(,]([^(),]+)\)?")
_SEAM = re.compile(r" |(?<=[!-~])(?=[一-鿿])|(?<=[一-鿿])(?=[A-Za-z])")


class NameReading(NamedTuple):
    """`concepts` maps each possible concept to whether the name alone is enough for it."""

    concepts: dict[str, bool]
    specimen_words: tuple[str, ...] = ()
    method: str | None = None
    unit: str | None = None
    # What each part of a name such as 尿素(BUN) would mean alone.
    parts_mean: frozenset[str] = frozenset()


@lru_cache(maxsize=16384)
def read_name(name: str) -> NameReading | None:
    text = _MARKS.sub(" ", fold(name)).strip()
    if len(text) > _LONGEST_NAME:
        return None
    reading = _with_brackets(text)
    if reading is None and (number := _ROW_NUMBER.match(text)):
        return _with_brackets(text[number.end() :].strip())
    return reading


def _with_brackets(text: str, depth: int = 3) -> NameReading | None:
    if reading := _with_code(text):
        return reading
    # 胆红素(直接) and "Glucose, fasting" put last the word that their usual names put first.
    inverted = _INVERTED.fullmatch(text)
    if inverted and (concepts := dictionary().by_name.get(name_key(inverted[2] + inverted[1]))):
        return NameReading(concepts)
    # Any bracket may be part of the name, as in 脂蛋白(a)(免疫比浊法), so each is tried in turn.
    for bracket in reversed(list(_BRACKET.finditer(text))[-3:]) if depth else ():
        aside = _aside(bracket[1].strip())
        rest = text[: bracket.start()] + text[bracket.end() :]
        if aside and (main := _with_brackets(rest.strip(), depth - 1)):
            return _both(main, aside)
    return None


def _aside(text: str) -> NameReading | None:
    words, key = context_words(), squeeze(text)
    if key in words.specimens:
        return NameReading({}, (key,))
    if key in words.neutral:
        return NameReading({})
    if key in words.methods or key.endswith(words.method_endings):
        return NameReading({}, method=text)
    if reading := _with_affixes(name_key(text)):
        return reading
    first, _, second = (_with_affixes(name_key(code)) for code in text.partition("/"))
    if first and second and first.concepts == second.concepts:
        return first
    unit = normalize_unit(text)
    return NameReading({}, unit=unit) if unit and "/" in unit else None


def _with_code(text: str) -> NameReading | None:
    """A name alone, or beside its own code: ALP 碱性磷酸酶."""
    if reading := _with_affixes(name_key(text)):
        return reading
    for seam in _SEAM.finditer(text):
        first = _with_affixes(name_key(text[: seam.start()]))
        second = first and _with_affixes(name_key(text[seam.end() :]))
        if first and second and (reading := _both(first, second)):
            return reading
    return None


@lru_cache(maxsize=16384)
def _with_affixes(key: str, depth: int = 3) -> NameReading | None:
    if concepts := dictionary().by_name.get(key):
        return NameReading(concepts)
    words = context_words()
    for word in sorted({*words.specimens, *words.neutral}, key=len, reverse=True) if depth else ():
        for rest in (key.removeprefix(word), key.removesuffix(word)):
            if rest != key and (reading := _with_affixes(rest, depth - 1)):
                named = (word,) if word in words.specimens else ()
                return reading._replace(specimen_words=(*named, *reading.specimen_words))
    return None


def _both(main: NameReading, aside: NameReading) -> NameReading | None:
    concepts = main.concepts
    if aside.concepts:
        shared = concepts.keys() & aside.concepts.keys()
        concepts = {each: concepts[each] or aside.concepts[each] for each in sorted(shared)}
    if not concepts:
        return None
    meant = {each for part in (main, aside) for each, suffices in part.concepts.items() if suffices}
    return NameReading(
        concepts,
        main.specimen_words + aside.specimen_words,
        main.method or aside.method,
        main.unit or aside.unit,
        main.parts_mean | aside.parts_mean | (meant if aside.concepts else set()),
    )
