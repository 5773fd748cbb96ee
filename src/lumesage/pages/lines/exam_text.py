"""An exam's finding and conclusion, gathered from its lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from lumesage.core.records.pages import Line
from lumesage.pages.geometry import enclosing
from lumesage.pages.layout.cues import (
    ExamPart,
)

LISTED = re.compile(r"\(?\d{1,2}[.、)）](?!\d)|[①-⑳]|[^\s，。,:：]{1,7}[:：]")


class ExamText(NamedTuple):
    """One page's share of an exam's finding or conclusion. `number` counts a file's exams."""

    exam: str | None
    part: ExamPart
    text: str
    box: list[float]
    confidence: float
    number: int
    page: int


class Exam(NamedTuple):
    exam: str | None
    finding: str | None
    conclusion: str | None
    page: int
    confidence: float


def exam_texts(lines: Iterable[Line]) -> Iterator[ExamText]:
    own = (line for line in lines if line.exam_number and line.exam_text)
    runs = groupby(own, lambda line: (line.page, line.exam_number, line.part == "conclusion"))
    for (page, number, concludes), run in runs:
        parts = list(run)
        text = "".join(line.exam_text or "" for line in parts).rstrip("\n；")
        box, sure = enclosing(line.box for line in parts), min(x.confidence for x in parts)
        assert number
        yield ExamText(
            parts[0].exam, "conclusion" if concludes else "finding", text, box, sure, number, page
        )


def whole_exams(texts: Iterable[ExamText]) -> list[Exam]:
    """Of one file, each joined over its page breaks."""

    def joined(own: list[ExamText], part: ExamPart) -> str | None:
        text = ""
        for piece in (each.text for each in own if each.part == part):
            starts_anew = text.endswith("。") or (text and LISTED.match(piece))
            text += "\n" + piece if starts_anew else piece
        return text or None

    exams = [list(own) for _, own in groupby(texts, lambda text: text.number)]
    return [
        Exam(
            own[0].exam,
            joined(own, "finding"),
            joined(own, "conclusion"),
            own[0].page,
            min(text.confidence for text in own),
        )
        for own in exams
    ]
