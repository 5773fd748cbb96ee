"""Estimates each rate with its intervals, and writes what DVC compares between experiments."""

import pandas as pd

from lumesage.records import layout
from lumesage.records.files import write_json
from lumesage.records.scores import (
    Estimate,
    PatientResult,
    RubricEstimate,
    RubricScore,
    Score,
    SevereCount,
)
from lumesage.records.tables import stream_table, write_table
from lumesage.settings.study import Study
from lumesage.stats.analysis import analyse, by_language
from lumesage.stats.headline import metrics, plot_points
from lumesage.stats.rubrics import rubric_estimates
from lumesage.stats.severe import severe_counts
from lumesage.steps.running import run, say


def main(study: Study) -> None:
    scores = pd.DataFrame(stream_table(layout.SCORES, Score)).astype({"value": float})
    analysed = list(analyse(scores, study.statistics))
    estimates = [estimate for estimate, _ in analysed]
    write_table(layout.ESTIMATES, Estimate, estimates)
    write_table(
        layout.PATIENT_RESULTS, PatientResult, (row for _, rows in analysed for row in rows)
    )
    write_table(layout.LANGUAGE_ESTIMATES, Estimate, by_language(scores, study.statistics))
    totals = stream_table(layout.RUBRIC_SCORES, RubricScore)
    rubrics = list(rubric_estimates(pd.DataFrame(totals, columns=RubricScore._fields)))
    write_table(layout.RUBRIC_ESTIMATES, RubricEstimate, rubrics)
    write_table(layout.SEVERE_COUNTS, SevereCount, severe := list(severe_counts(scores)))
    headline = metrics(estimates, scores, study.cohort.name, study.access, rubrics, severe)
    write_json(layout.METRICS, headline)
    write_json(layout.PLOT_DATA, plot_points(estimates))
    say(f"analyse: {len(estimates)} estimates")


if __name__ == "__main__":
    run(main)
