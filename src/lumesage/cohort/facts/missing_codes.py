"""Tells a number that stands for "no result", such as -999, from a result that looks like one."""

import re
from collections import defaultdict
from collections.abc import Iterable

from lumesage.cohort.facts.dictionary import Concept
from lumesage.cohort.facts.ranges import ReferenceRange
from lumesage.core.records.cohort import LabRow

CODE_NOTE = "taken for a missing-value code, not a result"

_LONG_CODES = (
    *(10**digits - less for digits in range(3, 10) for less in (1, 2, 3)),
    *(int(digit * length) for digit in "678" for length in range(3, 7)),
    *(999.9, 999.99, 999.999, 9999.9, 9999.99, 99999.9, 99999.99),
)
_SHORT_CODES = (99, 99.9, 99.99)
CODES = frozenset(
    {
        *_LONG_CODES,
        *_SHORT_CODES,
        *(-code for code in (*_LONG_CODES, *_SHORT_CODES, 98, 97, 88, 77)),
    }
)
CODES |= {-32768, -9.9, -9.99, *range(-9, 1)}
# Angles and CT densities reach -99, and lung tissue -999.
_FAR_BELOW_ZERO = re.compile(r"轴|axis|°|度$|\bHU\b|CT值", re.IGNORECASE)
# If a test's plausible values differ by less than this factor, as sodium's do, 0 is no result.
_VITAL_SPAN = 100


class LargestResults:
    """The largest result that is no missing-value code, for each test name and unit."""

    def __init__(self) -> None:
        self._most: dict[tuple[str | None, str | None], float] = defaultdict(float)

    def recording(self, rows: Iterable[LabRow]) -> Iterable[LabRow]:
        """Passes the rows through, and records their results on the way."""
        for row in rows:
            if (text := row.raw_value) and text.replace(".", "", 1).isdecimal():
                key, value = (row.raw_name, row.unit_raw), float(text)
                if value > self._most[key] and value not in CODES:
                    self._most[key] = value
            yield row

    def of(self, row: LabRow) -> float:
        return self._most.get((row.raw_name, row.unit_raw), 0)


def is_code(
    value: float,
    row: LabRow,
    reference: ReferenceRange,
    concept: Concept | None,
    ucum: str | None,
    largest: float,
) -> bool:
    """Whether `value`, which is among `CODES`, stands for a missing result in this row.

    `largest` is the test's largest other result in the cohort.
    """
    if value <= 0:
        return _is_too_low(value, row, reference, concept)
    reach = max(largest, reference.high or 0, reference.low or 0)
    if most := _most_plausible(concept, ucum):
        if value > most:
            return value > 1.5 * reach
        # Where 9999 is barely plausible, as for enzymes, it is far more often a code.
        return _is_all_nines(value) and value > max(most / 5, 3 * reach)
    is_strip = concept and not concept.has_unit and concept.specimen != "blood"
    if _is_all_nines(value) or (is_strip and value > 100):
        return value > 3 * reach
    # A marker that is normally near zero has no ceiling.
    is_bounded = bool(reference.low and reference.high) or (largest and not row.range_raw)
    return bool(is_bounded) and value > 100 and value > 50 * reach


def _is_all_nines(value: float) -> bool:
    return value >= 9999 and set(f"{value:.0f}" if value % 1 == 0 else str(value)) <= {"9", "."}


def _is_too_low(
    value: float, row: LabRow, reference: ReferenceRange, concept: Concept | None
) -> bool:
    """Whether zero or a negative number is impossible as a result of this test."""
    span = concept.plausible if concept else None
    if value == 0:
        return bool(span and span[1] <= _VITAL_SPAN * span[0])
    if min(reference.low or 0, reference.high or 0) < value / 3:
        return False
    if span:
        return value < span[0]
    if any(_FAR_BELOW_ZERO.search(text or "") for text in (row.raw_name, row.unit_raw)):
        return value < -1024 or (value < -360 and "HU" not in (row.unit_raw or "").upper())
    if value <= -99:
        return True
    # A range that keeps well clear of zero leaves no room for a true negative.
    return bool(reference.low and reference.low > 0 and (value < -9 or value in (-1, -9)))


def _most_plausible(concept: Concept | None, ucum: str | None) -> float | None:
    """The highest plausible result in `ucum`. With no unit, the highest in any usual unit."""
    if not concept or not concept.plausible:
        return None
    factor = concept.factor_from(ucum) if ucum else min((1, *concept.factors.values()))
    return concept.plausible[1] / factor if factor else None
