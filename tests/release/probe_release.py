"""Writes protocol/release-0.1.0.json: what that release's code does on today's probes.

    mkdir release && git archive 0006fc6 | tar -x -C release
    PYTHONPATH=release/src python tests/release/probe_release.py

It needs the library versions in the release's requirements.lock, which its fingerprints cover.
"""

import json
import re
from importlib import import_module
from pathlib import Path

PROBES = Path(__file__).parents[2] / "src/lumesage/protocol/probes.py"
# Where the release kept each name that the probes import.
IN_RELEASE = {
    "records.files": "digest",
    "records.calls": "Reply",
    "records.items": "Item",
    "records.pages": "Document",
    "records.shown": "Ground",
    "records.review": "OpenCriterion",
    "records.cohort": "Visit LabRow ExamRow",
    "records.facts": "Fact",
    "settings.study": "Study Scoring Statistics Protocol Ocr Control",
    "settings.review": "Thresholds",
    "pages.ocr": "PageReader",
    "protocol.ranking": "Grounds standings",
    "scoring.program": "Findings examine",
    "scoring.grounds": "PatientGrounds",
    "scoring.judge": "blinded judge_askings open_criteria read_ruling",
    "scoring.marks": "mark_all",
    "stats.analysis": "analyse by_language",
    "stats.differences": "differences",
    "stats.endpoints": "Scored with_questions",
    "stats.meta_evaluation": "Case between_raters judge_against_experts shortfalls",
    "stats.rubrics": "rubric_estimates",
    "stats.severe": "severe_counts",
    "systems.baseline.system": "BaselineSystem",
    "systems.controls": "ControlSystem",
    "tasks.simulated_user": "topic_askings user_says",
}
# Today's name, and the release's.
RENAMED = {
    "judge_requests": "judge_askings",
    "topic_requests": "topic_askings",
    "score_replies": "mark_all",
    "rate_estimates": "analyse",
    "RankingConditions": "Grounds",
    "GradedCase": "Case",
    "ScoreTables": "Scored",
}
BEHAVIOURS = (
    *("baseline", "refuse", "always_normal", "copy_summary", "verbose"),
    *("short_right", "long_wrong", "reworded"),
)


def probes_on_the_release():
    names = {"__file__": str(PROBES)}
    for module, own in IN_RELEASE.items():
        names |= {name: getattr(import_module(f"lumesage.{module}"), name) for name in own.split()}
    names |= {today: names[then] for today, then in RENAMED.items()}
    exec(re.sub(r"(?m)^from lumesage\S+ import (\([^)]*\)|.*)", "", PROBES.read_text()), names)
    return names


def fingerprints():
    """As protocol/record.py made them, for a study with no content of its own."""
    record = import_module("lumesage.protocol.record")
    statistics = "analysis", "differences", "rubrics", "severe", "headline", "meta_evaluation"
    steps = "steps.judging", "steps.score", "steps.analyse", "steps.standing"
    return [
        record._code("scoring.marks", "scoring.grades"),
        record._code(*(f"stats.{name}" for name in statistics)),
        record._own_code(*steps, "review.findings", "protocol.ranking"),
        record._code("systems.controls"),
    ]


if __name__ == "__main__":
    probes = probes_on_the_release()
    cases = sorted({(item.task, item.language) for item in probes["_inputs"]()[0].values()})
    names = ["statistics", "agreement", "ranks", "judge", "simulated_user"]
    names += [f"scoring {task} {language}" for task, language in cases]
    names += [f"system {behaviour} {task}" for behaviour in BEHAVIOURS for task in range(1, 9)]
    records = "Visit", "LabRow", "ExamRow", "Fact", "Document", "Item"
    found = {
        "fingerprints": fingerprints(),
        "columns": {f"source.columns.{name}": len(probes[name]._fields) for name in records},
        "probes": {name: probes["run_probe"](name) for name in names},
    }
    probes["RELEASE_BEHAVIOUR"].write_text(json.dumps(found, indent=1) + "\n")
