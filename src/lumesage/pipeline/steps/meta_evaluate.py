"""Says what clinicians have reviewed, how they agree, and whether the judge can be believed."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lumesage.core import paths
from lumesage.core.messages import Message, write_messages
from lumesage.core.records.labels import BlindAnswer, FactReview, in_force, read_labels
from lumesage.core.records.pages import Discrepancy, Location
from lumesage.core.records.scores import OpenCriterion
from lumesage.core.settings.study import Study
from lumesage.core.tables import read_table, stream_table
from lumesage.pipeline.jobs.process import run
from lumesage.review.fact_cards import open_names
from lumesage.review.findings import expert_hours, grading_findings
from lumesage.review.signoffs import signoff_standings, signoff_texts
from lumesage.scoring.grades import panels


def _facts() -> dict[str, int]:
    bases = Counter(at.basis for at in stream_table(paths.LOCATIONS, Location))
    discrepancies = stream_table(paths.DISCREPANCIES, Discrepancy)
    verdicts = Counter(row.verdict for row in stream_table(paths.FACT_REVIEWS, FactReview))
    from_pages = bases["text_layer"] + bases["agreed"]
    return {
        "in_reports": bases.total() + sum(bool(r.fact_key and not r.page) for r in discrepancies),
        "unverified": bases["aligned"] + bases["simulated"] + from_pages + bases["unconfirmed"],
        "from_pages": from_pages,
        **{verdict: verdicts[verdict] for verdict in ("confirmed", "corrected", "cannot_tell")},
    }


def _reasons(found: dict[str, Any]) -> Iterator[Message]:
    if found["simulated"]:
        yield Message("Some reviewers' labels are simulated.")
    if unverified := found["facts"]["unverified"]:
        yield Message("Facts that no clinician has verified: {count:d}.", count=unverified)
    if unsigned := sum(row["standing"] != "approved" for row in found["signoffs"]):
        yield Message(
            "Rubrics, scenarios and wordings that no clinician has signed off: {count:d}.",
            count=unsigned,
        )
    if found["grading"]["judge_shortfalls"]:
        yield Message("The judge has not met the study's thresholds against clinicians.")


def main(study: Study) -> None:
    pinned = [*read_labels(paths.FACT_LABELS), *read_labels(paths.ANSWER_LABELS)]
    labels, answers = (
        in_force(pinned, study.labels_until),
        read_table(paths.REVIEW_SAMPLE, BlindAnswer),
    )
    graded = panels(labels)
    listed = signoff_texts(study.tasks, study.languages, bool(study.own_ocr))
    opened = stream_table(paths.OPEN_CRITERIA, OpenCriterion)
    found: dict[str, Any] = {
        "format": 1,
        "simulated": any(label.simulated for label in labels),
        "facts": _facts(),
        "grading": grading_findings(opened, graded, study.judged, study.review.thresholds),
        "signoffs": list(signoff_standings(listed, labels)),
    }
    found["due"] = {
        "answers": len(answers),
        "grade": sum(len(json.loads(answer.criteria)) for answer in answers),
        "fact": found["facts"]["in_reports"],
        "concept": len(open_names([label for label in labels if label.kind == "concept"])),
        "signoff": len(listed),
    }
    found["hours"] = expert_hours(found["due"], graded.values(), labels)
    write_messages(paths.REVIEW_FINDINGS, found | {"reasons": list(_reasons(found))})


if __name__ == "__main__":
    run(main)
