"""Reports and their pages: what is printed, read and shown, and where the workbook disagrees."""

from datetime import date
from typing import Literal, NamedTuple

# `page` is always the physical page of a file, from 1. `printed_page` is the number on the paper.
# A `box` is [left, top, right, bottom] as fractions of the page, so it holds at any resolution.


class Document(NamedTuple):
    """A report file, or a visit's photographs. `document_id` is a path inside the report folder.

    If it is `matched_by` a `list`, the workbook decides its visit, whatever its pages say.
    """

    document_id: str
    patient_id: str | None
    visit_id: str | None
    matched_by: Literal["construction", "id", "date", "list"] | None
    pages: int
    text_pages: int
    # A digest of what the pages show, so a copy that was saved again still matches.
    content_digest: str | None = None
    problem: str | None = None


class Page(NamedTuple):
    patient_id: str
    document_id: str
    page: int
    image: str
    sha256: str
    width: int
    height: int
    # Why the page could not be drawn. Its image is then blank.
    problem: str | None = None


class PageText(NamedTuple):
    """The OCR engine's output for one page.

    A quad is four x, y corners in pixels of the image as given, clockwise from the text's own top
    left, so it also tells how the page is turned. A text's `edges` are where its characters begin,
    and the last one ends, as fractions of the way along its quad.
    """

    patient_id: str
    document_id: str
    page: int
    key: str
    width: int
    height: int
    texts: list[str]
    quads: list[list[int]]
    confidences: list[float]
    edges: list[list[float]]
    # The page's graphics, in the same pixels: each rule's ends, each fill's or picture's corners.
    rules: list[list[int]] = []  # noqa: RUF012
    fills: list[list[int]] = []  # noqa: RUF012
    pictures: list[list[int]] = []  # noqa: RUF012


# The part of its page that a line stands in. A `row` is a lab result of the visit itself.
LinePart = Literal[
    "row",
    "vital",
    "finding",
    "conclusion",
    "summary",
    "panel_summary",
    "comparison",
    "title",
    "running",
    "picture",
    "unread",
]


class Line(NamedTuple):
    """A line of a page as read. `name` is set when it was rebuilt into a lab row."""

    patient_id: str
    document_id: str
    page: int
    text: str
    box: list[float]
    confidence: float
    panel: str | None = None
    name: str | None = None
    value: str | None = None
    unit: str | None = None
    range: str | None = None
    flag: str | None = None
    printed_page: int | None = None
    code: str | None = None
    # Why a lab row should be checked against the page. None for a confident one.
    doubt: str | None = None
    # A cell as it was read, where its spelling was then repaired.
    raw_name: str | None = None
    raw_value: str | None = None
    raw_unit: str | None = None
    raw_range: str | None = None
    raw_flag: str | None = None
    # Which of the page's texts it was made of.
    words: list[int] = []  # noqa: RUF012
    part: LinePart | None = None
    # For a line of an exam: its name, its place among the file's exams, and the line's share of
    # the finding or conclusion, without the label.
    exam: str | None = None
    exam_number: int | None = None
    exam_text: str | None = None
    # For a row of a table with a column of earlier results: each such cell's text box, and the
    # fractions of the way along it at which the cell begins and ends.
    earlier: list[list[float]] | None = None

    @property
    def cells(self) -> list[str | None]:
        """A lab row as track C gives it. A code that shares the name's cell stays with the name."""
        has_code = self.code and len(self.raw_name or "") > len(self.name or "") + 1
        name = f"{self.name}({self.code})" if has_code else self.name
        return [self.panel, name, self.value, self.unit, self.range, self.flag]


class PrintedField(NamedTuple):
    """The truth about one piece of text, or one figure, on a page that LumeSage printed.

    docs/reference/synthetic-data.md lists the roles. An identifier's starts with `id_`.
    """

    patient_id: str
    visit_id: str
    document_id: str
    page: int
    printed_page: int | None
    role: str
    text: str
    box: list[float]
    field_id: str | None
    quad: list[float] = []  # noqa: RUF012


# The evidence that a fact is right. The last three are for facts that were read from the pages.
Basis = Literal[
    "constructed",
    "aligned",
    "verified",
    "simulated",
    "disputed",
    "text_layer",
    "agreed",
    "unconfirmed",
]
NEVER_ASKED: tuple[Basis, ...] = ("disputed", "unconfirmed")


class Location(NamedTuple):
    """Where a fact is printed, and what the page shows there.

    `report_page` is numbered continuously across a visit's files, as in a prompt.
    """

    field_id: str
    patient_id: str
    visit_id: str
    document_id: str
    page: int
    report_page: int
    printed_page: int | None
    box: list[float]
    basis: Basis
    page_value: str | None
    page_unit: str | None
    page_range: str | None
    agrees: bool
    confident: bool = True
    # The cells whose own place is known, so that an item can edit them.
    cells: list[str] = []  # noqa: RUF012
    # A digest of the method that the row prints, and whether a note on methods names the test.
    page_method: str | None = None
    has_method_note: bool = False


class ExamLocation(NamedTuple):
    """An exam that is on a report's pages. It `agrees` unless the workbook lacks a part of it."""

    patient_id: str
    visit_id: str
    source_row: int
    report_page: int
    can_reword: bool
    # False for one that was read from the pages, and that nothing confirms.
    is_confirmed: bool = True
    agrees: bool = True


class VitalLocation(NamedTuple):
    """Where a visit's `height`, `weight`, `systolic` or `diastolic` is printed."""

    patient_id: str
    visit_id: str
    vital: str
    report_page: int
    box: list[float]
    page_value: str
    agrees: bool


class Place(NamedTuple):
    """A piece of text on a page, of which `text[start:end]` is a cell or a line of one.

    `owner` is a field id, or an exam's row in the workbook. `cell` is `other` for the rest of a
    result's row. `quad` is in fractions of the page, clockwise from the text's own top left.
    """

    patient_id: str
    visit_id: str
    owner: str
    cell: str
    report_page: int
    text: str
    quad: list[float]
    start: int
    end: int


class Report(NamedTuple):
    """A visit's files in the order a system sees them."""

    patient_id: str
    visit_id: str
    document_ids: list[str]
    # False if the visit's date was not found on the pages; a prompt then has to state it.
    shows_date: bool
    pages: int = 0
    # False if its facts were read from pages that may hold more.
    is_whole: bool = True


Subject = Literal["result", "exam", "vital"]


class Discrepancy(NamedTuple):
    """A disagreement between the workbook and the pages.

    `repeated` rows are in both, but too often to say which belongs to which.

    `fact_key` covers the row and its values. An expert's verdict is recorded under it. Only a
    lab result has one. An exam's values are the characters in which the two sides differ.
    """

    kind: Literal["differs", "workbook_only", "page_only", "repeated"]
    patient_id: str
    visit_id: str
    name: str | None
    fact_key: str | None = None
    source_sheet: str | None = None
    source_row: int | None = None
    workbook_value: str | None = None
    workbook_unit: str | None = None
    workbook_range: str | None = None
    document_id: str | None = None
    page: int | None = None
    printed_page: int | None = None
    box: list[float] | None = None
    page_value: str | None = None
    page_unit: str | None = None
    page_range: str | None = None
    confident: bool | None = None
    subject: Subject = "result"


class ShownPage(NamedTuple):
    """A de-identified page. Its ids are pseudonyms, and `page` runs on across a visit's files.

    `kinds` and `quads` are what was redacted. `results_burnt` counts the lab results lost to it.
    """

    patient_id: str
    visit_id: str
    page: int
    image: str
    sha256: str
    kinds: list[str]
    quads: list[list[int]]
    results_burnt: int
    problem: str | None
    # On an edited report, whose `visit_id` is its view id: what was changed on this page, and
    # those changes that OCR did not read back as they were meant.
    edits: list[str] = []  # noqa: RUF012
    unverified: list[str] = []  # noqa: RUF012
    # The field id of each result, and the source row of each exam, that lost text to redaction.
    lost: list[str] = []  # noqa: RUF012


class GivenText(NamedTuple):
    """A shown page's text or Markdown, from a file that the study's own OCR wrote."""

    patient_id: str
    view_id: str
    page: int
    text: str


class Alias(NamedTuple):
    patient_id: str
    visit_id: str
    patient_alias: str
    visit_alias: str
    days_shifted: int


class Ground(NamedTuple):
    """Something that a report shows, against which the numbers in a reply are checked.

    It is a lab result or, with no `name`, all the report's other text as the `value`.
    """

    patient_id: str
    view_id: str
    day: date
    value: str | None
    unit: str | None = None
    range: str | None = None
    name: str | None = None
    concept_id: str | None = None
    field_id: str | None = None


def on_track_c(view_id: str) -> str:
    """The `view_id` of a report's grounds on track C, where the study's own OCR gives its text."""
    return f"{view_id}/C"


MAX_BYTES = 500_000_000
MAX_PAGES = 500
# A 50-megapixel photograph fits, and so does A4 scanned at 600 dpi.
MAX_PIXELS = 52_000_000
