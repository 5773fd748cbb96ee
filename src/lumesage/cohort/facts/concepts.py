"""Decides which concept of the dictionary a lab row means.

The name gives the candidates. The panel, specimen, unit and shape of the result then narrow
them. Merging two tests wrongly is far worse than leaving a name unresolved, so no matching is
fuzzy.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from lumesage.cohort.facts.dictionary import Concept, dictionary, name_key
from lumesage.cohort.facts.ranges import ReferenceRange
from lumesage.cohort.facts.results import Result
from lumesage.cohort.facts.units import (
    conversion_factor,
    names_a_unit,
    normalize_unit,
    unit_meanings,
)
from lumesage.cohort.facts.vocabulary import any_of, by_spelling, fold, squeeze
from lumesage.core.content import load_content
from lumesage.core.records.facts import ConceptStatus

_AND = re.compile(r"[+、,;/&及和与]|and")
_LONGEST_NAME = 100
_MARKS = re.compile(r"[*★☆▲△◆◇●○■□※↑↓]|^#")
# A bare number counts only when set apart: the 70 of 70%红细胞 and the 25 of 25羟 are the name's.
_ROW_NUMBER = re.compile(r"\([0-9]{1,3}\)|[0-9]{1,3}(?:[.、)](?![0-9])| )")
_BRACKET = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_INVERTED = re.compile(r"([^(),]+)[(,]([^(),]+)\)?")
_NAME_CODE_BOUNDARY = re.compile(r" |(?<=[!-~])(?=[一-鿿])|(?<=[一-鿿])(?=[A-Za-z])")
# A name of one or two letters, such as K, means different tests in different panels.
_TERSE = re.compile("[a-z]{1,2}")
_STRIP_TERMS = frozenset({"negative", "trace", "weak_positive", "positive"})

# What a row's result and range look like. "strip": a dipstick's 阴性 or 2+. "never_zero": a range
# that starts above zero. "from_zero": one that starts at zero, or a result such as 0-2.
ResultShape = Literal["strip", "never_zero", "from_zero", "other"]


class ContextWords(NamedTuple):
    """The words for specimens, panels and methods, explained in `content/concepts_context.yaml`."""

    specimens: dict[str, str]
    implied: dict[str, str]
    any_specimen: re.Pattern[str]
    settings: dict[str, re.Pattern[str]]
    homes: dict[str, re.Pattern[str]]
    panel_prefix: re.Pattern[str]
    neutral: frozenset[str]
    method_endings: tuple[str, ...]
    methods: frozenset[str]


@cache
def context_words() -> ContextWords:
    words = load_content("concepts_context.yaml")
    specimens = by_spelling(words["specimens"])
    del specimens["other"]
    implied = specimens | by_spelling(words["panels"])

    def patterns(lists: dict[str, list[str]]) -> dict[str, re.Pattern[str]]:
        return {name: re.compile(any_of(map(squeeze, texts))) for name, texts in lists.items()}

    return ContextWords(
        specimens=specimens,
        implied=implied,
        any_specimen=re.compile(any_of([*implied, *map(squeeze, words["misleading"])])),
        settings=patterns(words["settings"]),
        homes=patterns(words["homes"]),
        panel_prefix=re.compile(rf"(.{{0,10}}?(?:{any_of(words['panel_endings'])})) ?[-_:.] ?(.+)"),
        neutral=frozenset(words["neutral"]),
        method_endings=tuple(words["method_endings"]),
        methods=frozenset(words["methods"]),
    )


def specimens_in(text: str | None) -> set[str]:
    """The specimens that a panel's name or a specimen cell points to: two for 肾功能+尿常规."""
    return set().union(*map(_specimens_in_part, _AND.split(squeeze(text or ""))))


def _specimens_in_part(text: str) -> set[str]:
    words = context_words()
    found = words.any_specimen.findall(text)
    named = {words.specimens[word] for word in found if word in words.specimens}
    # 尿生化 is urine: a named specimen outweighs the one that 生化 implies.
    return named or {words.implied[word] for word in found if word in words.implied}


def settings_in(*texts: str | None) -> set[str]:
    """The circumstances of testing, such as `serum`, that the texts mention."""
    text = "|".join(squeeze(text) for text in texts if text)
    found = {name for name, pattern in context_words().settings.items() if pattern.search(text)}
    # Trace-element panels are set apart only because most of them use whole blood.
    return found - {"trace_elements"} if "serum" in found else found


def panel_holds(panel: str, group: str) -> bool:
    """Whether a report's panel is one that holds the tests of this group of the dictionary."""
    home = context_words().homes.get(group)
    return home is None or bool(home.search(squeeze(panel)))


class NameReading(NamedTuple):
    """What a printed test name says: its possible concepts, and any specimen, method or unit.

    `concepts` maps each possible concept to whether the name alone is enough to identify it.
    """

    concepts: dict[str, bool]
    specimen_words: tuple[str, ...] = ()
    method: str | None = None
    unit: str | None = None
    # What each part of a name such as 尿素(BUN) would mean alone.
    parts_mean: frozenset[str] = frozenset()


@lru_cache(maxsize=16384)
def read_name(name: str) -> NameReading | None:
    """The concepts that a printed name may mean, ignoring marks and a row number before it."""
    text = _MARKS.sub(" ", fold(name)).strip()
    if len(text) > _LONGEST_NAME:
        return None
    reading = _read_with_brackets(text)
    if reading is None and (number := _ROW_NUMBER.match(text)):
        return _read_with_brackets(text[number.end() :].strip())
    return reading


def _read_with_brackets(text: str, depth: int = 3) -> NameReading | None:
    if reading := _read_with_code(text):
        return reading
    # 胆红素(直接) and "Glucose, fasting" put last the word that their usual names put first.
    inverted = _INVERTED.fullmatch(text)
    if inverted and (concepts := dictionary().by_name.get(name_key(inverted[2] + inverted[1]))):
        return NameReading(concepts)
    # Any bracket may be part of the name, as in 脂蛋白(a)(免疫比浊法), so each is tried in turn.
    for bracket in reversed(list(_BRACKET.finditer(text))[-3:]) if depth else ():
        addition = _read_bracket(bracket[1].strip())
        rest = text[: bracket.start()] + text[bracket.end() :]
        if addition and (main := _read_with_brackets(rest.strip(), depth - 1)):
            return _combined(main, addition)
    return None


def _read_bracket(text: str) -> NameReading | None:
    """What a bracket after a name holds: a specimen, a method, the test's code or a unit."""
    words, key = context_words(), squeeze(text)
    if key in words.specimens:
        return NameReading({}, (key,))
    if key in words.neutral:
        return NameReading({})
    if key in words.methods or key.endswith(words.method_endings):
        return NameReading({}, method=text)
    if reading := _read_with_affixes(name_key(text)):
        return reading
    first, _, second = (_read_with_affixes(name_key(code)) for code in text.partition("/"))
    if first and second and first.concepts == second.concepts:
        return first
    unit = normalize_unit(text)
    return NameReading({}, unit=unit) if unit and "/" in unit else None


def _read_with_code(text: str) -> NameReading | None:
    """Reads a test's name, alone or beside its own code: ALP 碱性磷酸酶."""
    if reading := _read_with_affixes(name_key(text)):
        return reading
    for boundary in _NAME_CODE_BOUNDARY.finditer(text):
        first = _read_with_affixes(name_key(text[: boundary.start()]))
        second = first and _read_with_affixes(name_key(text[boundary.end() :]))
        if first and second and (reading := _combined(first, second)):
            return reading
    return None


@lru_cache(maxsize=16384)
def _read_with_affixes(key: str, depth: int = 3) -> NameReading | None:
    """Looks up a name, allowing up to `depth` specimen or neutral words before or after it."""
    if concepts := dictionary().by_name.get(key):
        return NameReading(concepts)
    words = context_words()
    for word in sorted({*words.specimens, *words.neutral}, key=len, reverse=True) if depth else ():
        for rest in (key.removeprefix(word), key.removesuffix(word)):
            if rest != key and (reading := _read_with_affixes(rest, depth - 1)):
                named = (word,) if word in words.specimens else ()
                return reading._replace(specimen_words=(*named, *reading.specimen_words))
    return None


def _combined(main: NameReading, addition: NameReading) -> NameReading | None:
    """The reading that both parts of a name allow. None if they name different tests."""
    concepts = main.concepts
    if addition.concepts:
        shared = concepts.keys() & addition.concepts.keys()
        concepts = {each: concepts[each] or addition.concepts[each] for each in sorted(shared)}
    if not concepts:
        return None
    meant = {
        each for part in (main, addition) for each, suffices in part.concepts.items() if suffices
    }
    return NameReading(
        concepts,
        main.specimen_words + addition.specimen_words,
        main.method or addition.method,
        main.unit or addition.unit,
        main.parts_mean | addition.parts_mean | (meant if addition.concepts else set()),
    )


class Resolution(NamedTuple):
    concept_id: str | None
    status: ConceptStatus
    candidates: tuple[str, ...] = ()
    method: str | None = None  # from the name's brackets
    ucum: str | None = None  # of the unit given; for G/L, the meaning that fits the name
    rivals: tuple[str, ...] = ()  # tests of other specimens that the name could also mean


def concepts() -> dict[str, Concept]:
    return dictionary().concepts


def shape_of(result: Result, reference: ReferenceRange) -> ResultShape | None:
    """Classifies a row's result and range as a `ResultShape`, a clue to the kind of test."""
    if reference.low is not None and reference.low > 0:
        return "never_zero"
    if result.qualitative in _STRIP_TERMS or not _STRIP_TERMS.isdisjoint(reference.expected):
        return "strip"
    if result.result_type in ("empty", "not_done"):
        return None
    starts_at_zero = reference.low == 0 or reference.range_type == "upper"
    return "from_zero" if starts_at_zero or result.result_type == "interval" else "other"


def resolve(
    name: str | None,
    panel: str | None = None,
    specimen: str | None = None,
    unit: str | None = None,
    method: str | None = None,
    shape: ResultShape | None = None,
) -> Resolution:
    """The one concept that fits all that a row says, or else the candidates that are left."""
    reading = read_name(name or "")
    if reading is None and (prefixed := context_words().panel_prefix.fullmatch(fold(name or ""))):
        name, panel = prefixed[2], prefixed[1]
        reading = read_name(name)
    meanings = unit_meanings(unit)
    if reading is None:
        return Resolution(None, "unknown", ucum=normalize_unit(unit))
    named = [concepts()[concept_id] for concept_id in reading.concepts]
    specimens = _specimens(reading, named, panel, specimen)
    settings = settings_in(panel, specimen, method, reading.method, *reading.specimen_words)
    possible = [
        concept
        for concept in named
        if (specimens is None or concept.specimen in specimens)
        and settings.isdisjoint(concept.not_in)
        and (reading.concepts[concept.id] or concept.short_in in (None, *settings))
    ]
    if len(meanings) > 1:
        meanings = [each for each in meanings if any(c.accepts(each) for c in possible)]
    printed = meanings[0] if len(meanings) == 1 else None
    if not possible:
        return Resolution(None, "unknown", method=reading.method, ucum=printed)
    ucum = printed or reading.unit
    left = [concept for concept in possible if ucum is None or concept.accepts(ucum)]
    left = [
        concept for concept in left if _fits_shape(concept, shape, reading.concepts[concept.id])
    ]
    one_specimen = specimens is not None and len(specimens) == 1
    chosen = _choose(left, reading, one_specimen, ucum, shape)
    rivals = [concept for concept in left if chosen and concept.specimen != chosen.specimen]
    if chosen and ucum and _factors_differ(chosen, reading, ucum):
        chosen = None
    # With no known unit to confirm the name, any sign of another test is enough to doubt it.
    if chosen and not ucum:
        may_be_rival = bool(rivals) and (names_a_unit(unit) or specimens is not None)
        looks_like_rival = shape == "from_zero" and any(rival.normally_absent for rival in rivals)
        is_terse = _TERSE.fullmatch(name_key(name or ""))
        is_misplaced = is_terse and panel and not panel_holds(panel, chosen.panel)
        if may_be_rival or looks_like_rival or is_misplaced:
            chosen = None
    if chosen:
        others = tuple(each.id for each in rivals)
        return Resolution(chosen.id, "resolved", (chosen.id,), reading.method, printed, others)
    candidates = tuple(sorted(concept.id for concept in left or possible))
    return Resolution(None, "ambiguous", candidates, reading.method, printed)


def _factors_differ(chosen: Concept, reading: NameReading, ucum: str) -> bool:
    """Whether the parts of a name mean tests that convert differently from `ucum`.

    尿素(BUN) names two tests that are equal in mmol/L, and 2.14-fold apart in mg/dL.
    """
    others = (concepts()[each] for each in reading.parts_mean)
    return any(
        (other.specimen, other.unit) == (chosen.specimen, chosen.unit)
        and other.factor_from(ucum) not in (None, chosen.factor_from(ucum))
        for other in others
    )


def _specimens(
    reading: NameReading, named: list[Concept], panel: str | None, cell: str | None
) -> set[str] | None:
    """The specimens that the row may come from, by its name, specimen cell and panel, or None."""
    stated = [{context_words().specimens[word]} for word in reading.specimen_words]
    if cell and any(letter.isalpha() for letter in cell):
        stated.append(specimens_in(cell))
    implied = specimens_in(panel)
    if "other" in implied:
        stated.append(implied)
    if stated:
        return set.intersection(*stated)
    # Chemistry panels also hold urine tests, which then say so in their own names.
    if implied == {"blood"} and all(concept.specimen != "blood" for concept in named):
        return None
    return implied or None


def _fits_shape(concept: Concept, shape: ResultShape | None, by_name: bool) -> bool:
    if shape == "strip":
        return concept.scale != "number"
    return by_name or not (shape == "never_zero" and concept.normally_absent)


def _choose(
    left: list[Concept],
    reading: NameReading,
    one_specimen: bool,
    ucum: str | None,
    shape: ResultShape | None,
) -> Concept | None:
    """The one candidate that the unit, the name or the context singles out, if there is one."""

    def only(test: Callable[[Concept], object]) -> Concept | None:
        passing = [concept for concept in left if test(concept)]
        return passing[0] if len(passing) == 1 else None

    by_name = only(lambda concept: reading.concepts[concept.id])
    if ucum and (by_unit := only(lambda concept: _is_usual(ucum, concept))):
        # 白细胞计数 says blood and /uL says urine, so neither is believed.
        return by_unit if by_name in (None, by_unit) else None
    if by_name:
        return by_name
    if len(left) == 1:
        # That 钙 is not serum calcium does not make it urine calcium.
        by_shape = shape in ("strip", "never_zero") and not any(reading.concepts.values())
        return left[0] if one_specimen or by_shape or left[0].short_in else None
    if one_specimen and ucum is None and shape in (None, "strip"):
        return only(lambda concept: not concept.has_unit)
    return None


def _is_usual(ucum: str, concept: Concept) -> bool:
    return any(conversion_factor(ucum, unit) == 1 for unit in concept.usual_units)
