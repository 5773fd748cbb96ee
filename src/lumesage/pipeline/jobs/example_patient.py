"""One invented patient, for the public edition's examples and for trying a study's own task."""

from lumesage.case.assembly import assemble
from lumesage.case.records import Case
from lumesage.cohort.facts.standardize import standardize
from lumesage.core.records.cohort import Cohort, FieldIds
from lumesage.core.settings.cohort import GeneratedCohort, Reading
from lumesage.pages.align.report_text import printed_texts
from lumesage.pages.align.visits import place_printed
from lumesage.pages.edit.places import find_editable
from lumesage.synthetic.checkups import generate_checkups
from lumesage.synthetic.printer import printed_fields
from lumesage.synthetic.report_content import checkups
from lumesage.synthetic.report_layout import Edition, lay_out

PATIENT = "EXAMPLE"


# A study's seed cannot be negative, so none of its patients is this one.
SEED = -1


def _cohort() -> Cohort:
    settings = GeneratedCohort(kind="generated", name=PATIENT, patients=1)
    made, ids = generate_checkups(settings.model_copy(update={"seed": SEED})), FieldIds()
    named = {visit.visit_id: f"{PATIENT}-{n}" for n, visit in enumerate(made.visits, 1)}
    labs = (
        row._replace(patient_id=PATIENT, visit_id=named[row.visit_id or ""]) for row in made.labs
    )
    return Cohort(
        [row._replace(patient_id=PATIENT, visit_id=named[row.visit_id]) for row in made.visits],
        [r._replace(field_id=ids.next(PATIENT, r.visit_id, r.panel, r.raw_name)) for r in labs],
        [r._replace(patient_id=PATIENT, visit_id=named[r.visit_id or ""]) for r in made.exams],
    )


def example_case() -> Case:
    cohort = _cohort()
    facts = standardize(cohort.labs, cohort.visits, Reading())
    fields = [
        field
        for checkup in checkups(cohort)
        for field in printed_fields(checkup, lay_out(checkup, Edition("synthetic", cover=False)))
    ]
    placed = place_printed(fields)
    locations, exams, _ = find_editable(
        printed_texts(fields), placed.locations, facts, cohort.exams
    )
    return assemble(cohort, facts, placed.reports, locations, exams)
