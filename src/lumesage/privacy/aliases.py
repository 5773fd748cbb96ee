"""Keyed pseudonyms, and each patient's shift of dates."""

import hmac
import json
from datetime import timedelta
from typing import NamedTuple, TypeVar

from lumesage.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.records.edits import decode, encode
from lumesage.records.items import Item

_Dated = TypeVar("_Dated", Visit, LabRow, ExamRow)
_LONGEST_SHIFT_DAYS = 365


class Aliases(NamedTuple):
    """With no key, ids stay as they are."""

    key: bytes | None = None
    shifts_dates: bool = False

    def _keyed(self, *identity: str) -> str:
        assert self.key
        return hmac.new(self.key, json.dumps(identity).encode(), "sha256").hexdigest()

    def patient(self, patient_id: str) -> str:
        return f"P{self._keyed('patient', patient_id)[:12].upper()}" if self.key else patient_id

    def visit(self, patient_id: str, visit_id: str) -> str:
        if not self.key:
            return visit_id
        return f"V{self._keyed('visit', patient_id, visit_id)[:12].upper()}"

    def days(self, patient_id: str) -> int:
        """Always into the past, so that no date is yet to come."""
        if not self.shifts_dates:
            return 0
        return -1 - int(self._keyed("shift", patient_id), 16) % _LONGEST_SHIFT_DAYS

    def _item_id(self, item_id: str) -> str:
        task_and_language, _, question = item_id.rpartition("-")
        return f"{task_and_language}-{self._keyed('item', question)[:16]}"

    def item(self, item: Item) -> Item:
        """Its own ids too are keyed, as they are digests of the patient's."""
        if not self.key:
            return item
        edits = (
            edit.model_copy(update={"visit_id": self.visit(item.patient_id, edit.visit_id)})
            for edit in decode(item.edits)
        )
        return item._replace(
            item_id=self._item_id(item.item_id),
            base_id=item.base_id and self._item_id(item.base_id),
            edits=encode(edits),
            patient_id=self.patient(item.patient_id),
            visit_ids=[self.visit(item.patient_id, visit_id) for visit_id in item.visit_ids],
            pair_id=item.pair_id and self._keyed("pair", item.pair_id)[:16],
        )

    def shifted(self, cohort: Cohort) -> Cohort:
        if not self.shifts_dates:
            return cohort
        shifts = {v.patient_id: timedelta(self.days(v.patient_id)) for v in cohort.visits}

        def moved(row: _Dated) -> _Dated:
            times = {n: t for n, t in row._asdict().items() if n.endswith("_at") and t}
            return row._replace(**{n: t + shifts[row.patient_id or ""] for n, t in times.items()})

        return cohort._replace(
            visits=[moved(visit) for visit in cohort.visits],
            labs=[moved(row) for row in cohort.labs],
            exams=[moved(row) for row in cohort.exams],
        )
