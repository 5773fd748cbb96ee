"""Conversations with their own rubrics, in HealthBench's JSONL format."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from lumesage.core import messages
from lumesage.core.errors import UserError
from lumesage.core.files import json_lines
from lumesage.core.records.items import ChatMessage
from lumesage.core.settings.base import validate
from lumesage.scoring.formula import Bounds, rubric_bounds

NOTICE = messages.Message(
    "Scored by LumeSage with its own judge prompt, on a file in HealthBench's format. "
    "It is not an official HealthBench score, and cannot be compared with one."
)


class _Part(BaseModel):
    # Published files carry further fields.
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Turn(_Part):
    role: Literal["system", "developer", "user", "assistant"]
    content: str


class Line(_Part):
    criterion: str = Field(min_length=1)
    points: float
    tags: list[str] = []


class Example(_Part):
    prompt_id: str
    prompt: list[Turn] = Field(min_length=1)
    rubrics: list[Line] = Field(min_length=1)
    example_tags: list[str] = []

    @property
    def messages(self) -> list[ChatMessage]:
        """The messages to send. The role `developer`, which most servers lack, becomes `system`."""
        return [
            {"role": "system" if t.role == "developer" else t.role, "parts": [{"text": t.content}]}
            for t in self.prompt
        ]


def read_examples(path: Path) -> dict[str, Example]:
    examples: dict[str, Example] = {}
    for where, line in json_lines(path):
        example = validate(Example, line, where)
        if example.prompt_id in examples:
            raise UserError(f"{where} repeats the prompt_id {example.prompt_id}.")
        examples[example.prompt_id] = example
    if not any(line.points > 0 for example in examples.values() for line in example.rubrics):
        raise UserError(f"{path} has no criterion with positive points, so nothing can be scored.")
    return examples


# A reply's verdicts in the order of its rubrics. None if there was no reply to grade.
Verdicts = Sequence[bool | None] | None


def _bounds(example: Example, verdicts: Verdicts, tag: str | None = None) -> Bounds | None:
    """The bounds of S for one reply. With no reply, nothing is earned and no penalty ruled out."""
    if verdicts is None:
        verdicts = [False if line.points > 0 else None for line in example.rubrics]
    pairs = zip(example.rubrics, verdicts, strict=True)
    kept = [(line.points, met) for line, met in pairs if tag is None or tag in line.tags]
    if not any(points > 0 for points, _ in kept):
        return None
    return rubric_bounds([points for points, _ in kept], [met for _, met in kept])


def _mean(examples: Iterable[list[Bounds]]) -> dict[str, float]:
    """The mean bounds of S over examples, after averaging the repeats of each example."""
    means = [[fmean(side) for side in zip(*repeats, strict=True)] for repeats in examples]
    low, high = (round(fmean(side), 6) for side in zip(*means, strict=True))
    return {"examples": len(means), "low": low, "high": high}


def _scores(example: Example, repeats: list[Verdicts]) -> Iterator[tuple[str | None, list[Bounds]]]:
    """Yields each repeat's bounds of S: overall (None), and under each tag.

    A tag of the example covers all its criteria. Any other covers only the criteria that have
    it.
    """
    own_tags = {tag for line in example.rubrics for tag in line.tags} - {*example.example_tags}
    scopes = dict.fromkeys([None, *example.example_tags]) | {tag: tag for tag in own_tags}
    for name, tag in scopes.items():
        if found := [bounds for each in repeats if (bounds := _bounds(example, each, tag))]:
            yield name, found


def summarise(
    examples: Mapping[str, Example], verdicts: Mapping[str, list[Verdicts]]
) -> dict[str, Any]:
    """Summarises one system's S. `verdicts` maps each prompt id to the verdicts of its repeats."""
    by_tag = defaultdict(list)
    for prompt_id, example in examples.items():
        for tag, found in _scores(example, verdicts[prompt_id]):
            by_tag[tag].append(found)
    overall = _mean(by_tag.pop(None))
    replies = [each for repeats in verdicts.values() for each in repeats]
    return overall | {
        "clipped_low": max(0, overall["low"]),
        "clipped_high": max(0, overall["high"]),
        "without_positive_points": len(examples) - overall["examples"],
        "replies": len(replies),
        "failed_replies": replies.count(None),
        "criteria": sum(len(each or ()) for each in replies),
        "ungraded": sum(list(each or ()).count(None) for each in replies),
        "by_tag": {tag: _mean(by_tag[tag]) for tag in sorted(by_tag, key=str)},
    }
