"""Draws the answers that clinicians grade, and hides which system gave each."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from lumesage.core import paths
from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item
from lumesage.core.records.labels import BlindAnswer, read_labels
from lumesage.core.records.scores import OpenCriterion
from lumesage.core.settings.study import Study
from lumesage.core.tables import stream_table, write_table
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.replies import evidence_by_patient
from lumesage.review.sampling import sample
from lumesage.scoring.criteria import all_criteria
from lumesage.scoring.grades import wording
from lumesage.scoring.judge import blinded


def _criteria(rows: list[OpenCriterion]) -> list[dict[str, Any]]:
    """The criteria to grade, each wording once, with the severe errors last."""
    severe = {row.version for row in rows if row.is_severe}
    texts = dict(wording(all_criteria()[row.criterion]) for row in rows)
    listed = ({"version": key, "is_severe": key in severe} | own for key, own in texts.items())
    return sorted(listed, key=lambda criterion: bool(criterion["is_severe"]))


def _blind(
    chosen: Mapping[str, list[OpenCriterion]], models: Mapping[str, str]
) -> Iterator[BlindAnswer]:
    given_by = {(r.system, r.track, r.item_id, r.repeat): r for r, *_ in chosen.values()}
    item_ids = {row.item_id for row in given_by.values()}
    items = {i.item_id: i for i in stream_table(paths.ITEMS, Item) if i.item_id in item_ids}
    shown = {key: own[key] for own in evidence_by_patient() for key in own.keys() & item_ids}
    for reply in stream_table(paths.REPLIES, Reply):
        if row := given_by.get((reply.system, reply.track, reply.item_id, reply.repeat)):
            item, evidence = items[row.item_id], shown[row.item_id]
            names = [*models, *models.values(), reply.served_model] if row.system in models else []
            yield BlindAnswer(
                row.answer_id,
                item.language,
                evidence.rpartition(item.question)[0].rstrip(),
                item.question,
                blinded([*reply.turns, reply.text or ""], names, evidence),
                json.dumps(_criteria(chosen[row.answer_id]), ensure_ascii=False),
            )


def main(study: Study) -> None:
    systems, answer_ids = study.graded, set()

    def opened() -> Iterator[OpenCriterion]:
        for row in stream_table(paths.OPEN_CRITERIA, OpenCriterion):
            if row.system in systems:
                answer_ids.add(row.answer_id)
                yield row

    graded = {label.subject for label in read_labels(paths.ANSWER_LABELS)}
    chosen = sample(opened(), study.review.answers, study.review.seed, graded)
    rows: dict[str, list[OpenCriterion]] = {answer_id: [] for answer_id in chosen}
    for row in opened():
        if row.answer_id in rows:
            rows[row.answer_id].append(row)
    answers = {answer.answer_id: answer for answer in _blind(rows, study.models)}
    write_table(paths.REVIEW_SAMPLE, BlindAnswer, map(answers.__getitem__, chosen))
    say(f"sample: {len(chosen)} of {len(answer_ids)} answers for `lumesage review`")


if __name__ == "__main__":
    run(main)
