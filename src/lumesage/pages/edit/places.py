"""Finds the cells and exams that an item can edit: those that are on a page as in the workbook."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from lumesage.cohort.facts.printed import as_printed, same_range, same_value
from lumesage.cohort.facts.ranges import parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.units import same_unit
from lumesage.cohort.facts.vocabulary import any_of, parse_flag, split_arrow, squeeze
from lumesage.core.content import load_content
from lumesage.core.records.cohort import ExamRow
from lumesage.core.records.facts import Fact
from lumesage.core.records.pages import ExamLocation, Location, Place
from lumesage.pages.align.exams import comparable_text
from lumesage.pages.align.report_text import ReportText, RowText, TextBox
from lumesage.pages.align.text_matching import printed_name_key
from lumesage.pages.layout.cues import part_labelled, split_label

# Between an exam's name and its text: a date, a body part, a label.
_LONGEST_PREAMBLE = 40


class Editable(NamedTuple):
    locations: list[Location]
    exams: list[ExamLocation]
    places: list[Place]


class _Span(NamedTuple):
    cell: str
    piece: TextBox
    start: int
    end: int


def _as_in_workbook(fact: Fact, cells: dict[str, str]) -> set[str]:
    """The editable cells: they agree with the workbook, and no other cell repeats them."""
    value, unit, reference = as_printed(fact)
    read = parse_result(cells["value"])
    is_bare = not read.unit and not split_arrow(cells["value"])[1]
    unit_in_range = parse_range(cells["range"]).unit or parse_range(reference).unit
    # A new value would be at odds with a flag that is only on the page or only in the workbook.
    flags = {parse_flag(cells["flag"].strip("[]") or None) or "normal", fact.flag or "normal"}
    same_flag = len(flags) == 1 or ("abnormal" in flags and "normal" not in flags)
    agrees = {
        "name": printed_name_key(cells["name"]) == printed_name_key(fact.raw_name or ""),
        "value": is_bare and same_flag and same_value(cells["value"], value or "", unit),
        "unit": not (read.unit or unit_in_range) and unit and same_unit(cells["unit"], unit),
        "range": not unit_in_range and same_range(cells["range"], reference or "", unit),
        "flag": is_bare and same_flag,
    }
    return {cell for cell, does in agrees.items() if does}


def _cells_in_box(piece: TextBox, cells: dict[str, str]) -> list[_Span]:
    """Where each cell stands in a text box.

    Empty if the box also holds other text, since an edit draws the whole box again.
    """
    spans, left, at = [], dict(cells), 0
    while rest := piece.text[at:].lstrip():
        at = len(piece.text) - len(rest)
        fitting = [cell for cell, text in left.items() if text and rest.startswith(text)]
        if not fitting:
            return []
        cell = max(fitting, key=lambda cell: len(left[cell]))
        spans.append(_Span(cell, piece, at, at := at + len(left.pop(cell))))
    return spans


def _cell_spans(row: RowText, wanted: set[str]) -> list[_Span]:
    if row.pieces[0].cell:
        spans = [_Span(p.cell, p, 0, len(p.text)) for p in row.pieces if p.cell in wanted]
    else:
        boxes = [_cells_in_box(piece, row.cells) for piece in row.pieces]
        counts = Counter(span.cell for box in boxes for span in box)
        # Cells with the same text cannot be told apart, such as a result that equals its range.
        is_ambiguous = {text for text, n in Counter(row.cells.values()).items() if n > 1}
        sure = {c for c in wanted if counts[c] == 1 and row.cells[c] not in is_ambiguous}
        spans = [span for box in boxes if {s.cell for s in box} <= sure for span in box]
    values = [span for span in spans if span.cell == "value"]
    if values and "flag" in wanted and not row.cells["flag"]:
        spans.append(values[-1]._replace(cell="flag", start=values[-1].end))
    return spans


def _row_spans(fact: Fact, row: RowText) -> list[_Span]:
    spans = _cell_spans(row, _as_in_workbook(fact, row.cells))
    taken = [span.piece for span in spans]
    return spans + [_Span("other", p, 0, len(p.text)) for p in row.pieces if p not in taken]


def _letters(text: str | None) -> Iterator[tuple[int, str]]:
    """Each letter, digit, decimal point and sign with its index. OCR misreads other marks."""
    for found in re.finditer(r"[^\W_]|(?<=\d)\.(?=\d)|[+<>＋＜＞≤≥]", text or ""):
        yield from ((found.start(), letter) for letter in squeeze(found[0]))


def _bare_letters(text: str | None) -> str:
    return "".join(letter for _, letter in _letters(text))


@cache
def _conclusion_label() -> str:
    return any_of(load_content("page_words.yaml")["exams"]["conclusion"])


class _PrintedExams:
    """The exams of a report that LumeSage printed."""

    def __init__(self, pieces: list[TextBox]) -> None:
        self._pieces = pieces
        letters = [(n, *at) for n, piece in enumerate(pieces) for at in _letters(piece.text)]
        self._text = "".join(letter for _, _, letter in letters)
        self._piece_at = [number for number, _, _ in letters]
        self._character_at = [character for _, character, _ in letters]

    def _ends_a_piece(self, end: int) -> bool:
        return end == len(self._text) or self._piece_at[end] != self._piece_at[end - 1]

    def _is_whole(self, found: re.Match[str]) -> bool:
        """Whether the match is a whole statement. A part of one could say the opposite."""
        first, end = found.start(1 if found[1] else 3), found.end()
        before = self._pieces[self._piece_at[first]].text[: self._character_at[first]]
        return self._ends_a_piece(end) and not re.search(r"\w[，、,\s]*$", before)

    def find(self, exam: ExamRow) -> re.Match[str] | None:
        """Where the exam's name, finding and conclusion stand, if they do so exactly once."""
        name, finding, conclusion = (re.escape(_bare_letters(text)) for text in exam[4:7])
        label = f"(?:.{{0,4}}?(?:{_conclusion_label()}))?" if conclusion else ""
        preamble = f".{{0,{_LONGEST_PREAMBLE}}}?" if name else ""
        if not finding:
            # Allow only a date here, or the match could run on to the next exam's conclusion.
            preamble = r"(?:\D{0,4}\d{6,14})?"
        pattern = f"{name}{preamble}({finding})({label})({conclusion})"
        matches = re.finditer(pattern, self._text) if finding or conclusion else ()
        found = [match for match in matches if self._is_whole(match)]
        return found[0] if len(found) == 1 else None

    def page_of(self, found: re.Match[str]) -> int:
        return self._pieces[self._piece_at[found.start(1 if found[1] else 3)]].report_page

    def conclusion(self, found: re.Match[str]) -> list[_Span]:
        """The text boxes of the conclusion. Empty if more than its label precedes it in a box."""
        if not found[3]:
            return []
        start, end = found.span(3)
        first, last = self._piece_at[start], self._piece_at[end - 1]
        if self._piece_at.index(first) < found.start(2):
            return []
        spans = [_Span("conclusion", p, 0, len(p.text)) for p in self._pieces[first : last + 1]]
        label = self._pieces[first].text[: self._character_at[start]].rstrip("(（“")
        return [spans[0]._replace(start=len(label)), *spans[1:]]


def _read_conclusion(exam: ExamRow, pieces: list[TextBox]) -> list[_Span]:
    """The text boxes of a scanned exam's conclusion, without its label.

    Empty unless they hold the whole conclusion and no more.
    """
    spans = [_Span("conclusion", piece, 0, len(piece.text)) for piece in pieces]
    for count in (1, 2, 3, 4):
        # A label may be letter-spaced or wrapped, and so in several boxes.
        label = "".join(piece.text for piece in pieces[:count])
        if part_labelled(label) and count <= len(pieces):
            start = split_label(label)[1] - len(label) + len(pieces[count - 1].text)
            spans = [spans[count - 1]._replace(start=start), *spans[count:]]
            break
    spans = [span for span in spans if span.piece.text[span.start :].strip()]
    read = " ".join(span.piece.text[span.start :] for span in spans)
    is_whole = abs(len(comparable_text(read)) - len(comparable_text(exam.conclusion))) <= 1
    return spans if exam.conclusion and is_whole else []


def _exam_spans(
    text: ReportText, exams: list[ExamRow]
) -> Iterator[tuple[ExamRow, int, list[_Span], bool]]:
    """Each exam that is on the pages, with its page, its conclusion's boxes and `agrees`."""
    for exam, page, pieces, agrees in text.exams:
        yield exam, page, _read_conclusion(exam, pieces), agrees
    prose = _PrintedExams(text.prose)
    for exam in exams if text.prose else ():
        if match := prose.find(exam):
            yield exam, prose.page_of(match), prose.conclusion(match), True


def _places(text: ReportText, owner: str, spans: list[_Span]) -> Iterator[Place]:
    for cell, (page, words, quad, _), start, end in spans:
        yield Place(text.patient_id, text.visit_id, owner, cell, page, words, quad, start, end)


def find_editable(
    texts: Iterable[ReportText],
    locations: list[Location],
    facts: Iterable[Fact],
    exams: Iterable[ExamRow],
) -> Editable:
    """The `locations` with their editable cells, the exams' pages, and the place of each cell."""
    cells: dict[str, list[str]] = {at.field_id: [] for at in locations}
    fact_of = {fact.field_id: fact for fact in facts if fact.field_id in cells}
    visit_exams, found = defaultdict(list), Editable([], [], [])
    for exam in exams:
        visit_exams[exam[:2]].append(exam)
    for text in texts:
        for field_id, row in text.rows.items():
            if fact := fact_of.get(field_id):
                spans = _row_spans(fact, row)
                cells[field_id] = sorted({span.cell for span in spans} - {"other"})
                found.places.extend(_places(text, field_id, spans))
        own = visit_exams[text[:2]]
        copies = Counter(exam[4:7] for exam in own)
        # An edit names an exam by its row, which two sheets can share.
        rows = Counter(exam.source_row for exam in own)
        for exam, page, spans, agrees in _exam_spans(text, own):
            if rows[exam.source_row] == 1:
                spans = spans if copies[exam[4:7]] == 1 else []
                at = ExamLocation(*text[:2], exam.source_row, page, bool(spans), agrees=agrees)
                found.exams.append(at)
                found.places.extend(_places(text, str(exam.source_row), spans))
    return found._replace(locations=[at._replace(cells=cells[at.field_id]) for at in locations])
