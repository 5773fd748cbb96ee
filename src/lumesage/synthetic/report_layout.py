"""Lays a visit out as a check-up report: cover, summary, exam findings and lab tables."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lumesage.records import fonts
from lumesage.records.cohort import Cohort, ExamRow, LabRow, Visit
from lumesage.records.content import load_content
from lumesage.records.layout import shard_name
from lumesage.synthetic.pagination import page_starts
from lumesage.synthetic.typesetting import LEFT, RIGHT, Sheet, Typesetter, printable

Notice = Literal["synthetic", "from_values"]
# The cover, the contents and the summary of a report whose length is given.
FRONT_PAGES = 3
_DATE_WIDTH = 240
_SIZE, _SMALLEST_SIZE, _ROW, _GUTTER = 22, 17, 36, 28
_WIDTHS = {"name": 390, "value": 190, "flag": 90, "unit": 170, "range": 220}
_COLUMN_ORDERS = (
    ("name", "value", "flag", "unit", "range"),
    ("name", "value", "flag", "range", "unit"),
    ("name", "value", "unit", "range", "flag"),
)


class Checkup(NamedTuple):
    visit: Visit
    labs: list[LabRow]
    exams: list[ExamRow]

    @property
    def document_id(self) -> str:
        return f"{shard_name(self.visit.patient_id)}/{shard_name(self.visit.visit_id)}.pdf"

    @property
    def panels(self) -> list[list[LabRow]]:
        return [list(rows) for _, rows in groupby(self.labs, _panel_and_day)]

    @property
    def distinct_exams(self) -> list[ExamRow]:
        """A row that the export wrote twice was still one exam."""
        return list({exam._replace(source_row=0): exam for exam in self.exams}.values())


class Edition(NamedTuple):
    """How a cohort's reports are printed."""

    notice: Notice
    cover: bool
    # By visit id. Such a report has contents, and its panels and exams are spread over the pages.
    page_counts: Mapping[str, int] | None = None


class _Block(NamedTuple):
    """A panel or an exam. `heading` is the key of the heading above it, if it opens a section."""

    title: str
    lines: int
    heading: str | None
    set_in_type: Callable[[], None]


class LaidOut(NamedTuple):
    face: Path
    sheets: list[Sheet]


def checkups(cohort: Cohort) -> Iterator[Checkup]:
    labs, exams = defaultdict(list), defaultdict(list)
    for lab in cohort.labs:
        labs[lab.patient_id, lab.visit_id].append(lab)
    for exam in cohort.exams:
        exams[exam.patient_id, exam.visit_id].append(exam)
    for visit in cohort.visits:
        key = visit.patient_id, visit.visit_id
        yield Checkup(visit, labs[key], exams[key])


@cache
def _wording() -> Any:
    return load_content("synthetic/report.yaml")


class _Report:
    def __init__(self, checkup: Checkup, edition: Edition) -> None:
        self.checkup, self.visit = checkup, checkup.visit
        self.edition = edition
        self.words = _wording()
        house_style = random.Random(checkup.document_id)
        self.order = house_style.choice(_COLUMN_ORDERS)
        self.labs_first = house_style.random() < 0.5
        self.page = Typesetter(house_style.choice((fonts.SANS, fonts.SERIF)))

    def lay_out(self) -> LaidOut:
        if self.edition.cover:
            self._cover()
        labs, exams = list(self._lab_blocks()), list(self._exam_blocks())
        blocks = labs + exams if self.labs_first else exams + labs
        if self.edition.page_counts:
            self._spread(blocks, self.edition.page_counts[self.visit.visit_id])
        else:
            self._summary()
            for block in blocks:
                self._set(block)
        self._margins()
        return LaidOut(self.page.face, self.page.sheets)

    def _set(self, block: _Block) -> None:
        if block.heading:
            self._heading(block.heading)
        block.set_in_type()

    def _printed_page(self) -> int:
        return sum(sheet.numbered for sheet in self.page.sheets)

    def _spread(self, blocks: list[_Block], pages: int) -> None:
        self.page.new_page()
        self._heading("contents")
        contents, top = self.page.sheets[-1], self.page.y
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
        for index, (title, number) in enumerate(entries):
            for text, x in ((title, LEFT), (str(number), RIGHT - 40)):
                contents.texts.append(
                    self.page.text("contents", text, x, top + index * _ROW, _SIZE)
                )

    def _labelled(self, label: str, value: object) -> str:
        return f"{self.words[label]}：{value}"

    def _identity(self) -> list[tuple[str, str]]:
        registered = self.visit.registered_at
        day = f"{registered:%Y-%m-%d}" if registered else self.words["undated"]
        visit_id = self._labelled("visit_id", self.visit.visit_id)
        return [
            ("visit_id", self.page.clip(visit_id, 20, RIGHT - LEFT - _DATE_WIDTH - _GUTTER)),
            ("date", self._labelled("date", day)),
        ]

    def _cover(self) -> None:
        self.page.new_page(numbered=False)
        self.page.y = 420
        self.page.put("title", self.words["title"], None, 72)
        self.page.y = 800
        lines = self._identity()
        if self.visit.sex:
            lines.append(("sex", self._labelled("sex", self.words["sexes"][self.visit.sex])))
        if self.visit.age is not None:
            lines.append(("age", self._labelled("age", f"{self.visit.age:.0f}")))
        for role, text in lines:
            self.page.put(role, text, 430, 30)
            self.page.y += 64
        if self.visit.institution:
            self.page.y = 1380
            self.page.put("institution", self.visit.institution, None, 34)

    def _heading(self, key: str) -> None:
        self.page.make_room(5 * _ROW)
        self.page.y += 12
        self.page.put("heading", self.words[key], LEFT, 28)
        self.page.y += 50

    def _summary(self) -> None:
        visit = self.visit
        self.page.new_page()
        if visit.summary:
            self._heading("summary")
            self.page.paragraph("summary", visit.summary, _SIZE)
        pressure = visit.systolic and visit.diastolic and f"{visit.systolic}/{visit.diastolic}"
        vitals = {"height": visit.height, "weight": visit.weight, "pressure": pressure}
        if measured := [self._labelled(key, value) for key, value in vitals.items() if value]:
            self._heading("vitals")
            self.page.paragraph("vitals", "　　".join(measured), _SIZE)

    def _exam_blocks(self) -> Iterator[_Block]:
        for index, exam in enumerate(self.checkup.distinct_exams):
            title = exam.exam or self.words["exams"]
            lines = 3 + len(self.page.wrap(exam.finding or "", _SIZE, RIGHT - LEFT))
            yield _Block(title, lines, None if index else "exams", partial(self._exam, title, exam))

    def _exam(self, title: str, exam: ExamRow) -> None:
        self.page.make_room(3 * _ROW)
        self.page.paragraph("exam", f"【{title}】", _SIZE)
        # A long report repeats some exams, and only the date tells them apart.
        day = f"{exam.dated_at:%Y-%m-%d}" if exam.dated_at and self.edition.page_counts else None
        parts = {"exam_date": day, "finding": exam.finding, "conclusion": exam.conclusion}
        for role, text in parts.items():
            if text:
                self.page.paragraph(role, self._labelled(role, text), _SIZE)

    def _lab_blocks(self) -> Iterator[_Block]:
        for index, rows in enumerate(self.checkup.panels):
            title, heading = rows[0].panel or self.words["labs"], None if index else "labs"
            yield _Block(title, 3 + len(rows), heading, partial(self._panel, rows))

    def _panel(self, rows: list[LabRow]) -> None:
        panel, day = _panel_and_day(rows[0])
        room = RIGHT - LEFT - _DATE_WIDTH - 3 * _GUTTER
        title = f"【{self.page.clip(panel, _SIZE + 2, room)}】" if panel else ""
        self.page.make_room(3.6 * _ROW)
        self._table_head(title, day)
        for row in rows:
            self._lab_row(row, title and title + self.words["continued"])
        self.page.rule()
        self.page.y += 14

    def _table_head(self, title: str, day: str | None) -> None:
        if title:
            self.page.put("panel", title, LEFT, _SIZE + 2)
        if day:
            self.page.put(
                "lab_date", self._labelled("lab_date", day), RIGHT - _DATE_WIDTH, _SIZE - 2
            )
        self.page.y += _ROW + 6 if title or day else 0
        self.page.rule(-4)
        for role, x in self._columns():
            self.page.put("header", self.words["columns"][role], x, _SIZE)
        self.page.y += _ROW + 4
        self.page.rule(-6)

    def _columns(self) -> Iterator[tuple[str, int]]:
        x = LEFT + 6
        for role in self.order:
            yield role, x
            x += _WIDTHS[role]

    def _fit(self, role: str, text: str) -> tuple[list[str], int]:
        room = _WIDTHS[role] - _GUTTER
        sizes = range(_SIZE, _SMALLEST_SIZE - 1, -1)
        size = next((size for size in sizes if self.page.width(text, size) <= room), _SMALLEST_SIZE)
        return self.page.wrap(text, size, room), size

    def _lab_row(self, row: LabRow, continued_title: str) -> None:
        given = (row.raw_name, row.raw_value, row.flag_raw, row.unit_raw, row.range_raw)
        texts = {role: printable(text or "") for role, text in zip(_WIDTHS, given, strict=True)}
        cells = {role: self._fit(role, text) for role, text in texts.items()}
        depth = max(1, *(len(lines) for lines, _ in cells.values()))
        if self.page.make_room(min(depth, 10) * _ROW):
            self._table_head(continued_title, None)
        # A row that the font cannot show in full gets no place, so nothing is asked about it.
        field_id = row.field_id if self.page.can_print("".join(texts.values())) else None
        for index in range(depth):
            self.page.make_room(_ROW)
            for role, x in self._columns():
                lines, size = cells[role]
                if index < len(lines):
                    self.page.put(role, lines[index], x, size, field_id)
            self.page.y += _ROW

    def _margins(self) -> None:
        numbered = [sheet for sheet in self.page.sheets if sheet.numbered]
        for number, sheet in enumerate(numbered, 1):
            for (role, text), x in zip(self._identity(), (LEFT, RIGHT - _DATE_WIDTH), strict=True):
                sheet.texts.append(self.page.text(role, text, x, 84, 20))
            sheet.rules.append(120)
            footer = self.words["page"].format(page=number, pages=len(numbered))
            sheet.texts.append(self.page.text("page_number", footer, RIGHT - 170, 1665, 20))
        for sheet in self.page.sheets:
            notice = self.words["notice"][self.edition.notice]
            sheet.texts.append(self.page.text("notice", notice, LEFT, 1665, 20))


def _panel_and_day(row: LabRow) -> tuple[str | None, str | None]:
    moment = row.dated_at or row.reported_at or row.sampled_at
    return row.panel, f"{moment:%Y-%m-%d}" if moment else None


def lay_out(checkup: Checkup, edition: Edition) -> LaidOut:
    return _Report(checkup, edition).lay_out()
