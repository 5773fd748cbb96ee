"""Pages as a system sees them, and the names that patients go by from there on."""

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


class Alias(NamedTuple):
    patient_id: str
    visit_id: str
    patient_alias: str
    visit_alias: str
    days_shifted: int
