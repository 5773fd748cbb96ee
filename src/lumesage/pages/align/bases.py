"""Sets each located fact's basis, the reason to trust it, from transcripts and from reviews.

A transcript was itself read from the pages, so agreeing with them never makes its facts `aligned`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lumesage.core.records.cohort import ExamRow, Mark, Support
from lumesage.core.records.facts import Fact
from lumesage.core.records.labels import FactReview
from lumesage.core.records.pages import (
    Basis,
    Document,
    ExamLocation,
    Location,
    Report,
)


class TranscriptSupport:
    """Applies one patient's transcript marks, which say how well each row was read.

    A patient from an ordinary workbook has no marks, and nothing is changed.
    """

    def __init__(self, marks: Iterable[Mark]) -> None:
        self._rows: dict[tuple[str, int], Support] = {}
        self._visits: dict[str | None, Support] = defaultdict(lambda: "unconfirmed")
        for mark in marks:
            self._rows[mark.source_sheet, mark.source_row] = mark.support
            if mark.table == "visits":
                self._visits[mark.visit_id] = mark.support

    def _of(self, row: Fact | ExamRow) -> Support:
        return self._rows.get((row.source_sheet, row.source_row), "unconfirmed")

    def locations(self, locations: list[Location], facts: Iterable[Fact]) -> list[Location]:
        if not self._rows:
            return locations
        supports = {fact.field_id: self._of(fact) for fact in facts}

        def basis(at: Location) -> Basis:
            if "verified" in (at.basis, supports[at.field_id]):
                return "verified"
            # OCR may now read the pages differently than when the transcript was made.
            return supports[at.field_id] if at.agrees else "unconfirmed"

        return [at._replace(basis=basis(at)) for at in locations]

    def exams(self, placed: list[ExamLocation], exams: Iterable[ExamRow]) -> list[ExamLocation]:
        if not self._rows:
            return placed
        sure = {exam.source_row for exam in exams if self._of(exam) != "unconfirmed"}
        return [at._replace(is_confirmed=at.source_row in sure) for at in placed]

    def reports(self, reports: list[Report]) -> list[Report]:
        if not self._rows:
            return reports
        return [r._replace(is_whole=self._visits[r.visit_id] != "unconfirmed") for r in reports]


def marks_for_current_files(marks: Iterable[Mark], files: Iterable[Document]) -> Iterator[Mark]:
    """The marks, reset to unconfirmed where the report was replaced, even if a user ticked them."""
    digests = defaultdict(list)
    for file in files:
        digests[file.patient_id].append(file.content_digest or "")
    for mark in marks:
        is_current = any(own.startswith(mark.read_from or "") for own in digests[mark.patient_id])
        yield mark if is_current or not mark.read_from else mark._replace(support="unconfirmed")


def _reviewed_basis(location: Location, review: FactReview) -> Basis:
    # A page that LumeSage printed is known to show the value from before the correction.
    is_unlike_page = location.basis == "constructed" and review.verdict == "corrected"
    if is_unlike_page or review.verdict == "cannot_tell":
        return "disputed"
    return "simulated" if review.simulated else "verified"


def with_reviews(locations: Iterable[Location], reviews: Iterable[FactReview]) -> list[Location]:
    by_id = {review.field_id: review for review in reviews}
    return [
        at._replace(basis=_reviewed_basis(at, by_id[at.field_id])) if at.field_id in by_id else at
        for at in locations
    ]
