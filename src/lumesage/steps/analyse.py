"""Estimates each rate with its intervals, and writes what DVC compares between experiments."""

import json

import pandas as pd

from lumesage.records import layout
from lumesage.records.calls import Call, Usage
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
from lumesage.stats.headline import metrics, plot_points, with_usage
from lumesage.stats.rubrics import rubric_estimates
from lumesage.stats.severe import severe_counts
from lumesage.stats.usage import usage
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
    reviewed = json.loads(layout.REVIEW_FINDINGS.read_bytes())
    headline["reasons"] += reviewed["reasons"]
    if study.judged and (judge := study.judge.system):
        shortfalls, model = reviewed["grading"]["judge_shortfalls"], study.endpoints[judge].model
        headline["judge"] = {"status": "exploratory" if shortfalls else "validated"}
        if model in map(study.models.get, study.judged):
            headline["reasons"].append(f"The judge, {model}, grades its own replies.")
    pinned = [*map(layout.calls, study.models), *[layout.JUDGE_CALLS] * bool(study.judged)]
    calls = (call for path in pinned for call in stream_table(path, Call))
    used = list(usage(calls, {"judge": study.judge.system, "user": study.simulated_user.system}))
    write_table(layout.USAGE, Usage, used)
    write_json(layout.METRICS, with_usage(headline, used, study.currency))
    write_json(layout.PLOT_DATA, plot_points(estimates))
    say(f"analyse: {len(estimates)} estimates")


if __name__ == "__main__":
    run(main)
