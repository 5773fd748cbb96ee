"""Assigns each visit to a side."""

from lumesage.intake.withdrawn import Withdrawn
from lumesage.records import layout
from lumesage.records.cohort_tables import stream_labs, stream_visits
from lumesage.records.split import Assignment
from lumesage.records.tables import write_table
from lumesage.settings.study import Study
from lumesage.splitting.assign import assign_visits
from lumesage.splitting.check import no_one_evaluated
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    visits = list(stream_visits(layout.INTAKE))
    withdrawn = Withdrawn(study.cohort)
    split = withdrawn.split_without(study.split)
    rows = assign_visits(visits, stream_labs(layout.INTAKE), withdrawn.source, split)
    write_table(layout.SPLIT, Assignment, rows)
    evaluated = {row.patient_id for row in rows if row.evaluated}
    if not evaluated:
        raise no_one_evaluated(rows, study.split)
    say(
        f"split: {len(evaluated)} of {len({row.patient_id for row in rows})} patients are evaluated"
    )


if __name__ == "__main__":
    run(main)
