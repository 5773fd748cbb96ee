"""Lays a visit out as a check-up report: cover, summary, exam findings and lab tables."""

import random
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from lumesage.core import fonts
from lumesage.core.records.cohort import ExamRow, LabRow
from lumesage.synthetic import forms
from lumesage.synthetic.forms import invent_identifiers
from lumesage.synthetic.lab_tables import LabTables
from lumesage.synthetic.layouts import layout_named
from lumesage.synthetic.report_content import FLAGS, Checkup, labelled, same_test, wording
from lumesage.synthetic.typesetting import Sheet, Typesetter

_EARLIER_VISITS, _MOST_ROWS = 2, 10

# The cover, the contents and the summary of a report whose length is given.
FRONT_PAGES = 3
_FACES = {"sans": fonts.SANS, "serif": fonts.SERIF, "mono": fonts.MONO}


def panel_summary(page: Typesetter, rows: list[LabRow]) -> None:
    words = wording()["recap"]
    flagged = [
        words[FLAGS[row.flag_raw]].format(name=row.raw_name or "", value=row.raw_value or "")
        for row in rows
        if row.flag_raw in FLAGS
    ]
    # A table's own flags, such as 是 or 1, are not interpreted here, so none is called normal.
    unread = any(row.flag_raw and row.flag_raw not in FLAGS for row in rows)
    text = "；".join(flagged) or words["see_table" if unread else "unflagged"]
    page.paragraph(("panel_summary", labelled("panel_summary", text)))
    page.y += 10


def comparison(checkup: Checkup) -> list[list[str]]:
    """A table of this and earlier results, flagged tests first.

    Empty if no test was done before.
    """
    visits = [*checkup.earlier[-_EARLIER_VISITS:], checkup]
    *before, now = (visit.results() for visit in visits)
    repeated = [
        row
        for row in checkup.labs
        if same_test(row) in now and any(same_test(row) in results for results in before)
    ]
    rows = [
        [
            row.raw_name or "",
            *(results.get(same_test(row), "") for results in (*before, now)),
            row.unit_raw or "",
        ]
        for row in sorted(repeated, key=lambda row: row.flag_raw not in FLAGS)[:_MOST_ROWS]
    ]
    if not rows:
        return []
    name, unit = wording()["comparison_columns"]
    return [[name, *(f"{each.visit.registered_at:%Y-%m-%d}" for each in visits), unit], *rows]


def set_comparison(page: Typesetter, rows: list[list[str]]) -> None:
    share = (page.right - page.left) / (len(rows[0]) + 1)
    for index, cells in enumerate(rows):
        page.make_room(1.7 * page.size)
        for at, cell in enumerate(cells):
            x, room = (page.left + (at + 1) * share, share) if at else (page.left, 2 * share)
            page.put("comparison", page.clip(cell, page.size, room), x, page.size)
        page.y += 1.7 * page.size
        if index in (0, len(rows) - 1):
            page.sheet.rules.append((page.left, page.y - 4, page.right, page.y - 4))
    page.y += 10


def page_starts(lengths: list[int], pages: int) -> set[int]:
    """The indices of the blocks that start a page, when they are spread over `pages` pages.

    The shortest neighbouring blocks share a page. With fewer blocks than pages, each has its own
    and the report is shorter: no page is blank.
    """
    edges = list(range(len(lengths) + 1))
    while len(edges) - 1 > max(pages, 1):
        filled = [sum(lengths[start:end]) for start, end in pairwise(edges)]
        joined = [first + second for first, second in pairwise(filled)]
        del edges[joined.index(min(joined)) + 1]
    return set(edges[:-1])


class Edition(NamedTuple):
    """How a cohort's reports are printed."""

    notice: Literal["synthetic", "from_values"]
    cover: bool
    # Each report's length, by visit id. If given, reports have a table of contents, and their
    # panels and exams are spread over that many pages.
    page_counts: Mapping[str, int] | None = None
    layout: str = "house"
    quality: str = "mild_scan"
    identifiers: bool = False
    recaps: bool = False


class _Block(NamedTuple):
    """A table or an exam. `heading` is the key of the heading above it, if it opens a section."""

    title: str
    lines: int
    heading: str | None
    set_in_type: Callable[[], None]


class ReportPages(NamedTuple):
    face: Path
    paper: tuple[int, int]
    sheets: list[Sheet]
    quality: str


class _ReportSetter:
    def __init__(self, checkup: Checkup, edition: Edition) -> None:
        self.checkup, self.visit, self.edition = checkup, checkup.visit, edition
        self.layout, self.words = layout_named(edition.layout), wording()
        style_rng = random.Random(checkup.document_id)
        columns = style_rng.choice(self.layout.table.columns)
        self.labs_first = style_rng.random() < 0.5
        self.page = Typesetter(_FACES[style_rng.choice(self.layout.faces)], self.layout)
        self.pitch = 1.6 * self.layout.size
        self.tables = LabTables(self.page, self.layout.table, columns, checkup)
        self.values = forms.visit_placeholders(self.visit)
        self.values["notice"] = self.words["notice"][edition.notice]
        if edition.identifiers:
            self.values |= invent_identifiers(checkup) | forms.invented_times(self.visit)

    def lay_out(self) -> ReportPages:
        page = self.page
        if self.edition.cover and self.layout.cover:
            page.new_page(numbered=False)
            forms.fill(page, page.sheet, self.layout.cover, self.values)
        labs, exams = list(self._lab_blocks()), list(self._exam_blocks())
        blocks = labs + exams if self.labs_first else exams + labs
        if self.edition.page_counts:
            self._spread(blocks, self.edition.page_counts[self.visit.visit_id])
        else:
            self._summary()
            for block in blocks:
                self._set(block)
        numbered = [sheet for sheet in page.sheets if sheet.numbered]
        for number, sheet in enumerate(numbered, 1):
            count = {"page_number": str(number), "pages": str(len(numbered))}
            forms.fill(page, sheet, self.layout.every_page, self.values | count)
        return ReportPages(page.face, page.paper, page.sheets, self.edition.quality)

    def _set(self, block: _Block) -> None:
        if block.heading:
            self._heading(block.heading)
        block.set_in_type()

    def _printed_page(self) -> int:
        return sum(sheet.numbered for sheet in self.page.sheets)

    def _spread(self, blocks: list[_Block], pages: int) -> None:
        self.page.new_page()
        self._heading("contents")
        contents, top = self.page.sheet, self.page.y
        self._summary()
        entries = [
            (self.words["summary" if self.visit.summary else "vitals"], self._printed_page())
        ]
        starts = page_starts([block.lines for block in blocks], pages - FRONT_PAGES)
        for index, block in enumerate(blocks):
            if index in starts:
                self.page.new_page()
            self._set(block)
            entries.append((block.title, self._printed_page()))
        self._contents(contents, top, entries)

    def _contents(self, sheet: Sheet, top: float, entries: list[tuple[str, int]]) -> None:
        page = self.page
        deep = int((page.bottom - top) // self.pitch)
        width = (page.right - page.left) / -(-len(entries) // deep)
        for index, (title, number) in enumerate(entries):
            left, y = page.left + index // deep * width, top + index % deep * self.pitch
            for text, x in ((title, left), (str(number), left + width - 40)):
                sheet.texts.extend(page.line([("contents", text)], x, y, page.size))

    def _heading(self, key: str) -> None:
        self.page.make_room(5 * self.pitch)
        self.page.y += 12
        self.page.put("heading", self.words[key], self.page.left, self.page.size + 6)
        self.page.y += self.page.size + 28

    def _summary(self) -> None:
        visit, page = self.visit, self.page
        page.new_page()
        forms.insert_form(page, self.layout.opening, self.values)
        if visit.summary:
            self._heading("summary")
            lead_in = random.Random(visit.visit_id).choice(self.words["lead_ins"])
            if forms.can_fill(lead_in, self.values):
                page.paragraph(*forms.spans(lead_in, "summary", self.values))
            page.paragraph(("summary", visit.summary))
            forms.insert_form(page, self.layout.after_summary, self.values)
        if self.edition.recaps and (compared := comparison(self.checkup)):
            self._heading("comparison")
            set_comparison(page, compared)
        pressure = visit.systolic and visit.diastolic and f"{visit.systolic}/{visit.diastolic}"
        vitals = {"height": visit.height, "weight": visit.weight, "pressure": pressure}
        if measured := [labelled(key, value) for key, value in vitals.items() if value]:
            self._heading("vitals")
            page.paragraph(("vitals", "　　".join(measured)))

    def _exam_blocks(self) -> Iterator[_Block]:
        page = self.page
        for index, exam in enumerate(self.checkup.distinct_exams):
            title = exam.exam or self.words["exams"]
            lines = 3 + len(page.wrap(exam.finding or "", page.size, page.right - page.left))
            yield _Block(title, lines, None if index else "exams", partial(self._exam, title, exam))

    def _exam(self, title: str, exam: ExamRow) -> None:
        self.page.make_room(3 * self.pitch)
        self.page.paragraph(("exam", f"【{title}】"))
        # A long report repeats some exams, and only the date tells them apart.
        day = f"{exam.dated_at:%Y-%m-%d}" if exam.dated_at and self.edition.page_counts else None
        parts = {"exam_date": day, "finding": exam.finding, "conclusion": exam.conclusion}
        for role, text in parts.items():
            if text:
                self.page.paragraph((role, labelled(role, text)))

    def _lab_blocks(self) -> Iterator[_Block]:
        panels = self.checkup.panels
        # A panel's recap stands right under it, and so ends the table.
        apart = self.layout.table.title or self.edition.page_counts or self.edition.recaps
        # A slip that holds nothing else needs no heading.
        heading = "labs" if self.visit.summary or self.checkup.exams else None
        for table in [[rows] for rows in panels] if apart or not panels else [panels]:
            title, lines = table[0][0].panel or self.words["labs"], 3 + sum(map(len, table))
            yield _Block(title, lines, heading, partial(self._table, table))
            heading = None

    def _table(self, panels: list[list[LabRow]]) -> None:
        self.tables.set(panels)
        if self.edition.recaps:
            panel_summary(self.page, panels[0])
        forms.insert_form(self.page, self.layout.after_table, self.values)


def lay_out(checkup: Checkup, edition: Edition) -> ReportPages:
    return _ReportSetter(checkup, edition).lay_out()
