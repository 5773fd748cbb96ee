"""One patient's shards: questions for the list, items with their prompts, and replies."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Item, Prompt, Track, decode, question_of
from lumesage.reporting.items.answers import Turn, right_answer, system_turn
from lumesage.reporting.items.marks import Mark, Whose, opinions_of
from lumesage.reporting.items.pieces import Cutter
from lumesage.reporting.items.shards import Pool
from lumesage.reporting.items.spots import SpotFinder
from lumesage.reporting.items.subject import Subject


def _edits(item: Item) -> tuple[tuple[int, str], ...]:
    """By report and kind alone. A field's id is a digest of the patient's real one."""
    made = ((item.visit_ids.index(edit.visit_id) + 1, edit.kind) for edit in decode(item.edits))
    return tuple(sorted(set(made)))


def _outcomes(subject: Subject) -> dict[str, list[tuple[str, Track, int, float | None, str]]]:
    outcomes = defaultdict(list)
    for row in subject.grading.scores:
        if row.metric == "correct":
            outcomes[row.item_id].append((row.system, row.track, row.repeat, row.value, row.status))
    return outcomes


def questions_shard(subject: Subject) -> list[tuple[str, str]]:
    return [(item.item_id, item.question) for item in subject.items]


def items_shard(subject: Subject) -> dict[str, Any]:
    pool: Pool[object] = Pool()
    leaves = (leaf for view in subject.papers.views.values() for leaf in view)
    cutter = Cutter(pool, {leaf.page.sha256: leaf.page.image for leaf in leaves})
    finder, outcomes = SpotFinder(subject.papers), _outcomes(subject)
    prompts: dict[str, list[Prompt]] = defaultdict(list)
    for prompt in subject.prompts:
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
            "prompts": {own.track: cutter.cut(own, item) for own in prompts[item.item_id]},
        }

    return {"items": list(map(entry, subject.items)), "pool": pool.values}


def replies_shards(
    subject: Subject, marks: Mapping[Whose, Mark], systems: Sequence[str], timed: Collection[str]
) -> list[dict[str, Any]]:
    """One for each system. A built-in one's times are left out: they differ from run to run."""
    opinions, read = opinions_of(subject.grading), cache(system_turn)
    replies: dict[tuple[str, str], list[Reply]] = defaultdict(list)
    for reply in subject.replies:
        replies[reply.system, reply.item_id].append(reply)

    def entry(reply: Reply, language: str, pool: Pool[object]) -> tuple[object, ...]:
        whose = reply.system, reply.track, reply.item_id, reply.repeat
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
            pool.number(marks[whose]),
            pool.number(tuple(opinions.get(whose, ()))),
            (*used, reply.served_model) if reply.system in timed else None,
        )

    def shard(system: str) -> dict[str, Any]:
        pool: Pool[object] = Pool()
        items = [
            [entry(reply, item.language, pool) for reply in replies[system, item.item_id]]
            for item in subject.items
        ]
        return {"items": items, "pool": pool.values}

    return list(map(shard, systems))
