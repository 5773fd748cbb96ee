"""Ties reports to visits, and facts to their pages and boxes."""

from collections import defaultdict
from collections.abc import Iterator

from lumesage.evidence.editable import find_editable
from lumesage.evidence.placing import Placed, orphan_lines, place_printed, place_scanned
from lumesage.evidence.report_text import ReportText, printed_texts, scanned_texts
from lumesage.evidence.rereading import Rereader
from lumesage.evidence.verification import with_reviews
from lumesage.intake.reports import Matcher
from lumesage.records import layout
from lumesage.records.alignment import Discrepancy
from lumesage.records.cohort import ExamRow, Visit
from lumesage.records.cohort_tables import cohorts_by_patient, stream_visits
from lumesage.records.collation import patient_texts, read_collation
from lumesage.records.facts import Fact
from lumesage.records.files import write_text
from lumesage.records.marks import Mark
from lumesage.records.pages import (
    Document,
    ExamLocation,
    Line,
    Location,
    PageText,
    Place,
    PrintedField,
    Report,
    VitalLocation,
)
from lumesage.records.review import FactReview
from lumesage.records.tables import (
    count_rows,
    patients_in,
    rows_by_patient,
    stream_table,
    table_writer,
    write_table,
)
from lumesage.settings.study import Study
from lumesage.steps.reader import page_reader
from lumesage.steps.rereading import reread
from lumesage.steps.running import run, say
from lumesage.transcription.bases import Supports
from lumesage.transcription.documents import collated_documents

_Patient = tuple[Placed, Iterator[ReportText], list[Fact], list[ExamRow]]


def _scanned(
    visits: list[Visit], documents: list[Document], verified: set[str], rereader: Rereader | None
) -> Iterator[_Patient]:
    matcher, were_read = Matcher(visits), set(patients_in(layout.LINES, Line))
    patients = list(dict.fromkeys(v.patient_id for v in visits if v.patient_id in were_read))
    files = defaultdict(list)
    for document in documents:
        files[document.patient_id].append(document)
    for patient_id, cohort, facts, lines in zip(
        patients,
        cohorts_by_patient(layout.INTAKE, patients),
        rows_by_patient(layout.FACTS, Fact, patients),
        rows_by_patient(layout.LINES, Line, patients),
        strict=True,
    ):
        placed = place_scanned(cohort, facts, files[patient_id], lines, verified, matcher)
        by_file = defaultdict(list)
        for line in lines:
            by_file[line.document_id].append(line)
        readings = patient_texts(patient_id)
        if rereader:
            settled = reread(placed.locations, facts, lines, readings, rereader)
            placed = placed._replace(locations=list(settled))
        yield placed, scanned_texts(placed, by_file, readings), facts, cohort.exams


def _printed() -> Iterator[_Patient]:
    patients = patients_in(layout.PRINTED_FIELDS, PrintedField)
    for fields, facts, cohort in zip(
        rows_by_patient(layout.PRINTED_FIELDS, PrintedField, patients),
        rows_by_patient(layout.FACTS, Fact, patients),
        cohorts_by_patient(layout.INTAKE, patients),
        strict=True,
    ):
        yield place_printed(fields), printed_texts(fields), facts, cohort.exams


def main(study: Study) -> None:
    visits = list(stream_visits(layout.INTAKE)) if study.scans else []
    listed = collated_documents(stream_table(layout.DOCUMENTS, Document), read_collation())
    marks = defaultdict(list)
    for mark in stream_table(layout.MARKS, Mark) if study.scans else ():
        marks[mark.patient_id].append(mark)
    # A transcript is itself a reading, with a second one behind it.
    rereader = Rereader(page_reader(study.rereading)) if study.rereading and not marks else None
    keys = set(study.verified_facts)
    patients = _scanned(visits, listed, keys, rereader) if study.scans else _printed()
    documents = {document.document_id: document for document in listed}
    reviews = {review.field_id: review for review in stream_table(layout.FACT_REVIEWS, FactReview)}
    keys_met: set[str] = set()
    with (
        table_writer(layout.REPORTS, Report) as add_reports,
        table_writer(layout.LOCATIONS, Location) as add_locations,
        table_writer(layout.EXAM_LOCATIONS, ExamLocation) as add_exams,
        table_writer(layout.VITAL_LOCATIONS, VitalLocation) as add_vitals,
        table_writer(layout.PLACES, Place) as add_places,
        table_writer(layout.DISCREPANCIES, Discrepancy) as add_discrepancies,
    ):
        for placed, texts, facts, exams in patients:
            own = (reviews[at.field_id] for at in placed.locations if at.field_id in reviews)
            supports = Supports(marks[placed.reports[0].patient_id] if placed.reports else ())
            locations = with_reviews(supports.locations(placed.locations, facts), own)
            editable = find_editable(texts, locations, facts, exams)
            documents |= {document.document_id: document for document in placed.documents}
            add_reports(supports.reports(placed.reports))
            add_locations(editable.locations)
            add_exams(supports.exams(editable.exams, exams))
            add_places(editable.places)
            add_discrepancies(placed.discrepancies)
            add_vitals(placed.vitals)
            keys_met.update(keys.intersection(row.fact_key for row in placed.discrepancies))
    write_table(layout.REREADINGS, PageText, rereader.readings if rereader else ())
    write_table(layout.MATCHED_DOCUMENTS, Document, documents.values())
    orphans = orphan_lines(visits, list(documents.values()))
    write_text(layout.ORPHANS, "".join(f"{line}\n" for line in orphans))
    located, reports = count_rows(layout.LOCATIONS), count_rows(layout.REPORTS)
    say(f"locate: {located} facts on the pages of {reports} reports")
    if discrepancies := count_rows(layout.DISCREPANCIES):
        say(f"locate: {discrepancies} rows do not agree; see {layout.ALIGNMENT_PAGE}")
    if lapsed := sorted(keys - keys_met):
        say(
            f"locate: verified_facts lists {', '.join(lapsed)}, which no row has now. A key lapses "
            f"with its row or its report. Check the row again on {layout.ALIGNMENT_PAGE}."
        )
    if orphans:
        say(f"locate: {len(orphans)} reports or visits have no partner; see {layout.ORPHANS}")


if __name__ == "__main__":
    run(main)
