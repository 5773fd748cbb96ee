"""The one model of a table, which the report, the appendix and the terminal each render.

A cell holds what was measured, unrounded, and not how it is printed. It is one of the classes here,
a result record such as `Estimate`, a count, a text, or None where nothing applies. A new kind of
cell needs a case in `parts.html` (`cell`) and in `appendix/cells.py` (`printed`).
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from lumesage.reporting.figures import in_points

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Table:
    """A table of unformatted cells.

    `columns` are the titles by key. A row may hold further keys, for links and for filters.
    """

    columns: Mapping[str, str]
    rows: list[Row]
    title: str = ""
    # The keys of the columns that may not be published.
    private: tuple[str, ...] = ()

    def select(self, *keys: str, **titles: str) -> "Table":
        """A copy with only the columns `keys`, in that order. `titles` rename any of them."""
        return replace(self, columns={key: titles.get(key) or self.columns[key] for key in keys})

    def filter(self, keep: Callable[[Row], object]) -> "Table":
        return replace(self, rows=[row for row in self.rows if keep(row)])

    def where(self, **values: object) -> "Table":
        return self.filter(lambda row: all(row[key] == value for key, value in values.items()))

    def changed(self, **cells: Callable[[Row], object]) -> "Table":
        """A copy in which each given key's cell is replaced by that function of its row."""
        rows = [{**row, **{key: make(row) for key, make in cells.items()}} for row in self.rows]
        return replace(self, rows=list(rows))

    def grouped(self, key: str) -> dict[Any, "Table"]:
        """A table for each value of `key`, in the order in which the values first occur."""
        groups: dict[Any, list[Row]] = {}
        for row in self.rows:
            groups.setdefault(row[key], []).append(row)
        return {value: replace(self, rows=rows) for value, rows in groups.items()}

    def published(self) -> "Table":
        """A copy without the private columns, in the rows as well as in the header."""

        def public(part: Row) -> dict[str, Any]:
            return {key: value for key, value in part.items() if key not in self.private}

        return Table(public(self.columns), list(map(public, self.rows)), self.title)

    @property
    def header(self) -> list[str]:
        return list(self.columns.values())

    @property
    def cells(self) -> list[list[Any]]:
        return [[row[key] for key in self.columns] for row in self.rows]


def from_rows(columns: Mapping[str, str], rows: Iterable[Iterable[Any]], title: str = "") -> Table:
    """A table whose rows are given in the order of its columns."""
    return Table(columns, [dict(zip(columns, row, strict=True)) for row in rows], title)


class Verbatim(str):
    """What a user, a report or a model wrote. It is never translated."""


class SystemName(Verbatim):
    """A system's name. The appendix marks it if it is a control, or post hoc unlike the others."""


class ItemId(Verbatim):
    """An item's id, which the private report links to the item."""


class SystemOnTrack(NamedTuple):
    system: str
    track: str


class Named(NamedTuple):
    """A code that `content/report/names.yaml` has a name for. The appendix prints the code."""

    group: str
    code: str


class Number(NamedTuple):
    value: float
    text: str


class Total(NamedTuple):
    """A sum over calls. With `uncounted` calls that gave no figure, it is a lower bound."""

    value: float
    text: str
    uncounted: int


class Share(NamedTuple):
    part: int
    whole: int


class Span(NamedTuple):
    """Two values of an endpoint. Equal ones are shown as one, unless they are a range."""

    low: float
    high: float
    endpoint: str
    is_range: bool = False


class Change(NamedTuple):
    """A paired difference with its 95% interval, or with the `reason` why it has none."""

    endpoint: str
    estimate: float
    low: float | None
    high: float | None
    reason: str | None

    @property
    def points(self) -> tuple[float, float | None, float | None]:
        """The estimate and its limits out of 100, as the charts draw them."""
        low, high = (x and in_points(self.endpoint, x) for x in (self.low, self.high))
        return in_points(self.endpoint, self.estimate), low, high


class PValue(NamedTuple):
    """`test` is `exact` or `monte_carlo`. `family` is the number of tests that Holm adjusts for."""

    p: float | None
    test: str | None = None
    family: int | None = None


class Setting(NamedTuple):
    """A setting's value, which is None if it is not set."""

    value: Any


class Missing(NamedTuple):
    """A placeholder for a figure that applies but cannot be given, so it is not read as zero."""

    state: Literal["unknown", "undefined", "withheld"]
    why: str | None = None
