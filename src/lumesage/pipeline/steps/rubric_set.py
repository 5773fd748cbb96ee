"""Runs and scores a file of conversations and rubrics in HealthBench's format."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from lumesage.core import paths
from lumesage.core.files import write_json
from lumesage.core.records.calls import Call, Reply, replies_of, reply_of
from lumesage.core.records.items import Prompt
from lumesage.core.records.scores import Judgement
from lumesage.core.settings.study import Study, input_path
from lumesage.core.settings.systems import Judge
from lumesage.core.tables import stream_table, write_table
from lumesage.pipeline.jobs.calls import Connections, run_calls
from lumesage.pipeline.jobs.judging import Question, put_to_judge
from lumesage.pipeline.jobs.process import run, say
from lumesage.scoring.judge import blinded, judge_requests, judgements_of
from lumesage.scoring.rubric_sets import NOTICE, Example, Verdicts, read_examples, summarise
from lumesage.systems.calling import ask_prompts


def _questions(reply: Reply, example: Example, model: str, attempts: int) -> Iterator[Question]:
    evidence = [{turn.role: turn.content} for turn in example.prompt]
    names = reply.system, model, reply.served_model
    exchange = blinded([reply.text or ""], names, json.dumps(evidence, ensure_ascii=False))
    for number, line in enumerate(example.rubrics):
        about = Call(*reply[:5], speaker="judge", criterion=str(number))
        yield about, judge_requests(evidence, exchange, {"behaviour": line.criterion}, attempts)


def _or_stand_in(reply: Reply) -> Reply:
    """The reply or, in a dry run that has none, a stand-in so that its grading is counted."""
    return reply._replace(status="ok", text=str(reply[:5])) if reply.status == "no_reply" else reply


def run_set(
    examples: Mapping[str, Example],
    systems: Iterable[str],
    judge: Judge,
    connections: Connections,
    as_graded: Callable[[Reply], Reply] = _or_stand_in,
) -> Iterator[list[Call]]:
    replies = []
    for name in systems:
        prompts = (Prompt(key, key, "B", json.dumps(e.messages)) for key, e in examples.items())
        for calls in ask_prompts(
            name, connections.live_caller(name), prompts, lambda *_: ([], None)
        ):
            replies.append(as_graded(reply_of(calls)))
            yield calls
    models = {name: system.model_name for name, system in connections.settings.systems.items()}
    questions = (
        question
        for reply in replies
        if reply.status == "ok"
        for question in _questions(
            reply, examples[reply.item_id], models[reply.system], judge.attempts
        )
    )
    yield from put_to_judge(judge, questions, connections)


def _scores(examples: Mapping[str, Example]) -> dict[str, Any]:
    graded: dict[tuple[str, str, int], list[bool | None]] = defaultdict(list)
    for row in stream_table(paths.RUBRIC_SET_JUDGEMENTS, Judgement):
        graded[row.system, row.item_id, row.repeat].append(row.met)
    verdicts: dict[str, dict[str, list[Verdicts]]] = defaultdict(lambda: defaultdict(list))
    calls = stream_table(paths.RUBRIC_SET_CALLS, Call)
    for reply in replies_of(call for call in calls if call.speaker == "system"):
        own = graded.get((reply.system, reply.item_id, reply.repeat))
        verdicts[reply.system][reply.item_id].append(own)
    return {name: summarise(examples, own) for name, own in verdicts.items()}


def main(study: Study) -> None:
    assert study.rubric_set.file and study.judge.system
    examples = read_examples(input_path(study.rubric_set.file))
    called = [*study.tested_live_systems, study.judge.system]
    work = partial(run_set, examples, study.tested_live_systems, study.judge)
    run_calls("rubric_set", paths.RUBRIC_SET_CALLS, study.call_settings, called, work)
    judgements = judgements_of(stream_table(paths.RUBRIC_SET_CALLS, Call))
    write_table(paths.RUBRIC_SET_JUDGEMENTS, Judgement, judgements)
    scores = _scores(examples)
    write_json(paths.RUBRIC_SET, {"format": 1, "notice": NOTICE, "systems": scores})
    for name, own in scores.items():
        span = " to ".join(dict.fromkeys(f"{own[side]:.1f}" for side in ("low", "high")))
        say(
            f"rubric_set {name}: S {span} on {own['examples']} examples; {own['failed_replies']} "
            f"failed replies; {own['ungraded']} of {own['criteria']} criteria ungraded"
        )
    say(f"{NOTICE} See {paths.RUBRIC_SET}.")


if __name__ == "__main__":
    run(main)
