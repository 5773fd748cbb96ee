"""Prints one patient's reports as image-only PDFs."""

from lumesage.cohort.splits import visible
from lumesage.core import paths
from lumesage.core.files import file_digest, write_json
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.cohort_tables import load_cohort
from lumesage.core.settings.study import Study
from lumesage.pipeline.jobs.participants import evaluated_visits
from lumesage.pipeline.jobs.process import run_for_patient, say
from lumesage.synthetic.cohorts import edition
from lumesage.synthetic.printer import print_pdf
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import lay_out


def main(study: Study, patient_id: str) -> None:
    own = load_cohort(paths.TRUTH if study.generated else paths.INTAKE, patient_id)
    shard, printed = patient_shard(patient_id), {}
    for checkup in checkups(visible(own, evaluated_visits(), study.cutoff)):
        path = paths.printed_report(shard, checkup.document_id)
        print_pdf(
            path, checkup.document_id, lay_out(checkup, edition(study.cohort, study.printing))
        )
        printed[checkup.document_id] = file_digest(path)
    write_json(paths.printed_index(shard), {"format": 1, "reports": printed})
    say(f"print {shard}: {len(printed)} reports")


if __name__ == "__main__":
    run_for_patient(main)
