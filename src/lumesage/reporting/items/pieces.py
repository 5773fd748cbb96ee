"""Cuts prompts at their headings, so that a page that many items show is stored once."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from lumesage.core.records.items import Item, Prompt
from lumesage.core.records.prompt_text import headings
from lumesage.reporting.items.shards import Pool

Kind = Literal["instructions", "text", "report", "page", "image", "task"]


class Piece(NamedTuple):
    """A prompt is its pieces' texts, joined with nothing. An image's text is its address."""

    kind: Kind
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
        kind: Kind = "report" if heading["report"] else "page"
        yield Piece(kind, heading[0], int(heading[kind]))
        start = heading.end()
    yield Piece("text", text[start:])


class Cutter:
    """For one patient's prompts."""

    def __init__(self, pool: Pool[object], addresses: dict[str, str]) -> None:
        self._pool, self._addresses = pool, addresses
        self._cut = cache(lambda text: [pool.number(own) for own in _sections(text) if own.text])

    def cut(self, prompt: Prompt, item: Item) -> list[int]:
        """The numbers of its pieces."""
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
