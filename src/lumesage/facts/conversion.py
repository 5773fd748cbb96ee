"""Values in their concept's standard unit, unless the printed unit cannot be believed."""

from collections.abc import Sequence
from typing import NamedTuple

from lumesage.facts.dictionary import Concept

# Plausible ranges are already wide. A lone value must miss by this factor before its unit is
# blamed; if most of at least `_ENOUGH` values miss at all, the unit is blamed for every one.
_FAR = 3
_ENOUGH = 3


class Conversion(NamedTuple):
    value: float | None = None
    unit: str | None = None
    implausible: bool = False
    note: str | None = None


def convert(
    concept: Concept, ucum: str, values: Sequence[tuple[float, bool]]
) -> dict[tuple[float, bool], Conversion]:
    """`values` are all of a cohort's in this unit, each with whether it is only a limit."""
    factor = concept.factor_from(ucum)
    if factor is None:
        return dict.fromkeys(values, Conversion())
    low, high = concept.plausible or (-float("inf"), float("inf"))
    blamed = Conversion(implausible=True, note=f"{ucum} is implausible for {concept.id} here")
    # Zero and a detection limit are the same in every unit, or nearly, so they are no evidence.
    measured = [value * factor for value, is_limit in values if value and not is_limit]
    outside = sum(not low <= value <= high for value in measured)
    if len(measured) >= _ENOUGH and 2 * outside > len(measured):
        return dict.fromkeys(values, blamed)

    def one(value: float, is_limit: bool) -> Conversion:
        scaled = value if factor == 1 else float(f"{value * factor:.12g}")
        if is_limit or low <= scaled <= high:
            return Conversion(scaled, concept.unit)
        # A value that is plausible only before conversion is in the standard unit already.
        if 0 < scaled < low / _FAR or scaled > high * _FAR or (value and low <= value <= high):
            return blamed
        return Conversion(scaled, concept.unit, note="outside the usual span of this test")

    return {key: one(*key) for key in set(values)}
