"""Turns a prompt's lines and a model's JSON into what a clinician can read."""

import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from lumesage.records.edits import row_of
from lumesage.tasks.answers import FREE_TEXT
from lumesage.tasks.side_calls import whole_object


class Passage(NamedTuple):
    """`cells` are a result's panel, name, value, unit, range and flag, or one text."""

    kind: Literal["report", "page", "row", "text"]
    cells: list[str]


def passages(evidence: str) -> Iterator[Passage]:
    """Of the reports in a prompt for track B, where each heading follows its own convention."""
    for report in evidence.split("\n\n")[1:]:
        heading, *lines = report.split("\n")
        if not lines:
            continue
        yield Passage("report", [heading.strip("[]")])
        for line in lines:
            try:
                value = json.loads(line)
            except ValueError:
                yield Passage("page", [line.strip("[]")])
                continue
            if isinstance(value, dict | list):
                cells = row_of(value) if isinstance(value, dict) else value
                yield Passage("row", [cell or "" for cell in cells])
            else:
                yield Passage("text", [str(value)])


class Said(NamedTuple):
    """`prose` is what a reader would read, by its key. `fields` are the rest of the answer."""

    prose: dict[str, str]
    fields: dict[str, str]


def _plain(value: Any, depth: int = 0) -> str:
    if isinstance(value, dict) and depth < 4:
        return ", ".join(f"{key} {_plain(part, depth + 1)}" for key, part in value.items())
    if isinstance(value, list) and depth < 4:
        joint = "\n" if any(isinstance(part, dict) for part in value) else ", "
        return joint.join(_plain(part, depth + 1) for part in value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode()


def said(text: str) -> Said:
    """Anything but one clean JSON object is shown whole, so that no word of it is hidden."""
    answer = {_plain(key): _plain(value) for key, value in whole_object(text).items()}
    if not answer:
        return Said({"": text}, {})
    prose = {key: value for key, value in answer.items() if key in FREE_TEXT}
    return Said(prose, {key: value for key, value in answer.items() if key not in prose})
