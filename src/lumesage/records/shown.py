"""Pages as a system sees them, and the names that patients go by from there on."""

from datetime import date
from typing import NamedTuple


class ShownPage(NamedTuple):
    """A de-identified page. Its ids are pseudonyms, and `page` counts on through a visit's files.

    `kinds` and `quads` are what was burnt. `results_burnt` are lab results lost under it.
    """

    patient_id: str
    visit_id: str
    page: int
    image: str
    sha256: str
    kinds: list[str]
    quads: list[list[int]]
    results_burnt: int
    problem: str | None
    # On an edited report, whose `visit_id` is its view id: what was changed on this page, and
    # those changes that OCR did not read back as they were meant.
    edits: list[str] = []  # noqa: RUF012
    unverified: list[str] = []  # noqa: RUF012
    # What lost some of its text under a burn: each result's field id and each exam's source row.
    lost: list[str] = []  # noqa: RUF012


class Alias(NamedTuple):
    patient_id: str
    visit_id: str
    patient_alias: str
    visit_alias: str
    days_shifted: int


class Ground(NamedTuple):
    """A result that a report shows or, with no `name`, all of its other text as the `value`."""

    patient_id: str
    view_id: str
    day: date
    value: str | None
    unit: str | None = None
    range: str | None = None
    name: str | None = None
    concept_id: str | None = None
    field_id: str | None = None
