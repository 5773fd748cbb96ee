"""Keeps those who have withdrawn out of a run, whatever the user's own files still hold."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from lumesage.cohort.report_matching import BELONGS_IN
from lumesage.cohort.workbook.id_spellings import id_key
from lumesage.core.files import file_digest
from lumesage.core.records.cohort import Cohort
from lumesage.core.records.pages import Document
from lumesage.core.records.withdrawals import (
    Withdrawal,
    quick_digest,
    read_withdrawals,
    slow_digest,
)
from lumesage.core.settings.cohort import FileCohort, GeneratedCohort
from lumesage.core.settings.method import Split
from lumesage.core.settings.study import workspace


def is_about(withdrawal: Withdrawal, name: str) -> bool:
    """Whether the withdrawal is that of `name`, which is an id or a pseudonym."""
    salt, exact = withdrawal.salt, withdrawal.exact_spelling
    is_alike = slow_digest(salt, id_key(name)) in withdrawal.any_spelling
    return is_alike or bool(exact and slow_digest(salt, name) in exact)


class Withdrawn:
    """The withdrawals that apply to a cohort. `name in withdrawn` tests an id or a pseudonym.

    A withdrawal from a generated cohort applies to that cohort alone, since others reuse its
    ids.
    """

    def __init__(self, source: FileCohort | GeneratedCohort, root: Path = Path()) -> None:
        self._source, is_generated = source, isinstance(source, GeneratedCohort)
        every = read_withdrawals(workspace(root))
        self.records = [
            each
            for each in every
            if each.is_generated == is_generated
            and (each.cohort == source.name or not is_generated)
        ]

    def __contains__(self, name: object) -> bool:
        return any(is_about(each, str(name)) for each in self.records)

    def _owns_visit(self, visit_id: str) -> bool:
        return any(slow_digest(each.salt, visit_id) in each.visit_ids for each in self.records)

    def without(self, cohort: Cohort) -> Cohort:
        """Removes withdrawn patients' rows. A row with no patient is recognised by its visit id."""
        if not self.records:
            return cohort
        parts = cohort.visits, cohort.labs, cohort.exams, cohort.marks
        owners = {(row.patient_id, row.visit_id) for rows in parts for row in rows}
        gone = {
            (patient, visit)
            for patient, visit in owners
            if (patient in self if patient else visit and self._owns_visit(visit))
        }
        return cohort._replace(
            visits=[row for row in cohort.visits if (row.patient_id, row.visit_id) not in gone],
            labs=[row for row in cohort.labs if (row.patient_id, row.visit_id) not in gone],
            exams=[row for row in cohort.exams if (row.patient_id, row.visit_id) not in gone],
            marks=tuple(row for row in cohort.marks if (row.patient_id, row.visit_id) not in gone),
        )

    def documents_without(self, documents: Iterable[Document], folder: Path) -> list[Document]:
        """Removes withdrawn patients' reports from the documents.

        Once a patient's rows have left the workbook, their report matches no one. It is then
        recognised by its folder, its text or its digest.
        """
        digests = {key for each in self.records for key in each.keys}

        def is_theirs(document: Document) -> bool:
            if document.patient_id:
                return document.patient_id in self
            first = PurePosixPath(document.document_id).with_suffix("").parts[0]
            advised = (document.problem or "").partition(BELONGS_IN)[2]
            is_named = any(name in self for name in (first, advised) if name)
            return is_named or quick_digest(file_digest(folder / document.document_id)) in digests

        return [each for each in documents if not (self.records and is_theirs(each))]

    @property
    def places(self) -> int | None:
        """`max_patients`, less the withdrawn patients who were in the sample.

        Their places are not refilled, or a patient who was never drawn would be sent.
        """
        source = self._source
        if isinstance(source, GeneratedCohort) or source.max_patients is None:
            return None
        empty = sum(each.took_part for each in self.records if each.cohort == source.name)
        return max(0, source.max_patients - empty)

    @property
    def source(self) -> FileCohort | GeneratedCohort:
        """The cohort's settings, with `max_patients` reduced to `places`."""
        left = {} if self.places is None else {"max_patients": self.places}
        return self._source.model_copy(update=left)

    def split_without(self, split: Split) -> Split:
        """Removes withdrawn patients from `split.fixed`, where older settings may list them."""
        fixed = {side: [x for x in ids if x not in self] for side, ids in split.fixed.items()}
        return split.model_copy(update={"fixed": fixed})

    def count(self, patient_ids: Iterable[str]) -> dict[str, int]:
        """Counts the withdrawn patients of this cohort or among `patient_ids`, and their visits."""
        ids = set(patient_ids)
        own = [
            each
            for each in self.records
            if each.cohort == self._source.name or any(is_about(each, name) for name in ids)
        ]
        return {"patients": len(own), "visits": sum(each.visits for each in own)}
