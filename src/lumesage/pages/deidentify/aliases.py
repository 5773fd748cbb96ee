"""Keyed pseudonyms, and each patient's shift of dates."""

from typing import NamedTuple

from lumesage.core.pseudonyms import keyed, pseudonym

_LONGEST_SHIFT_DAYS = 365


class Aliases(NamedTuple):
    """Gives pseudonyms and date shifts under a study's key. With no key, ids stay as they are."""

    key: bytes | None = None
    shifts_dates: bool = False

    def _keyed(self, *identity: str) -> str:
        assert self.key
        return keyed(self.key, *identity)

    def patient(self, patient_id: str) -> str:
        return pseudonym(self.key, patient_id)

    def visit(self, patient_id: str, visit_id: str) -> str:
        if not self.key:
            return visit_id
        return f"V{self._keyed('visit', patient_id, visit_id)[:12].upper()}"

    def days(self, patient_id: str) -> int:
        """The patient's shift in days.

        It is negative, so that no shifted date lies in the future.
        """
        if not self.shifts_dates:
            return 0
        return -1 - int(self._keyed("shift", patient_id), 16) % _LONGEST_SHIFT_DAYS
