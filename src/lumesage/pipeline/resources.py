"""The memory and time that each job asks a cluster for. A local run is not held to them."""

from typing import NamedTuple


class Need(NamedTuple):
    """What a job takes in any cohort, and what each evaluated patient adds."""

    base: float
    per_patient: float

    def of(self, patients: int, attempt: int) -> int:
        """A job that is tried again most likely ran out, so each try gets twice the last."""
        return round((self.base + self.per_patient * patients) * 2.0 ** (attempt - 1))


_READS_PAGES = ("ocr", "second_ocr", "redact", "edit", "draw_scenarios")
_DRAWS_PAGES = ("print_reports", "render")


def megabytes(step: str) -> Need:
    if step in _READS_PAGES:
        return Need(2000, 1)
    return Need(1500, 1) if step in _DRAWS_PAGES else Need(1500, 6)


def minutes(step: str) -> Need:
    if step in _READS_PAGES:
        return Need(60, 0)
    return Need(20, 0) if step in _DRAWS_PAGES else Need(20, 0.2)
