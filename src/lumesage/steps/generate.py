"""Generates a synthetic workbook, and keeps its truth apart."""

from lumesage.records import layout
from lumesage.records.cohort_tables import save_cohort
from lumesage.settings.study import Study
from lumesage.steps.running import run, say
from lumesage.synthetic.cohorts import export, generate


def main(study: Study) -> None:
    assert study.generated
    cohort = generate(study.generated)
    save_cohort(layout.TRUTH, cohort)
    export(layout.WORKBOOK, cohort, study.generated)
    say(f"generate: {study.generated.patients} synthetic patients, {len(cohort.visits)} visits")


if __name__ == "__main__":
    run(main)
