"""Collects the tested systems' replies and all grades of them, and scores them."""

from functools import partial

from lumesage.core import paths
from lumesage.core.records.calls import Call, Reply
from lumesage.core.records.labels import in_force, read_labels
from lumesage.core.records.scores import Judgement, OpenCriterion, RubricScore, Score, Verdict
from lumesage.core.settings.study import Study
from lumesage.core.tables import (
    count_rows,
    rows_by_patient,
    stream_table,
    table_writer,
    write_table,
)
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.replies import (
    evidence_by_patient,
    pinned_replies,
    subjects,
    with_grounds,
)
from lumesage.scoring.grades import Grades, panels
from lumesage.scoring.judge import judgements_of
from lumesage.scoring.score_rows import score_replies


def main(study: Study) -> None:
    write_table(paths.REPLIES, Reply, pinned_replies(study.tested))
    judge_calls = stream_table(paths.JUDGE_CALLS, Call) if study.judged else ()
    write_table(paths.JUDGEMENTS, Judgement, judgements_of(judge_calls))
    experts = panels(in_force(read_labels(paths.ANSWER_LABELS), study.labels_until))
    names, scored = subjects(), 0
    patients = zip(
        with_grounds(rows_by_patient(paths.REPLIES, Reply, names)),
        evidence_by_patient(),
        rows_by_patient(paths.JUDGEMENTS, Judgement, names),
        strict=True,
    )
    with (
        table_writer(paths.SCORES, Score) as add_scores,
        table_writer(paths.VERDICTS, Verdict) as add_verdicts,
        table_writer(paths.RUBRIC_SCORES, RubricScore) as add_totals,
        table_writer(paths.OPEN_CRITERIA, OpenCriterion) as add_open,
    ):
        for (items, replies, grounds), evidence, judgements in patients:
            grader = partial(Grades(judgements, experts).of, evidence)
            for marks in score_replies(items, replies, study.scoring, grounds, grader):
                add_scores(marks.scores)
                add_open(marks.opened)
                add_verdicts(marks.verdicts)
                add_totals(filter(None, [marks.rubric_score]))
            scored += len(replies)
        assert scored == count_rows(paths.REPLIES)
    say(f"score: {scored} replies")


if __name__ == "__main__":
    run(main)
