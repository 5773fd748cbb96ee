"""Unit spellings as UCUM, and the factors between units of one dimension."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from lumesage.cohort.facts.vocabulary import LONGEST_CELL, by_spelling, fold, split_arrow, squeeze
from lumesage.core.content import load_content
from lumesage.core.errors import UserError

if TYPE_CHECKING:
    from pint import UnitRegistry

_POWER_OF_TEN = re.compile(r"[x*]?(?:10(?:[\^*~e]|\*\*)\^?\+?|1?e\+?)([1-9][0-9]?)个?")
_PER_AS_POWER = re.compile(r"[·.*]([dmu]?l)\^?-1$")
# What is typed for the caret of 10^9.
_CARET = re.compile("[∧ˆ⌃`ˋ]|(?<=10)['‘’]")
_ANNOTATION = re.compile(r"\{[^{}]*\}")


class _UnitTable(NamedTuple):
    amounts: dict[str, str]
    per: dict[str, str]
    whole: dict[str, str]
    counted: frozenset[str]
    qualifiers: list[str]
    ambiguous: dict[str, list[str]]
    none: frozenset[str]
    meanings: dict[str, str]
    definitions: list[str]


@cache
def _unit_table() -> _UnitTable:
    content = load_content("units.yaml")

    def spellings(terms: dict[str, Any]) -> dict[str, str]:
        return by_spelling({ucum: term.get("spelled", ()) for ucum, term in terms.items()})

    return _UnitTable(
        amounts=spellings(content["amounts"]),
        per=spellings(content["per"]),
        whole=by_spelling(content["whole"]),
        counted=frozenset(content["counted"]),
        qualifiers=content["qualifiers"],
        ambiguous=content["ambiguous"],
        none=frozenset(content["none"]),
        meanings={ucum: t["is"] for ucum, t in (content["amounts"] | content["per"]).items()},
        definitions=content["definitions"],
    )


@lru_cache(maxsize=8192)
def normalize_unit(text: str | None) -> str | None:
    """The UCUM spelling of the same unit, or None if it is unknown. Nothing is rescaled."""
    if not text or len(text) > LONGEST_CELL:
        return None
    table = _unit_table()
    printed = split_arrow(fold(text))[0]
    if printed in table.ambiguous:
        return None
    key = _PER_AS_POWER.sub(r"/\1", _CARET.sub("^", squeeze(printed)))
    # US laboratories mark a calculated result beside its unit.
    key = key.removesuffix("(calc)")
    if key.startswith("(") and key.endswith(")"):
        key = key[1:-1]
    if key in table.whole:
        return table.whole[key]
    if (bare := key.lstrip("x*")).startswith("10") and bare in table.whole:
        return table.whole[bare]
    for qualifier in table.qualifiers:
        rest, found = re.subn(rf"[({{]?{qualifier.lower()}[)}}]?", "", key)
        if found:
            return _compose(rest, f"{{{qualifier}}}") if found == 1 else None
    return _compose(key, "")


def unit_meanings(text: str | None) -> list[str]:
    """Every unit that a spelling may stand for: G/L has two."""
    if ucum := normalize_unit(text):
        return [ucum]
    return _unit_table().ambiguous.get(split_arrow(fold(text or ""))[0], [])


def names_a_unit(text: str | None) -> bool:
    """Whether a unit cell holds a unit, and is not empty or a word or sign for "no unit"."""
    key = squeeze(text or "")
    return key not in _unit_table().none and any(sign.isalnum() or sign in "%‰" for sign in key)


def _compose(key: str, annotation: str) -> str | None:
    """The UCUM spelling of an amount with its divisors, such as mg/dl. None for an unknown part."""
    table = _unit_table()
    first, *others = key.split("/")
    if first in table.amounts:
        amount = table.amounts[first]
    elif others and (power := _POWER_OF_TEN.fullmatch(first)):
        amount = f"10*{power[1]}"
    elif others and (not first or first in table.counted):
        amount = ""
    else:
        return None
    # Alone, "ms" is milliseconds; only per length is it a conductivity.
    if (amount == "mS" and not others) or any(part not in table.per for part in others):
        return None
    if annotation and not amount.endswith("g"):
        return None
    return "/".join([amount + annotation, *(table.per[part] for part in others)])


@lru_cache(maxsize=8192)
def same_unit(a: str | None, b: str | None) -> bool:
    """Whether a number means the same under both spellings. Two empty units are the same."""
    first, second = normalize_unit(a), normalize_unit(b)
    if first and second:
        return conversion_factor(first, second) == 1
    return first == second and squeeze(a or "") == squeeze(b or "")


@lru_cache(maxsize=8192)
def conversion_factor(from_ucum: str, to_ucum: str) -> float | None:
    """The factor from one unit to another, or None if their dimensions differ (mass to moles)."""
    if from_ucum == to_ucum:
        return 1.0
    if _ANNOTATION.findall(from_ucum) != _ANNOTATION.findall(to_ucum):
        return None
    source, target = _parts(from_ucum), _parts(to_ucum)
    if source is None or target is None:
        return None
    # Matching part by part keeps mmol/mol and mg/g apart from %, though all are dimensionless.
    if [part.dimensionality for part in source] != [part.dimensionality for part in target]:
        return None
    ratio = source[0] / target[0]
    for source_per, target_per in zip(source[1:], target[1:], strict=True):
        ratio = ratio * target_per / source_per
    # Twelve digits drop the binary noise that would make ng/mL differ from ug/L.
    return float(f"{ratio.to('dimensionless').magnitude:.12g}")


def _parts(ucum: str) -> list[Any] | None:
    """The amount, then each divisor, as pint quantities."""
    meanings = _unit_table().meanings
    parts: list[Any] = []
    # A volume fraction is the one ratio that reports also print as a percentage.
    for term in ["1"] if ucum == "L/L" else _ANNOTATION.sub("", ucum).split("/"):
        if term in ("", "1"):
            meaning = "1"
        elif power := _POWER_OF_TEN.fullmatch(term):
            meaning = f"1e{power[1]}"
        elif term in meanings:
            meaning = meanings[term]
        else:
            return None
        parts.append(_registry().Quantity(meaning))
    return parts


def check_definitions() -> None:
    """Refuses a faulty unit in a study's content now, and not at its first conversion."""
    for term, meaning in _unit_table().meanings.items():
        try:
            _registry().Quantity(meaning)
        except Exception as error:  # pint's parser raises errors of many kinds
            raise UserError(
                f"content/units.yaml, at {term}: `is: {meaning}` is not made of the units under "
                f"`definitions`, or one of those is wrong ({error})."
            ) from None


@cache
def _registry() -> "UnitRegistry[float]":
    # Importing pint costs more than most short processes spend on everything else.
    from pint import UnitRegistry

    registry: UnitRegistry[float] = UnitRegistry(None)
    for definition in _unit_table().definitions:
        registry.define(definition)
    return registry
