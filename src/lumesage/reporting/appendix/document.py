"""The appendix as blocks of plain text, and its sentences from `content/appendix/`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.task_definitions import scenario_tasks, task_titles
from lumesage.stats.bounds import ALPHA

Value = str | int | float | bool | None


class Cell(NamedTuple):
    """A printed cell. `aside` is in smaller type, and `values` are the unrounded CSV columns."""

    text: str
    aside: str = ""
    values: Mapping[str, Value] = {}
    # Left for the authors to fill in.
    is_blank: bool = False


class PrintedTable(NamedTuple):
    """A table of the appendix. `marks` are caveats, such as "synthetic", put in every format."""

    name: str
    caption: str
    header: list[str]
    rows: list[list[Cell]]
    note: str = ""
    marks: str = ""


class Figure(NamedTuple):
    name: str
    caption: str
    svg: str


class Bullets(NamedTuple):
    lines: list[str]


class Heading(NamedTuple):
    text: str


# A string is a paragraph.
Block = str | Heading | Bullets | PrintedTable | Figure


class Section(NamedTuple):
    name: str
    title: str
    blocks: list[Block]


class Document(NamedTuple):
    title: str
    marks: str
    opening: list[str]
    sections: list[Section]

    @property
    def tables(self) -> list[PrintedTable]:
        return [
            b for section in self.sections for b in section.blocks if isinstance(b, PrintedTable)
        ]

    @property
    def figures(self) -> list[Figure]:
        return [b for section in self.sections for b in section.blocks if isinstance(b, Figure)]


Row = Iterable[Cell | str | int]


def as_cell(given: Cell | str | int) -> Cell:
    if isinstance(given, int):
        return Cell(f"{given:,}", values={"": given})
    return Cell(given) if isinstance(given, str) else given


def flat(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """The leaves of nested mappings, under dotted keys."""
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from flat(part, f"{path}.{key}" if path else str(key))
    else:
        yield path, value


def written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(written, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def setting_rows(settings: Mapping[str, Any], *sections: str) -> list[list[str]]:
    chosen = {name: part for name, part in settings.items() if name in sections}
    return [[key, written(value)] for key, value in flat(chosen)]


@cache
def _prose() -> Any:
    return load_content("appendix/transcript.yaml") | load_content("appendix/prose.yaml")


def say(key: str, /, **numbers: object) -> str:
    """The sentence at `key` in prose.yaml, such as `limits.no_judge`, with its blanks filled."""
    try:
        found = _prose()
        for step in key.split("."):
            found = found[step]
        return str(found).format(confidence=f"{1 - ALPHA:.0%}", alpha=ALPHA, **numbers)
    except (LookupError, TypeError, ValueError) as error:
        raise UserError(f"content/appendix/prose.yaml: cannot use {key} ({error!r}).") from None


def table(
    name: str, header: Sequence[str], rows: Iterable[Row], part: str = "", /, **numbers: object
) -> PrintedTable | str:
    """A table with the caption and note at `tables.<name>`, or a sentence on why it is empty.

    `part` tells apart the files of tables that share a caption.
    """
    cells = [list(map(as_cell, row)) for row in rows]
    if not cells:
        return say(f"tables.{name}.empty", **numbers)
    caption = say(f"tables.{name}.caption", **numbers)
    note = say(f"tables.{name}.note", **numbers) if "note" in _prose()["tables"][name] else ""
    return PrintedTable("-".join(filter(None, (name, part))), caption, list(header), cells, note)


def spaced(code: str) -> str:
    return code.replace("_", " ")


def task_heading(task: int) -> str:
    heading = f"{task}. {task_titles()[task]}"
    return f"{heading} (scenarios)" if task in scenario_tasks() else heading
