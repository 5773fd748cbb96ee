"""What was known at the cut-off."""

from collections.abc import Collection
from datetime import datetime

from lumesage.records.cohort import Cohort, ExamRow, LabRow
from lumesage.records.facts import Fact
from lumesage.settings.method import Cutoff


def known_at(row: LabRow | ExamRow | Fact) -> datetime | None:
    """The latest time a row gives for itself. An export time says nothing of the result."""
    sampled_at = None if isinstance(row, ExamRow) else row.sampled_at
    return max(filter(None, (row.reported_at, row.dated_at, sampled_at)), default=None)


def visible(cohort: Cohort, chosen: Collection[tuple[str, str]], cutoff: Cutoff) -> Cohort:
    """The `chosen` (patient, visit) pairs, each as it stood at the cut-off.

    On registration day there is no summary yet, and an undated result is not known to be in.
    """
    visits = {
        (v.patient_id, v.visit_id): v for v in cohort.visits if (v.patient_id, v.visit_id) in chosen
    }

    def is_in(row: LabRow | ExamRow) -> bool:
        visit = visits.get((row.patient_id or "", row.visit_id or ""))
        if visit is None or cutoff == "all_results":
            return visit is not None
        moment = known_at(row)
        return bool(moment and visit.registered_at and moment.date() <= visit.registered_at.date())

    return Cohort(
        [v if cutoff == "all_results" else v._replace(summary=None) for v in visits.values()],
        list(filter(is_in, cohort.labs)),
        list(filter(is_in, cohort.exams)),
    )
