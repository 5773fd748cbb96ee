"""The item viewer's data for one patient: questions, prompts, replies and their checks.

Each file, or shard, is a script, since a page opened from disk may load scripts but may not fetch.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item, Prompt, Track, decode, question_of
from lumesage.core.records.prompt_text import headings
from lumesage.core.records.scores import ANY_SEVERE, OpenCriterion
from lumesage.reporting.html.items.highlights import HighlightFinder
from lumesage.reporting.html.items.records import Grading, PatientRecords
from lumesage.tasks.answers import FREE_TEXT, read_answer
from lumesage.tasks.auxiliary_calls import whole_object
from lumesage.tasks.registry import TASKS

Value = TypeVar("Value", bound=Hashable)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def write_shard(folder: Path, name: str, value: object) -> None:
    """Writes `value` as JSON inside a script that calls `shard()`.

    No key of `value` may come from a user or a model, since `__proto__` is special in a script.
    """
    path = folder / f"{name}.js"
    path.parent.mkdir(parents=True, exist_ok=True)
    # A lone surrogate, which a reply's JSON can contain, is written as its \u escape.
    path.write_bytes(f"shard({as_json(value)});\n".encode(errors="backslashreplace"))


class Pool(Generic[Value]):
    """Holds each distinct value once, so that a number can stand for it."""

    def __init__(self) -> None:
        self._numbers: dict[Value, int] = {}

    def number(self, value: Value) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    @property
    def values(self) -> list[Value]:
        return list(self._numbers)


# A reply's system, track, item and repeat.
ReplyKey = tuple[str, Track, str, int]


class Check(NamedTuple):
    """One status, fault, metric or rubric verdict of a reply.

    `met` is None if ungraded. With `is_error`, being met is the worse outcome.
    """

    kind: Literal["status", "fault", "metric", "rubric"]
    name: str
    met: bool | None = None
    is_error: bool = False
    decided_by: str | None = None
    points: float | None = None


class ReplyChecks(NamedTuple):
    """A reply's checks, as numbers in a pool, and its S by program and bounds of S in full."""

    checks: tuple[int, ...]
    score: tuple[float, float, float] | None


class Opinion(NamedTuple):
    """What graders said of a criterion. `status` is that of the judge's call."""

    criterion: str
    judge: str | None
    experts: str | None
    status: str | None
    reason: str | None


def _reply_key(row: OpenCriterion) -> ReplyKey:
    return row.system, row.track, row.item_id, row.repeat


def checks_by_reply(grading: Grading, checks: Pool[Check]) -> dict[ReplyKey, ReplyChecks]:
    graders = {
        (*_reply_key(row), row.criterion): "experts" if row.experts else "judge"
        for row in grading.opened
        if row.is_severe
    }
    # Plain tuples, as there are millions of rows and few kinds of them.
    rows: dict[ReplyKey, list[tuple[object, ...]]] = defaultdict(list)
    for system, track, _, item, _, _, repeat, metric, value, status, faults, bad in grading.scores:
        own, decider = rows[system, track, item, repeat], None
        if metric == "correct":
            own += [("status", status), *(("fault", fault) for fault in faults)]
        if value is not None and metric != ANY_SEVERE:
            decider = graders.get((system, track, item, repeat, metric), "program")
        own.append(("metric", metric, None if value is None else value == 1, bad, decider))
    for system, track, _, item, _, _, repeat, rubric, _, points, met, _, by in grading.verdicts:
        rows[system, track, item, repeat].append(("rubric", rubric, met, points < 0, by, points))
    totals = {
        (row.system, row.track, row.item_id, row.repeat): (row.by_program, row.low, row.high)
        for row in grading.totals
    }
    numbered = cache(lambda own: tuple(checks.number(Check(*row)) for row in own))
    return {key: ReplyChecks(numbered(tuple(own)), totals.get(key)) for key, own in rows.items()}


def opinions_of(grading: Grading) -> dict[ReplyKey, list[Opinion]]:
    rulings: dict[tuple[object, ...], tuple[str | None, str | None]] = {
        (row.system, row.track, row.item_id, row.repeat, row.criterion): (row.status, row.reason)
        for row in grading.judgements
    }
    opinions = defaultdict(list)
    for row in grading.opened:
        if row.judge or row.experts:
            ruling = rulings.get((*_reply_key(row), row.criterion), (None, None))
            opinions[_reply_key(row)].append(
                Opinion(row.criterion, row.judge, row.experts, *ruling)
            )
    return opinions


class Turn(NamedTuple):
    """One turn of a conversation.

    `answer` is the JSON that the scoring read from `text`. `is_all` says that the text holds
    nothing else.
    """

    text: str
    answer: str | None = None
    is_all: bool = False


def system_turn(text: str, language: str) -> Turn:
    if not (answer := read_answer(text, language)):
        return Turn(text)
    return Turn(text, as_json(answer), bool(whole_object(text)))


def right_answer(item: Item) -> str:
    """The task's first sample answer as JSON, without its free text."""
    right = next(TASKS[item.task].sample_answers(json.loads(item.reference), item.language))
    asked = {"ask": [earlier["ask"] for earlier in right.earlier]} if right.earlier else {}
    return as_json(asked | {k: v for k, v in right.answer.items() if k not in FREE_TEXT})


PieceKind = Literal["instructions", "text", "report", "page", "image", "task"]


class Piece(NamedTuple):
    """One piece of a prompt, which is their texts joined in order. An image's text is its URL."""

    kind: PieceKind
    text: str
    number: int | None = None


@cache
def _heading() -> re.Pattern[str]:
    def pattern(kind: str) -> str:
        return re.escape(headings()[kind]).replace(r"\{number\}", rf"(?P<{kind}>\d+)")

    # A report's own text is written as JSON, so it cannot pass for a heading.
    return re.compile(rf"^(?:{pattern('report')}|{pattern('page')})$", re.M)


def _sections(text: str) -> Iterator[Piece]:
    start = 0
    for heading in _heading().finditer(text):
        yield Piece("text", text[start : heading.start()])
        kind: PieceKind = "report" if heading["report"] else "page"
        yield Piece(kind, heading[0], int(heading[kind]))
        start = heading.end()
    yield Piece("text", text[start:])


class PromptSplitter:
    """Cuts a patient's prompts at their headings, so that a page many items show is stored once."""

    def __init__(self, pool: Pool[object], addresses: dict[str, str]) -> None:
        self._pool, self._addresses = pool, addresses
        self._cut = cache(lambda text: [pool.number(own) for own in _sections(text) if own.text])

    def split(self, prompt: Prompt, item: Item) -> list[int]:
        """The numbers of the prompt's pieces in the pool."""
        number = self._pool.number
        told, asked = prompt.decoded()
        numbers = [number(Piece("instructions", part["text"])) for part in told["parts"]]
        # The answer format is long, and many items share it.
        task = headings()["question"].format(**item._asdict())
        before, answer_format, after = task.rpartition(item.answer_format)
        for part in asked["parts"]:
            if "image" in part:
                numbers.append(number(Piece("image", self._addresses[part["sha256"]])))
                continue
            numbers += self._cut(evidence := part["text"].removesuffix(task))
            if evidence != part["text"]:
                numbers += (number(Piece("task", t)) for t in (before, answer_format, after) if t)
        return numbers


def _edits(item: Item) -> tuple[tuple[int, str], ...]:
    """Each edit's report number and kind. Its field id is left out, being a digest of a real id."""
    made = ((item.visit_ids.index(edit.visit_id) + 1, edit.kind) for edit in decode(item.edits))
    return tuple(sorted(set(made)))


def _outcomes(
    records: PatientRecords,
) -> dict[str, list[tuple[str, Track, int, float | None, str]]]:
    outcomes = defaultdict(list)
    for row in records.grading.scores:
        if row.metric == "correct":
            outcomes[row.item_id].append((row.system, row.track, row.repeat, row.value, row.status))
    return outcomes


def questions_shard(records: PatientRecords) -> list[tuple[str, str]]:
    return [(item.item_id, item.question) for item in records.items]


def items_shard(records: PatientRecords) -> dict[str, Any]:
    pool: Pool[object] = Pool()
    pages = (viewed for view in records.sources.views.values() for viewed in view)
    splitter = PromptSplitter(pool, {viewed.page.sha256: viewed.page.image for viewed in pages})
    finder, outcomes = HighlightFinder(records.sources), _outcomes(records)
    prompts: dict[str, list[Prompt]] = defaultdict(list)
    for prompt in records.prompts:
        prompts[prompt.item_id].append(prompt)
    # A translation has the same evidence.
    spots: dict[tuple[int, str], int] = {}

    def entry(item: Item) -> dict[str, Any]:
        if (question := (item.task, question_of(item.item_id))) not in spots:
            spots[question] = pool.number(tuple(finder.spots(item)))
        return {
            "reference": pool.number(item.reference),
            "right": pool.number(right_answer(item)),
            "base": item.base_id,
            "edits": pool.number(_edits(item)),
            "spots": spots[question],
            "outcomes": pool.number(tuple(sorted(outcomes[item.item_id]))),
            "prompts": {own.track: splitter.split(own, item) for own in prompts[item.item_id]},
        }

    return {"items": list(map(entry, records.items)), "pool": pool.values}


def replies_shards(
    records: PatientRecords,
    marks: Mapping[ReplyKey, ReplyChecks],
    systems: Sequence[str],
    timed: Collection[str],
) -> list[dict[str, Any]]:
    """A shard of the patient's replies for each system.

    Only the `timed` systems get their cost, time, tokens and served model, as times differ from run
    to run.
    """
    opinions, read = opinions_of(records.grading), cache(system_turn)
    replies: dict[tuple[str, str], list[Reply]] = defaultdict(list)
    for reply in records.replies:
        replies[reply.system, reply.item_id].append(reply)

    def entry(reply: Reply, language: str, pool: Pool[object]) -> tuple[object, ...]:
        key = reply.system, reply.track, reply.item_id, reply.repeat
        turns = [
            Turn(text) if n % 2 else read(text, language) for n, text in enumerate(reply.turns)
        ]
        if reply.text is not None:
            turns.append(read(reply.text, language) if reply.status == "ok" else Turn(reply.text))
        used = reply.cost, reply.seconds, reply.input_tokens, reply.output_tokens
        return (
            reply.track,
            reply.repeat,
            list(map(pool.number, turns)),
            pool.number(marks[key]),
            pool.number(tuple(opinions.get(key, ()))),
            (*used, reply.served_model) if reply.system in timed else None,
        )

    def shard(system: str) -> dict[str, Any]:
        pool: Pool[object] = Pool()
        items = [
            [entry(reply, item.language, pool) for reply in replies[system, item.item_id]]
            for item in records.items
        ]
        return {"items": items, "pool": pool.values}

    return list(map(shard, systems))
