"""Lays out the evaluated visits' reports, and records each field's page and box."""

from lumesage.core import paths
from lumesage.core.records.cohort_tables import stream_visits
from lumesage.core.records.pages import PrintedField
from lumesage.core.settings.study import Study
from lumesage.core.tables import write_table
from lumesage.pipeline.jobs.participants import evaluated_visits, shown_cohorts
from lumesage.pipeline.jobs.process import run, say
from lumesage.synthetic.cohorts import edition
from lumesage.synthetic.printer import printed_fields
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import lay_out


def main(study: Study) -> None:
    tables, chosen = paths.TRUTH if study.generated else paths.INTAKE, evaluated_visits()
    owners = [visit.patient_id for visit in stream_visits(tables) if visit[:2] in chosen]
    printed_as = edition(study.cohort, study.printing)
    fields = (
        field
        for _, shown in shown_cohorts(list(dict.fromkeys(owners)), study.cutoff, tables)
        for checkup in checkups(shown)
        for field in printed_fields(checkup, lay_out(checkup, printed_as))
    )
    write_table(paths.PRINTED_FIELDS, PrintedField, fields)
    say(f"typeset: {len(owners)} reports")


if __name__ == "__main__":
    run(main)
