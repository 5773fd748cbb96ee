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
    test: Literal["exact", "monte_carlo"] | None = None
    # How many tests `p_holm` is adjusted for.
    family: int = 0
    # Each side's own figure on these items.
    first: float | None = None
    second: float | None = None
    # Patients in whom the first side is higher, and lower.
    higher: int = 0
    lower: int = 0
    # Items that only one side has a value for. They are left out.
    unpaired: int = 0


class Clustering(NamedTuple):
    """How alike one patient's questions turn out. `reason` says why a figure is null."""

    endpoint: str
    system: str
    track: Track
    icc: float | None
    design_effect: float | None
    # As many independent questions would give the same precision.
    effective_questions: float | None
    questions: int
    patients: int
    reason: str | None


class Repeats(NamedTuple):
    """How an endpoint's figure varies when the same items are asked again."""

    endpoint: str
    system: str
    track: Track
    repeats: int
    lowest: float
    highest: float
    sd: float | None
    # Items whose score was not the same each time.
    varying: int | None
    items: int
    reason: str | None


class UsageEstimate(NamedTuple):
    """What one reply takes, as a mean of patient means. `unknown` replies are left out."""

    measure: Literal["cost", "seconds"]
    system: str
    track: Track
    estimate: float | None
    low: float | None
    high: float | None
    replies: int
    unknown: int
    patients: int
    reason: str | None
