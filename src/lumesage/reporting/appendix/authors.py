"""The authors' own statements from `authors.yaml`, and the two sections that show them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from lumesage.core.content import compose_yaml, load_content
from lumesage.core.content_values import suggestion
from lumesage.core.errors import UserError
from lumesage.reporting.appendix.document import Block, Cell, Row, say, spaced, table

FILE = Path("authors.yaml")
# A table's row has to fit on a page.
_LONGEST = 2000
_DECLARED = ("conflicts_of_interest", "funding", "ethics", "data_availability", "code_availability")
Statements = Mapping[str, str]


@cache
def checklist() -> Any:
    return load_content("appendix/checklist.yaml")


def fields() -> list[str]:
    listed = (item["authors"] for item in checklist()["items"] if "authors" in item)
    return [*listed, "models", "deviations"]


def _entries(path: Path) -> list[tuple[yaml.Node, yaml.Node]]:
    """The file's keys and values as YAML nodes, since loading it would turn `no` into False."""
    root = compose_yaml(path, yaml.SafeLoader)
    if root is not None and not isinstance(root, yaml.MappingNode):
        raise UserError(f'{path} needs lines such as conflicts_of_interest: "None declared."')
    return list(root.value) if root else []


def read_statements(path: Path = FILE) -> Statements:
    if not path.is_file():
        return {}
    found: dict[str, str] = {}
    for key, value in _entries(path):
        name, where = str(key.value), f"{path}, line {key.start_mark.line + 1}"
        if name not in fields():
            hint = suggestion(name, fields())
            raise UserError(f"{where}: unknown field '{name}'. {hint}")
        if not isinstance(value, yaml.ScalarNode):
            raise UserError(f"{where}: {name} must be one text. Put it in quotes.")
        rest = (value.end_mark.buffer or "")[value.end_mark.pointer :]
        if value.value and value.style is None and rest.lstrip(" \t").startswith("#"):
            raise UserError(f"{where}: {name} would be cut off at the #. Put it in quotes.")
        if len(value.value) > _LONGEST:
            raise UserError(f"{where}: {name} is over {_LONGEST:,} characters. Cite the paper.")
        found[name] = "" if value.tag.endswith(":null") else value.value.strip()
    return {name: text for name, text in found.items() if text}


def statement(given: Statements, field: str) -> Cell:
    if field in given:
        return Cell(given[field])
    return Cell(say("declarations.blank"), field, is_blank=True)


def declarations(given: Statements) -> Iterator[Block]:
    rows: Iterable[Row] = (
        [spaced(field).capitalize(), statement(given, field)] for field in _DECLARED
    )
    yield table("declarations", ["Subject", "The authors' statement"], rows)


def checklist_items(given: Statements, order: Sequence[str]) -> Iterator[Block]:
    """The reporting checklist: each item, the sections that cover it and the authors' statement.

    `order` names the sections, which are numbered from one.
    """

    def places(names: list[str]) -> str:
        return "\n".join(f"{order.index(name) + 1}. {say(f'titles.{name}')}" for name in names)

    yield say("checklist.source")
    yield say("checklist.reading")
    rows = (
        [
            item["item"],
            item["topic"],
            places(item.get("sections", [])) or "none",
            statement(given, item["authors"]) if "authors" in item else "not needed",
        ]
        for item in checklist()["items"]
    )
    yield table("checklist", ["Item", "Topic", "Sections", "The authors' statement"], rows)
