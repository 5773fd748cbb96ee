"""Audits the cohort, with whatever the pages have shown about its empty fields."""

import json

from lumesage.audit.empties import said_by_verifiers
from lumesage.audit.summary import audit
from lumesage.records import layout
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.files import write_json
from lumesage.records.pages import Document, Location
from lumesage.records.review import FactReview
from lumesage.records.tables import read_table
from lumesage.settings.study import Study
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    notes = json.loads(layout.INTAKE_NOTES.read_bytes())["notes"]
    cohort = load_cohort(layout.INTAKE)._replace(notes=tuple(notes))
    # Pages printed from the workbook's own values are no evidence about the workbook.
    independent = study.scans or study.generated
    # The audit is of the workbook as it was given.
    originals = {fact.field_id: fact for fact in read_table(layout.ORIGINAL_FACTS, Fact)}
    facts = read_table(layout.FACTS, Fact)
    reviews = read_table(layout.FACT_REVIEWS, FactReview)
    findings = audit(
        cohort,
        [originals.get(fact.field_id, fact) for fact in facts],
        study.reading,
        read_table(layout.MATCHED_DOCUMENTS, Document) if independent else None,
        read_table(layout.LOCATIONS, Location) if independent else [],
        said_by_verifiers(reviews, [fact for fact in facts if fact.field_id in originals]),
    )
    write_json(layout.AUDIT, findings)
    say(f"audit: {findings['patients']} patients, {findings['visits']} visits")


if __name__ == "__main__":
    run(main)
