"""Comparisons, and what the patients' clustering does to a figure."""

from typing import Literal, NamedTuple

from lumesage.records.items import Track


class Difference(NamedTuple):
    """The first less the second, on the same items. `reason` says why a figure is null."""

    endpoint: str
    role: Literal["primary", "secondary"]
    first_system: str
    first_track: Track
    second_system: str
    second_track: Track
    estimate: float
    low: float | None
    high: float | None
    p_value: float | None
    p_holm: float | None
    patients: int
    items: int
    reason: str | None
