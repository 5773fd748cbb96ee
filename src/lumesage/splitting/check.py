"""Stops a run in which one person could count twice, or stand on both sides."""

from collections import defaultdict
from collections.abc import Iterable

from lumesage.records.cohort import LabRow
from lumesage.records.errors import UserError
from lumesage.records.pages import Document
from lumesage.records.split import Assignment
from lumesage.settings.method import Split

# Two people can share a few values, or a whole panel of 阴性, but not this many numbers.
_NUMBERS_THAT_IDENTIFY = 10


def check_split(assignments: Iterable[Assignment]) -> None:
    sides: dict[str, set[str]] = defaultdict(set)
    for row in assignments:
        if row.partition:
            sides[row.patient_id].add(row.partition)
    for patient, partitions in sides.items():
        if len(partitions) > 1:
            raise UserError(
                f"Patient {patient} is on more than one side of the split: "
                f"{' and '.join(sorted(partitions))}. All of a patient's visits belong on one."
            )


def no_one_evaluated(assignments: Iterable[Assignment], split: Split) -> UserError:
    reasons = sorted({row.left_out or f"in {row.partition}" for row in assignments})
    return UserError(
        f"No patient is in split.evaluate ({', '.join(split.evaluate)}). The cohort's visits "
        f"are: {'; '.join(reasons) or 'none'}."
    )


def shared_documents(documents: Iterable[Document]) -> list[list[Document]]:
    """Groups of identical reports that are filed under more than one patient."""
    copies = defaultdict(list)
    for document in documents:
        if document.content_digest and document.patient_id:
            copies[document.content_digest].append(document)
    return [group for group in copies.values() if len({copy.patient_id for copy in group}) > 1]


class VisitResults:
    """Each visit's results, kept as one number a row."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str | None, str], int] = {}
        self._visits: dict[tuple[str, str | None], tuple[LabRow, list[int]]] = {}

    def add(self, labs: Iterable[LabRow]) -> None:
        for row in labs:
            if row.patient_id and row.raw_value:
                number = self._numbers.setdefault((row.raw_name, row.raw_value), len(self._numbers))
                self._visits.setdefault((row.patient_id, row.visit_id), (row, []))[1].append(number)

    def shared(self) -> list[list[LabRow]]:
        """Groups of visits, each by its first row, that give different patients the same ones."""
        values, copies = [value for _, value in self._numbers], defaultdict(list)
        for first, results in self._visits.values():
            numeric = {values[number] for number in results if values[number][0].isdigit()}
            if len(numeric) >= _NUMBERS_THAT_IDENTIFY:
                copies[tuple(sorted(set(results)))].append(first)
        return [group for group in copies.values() if len({row.patient_id for row in group}) > 1]


def check_no_copies(
    assignments: Iterable[Assignment], labs: Iterable[LabRow], documents: Iterable[Document]
) -> None:
    taking_part = {row.patient_id for row in assignments if row.partition}
    for copies in shared_documents(d for d in documents if d.patient_id in taking_part):
        names = " and ".join(copy.document_id for copy in copies)
        raise UserError(
            f"{names} are the same report, filed under different patients. Remove the misfiled one."
        )
    results = VisitResults()
    results.add(row for row in labs if row.patient_id in taking_part)
    for rows in results.shared():
        places = " and ".join(
            f"patient {row.patient_id} (sheet {row.source_sheet}, from row {row.source_row})"
            for row in rows
        )
        raise UserError(f"One visit's results are filed under {places}. Remove the misfiled rows.")
