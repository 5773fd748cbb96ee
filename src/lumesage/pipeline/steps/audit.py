"""Audits the cohort, with whatever the pages have shown about its empty fields."""

from lumesage.audit.categories import said_by_verifiers
from lumesage.audit.summary import CohortPart, audit_parts
from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.messages import read_messages
from lumesage.core.records.cohort import ExamRow, LabRow, Visit
from lumesage.core.records.cohort_tables import cohorts_by_patient
from lumesage.core.records.facts import Fact
from lumesage.core.records.labels import FactReview
from lumesage.core.records.pages import Document, Location
from lumesage.core.settings.study import Study
from lumesage.core.tables import patients_in, read_table, rows_by_patient, stream_table
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    notes = read_messages(paths.INTAKE_NOTES)["notes"]
    tables = zip(paths.cohort_tables(paths.INTAKE), (Visit, LabRow, ExamRow), strict=True)
    owners = [*dict.fromkeys(owner for table in tables for owner in patients_in(*table)), None]
    # Pages printed from the workbook's own values are no evidence about the workbook.
    independent = study.scans or study.generated
    # The audit is of the workbook as it was given.
    originals = {fact.field_id: fact for fact in read_table(paths.ORIGINAL_FACTS, Fact)}
    corrected = (f for f in stream_table(paths.FACTS, Fact) if f.field_id in originals)
    parts = (
        CohortPart(
            cohort, [originals.get(f.field_id, f) for f in facts], located if independent else []
        )
        for cohort, facts, located in zip(
            cohorts_by_patient(paths.INTAKE, owners),
            rows_by_patient(paths.FACTS, Fact, owners),
            rows_by_patient(paths.LOCATIONS, Location, owners),
            strict=True,
        )
    )
    reviews = stream_table(paths.FACT_REVIEWS, FactReview)
    findings = audit_parts(
        parts,
        study.reading,
        notes,
        read_table(paths.MATCHED_DOCUMENTS, Document) if independent else None,
        said_by_verifiers(reviews, corrected if originals else ()),
    )
    write_json(paths.AUDIT, findings)
    say(f"audit: {findings['patients']} patients, {findings['visits']} visits")


if __name__ == "__main__":
    run(main)
