"""Assigns each visit to a partition, such as development or hidden test."""

from lumesage.cohort.splits import assign_visits, no_one_evaluated
from lumesage.cohort.withdrawn import Withdrawn
from lumesage.core import paths
from lumesage.core.records.cohort import Assignment
from lumesage.core.records.cohort_tables import stream_labs, stream_visits
from lumesage.core.settings.study import Study
from lumesage.core.tables import write_table
from lumesage.pipeline.jobs.process import run, say


def main(study: Study) -> None:
    visits = list(stream_visits(paths.INTAKE))
    withdrawn = Withdrawn(study.cohort)
    split = withdrawn.split_without(study.split)
    rows = assign_visits(visits, stream_labs(paths.INTAKE), withdrawn.source, split)
    write_table(paths.SPLIT, Assignment, rows)
    evaluated = {row.patient_id for row in rows if row.evaluated}
    if not evaluated:
        raise no_one_evaluated(rows, study.split)
    say(
        f"split: {len(evaluated)} of {len({row.patient_id for row in rows})} patients are evaluated"
    )


if __name__ == "__main__":
    run(main)
