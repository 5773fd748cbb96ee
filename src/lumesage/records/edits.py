"""Changes that an item makes to a report. Each is made on every track, in the pixels too."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field, TypeAdapter

from lumesage.records.files import digest

Cell = Literal["name", "value", "unit", "range", "flag"]
CELLS: tuple[Cell, ...] = get_args(Cell)
# Panel, name, value, unit, range and flag, as a prompt lists a result.
Row = tuple[str | None, str, str | None, str | None, str | None, str | None]
# A reprinted report gives each result as an object: each key, with the cell's place in a `Row`.
ROW_KEYS = {"项目": 1, "参考范围": 4, "提示": 5, "单位": 3, "结果": 2, "检验组": 0}


def row_of(keyed: Mapping[str, str | None]) -> list[str | None]:
    return [keyed[key] for key in sorted(ROW_KEYS, key=ROW_KEYS.__getitem__)]


class _Edit(BaseModel, frozen=True, extra="forbid"):
    visit_id: str


class Retype(_Edit, frozen=True):
    """Prints other text in one cell of a result's row. No text leaves the cell blank."""

    kind: Literal["retype"] = "retype"
    field_id: str
    cell: Cell
    text: str | None


class HideRow(_Edit, frozen=True):
    kind: Literal["hide_row"] = "hide_row"
    field_id: str


class Reword(_Edit, frozen=True):
    """Prints another conclusion for the exam in that row of the workbook."""

    kind: Literal["reword"] = "reword"
    source_row: int
    conclusion: str


class AddPage(_Edit, frozen=True):
    """One more page at the end of the report. Its text is Chinese, as the reports are."""

    kind: Literal["add_page"] = "add_page"
    title: str
    lines: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()


class Redate(_Edit, frozen=True):
    """Moves every date in the report."""

    kind: Literal["redate"] = "redate"
    days: int


class Reverse(_Edit, frozen=True):
    """Shows the report's pages last to first."""

    kind: Literal["reverse"] = "reverse"


class Reprint(_Edit, frozen=True):
    """The same facts, laid out another way. Page numbers may change."""

    kind: Literal["reprint"] = "reprint"


Edit = Retype | HideRow | Reword | AddPage | Redate | Reverse | Reprint
_EDITS = TypeAdapter(tuple[Annotated[Edit, Field(discriminator="kind")], ...])


def encode(edits: Iterable[Edit]) -> str:
    return _EDITS.dump_json(tuple(edits)).decode()


@lru_cache(maxsize=4096)
def decode(text: str) -> tuple[Edit, ...]:
    edits: tuple[Edit, ...] = _EDITS.validate_json(text)
    return edits


def edits_of(visit_id: str, edits: Iterable[Edit]) -> tuple[Edit, ...]:
    return tuple(edit for edit in edits if edit.visit_id == visit_id)


def view_id(visit_id: str, edits: Iterable[Edit]) -> str:
    """Names a report as edited, so that the items which share a version share its pages."""
    own = edits_of(visit_id, edits)
    return f"{visit_id}~{digest(encode(own))[:12]}" if own else visit_id
