"""Prints one patient's reports as image-only PDFs."""

from lumesage.records import layout
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.files import file_digest, write_json
from lumesage.records.pseudonyms import patient_shard
from lumesage.settings.study import Study
from lumesage.splitting.cutoff import visible
from lumesage.steps.participants import evaluated_visits
from lumesage.steps.running import run_for_patient, say
from lumesage.synthetic.cohorts import edition
from lumesage.synthetic.printer import print_pdf
from lumesage.synthetic.report_layout import lay_out
from lumesage.synthetic.report_matter import checkups


def main(study: Study, patient_id: str) -> None:
    own = load_cohort(layout.TRUTH if study.generated else layout.INTAKE, patient_id)
    shard, printed = patient_shard(patient_id), {}
    for checkup in checkups(visible(own, evaluated_visits(), study.cutoff)):
        path = layout.printed_report(shard, checkup.document_id)
        print_pdf(
            path, checkup.document_id, lay_out(checkup, edition(study.cohort, study.printing))
        )
        printed[checkup.document_id] = file_digest(path)
    write_json(layout.printed_index(shard), {"format": 1, "reports": printed})
    say(f"print {shard}: {len(printed)} reports")


if __name__ == "__main__":
    run_for_patient(main)
