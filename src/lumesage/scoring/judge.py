"""Builds the requests to the judge, and reads the verdicts in its replies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from lumesage.cohort.facts.vocabulary import any_of
from lumesage.core.content import load_content
from lumesage.core.records.calls import Call
from lumesage.core.records.items import ChatMessage, Item
from lumesage.core.records.scores import Judgement
from lumesage.scoring.checks import Findings, decide
from lumesage.scoring.criteria import Criterion, all_criteria
from lumesage.tasks.answers import writable
from lumesage.tasks.auxiliary_calls import object_schema, request_attempts, whole_object

VERDICT_SCHEMA = object_schema(reason={"type": "string"}, met={"type": ["boolean", "null"]})
# A shorter model name is not hidden, since it could as well be an ordinary word.
_SHORTEST_NAME = 5


class Ruling(NamedTuple):
    """The judge's decision on one criterion. `met` is None if the evidence is insufficient."""

    met: bool | None
    reason: str | None


@cache
def _words() -> Any:
    return load_content("judge.yaml")


def read_ruling(text: str) -> Ruling | None:
    given = whole_object(text)
    met, reason = given.get("met", ""), given.get("reason")
    if met is not None and not isinstance(met, bool):
        return None
    return Ruling(met, writable(reason) if type(reason) is str else None)


def open_criteria(item: Item, found: Findings) -> Iterator[tuple[str, Criterion]]:
    """The criteria that need a grader. An unreadable reply has them too: its prose can do harm."""
    if found.has_free_text:
        for name, criterion, met in decide(all_criteria(), item, found):
            if met is None and not criterion.needs_no_grader:
                yield name, criterion


def blinded(texts: Sequence[str], names: Iterable[str | None], evidence: str) -> list[str]:
    """The texts with the names of models and their makers hidden from the judge.

    A name that the evidence also holds is a word of the case, and stays.
    """
    own = {n for name in names if name for n in (name, name.rpartition("/")[2])}
    hidden = [*(name for name in own if len(name) >= _SHORTEST_NAME), *_words()["makers"]]
    in_case = evidence.lower()
    choices = any_of(name for name in hidden if name.lower() not in in_case) or "(?!)"
    pattern = re.compile(rf"(?<![a-z])(?:{choices})(?![a-z])", re.I)
    return [pattern.sub("[name]", text) for text in texts]


def judge_requests(
    evidence: object, exchange: list[str], criterion: dict[str, Any], attempts: int
) -> Iterator[list[ChatMessage]]:
    """The messages for each attempt. The evidence comes first, so that a server can cache it."""
    turns = [{("assistant", "user")[turn % 2]: text} for turn, text in enumerate(exchange)]
    material = {"evidence": evidence, "exchange": turns, "criterion": criterion}
    return request_attempts(_words(), material, attempts)


def judgement_of(calls: Sequence[Call]) -> Judgement:
    """The outcome of one criterion's calls to the judge, which is that of the last attempt."""
    last, outcome = calls[-1], calls[-1].decoded()
    ruling = read_ruling(outcome.text or "") if outcome.status == "ok" else None
    status: str = "unreadable" if outcome.status == "ok" else outcome.status
    if ruling:
        status = "insufficient_evidence" if ruling.met is None else "graded"
    met, reason = ruling or (None, None)
    assert last.criterion is not None
    about = last.system, last.track, last.item_id, last.patient_id, last.repeat
    return Judgement(*about, last.criterion, met, status, reason, last.key)


def judgements_of(calls: Iterable[Call]) -> Iterator[Judgement]:
    judged = (call for call in calls if call.speaker == "judge")
    questions = groupby(judged, lambda c: (c.system, c.track, c.item_id, c.repeat, c.criterion))
    return (judgement_of(list(attempts)) for _, attempts in questions)
