"""Tests the scoring on the study's own items."""

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.records.items import Item
from lumesage.core.records.pages import Ground
from lumesage.core.settings.study import Study
from lumesage.core.tables import patients_in, rows_by_patient
from lumesage.pipeline.jobs.process import run, say
from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.self_test import self_test


def main(study: Study) -> None:
    names = patients_in(paths.GROUNDS, Ground)
    grounds = map(PatientGrounds, rows_by_patient(paths.GROUNDS, Ground, names))
    patients = zip(rows_by_patient(paths.ITEMS, Item, names), grounds, strict=True)
    found = self_test(patients, study.scoring)
    write_json(paths.SELF_TEST, found)
    say(f"self_test: {found['failed']} trials failed on {found['items']} items")


if __name__ == "__main__":
    run(main)
