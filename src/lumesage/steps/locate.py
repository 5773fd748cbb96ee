"""Ties reports to visits, and facts to their pages and boxes."""

from collections import defaultdict
from collections.abc import Iterator

from lumesage.evidence.editable import find_editable
from lumesage.evidence.placing import Placed, orphan_lines, place_printed, place_scanned
from lumesage.evidence.report_text import ReportText, printed_texts, scanned_texts
from lumesage.evidence.verification import with_reviews
from lumesage.records import layout
from lumesage.records.alignment import Discrepancy
from lumesage.records.cohort import Cohort
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.files import write_text
from lumesage.records.pages import (
    Document,
    ExamLocation,
    Line,
    Location,
    PageText,
    Place,
    PrintedField,
    Report,
)
from lumesage.records.review import FactReview
from lumesage.records.tables import read_table, stream_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.running import run, say


def _scanned_texts(placed: Placed, cohort: Cohort) -> Iterator[ReportText]:
    lines = defaultdict(list)
    for line in stream_table(layout.LINES, Line):
        lines[line.document_id].append(line)
    readings = (
        reading
        for patient_id in sorted({report.patient_id for report in placed.reports})
        for reading in stream_table(layout.page_texts(layout.shard_name(patient_id)), PageText)
    )
    return scanned_texts(placed, cohort, lines, readings)


def main(study: Study) -> None:
    cohort, orphans = load_cohort(layout.INTAKE), []
    if study.scans:
        placed = place_scanned(
            cohort,
            stream_table(layout.FACTS, Fact),
            read_table(layout.DOCUMENTS, Document),
            stream_table(layout.LINES, Line),
            set(study.verified_facts),
        )
        orphans = orphan_lines(cohort.visits, placed.documents)
        texts = _scanned_texts(placed, cohort)
    else:
        placed = place_printed(stream_table(layout.PRINTED_FIELDS, PrintedField))
        texts = printed_texts(stream_table(layout.PRINTED_FIELDS, PrintedField))
    locations = with_reviews(placed.locations, stream_table(layout.FACT_REVIEWS, FactReview))
    editable = find_editable(texts, locations, stream_table(layout.FACTS, Fact), cohort.exams)
    write_table(layout.MATCHED_DOCUMENTS, Document, placed.documents)
    write_table(layout.REPORTS, Report, placed.reports)
    write_table(layout.LOCATIONS, Location, editable.locations)
    write_table(layout.EXAM_LOCATIONS, ExamLocation, editable.exams)
    write_table(layout.PLACES, Place, editable.places)
    write_table(layout.DISCREPANCIES, Discrepancy, placed.discrepancies)
    write_text(layout.ORPHANS, "".join(f"{line}\n" for line in orphans))
    say(f"locate: {len(placed.locations)} facts on the pages of {len(placed.reports)} reports")
    if placed.discrepancies:
        say(f"locate: {len(placed.discrepancies)} rows do not agree; see {layout.ALIGNMENT_PAGE}")
    if orphans:
        say(f"locate: {len(orphans)} reports or visits have no partner; see {layout.ORPHANS}")


if __name__ == "__main__":
    run(main)
