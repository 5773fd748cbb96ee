"""Ties reports to visits, and facts to their pages and boxes."""

from lumesage.evidence.placing import orphan_lines, place_printed, place_scanned
from lumesage.records import layout
from lumesage.records.alignment import Discrepancy
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.facts import Fact
from lumesage.records.files import write_text
from lumesage.records.pages import Document, Line, Location, PrintedField, Report
from lumesage.records.tables import read_table, stream_table, write_table
from lumesage.settings.study import Study
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    orphans = []
    if study.scans:
        cohort = load_cohort(layout.INTAKE)
        placed = place_scanned(
            cohort,
            stream_table(layout.FACTS, Fact),
            read_table(layout.DOCUMENTS, Document),
            stream_table(layout.LINES, Line),
            set(study.verified_facts),
        )
        orphans = orphan_lines(cohort.visits, placed.documents)
    else:
        placed = place_printed(stream_table(layout.PRINTED_FIELDS, PrintedField))
    write_table(layout.MATCHED_DOCUMENTS, Document, placed.documents)
    write_table(layout.REPORTS, Report, placed.reports)
    write_table(layout.LOCATIONS, Location, placed.locations)
    write_table(layout.DISCREPANCIES, Discrepancy, placed.discrepancies)
    write_text(layout.ORPHANS, "".join(f"{line}\n" for line in orphans))
    say(f"locate: {len(placed.locations)} facts on the pages of {len(placed.reports)} reports")
    if placed.discrepancies:
        say(f"locate: {len(placed.discrepancies)} rows do not agree; see {layout.ALIGNMENT_PAGE}")
    if orphans:
        say(f"locate: {len(orphans)} reports or visits have no partner; see {layout.ORPHANS}")


if __name__ == "__main__":
    run(main)
