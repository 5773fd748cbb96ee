"""Finds the evaluated patients while a run is planned, so a workbook's faults show at once."""

from lumesage.cohort.report_matching import ReportMatcher
from lumesage.cohort.splits import assign, check_split, no_one_evaluated
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.cohort.workbook.reader import read_cohort
from lumesage.core.errors import UserError
from lumesage.core.settings.cohort import FileCohort, GeneratedCohort
from lumesage.core.settings.method import Split
from lumesage.core.settings.study import input_path
from lumesage.synthetic.cohorts import generate


def roster(
    source: FileCohort | GeneratedCohort, split: Split, scans: list[str]
) -> dict[str, list[str]]:
    """Each evaluated patient, with those of `scans` that are theirs."""
    if isinstance(source, GeneratedCohort):
        cohort = generate(source)
    else:
        assert source.workbook
        cohort = read_cohort(input_path(source.workbook), source)
    withdrawn = Withdrawn(source)
    assignments = assign(
        withdrawn.without(cohort), withdrawn.source, withdrawn.split_without(split)
    )
    check_split(assignments)
    patients: dict[str, list[str]] = {row.patient_id: [] for row in assignments if row.evaluated}
    if not patients:
        raise no_one_evaluated(assignments, split)
    matcher = ReportMatcher(cohort.visits)
    for document_id in scans:
        patients.get(matcher.patient_of(document_id) or "", []).append(document_id)
    if scans and not any(patients.values()):
        raise UserError(
            f"No report in cohort.reports is an evaluated patient's; the first is {scans[0]}. "
            "Put each patient's files in a folder named by their id in the workbook."
        )
    return patients
