"""The work of putting each open criterion of each reply to the judge."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby

from lumesage.core.records.calls import Call, Reply
from lumesage.core.records.items import Message
from lumesage.core.settings.method import Scoring
from lumesage.core.settings.systems import Judge
from lumesage.pipeline.jobs.calls import Switchboard
from lumesage.pipeline.jobs.replies import evidence_by_patient, with_grounds
from lumesage.scoring.checks import examine
from lumesage.scoring.judge import (
    VERDICT_SCHEMA,
    blinded,
    judge_requests,
    open_criteria,
    read_ruling,
)

Question = tuple[Call, Iterator[list[Message]]]


def _questions(
    replies: Iterable[list[Reply]], models: Mapping[str, str], scoring: Scoring, attempts: int
) -> Iterator[Question]:
    for (items, own, grounds), shown in zip(
        with_grounds(replies), evidence_by_patient(), strict=True
    ):
        for item_id, same in groupby(sorted(own, key=lambda r: r.item_id), lambda r: r.item_id):
            item, evidence = items[item_id], shown[item_id]
            item_grounds = grounds.of(item)
            for reply in same:
                found = examine(item, reply, scoring, item_grounds)
                model = models.get(reply.system)
                names = (reply.system, model, reply.served_model) if model else ()
                exchange = blinded([*reply.turns, reply.text or ""], names, evidence)
                for name, criterion in open_criteria(item, found):
                    described = criterion.model_dump(include={"behaviour", "examples"})
                    about = Call(*reply[:5], speaker="judge", criterion=name)
                    yield about, judge_requests(evidence, exchange, described, attempts)


def put_to_judge(
    judge: Judge, questions: Iterable[Question], board: Switchboard
) -> Iterator[list[Call]]:
    assert judge.system
    caller = board.endpoint(judge.system, VERDICT_SCHEMA)
    return caller.each(lambda asked: caller.until_readable(*asked, read_ruling)[0], questions)


def judge_all(
    judge: Judge,
    replies: Callable[[], Iterable[list[Reply]]],
    models: Mapping[str, str],
    scoring: Scoring,
    board: Switchboard,
) -> Iterator[list[Call]]:
    """`replies` gives them patient by patient.

    `models` are by system. The built-in ones have none, and never say their name.
    """
    return put_to_judge(judge, _questions(replies(), models, scoring, judge.attempts), board)
