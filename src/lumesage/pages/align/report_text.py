"""A report's text boxes by lab row and by exam, from the printer's truth or from OCR."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.items import CELLS
from lumesage.core.records.pages import Line, PageText, PrintedField
from lumesage.pages.align.visits import Placement

_EXAM_ROLES = ("exam", "exam_date", "finding", "conclusion")


class TextBox(NamedTuple):
    """A piece of text on a report's page.

    `quad` is in fractions of the page. `cell` is its role, known only on printed pages.
    """

    report_page: int
    text: str
    quad: list[float]
    cell: str | None = None


class RowText(NamedTuple):
    """A lab row's text boxes, and what each of its cells says on the page."""

    pieces: list[TextBox]
    cells: dict[str, str]


class ExamBoxes(NamedTuple):
    """The boxes of an exam's conclusion, or none if one of them also holds other text."""

    exam: ExamRow
    report_page: int
    conclusion: list[TextBox]
    agrees: bool


class ReportText(NamedTuple):
    """One report's text boxes, grouped by lab row and by exam.

    `rows` is keyed by field id. Exams are in `prose` if LumeSage printed them, else in `exams`.
    """

    patient_id: str
    visit_id: str
    rows: dict[str, RowText]
    prose: list[TextBox]
    exams: list[ExamBoxes]


def _printed_row(pieces: list[TextBox]) -> RowText:
    cells = {str(cell): "".join(p.text for p in pieces if p.cell == cell) for cell in CELLS}
    return RowText(pieces, cells)


def printed_texts(fields: Iterable[PrintedField]) -> Iterator[ReportText]:
    for whose, own in groupby(fields, lambda field: (field.patient_id, field.visit_id)):
        rows, prose = defaultdict(list), []
        for field in own:
            piece = TextBox(field.page, field.text, field.quad, field.role)
            if field.field_id:
                rows[field.field_id].append(piece)
            elif field.role in _EXAM_ROLES:
                prose.append(piece)
        yield ReportText(*whose, {key: _printed_row(row) for key, row in rows.items()}, prose, [])


def _pieces(line: Line, reading: PageText, first_page: int) -> list[TextBox]:
    size = reading.width, reading.height
    pieces = (
        TextBox(
            first_page + line.page - 1,
            reading.texts[word].strip(),
            [round(at / size[n % 2], 5) for n, at in enumerate(reading.quads[word])],
        )
        for word in line.words
    )
    return sorted(pieces, key=lambda piece: line.text.find(piece.text))


def _read_cells(line: Line) -> dict[str, str]:
    return {cell: getattr(line, f"raw_{cell}") or getattr(line, cell) or "" for cell in CELLS}


def scanned_texts(
    placed: Placement, lines: Mapping[str, list[Line]], readings: Iterable[PageText]
) -> Iterator[ReportText]:
    """Each scanned report's text.

    `lines` is keyed by file. A line that shares a text box with another is left out.
    """
    reading_of = {(reading.document_id, reading.page): reading for reading in readings}
    field_at = {(at.document_id, at.page, *at.box): at.field_id for at in placed.locations}
    page_counts = {document.document_id: document.pages for document in placed.documents}
    for report in placed.reports:
        text, first_page = ReportText(report.patient_id, report.visit_id, {}, [], []), 1
        pieces = {}
        for document_id in report.document_ids:
            own = lines[document_id]
            uses = Counter((line.page, word) for line in own for word in line.words)
            for line in (x for x in own if all(uses[x.page, word] == 1 for word in x.words)):
                pieces[id(line)] = _pieces(line, reading_of[document_id, line.page], first_page)
                if line.name and (field_id := field_at.get((document_id, line.page, *line.box))):
                    text.rows[field_id] = RowText(pieces[id(line)], _read_cells(line))
            first_page += page_counts[document_id]
        for exam, page, conclusion, agrees in placed.exams:
            if exam[:2] == report[:2]:
                is_apart = all(id(line) in pieces for line in conclusion)
                boxes = [piece for line in conclusion if is_apart for piece in pieces[id(line)]]
                text.exams.append(ExamBoxes(exam, page, boxes, agrees))
        yield text
