"""Writes the HTML report, its other pages, and the headline table as text."""

import json
from collections import Counter

from lumesage.records import layout
from lumesage.records.alignment import Discrepancy
from lumesage.records.calls import Reply, Usage
from lumesage.records.files import write_text
from lumesage.records.items import DIALOGUE, Item
from lumesage.records.pages import Location, Page, Report
from lumesage.records.scores import (
    Estimate,
    Judgement,
    PatientResult,
    RubricEstimate,
    Score,
    SevereCount,
)
from lumesage.records.split import Assignment
from lumesage.records.tables import read_table, stream_table
from lumesage.reporting.grading import Grading
from lumesage.reporting.html import (
    alignment_page,
    audit_page,
    evaluator_page,
    protocol_page,
    results_page,
    review_page,
    statistics_page,
    study_page,
)
from lumesage.reporting.run import Run
from lumesage.reporting.text import summary
from lumesage.scoring.criteria import rubrics, severe_errors
from lumesage.settings.study import Study
from lumesage.steps.identities import aliases
from lumesage.steps.participants import edited_pages, shown_pages
from lumesage.steps.running import run
from lumesage.tasks.catalogue import TASKS


def main(study: Study) -> None:
    names = aliases(study.pseudonyms, study.privacy)
    shown = ("correct", "invariance", "sensitivity")
    scores = [row for row in stream_table(layout.SCORES, Score) if row.metric in shown]
    finished = Run(
        study,
        json.loads(layout.METRICS.read_bytes()),
        json.loads(layout.AUDIT.read_bytes()),
        json.loads(layout.WEIGHTS.read_bytes()) if study.needs_ocr else None,
        read_table(layout.SPLIT, Assignment),
        read_table(layout.LOCATIONS, Location),
        read_table(layout.ITEMS, Item),
        read_table(layout.REPLIES, Reply),
        [row for row in scores if row.metric == "correct"],
        read_table(layout.ESTIMATES, Estimate),
        read_table(layout.PATIENT_RESULTS, PatientResult),
        names,
        read_table(layout.REPORTS, Report),
        read_table(layout.DISCREPANCIES, Discrepancy),
        read_table(layout.UNREAD_PAGES, Page) if study.needs_ocr else [],
        list(shown_pages(names)) if study.shows_pages else [],
        list(edited_pages(names, DIALOGUE in study.tasks)) if study.shows_pages else [],
        json.loads(layout.LEAKAGE_CHECK.read_bytes()),
        Grading(
            read_table(layout.RUBRIC_ESTIMATES, RubricEstimate),
            read_table(layout.SEVERE_COUNTS, SevereCount),
            read_table(layout.LANGUAGE_ESTIMATES, Estimate),
            [row for row in scores if row.metric != "correct"],
            json.loads(layout.SELF_TEST.read_bytes()),
            {name: rubric.model_dump() for name, rubric in rubrics().items()},
            {name: error.model_dump() for name, error in severe_errors().items()},
            {number: task.NEEDS for number, task in TASKS.items()},
            Counter(
                (row.system, row.track, row.status)
                for row in stream_table(layout.JUDGEMENTS, Judgement)
            ),
        ),
        read_table(layout.USAGE, Usage),
        json.loads(layout.RUBRIC_SET.read_bytes()) if study.rubric_set.file else None,
        json.loads(layout.REVIEW_FINDINGS.read_bytes()),
        json.loads(layout.STANDING.read_bytes()),
    )
    write_text(layout.REPORT, results_page(finished))
    write_text(layout.EVALUATOR_PAGE, evaluator_page(finished))
    write_text(layout.AUDIT_PAGE, audit_page(finished))
    write_text(layout.ALIGNMENT_PAGE, alignment_page(finished))
    write_text(layout.REVIEW_PAGE, review_page(finished))
    write_text(layout.STATISTICS_PAGE, statistics_page(finished))
    write_text(layout.PROTOCOL_PAGE, protocol_page(finished))
    studied = json.loads(layout.STUDY.read_bytes()) if study.experiment.name != "none" else None
    write_text(layout.STUDY_PAGE, study_page(finished, studied))
    write_text(layout.SUMMARY, summary(finished))


if __name__ == "__main__":
    run(main)
