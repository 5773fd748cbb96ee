"""Stops the run if a patient is in two splits, or one report is filed under two patients."""

from lumesage.cohort.splits import check_no_copies, check_split
from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.records.cohort import Assignment
from lumesage.core.records.cohort_tables import stream_labs
from lumesage.core.records.pages import Document
from lumesage.core.settings.study import Study
from lumesage.core.tables import read_table
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    rows, documents = read_table(paths.SPLIT, Assignment), read_table(paths.DOCUMENTS, Document)
    check_split(rows)
    check_no_copies(rows, stream_labs(paths.INTAKE), documents)
    patients = len({row.patient_id for row in rows if row.partition})
    write_json(paths.SPLIT_CHECK, {"format": 1, "patients": patients, "documents": len(documents)})
    say(f"check_split: each of {patients} patients is in one split only")


if __name__ == "__main__":
    run(main)
