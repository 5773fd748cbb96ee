"""What the authors declare, and the TRIPOD-LLM checklist."""

from collections.abc import Iterable, Iterator, Sequence

from lumesage.reporting.appendix.authors import Statements, checklist, statement
from lumesage.reporting.appendix.document import Block, Row
from lumesage.reporting.appendix.prose import say, spaced, table

_DECLARED = ("conflicts_of_interest", "funding", "ethics", "data_availability", "code_availability")


def declarations(given: Statements) -> Iterator[Block]:
    rows: Iterable[Row] = (
        [spaced(field).capitalize(), statement(given, field)] for field in _DECLARED
    )
    yield table("declarations", ["Subject", "The authors' statement"], rows)


def checklist_items(given: Statements, order: Sequence[str]) -> Iterator[Block]:
    """`order` names the sections, which are numbered from one."""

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
