"""Matches reports to visits, finds each fact on the pages, and rereads disputed cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from lumesage.cohort.report_matching import ReportMatcher
from lumesage.core import paths
from lumesage.core.files import write_text
from lumesage.core.records.cohort import ExamRow, Mark, Visit
from lumesage.core.records.cohort_tables import cohorts_by_patient, stream_visits
from lumesage.core.records.collation import patient_pages, patient_texts, read_collation
from lumesage.core.records.facts import Fact
from lumesage.core.records.labels import FactReview
from lumesage.core.records.pages import (
    Discrepancy,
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
from lumesage.core.settings.study import Study
from lumesage.core.tables import (
    count_rows,
    patients_in,
    rows_by_patient,
    stream_table,
    table_writer,
    write_table,
)
from lumesage.pages.align.bases import TranscriptSupport, with_reviews
from lumesage.pages.align.report_text import ReportText, printed_texts, scanned_texts
from lumesage.pages.align.rereading import Rereader
from lumesage.pages.align.visits import Placement, orphan_lines, place_printed, place_scanned
from lumesage.pages.edit.places import find_editable
from lumesage.pages.pixels import open_image
from lumesage.pages.text_layer import KEY as TEXT_LAYER
from lumesage.pages.transcribe.files import collated_documents
from lumesage.pipeline.jobs.page_reader import page_reader
from lumesage.pipeline.jobs.process import run, say


def reread(
    locations: list[Location],
    facts: Iterable[Fact],
    lines: Iterable[Line],
    readings: Iterable[PageText],
    rereader: Rereader,
) -> Iterator[Location]:
    """Marks a disputed fact as aligned if a second OCR reading confirms the workbook.

    Otherwise the rows that OCR misreads would never be asked about, which would flatter track C.
    """
    fact_of, first = {fact.field_id: fact for fact in facts}, {text[1:3]: text for text in readings}
    line_at = {(*line[1:3], *line.box): line for line in lines if line.name}
    pages = patient_pages(locations[0].patient_id) if locations else []
    images = {page[1:3]: Path(page.image) for page in pages}
    opened = lru_cache(maxsize=1)(open_image)
    for at in locations:
        page = at.document_id, at.page
        if at.basis == "disputed" and first[page].key != TEXT_LAYER:
            line = line_at[(*page, *at.box)]
            if rereader.confirms(fact_of[at.field_id], line, first[page], opened(images[page])):
                at = at._replace(basis="aligned")
        yield at


_Patient = tuple[Placement, Iterator[ReportText], list[Fact], list[ExamRow]]


def _scanned(
    visits: list[Visit], documents: list[Document], verified: set[str], rereader: Rereader | None
) -> Iterator[_Patient]:
    matcher, were_read = ReportMatcher(visits), set(patients_in(paths.LINES, Line))
    patients = list(dict.fromkeys(v.patient_id for v in visits if v.patient_id in were_read))
    files = defaultdict(list)
    for document in documents:
        files[document.patient_id].append(document)
    for patient_id, cohort, facts, lines in zip(
        patients,
        cohorts_by_patient(paths.INTAKE, patients),
        rows_by_patient(paths.FACTS, Fact, patients),
        rows_by_patient(paths.LINES, Line, patients),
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
    patients = patients_in(paths.PRINTED_FIELDS, PrintedField)
    for fields, facts, cohort in zip(
        rows_by_patient(paths.PRINTED_FIELDS, PrintedField, patients),
        rows_by_patient(paths.FACTS, Fact, patients),
        cohorts_by_patient(paths.INTAKE, patients),
        strict=True,
    ):
        yield place_printed(fields), printed_texts(fields), facts, cohort.exams


def main(study: Study) -> None:
    visits = list(stream_visits(paths.INTAKE)) if study.scans else []
    listed = collated_documents(stream_table(paths.DOCUMENTS, Document), read_collation())
    marks = defaultdict(list)
    for mark in stream_table(paths.MARKS, Mark) if study.scans else ():
        marks[mark.patient_id].append(mark)
    # A transcript is not reread, since it was itself made from two readings of the pages.
    rereader = Rereader(page_reader(study.rereading)) if study.rereading and not marks else None
    keys = set(study.verified_facts)
    patients = _scanned(visits, listed, keys, rereader) if study.scans else _printed()
    documents = {document.document_id: document for document in listed}
    reviews = {review.field_id: review for review in stream_table(paths.FACT_REVIEWS, FactReview)}
    keys_met: set[str] = set()
    with (
        table_writer(paths.REPORTS, Report) as add_reports,
        table_writer(paths.LOCATIONS, Location) as add_locations,
        table_writer(paths.EXAM_LOCATIONS, ExamLocation) as add_exams,
        table_writer(paths.VITAL_LOCATIONS, VitalLocation) as add_vitals,
        table_writer(paths.PLACES, Place) as add_places,
        table_writer(paths.DISCREPANCIES, Discrepancy) as add_discrepancies,
    ):
        for placed, texts, facts, exams in patients:
            own = (reviews[at.field_id] for at in placed.locations if at.field_id in reviews)
            supports = TranscriptSupport(
                marks[placed.reports[0].patient_id] if placed.reports else ()
            )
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
    write_table(paths.REREADINGS, PageText, rereader.readings if rereader else ())
    write_table(paths.MATCHED_DOCUMENTS, Document, documents.values())
    orphans = orphan_lines(visits, list(documents.values()))
    write_text(paths.ORPHANS, "".join(f"{line}\n" for line in orphans))
    located, reports = count_rows(paths.LOCATIONS), count_rows(paths.REPORTS)
    say(f"locate: {located} facts on the pages of {reports} reports")
    if discrepancies := count_rows(paths.DISCREPANCIES):
        say(f"locate: {discrepancies} rows do not agree; see {paths.ALIGNMENT_PAGE}")
    if lapsed := sorted(keys - keys_met):
        say(
            f"locate: verified_facts lists {', '.join(lapsed)}, which no row has now. A key lapses "
            f"with its row or its report. Check the row again on {paths.ALIGNMENT_PAGE}."
        )
    if orphans:
        say(f"locate: {len(orphans)} reports or visits have no partner; see {paths.ORPHANS}")


if __name__ == "__main__":
    run(main)
