"""Collects the tested systems' replies and the judge's verdicts, and scores them."""

from collections import defaultdict

from lumesage.records import layout
from lumesage.records.calls import Call, Reply
from lumesage.records.items import Item
from lumesage.records.scores import Judgement, RubricScore, Score, Verdict
from lumesage.records.tables import count_rows, stream_table, table_writer, write_table
from lumesage.scoring.judge import judgements_of
from lumesage.scoring.marks import Grades, mark_all
from lumesage.settings.study import Study
from lumesage.steps.replies import by_patient, pinned_replies
from lumesage.steps.running import run, say


def _grades() -> Grades:
    grades: dict[tuple[str, str, int, str], dict[str, bool]] = defaultdict(dict)
    for row in stream_table(layout.JUDGEMENTS, Judgement):
        if row.met is not None:
            grades[row.system, row.track, row.repeat, row.item_id][row.criterion] = row.met
    return grades


def main(study: Study) -> None:
    items = {item.item_id: item for item in stream_table(layout.ITEMS, Item)}
    write_table(layout.REPLIES, Reply, pinned_replies(study.tested))
    judge_calls = stream_table(layout.JUDGE_CALLS, Call) if study.judged else ()
    write_table(layout.JUDGEMENTS, Judgement, judgements_of(judge_calls))
    grades = _grades()
    with (
        table_writer(layout.SCORES, Score) as add_scores,
        table_writer(layout.VERDICTS, Verdict) as add_verdicts,
        table_writer(layout.RUBRIC_SCORES, RubricScore) as add_totals,
    ):
        for replies, grounds in by_patient(stream_table(layout.REPLIES, Reply)):
            for marks in mark_all(items, replies, study.scoring, grounds, grades):
                add_scores(marks.scores)
                add_verdicts(marks.verdicts)
                add_totals(filter(None, [marks.rubric_score]))
    say(f"score: {count_rows(layout.REPLIES)} replies")


if __name__ == "__main__":
    run(main)
