"""De-identifies one patient's text, and moves their dates, as is done on the pages."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any

from lumesage.privacy.dates import shift_in_text
from lumesage.privacy.identifiers import Known, scrub
from lumesage.records.cohort import ExamRow
from lumesage.records.facts import Fact

_NO_READING: dict[str, Any] = dict.fromkeys(
    (
        *("numeric_value", "comparator", "qualitative", "grade"),
        *("interval_low", "interval_high", "converted_value"),
    )
)


class Cleaner:
    """The patient's dates move by `days`. A text that recurs is searched once."""

    def __init__(self, known: Known, days: int) -> None:
        self._days = days
        self._scrubbed = cache(lambda text: scrub(text, known))
        self._shifted = cache(lambda text: shift_in_text(text, days) if days else text)

    def cell(self, text: str | None) -> str | None:
        """Of a result, a unit or a range, whose numbers are no dates."""
        return text and self._scrubbed(text)

    def prose(self, text: str | None) -> str | None:
        return text and self._scrubbed(self._shifted(text))

    def moment(self, moment: datetime | None) -> datetime | None:
        return moment and moment + timedelta(self._days)

    def fact(self, fact: Fact) -> Fact:
        is_free = fact.result_type in ("text", "unparsed", "mixed")
        prose = ["panel", "raw_name", "specimen", "method", "flag_raw"]
        cells = ["unit_raw", "unit_in_result"]
        (prose if is_free else cells).append("raw_value")
        (prose if fact.range_type == "unparsed" else cells).append("range_raw")
        cleaned: dict[str, Any] = {name: self.prose(getattr(fact, name)) for name in prose}
        cleaned |= {name: self.cell(getattr(fact, name)) for name in cells}
        for name in ("dated_at", "sampled_at", "reported_at"):
            cleaned[name] = self.moment(getattr(fact, name))
        if cleaned["raw_value"] != fact.raw_value:
            # Such as a phone number, which was read as a number.
            cleaned |= _NO_READING | {"result_type": "text"}
        return fact._replace(source_sheet="", exported_at=None, note=None, **cleaned)

    def exam(self, row: ExamRow) -> ExamRow:
        exam, finding, conclusion = map(self.prose, (row.exam, row.finding, row.conclusion))
        return row._replace(
            source_sheet="",
            exam=exam,
            finding=finding,
            conclusion=conclusion,
            dated_at=self.moment(row.dated_at),
            reported_at=self.moment(row.reported_at),
        )
