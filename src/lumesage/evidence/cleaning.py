"""De-identifies the workbook's free text, and moves its dates, as is done on the pages."""

from typing import NamedTuple

from lumesage.privacy.dates import shift_in_text
from lumesage.privacy.identifiers import Known, scrub
from lumesage.records.cohort import ExamRow, Visit
from lumesage.records.facts import Fact


class Cleaner(NamedTuple):
    """For one patient, whose dates move by `days`."""

    known: Known
    days: int

    def _text(self, text: str | None) -> str | None:
        return text and scrub(shift_in_text(text, self.days) if self.days else text, self.known)

    def visit(self, visit: Visit) -> Visit:
        return visit._replace(summary=self._text(visit.summary))

    def fact(self, fact: Fact) -> Fact:
        is_free = fact.result_type in ("text", "unparsed")
        return fact._replace(raw_value=self._text(fact.raw_value)) if is_free else fact

    def exam(self, row: ExamRow) -> ExamRow:
        exam, finding, conclusion = map(self._text, (row.exam, row.finding, row.conclusion))
        return row._replace(exam=exam, finding=finding, conclusion=conclusion)
