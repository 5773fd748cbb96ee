"""Builds each evaluated patient's case: all that later steps may know of them."""

from collections.abc import Iterator, Sequence

from lumesage.case.assembly import assemble
from lumesage.case.deidentification import (
    EXAM_PARTS,
    SUMMARY_PARTS,
    TextScrubber,
    cleaned,
    under_pseudonyms,
)
from lumesage.case.records import Case, case_patients, write_cases
from lumesage.core import paths
from lumesage.core.records.cohort_tables import stream_visits
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import (
    Alias,
    ExamLocation,
    Line,
    Location,
    Place,
    PrintedField,
    Report,
    VitalLocation,
)
from lumesage.core.settings.study import Study
from lumesage.core.tables import rows_by_patient, write_table
from lumesage.pages.deidentify.aliases import Aliases
from lumesage.pages.deidentify.masks import without_recaps
from lumesage.pipeline.jobs.identities import aliases, known_identifiers
from lumesage.pipeline.jobs.participants import evaluated_patients, evaluated_visits, shown_cohorts
from lumesage.pipeline.jobs.process import run, say

# The printed fields that quote results, besides their own rows and the workbook's summary.
_QUOTING_ROLES = ("comparison", "panel_summary", "previous")


def _lines(patients: list[str], has_scans: bool) -> Iterator[Sequence[Line | PrintedField]]:
    if has_scans:
        return rows_by_patient(paths.LINES, Line, patients)
    printed = rows_by_patient(paths.PRINTED_FIELDS, PrintedField, patients)
    return ([field for field in own if field.role in _QUOTING_ROLES] for own in printed)


def _cases(study: Study, names: Aliases) -> Iterator[Case]:
    patients, has_scans = evaluated_patients(), bool(study.scans)
    prose = [
        *(() if study.hides_summary else SUMMARY_PARTS),
        *(EXAM_PARTS if study.cutoff == "all_results" else ()),
    ]
    cohorts = shown_cohorts(patients, study.cutoff)
    tables = zip(
        rows_by_patient(paths.FACTS, Fact, patients),
        rows_by_patient(paths.REPORTS, Report, patients),
        rows_by_patient(paths.LOCATIONS, Location, patients),
        rows_by_patient(paths.EXAM_LOCATIONS, ExamLocation, patients),
        _lines(patients, has_scans),
        rows_by_patient(paths.VITAL_LOCATIONS, VitalLocation, patients),
        rows_by_patient(paths.PLACES, Place, patients),
        strict=True,
    )
    for patient_id, (whole, in_time), rows in zip(patients, cohorts, tables, strict=True):
        case = assemble(without_recaps(in_time) if study.hides_summary else in_time, *rows)
        # Printed pages say nothing that the workbook does not, and are not read on every track.
        cleaner = TextScrubber(known_identifiers(whole, has_scans), names.days(patient_id))
        yield under_pseudonyms(cleaned(case, cleaner, prose), names, whole)


def main(study: Study) -> None:
    names = aliases(study.pseudonyms, study.privacy)
    write_cases(_cases(study, names))
    chosen = evaluated_visits()
    ids = (visit[:2] for visit in stream_visits(paths.INTAKE) if visit[:2] in chosen)
    links = (Alias(p, v, names.patient(p), names.visit(p, v), names.days(p)) for p, v in ids)
    write_table(paths.ALIASES, Alias, links)
    say(f"cases: {len(case_patients())} patients in {paths.CASES}")


if __name__ == "__main__":
    run(main)
