"""The appendix's sentences, from `content/appendix/`, with the run's numbers put in."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.task_definitions import scenario_tasks, task_titles
from lumesage.reporting.appendix.document import Row, Table, as_cell
from lumesage.stats.bounds import ALPHA


@cache
def _prose() -> Any:
    return load_content("appendix/transcript.yaml") | load_content("appendix/prose.yaml")


def say(key: str, /, **numbers: object) -> str:
    """`key` is a path such as `limits.no_judge`."""
    try:
        found = _prose()
        for step in key.split("."):
            found = found[step]
        return str(found).format(confidence=f"{1 - ALPHA:.0%}", alpha=ALPHA, **numbers)
    except (LookupError, TypeError, ValueError) as error:
        raise UserError(f"content/appendix/prose.yaml: cannot use {key} ({error!r}).") from None


def table(
    name: str, header: Sequence[str], rows: Iterable[Row], part: str = "", /, **numbers: object
) -> Table | str:
    """With no rows, the sentence that says why. `part` tells apart tables that share a wording."""
    cells = [list(map(as_cell, row)) for row in rows]
    if not cells:
        return say(f"tables.{name}.empty", **numbers)
    caption = say(f"tables.{name}.caption", **numbers)
    note = say(f"tables.{name}.note", **numbers) if "note" in _prose()["tables"][name] else ""
    return Table("-".join(filter(None, (name, part))), caption, list(header), cells, note)


def spaced(code: str) -> str:
    return code.replace("_", " ")


def task_heading(task: int) -> str:
    heading = f"{task}. {task_titles()[task]}"
    return f"{heading} (scenarios)" if task in scenario_tasks() else heading
