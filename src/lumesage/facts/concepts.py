"""Which test a row means. A false merge is far worse than a miss, so nothing is fuzzy."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from lumesage.facts.context import context_words, is_home, settings_in, specimens_in
from lumesage.facts.dictionary import Concept, dictionary, name_key
from lumesage.facts.names import NameReading, read_name
from lumesage.facts.ranges import ReferenceRange
from lumesage.facts.results import Result
from lumesage.facts.spelling import fold
from lumesage.facts.units import conversion_factor, names_a_unit, normalize_unit, unit_meanings
from lumesage.records.facts import ConceptStatus

__all__ = ["Concept", "Look", "Resolution", "concepts", "look_of", "resolve"]

# "strip": 阴性 or 2+. "never_zero": a range that starts above zero. "from_zero": one that starts at
# zero, or a result such as 0-2. "other": any other result.
Look = Literal["strip", "never_zero", "from_zero", "other"]
_TERSE = re.compile("[a-z]{1,2}")
_STRIP_TERMS = frozenset({"negative", "trace", "weak_positive", "positive"})


class Resolution(NamedTuple):
    concept_id: str | None
    status: ConceptStatus
    candidates: tuple[str, ...] = ()
    method: str | None = None  # from the name's brackets
    ucum: str | None = None  # of the unit given; for G/L, the meaning that fits the name
    rivals: tuple[str, ...] = ()  # tests of other specimens that nothing but custom rules out


def concepts() -> dict[str, Concept]:
    return dictionary().concepts


def look_of(result: Result, reference: ReferenceRange) -> Look | None:
    """What a row's result and range give away about the kind of test."""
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
    look: Look | None = None,
) -> Resolution:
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
    left = [concept for concept in left if _may_look(concept, look, reading.concepts[concept.id])]
    one_specimen = specimens is not None and len(specimens) == 1
    chosen = _choose(left, reading, one_specimen, ucum, look)
    rivals = [concept for concept in left if chosen and concept.specimen != chosen.specimen]
    if chosen and ucum and _factors_differ(chosen, reading, ucum):
        chosen = None
    # With no known unit to confirm the name, any sign of another test is enough to doubt it.
    if (
        chosen
        and not ucum
        and (
            (rivals and (names_a_unit(unit) or specimens is not None))
            or (look == "from_zero" and any(rival.normally_absent for rival in rivals))
            or (
                panel
                and _TERSE.fullmatch(name_key(name or ""))
                and not is_home(panel, chosen.panel)
            )
        )
    ):
        chosen = None
    if chosen:
        others = tuple(each.id for each in rivals)
        return Resolution(chosen.id, "resolved", (chosen.id,), reading.method, printed, others)
    candidates = tuple(sorted(concept.id for concept in left or possible))
    return Resolution(None, "ambiguous", candidates, reading.method, printed)


def _factors_differ(chosen: Concept, reading: NameReading, ucum: str) -> bool:
    """尿素(BUN) names two tests that are one in mmol/L, and 2.14-fold apart in mg/dL."""
    others = (concepts()[each] for each in reading.parts_mean)
    return any(
        (other.specimen, other.unit) == (chosen.specimen, chosen.unit)
        and other.factor_from(ucum) not in (None, chosen.factor_from(ucum))
        for other in others
    )


def _specimens(
    reading: NameReading, named: list[Concept], panel: str | None, cell: str | None
) -> set[str] | None:
    """The specimens that the row may be of; None if nothing says."""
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


def _may_look(concept: Concept, look: Look | None, by_name: bool) -> bool:
    if look == "strip":
        return concept.scale != "number"
    return by_name or not (look == "never_zero" and concept.normally_absent)


def _choose(
    left: list[Concept],
    reading: NameReading,
    one_specimen: bool,
    ucum: str | None,
    look: Look | None,
) -> Concept | None:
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
        by_look = look in ("strip", "never_zero") and not any(reading.concepts.values())
        return left[0] if one_specimen or by_look or left[0].short_in else None
    if one_specimen and ucum is None and look in (None, "strip"):
        return only(lambda concept: not concept.has_unit)
    return None


def _is_usual(ucum: str, concept: Concept) -> bool:
    return any(conversion_factor(ucum, unit) == 1 for unit in concept.usual_units)
