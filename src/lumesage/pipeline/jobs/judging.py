"""Asks the judge about each criterion of a reply that no program could decide."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import groupby

from lumesage.core.records.calls import Call, Reply
from lumesage.core.records.items import ChatMessage
from lumesage.core.settings.method import Scoring
from lumesage.core.settings.systems import Judge
from lumesage.pipeline.jobs.calls import Connections
from lumesage.pipeline.jobs.replies import evidence_by_patient, with_grounds
from lumesage.scoring.checks import examine
from lumesage.scoring.judge import (
    VERDICT_SCHEMA,
    blinded,
    judge_requests,
    open_criteria,
    read_ruling,
)

# The call to be made, and the request for each attempt at a readable verdict.
Question = tuple[Call, Iterator[list[ChatMessage]]]


def judge_questions(
    replies: Iterable[list[Reply]], models: Mapping[str, str], scoring: Scoring, attempts: int
) -> Iterator[Question]:
    for (items, own, grounds), shown in zip(
        with_grounds(replies), evidence_by_patient(), strict=True
    ):
        for item_id, same in groupby(sorted(own, key=lambda r: r.item_id), lambda r: r.item_id):
            item, evidence = items[item_id], shown[item_id]
            grounds_of = cache(partial(grounds.of, item))
            for reply in same:
                found = examine(item, reply, scoring, grounds_of(grounds.are_apart(reply.track)))
                model = models.get(reply.system)
                names = (reply.system, model, reply.served_model) if model else ()
                exchange = blinded([*reply.turns, reply.text or ""], names, evidence)
                for name, criterion in open_criteria(item, found):
                    described = criterion.model_dump(include={"behaviour", "examples"})
                    about = Call(*reply[:5], speaker="judge", criterion=name)
                    yield about, judge_requests(evidence, exchange, described, attempts)


def put_to_judge(
    judge: Judge, questions: Iterable[Question], connections: Connections
) -> Iterator[list[Call]]:
    assert judge.system
    caller = connections.live_caller(judge.system, VERDICT_SCHEMA)
    return caller.each(lambda asked: caller.until_readable(*asked, read_ruling)[0], questions)


def judge_all(
    judge: Judge,
    replies: Callable[[], Iterable[list[Reply]]],
    models: Mapping[str, str],
    scoring: Scoring,
    connections: Connections,
) -> Iterator[list[Call]]:
    """Yields the judge's calls for each open criterion. `replies` yields a list per patient.

    `models` names each system's model, which is hidden from the judge. Built-in systems have none.
    """
    return put_to_judge(
        judge, judge_questions(replies(), models, scoring, judge.attempts), connections
    )
