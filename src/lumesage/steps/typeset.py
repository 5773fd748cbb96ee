"""Lays out the evaluated visits' reports, and records each field's page and box."""

from lumesage.records import layout
from lumesage.records.pages import PrintedField
from lumesage.records.tables import write_table
from lumesage.settings.study import Study
from lumesage.steps.participants import shown_cohort
from lumesage.steps.running import run, say
from lumesage.synthetic.cohorts import edition
from lumesage.synthetic.printer import printed_fields
from lumesage.synthetic.report_layout import lay_out
from lumesage.synthetic.report_matter import checkups


def main(study: Study) -> None:
    cohort = shown_cohort(study.cutoff, layout.TRUTH if study.generated else layout.INTAKE)
    fields = (
        field
        for checkup in checkups(cohort)
        for field in printed_fields(
            checkup, lay_out(checkup, edition(study.cohort, study.printing))
        )
    )
    write_table(layout.PRINTED_FIELDS, PrintedField, fields)
    say(f"typeset: {len(cohort.visits)} reports")


if __name__ == "__main__":
    run(main)
