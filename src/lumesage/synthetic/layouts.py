"""The schema of a layout's description. Lengths are pixels at 150 dpi, from the top left."""

from functools import cache
from typing import Literal

from pydantic import Field

from lumesage.core.content import load_content
from lumesage.core.errors import UserError
from lumesage.core.settings.base import Section, validate

Align = Literal["left", "centre", "right"]
Cell = Literal["row_number", "code", "name", "value", "flag", "unit", "range", "method", "previous"]


class Column(Section):
    """A column of a lab table.

    Its cells hold one or more things, `join` apart, and leave `gap` free on the right.
    """

    holds: list[Cell] = Field(min_length=1)
    width: int = Field(ge=24)
    header: str = ""
    align: Align = "left"
    gap: int = 12
    join: int = 0


class Table(Section):
    # Alternative sets of columns. Each report uses one.
    columns: list[list[Column]] = Field(min_length=1)
    across: int = Field(1, ge=1)
    # The gap between tables set side by side, when `across` is over 1.
    gutter: int = 0
    pitch: int = Field(36, ge=12)
    header: Literal["every_page", "first_page", "none"] = "every_page"
    # A panel is a table of its own under this title, or else a sub-heading in a common table.
    title: str | None = None
    rules: tuple[Literal["top", "header", "rows", "end", "columns", "lanes"], ...] = ()
    shaded: tuple[Literal["header", "alternate"], ...] = ()
    marks: dict[str, str] = Field(default_factory=dict)
    flagged_in_red: bool = False
    raised_digits: bool = False


class Entry(Section):
    """Text with `{placeholders}`. What follows a tab is moved by `tab` from the entry's start."""

    x: int
    y: int
    text: str
    size: int | None = None
    align: Align = "left"
    role: str | None = None
    room: int | None = None
    lines: int = 1
    tab: tuple[int, int] = (0, 0)
    style: Literal["plain", "bold", "signed"] = "plain"


class Figure(Section):
    kind: Literal["barcode", "qr", "stamp", "watermark", "histogram"]
    box: tuple[int, int, int, int]
    text: str = ""


class Form(Section):
    """Fixed text and figures. In running text, `y` counts from its top, and it is `height` tall."""

    height: int = 0
    entries: tuple[Entry, ...] = ()
    rules: tuple[tuple[int, int, int, int], ...] = ()
    figures: tuple[Figure, ...] = ()


class Sample(Section):
    """What a specimen of the layout holds, and how its laboratory spells it."""

    # Alternative lists of panels. Each specimen uses one.
    panels: list[list[str]] = Field(min_length=1)
    whole_report: bool = False
    names_panels: bool = True
    longest_name: int | None = None
    dash: str = "-"
    respelled: dict[str, str] = Field(default_factory=dict)


class Layout(Section):
    paper: Literal["a4", "a5_landscape"] = "a4"
    # Left, top, right and bottom of the running text.
    frame: tuple[int, int, int, int]
    faces: list[Literal["sans", "serif", "mono"]] = Field(min_length=1)
    size: int = Field(ge=12)
    table: Table
    cover: Form | None = None
    every_page: Form
    opening: Form = Form()
    after_summary: Form = Form()
    after_table: Form = Form()
    sample: Sample


class _Layouts(Section):
    version: int
    layouts: dict[str, Layout]


@cache
def open_layouts() -> dict[str, Layout]:
    content = load_content("synthetic/layouts.yaml")
    return validate(_Layouts, content, "content/synthetic/layouts.yaml").layouts


@cache
def held_out_layouts() -> dict[str, Layout]:
    """Layouts that the page reader was not tuned on, for measuring it."""
    content = load_content("synthetic/held_out_layouts.yaml")
    return validate(_Layouts, content, "content/synthetic/held_out_layouts.yaml").layouts


def layout_named(name: str) -> Layout:
    if found := open_layouts().get(name) or held_out_layouts().get(name):
        return found
    known = ", ".join([*open_layouts(), *held_out_layouts()])
    raise UserError(f"There is no layout '{name}'. Set printing.layout to one of: {known}.")
