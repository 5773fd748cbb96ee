"""Builds each evaluated patient's case: all that later steps may know of them."""

from collections.abc import Iterator, Sequence

from lumesage.case.assembly import assemble
from lumesage.case.cleaning import Cleaner
from lumesage.case.deidentification import (
    EXAM_PARTS,
    SUMMARY_PARTS,
    cleaned,
    under_pseudonyms,
)
from lumesage.case.records import Case
from lumesage.case.tables import case_patients, write_cases
from lumesage.evidence.masks import without_recaps
from lumesage.privacy.aliases import Aliases
from lumesage.records import layout
from lumesage.records.cohort_tables import stream_visits
from lumesage.records.facts import Fact
from lumesage.records.pages import (
    ExamLocation,
    Line,
    Location,
    Place,
    PrintedField,
    Report,
    VitalLocation,
)
from lumesage.records.shown import Alias
from lumesage.records.tables import rows_by_patient, write_table
from lumesage.settings.study import Study
from lumesage.steps.identities import aliases, known_identifiers
from lumesage.steps.participants import evaluated_patients, evaluated_visits, shown_cohorts
from lumesage.steps.running import run, say

# What a printed report says of results besides their own rows and the workbook's summary.
_QUOTING_ROLES = ("comparison", "panel_summary", "previous")


def _lines(patients: list[str], has_scans: bool) -> Iterator[Sequence[Line | PrintedField]]:
    if has_scans:
        return rows_by_patient(layout.LINES, Line, patients)
    printed = rows_by_patient(layout.PRINTED_FIELDS, PrintedField, patients)
    return ([field for field in own if field.role in _QUOTING_ROLES] for own in printed)


def _cases(study: Study, names: Aliases) -> Iterator[Case]:
    patients, has_scans = evaluated_patients(), bool(study.scans)
    prose = [
        *(() if study.hides_summary else SUMMARY_PARTS),
        *(EXAM_PARTS if study.cutoff == "all_results" else ()),
    ]
    cohorts = shown_cohorts(patients, study.cutoff)
    tables = zip(
        rows_by_patient(layout.FACTS, Fact, patients),
        rows_by_patient(layout.REPORTS, Report, patients),
        rows_by_patient(layout.LOCATIONS, Location, patients),
        rows_by_patient(layout.EXAM_LOCATIONS, ExamLocation, patients),
        _lines(patients, has_scans),
        rows_by_patient(layout.VITAL_LOCATIONS, VitalLocation, patients),
        rows_by_patient(layout.PLACES, Place, patients),
        strict=True,
    )
    for patient_id, (whole, in_time), rows in zip(patients, cohorts, tables, strict=True):
        case = assemble(without_recaps(in_time) if study.hides_summary else in_time, *rows)
        # Printed pages say nothing that the workbook does not, and are not read on every track.
        cleaner = Cleaner(known_identifiers(whole, has_scans), names.days(patient_id))
        yield under_pseudonyms(cleaned(case, cleaner, prose), names, whole)


def main(study: Study) -> None:
    names = aliases(study.pseudonyms, study.privacy)
    write_cases(_cases(study, names))
    chosen = evaluated_visits()
    ids = (visit[:2] for visit in stream_visits(layout.INTAKE) if visit[:2] in chosen)
    links = (Alias(p, v, names.patient(p), names.visit(p, v), names.days(p)) for p, v in ids)
    write_table(layout.ALIASES, Alias, links)
    say(f"cases: {len(case_patients())} patients in {layout.CASES}")


if __name__ == "__main__":
    run(main)
