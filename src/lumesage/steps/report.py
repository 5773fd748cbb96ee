"""Writes the HTML report, its audit page, and the headline table as text."""

import json

from lumesage.records import layout
from lumesage.records.calls import Reply
from lumesage.records.files import write_text
from lumesage.records.items import Item
from lumesage.records.pages import Location
from lumesage.records.scores import Estimate, PatientResult, Score
from lumesage.records.split import Assignment
from lumesage.records.tables import read_table, stream_table
from lumesage.reporting.html import audit_page, results_page
from lumesage.reporting.run import Run
from lumesage.reporting.text import summary
from lumesage.settings.study import Study
from lumesage.steps.running import run


def main(study: Study) -> None:
    finished = Run(
        study,
        json.loads(layout.METRICS.read_bytes()),
        json.loads(layout.AUDIT.read_bytes()),
        json.loads(layout.WEIGHTS.read_bytes()) if study.needs_ocr else None,
        read_table(layout.SPLIT, Assignment),
        read_table(layout.LOCATIONS, Location),
        read_table(layout.ITEMS, Item),
        read_table(layout.REPLIES, Reply),
        [row for row in stream_table(layout.SCORES, Score) if row.metric == "correct"],
        read_table(layout.ESTIMATES, Estimate),
        read_table(layout.PATIENT_RESULTS, PatientResult),
    )
    write_text(layout.REPORT, results_page(finished))
    write_text(layout.AUDIT_PAGE, audit_page(finished))
    write_text(layout.SUMMARY, summary(finished))


if __name__ == "__main__":
    run(main)
