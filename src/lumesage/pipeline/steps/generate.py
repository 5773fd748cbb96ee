"""Generates a synthetic workbook, and keeps its truth apart."""

from lumesage.cohort.withdrawn import Withdrawn
from lumesage.core import paths
from lumesage.core.records.cohort_tables import (
    save_cohort,
    save_parts,
    stream_exams,
    stream_labs,
    stream_visits,
)
from lumesage.core.settings.study import Study
from lumesage.pipeline.jobs.process import run, say
from lumesage.synthetic.checkups import each_patient
from lumesage.synthetic.cohorts import export, generate
from lumesage.synthetic.workbook import export_rows


def main(study: Study) -> None:
    settings, truth = study.generated, paths.TRUTH
    assert settings
    without = Withdrawn(settings).without
    if settings.shape == "paper":  # its counts are met over the whole cohort
        save_cohort(truth, kept := without(cohort := generate(settings)))
        export(paths.WORKBOOK, cohort, settings, kept)
    else:
        save_parts(truth, map(without, each_patient(settings)))
        export_rows(paths.WORKBOOK, stream_visits(truth), stream_labs(truth), stream_exams(truth))
    visits = sum(1 for _ in stream_visits(truth))
    say(f"generate: {settings.patients} synthetic patients, {visits} visits")


if __name__ == "__main__":
    run(main)
