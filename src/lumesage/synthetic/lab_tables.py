"""Typesets lab results as a layout's table, over as many pages as it takes.

A table may be set in several "lanes" side by side, each with all the columns.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import accumulate

from lumesage.core.errors import UserError
from lumesage.core.records.cohort import LabRow
from lumesage.synthetic.layouts import Column, Table
from lumesage.synthetic.report_content import (
    FLAGS,
    Checkup,
    labelled,
    panel_and_day,
    same_test,
    wording,
)
from lumesage.synthetic.typesetting import Style, Text, Typesetter, aligned, printable

_DATE_WIDTH, _INSET, _MOST_SHRINKING, _MOST_LINES_KEPT_TOGETHER = 240, 6, 5, 10
# A column of these is dropped when the report has nothing to put in it.
_OPTIONAL = {"code", "method", "previous"}

# Texts placed from the top left of their own line in a lane.
_Line = list[Text]
# Lines that stay together: a row, with any sub-heading above it.
_Group = list[_Line]


class LabTables:
    def __init__(
        self, page: Typesetter, style: Table, columns: list[Column], checkup: Checkup
    ) -> None:
        self.page, self.style, self.codes = page, style, checkup.codes
        self.flag_shares_a_cell = all(column.holds != ["flag"] for column in columns)
        self.previous = checkup.earlier[-1].results() if checkup.earlier else {}
        filled = {role for row in checkup.labs for role, text in self._cells(row).items() if text}
        kept = [column for column in columns if not set(column.holds) <= _OPTIONAL - filled]
        self.lane = sum(column.width for column in columns)
        spare = self.lane - sum(column.width for column in kept)
        self.columns = [
            column.model_copy(update={"width": column.width + spare})
            if "name" in column.holds
            else column
            for column in kept
        ]
        self.edges = list(accumulate((column.width for column in self.columns), initial=0))
        self.lanes = [page.left + lane * (self.lane + style.gutter) for lane in range(style.across)]
        self.inset = _INSET if "columns" in style.rules or style.across == 1 else 0

    def _mark(self, flag: str | None) -> str | None:
        if flag in FLAGS:
            return self.style.marks.get(FLAGS[flag], flag)
        # A table's own flag may be a digit, which would read as part of the value that it touches.
        return f"[{flag}]" if flag and self.flag_shares_a_cell else flag

    def _cells(self, row: LabRow) -> dict[str, str]:
        given = {
            "code": self.codes.get(row.field_id),
            "name": row.raw_name,
            "value": row.raw_value,
            "flag": self._mark(row.flag_raw),
            "unit": row.unit_raw,
            "range": row.range_raw,
            "method": row.method,
            "previous": self.previous.get(same_test(row)),
        }
        return {role: printable(text or "").replace("\t", " ") for role, text in given.items()}

    def _style_of(self, role: str, flagged: bool) -> Style:
        if flagged and self.style.flagged_in_red and role in ("value", "flag"):
            return "red"
        return "raised" if self.style.raised_digits and role in ("unit", "range") else "plain"

    def _cell(self, at: int, parts: list[tuple[str, str, Style]]) -> Iterator[_Line]:
        """The lines of one cell: a single line, in smaller type if need be, or else wrapped."""
        page, column = self.page, self.columns[at]
        room = column.width - column.gap
        joins = column.join * (len(parts) - 1)
        at_size_1 = sum(
            max(page.width(line, 1, style) for line in text.splitlines())
            for _, text, style in parts
        )
        fitting = int((room - joins) / at_size_1) if at_size_1 else page.size
        size = min(page.size, max(fitting, page.size - _MOST_SHRINKING))
        lines = [parts]
        if fitting < size or any(text.splitlines() != [text] for _, text, _ in parts):
            lines = [[(r, line, s)] for r, text, s in parts for line in page.wrap(text, size, room)]
        anchor = self.inset + self.edges[at] - aligned(0, room, column.align)
        y = (self.style.pitch - 1.3 * size) / 2
        for line in lines:
            widths = [page.width(text, size, style) for _, text, style in line]
            x = aligned(anchor, sum(widths) + column.join * (len(line) - 1), column.align)
            placed = []
            for (role, text, style), width in zip(line, widths, strict=True):
                placed.append(Text(role, text, x, y, size, width, None, style))
                x += width + column.join
            yield placed

    def _across(self, cells: list[list[tuple[str, str, Style]]]) -> _Group:
        """The lines of one row of cells."""
        lines: _Group = [[]]
        for at, parts in enumerate(cells):
            for index, line in enumerate(
                self._cell(at, [part for part in parts if part[1].strip()])
            ):
                if index == len(lines):
                    lines.append([])
                lines[index] += line
        return lines

    def _row(self, row: LabRow, number: int) -> _Group:
        texts = self._cells(row) | {"row_number": str(number)}
        flagged = row.flag_raw in FLAGS
        lines = self._across(
            [
                [(role, texts[role], self._style_of(role, flagged)) for role in column.holds]
                for column in self.columns
            ]
        )
        # A row that the font cannot show in full gets no place, so nothing is asked about it.
        shown = self.page.can_print("".join(text.text for line in lines for text in line))
        field_id = row.field_id if shown else None
        return [[text._replace(field_id=field_id) for text in line] for line in lines]

    def _caption(self, first: LabRow, width: float, size: int, suffix: str | None = None) -> _Line:
        """The line of a panel's name and date, or of its name and `suffix` on a later page."""
        page, (panel, day) = self.page, panel_and_day(first)
        texts: _Line = []
        y = (self.style.pitch - 1.3 * size) / 2
        if panel:
            name = page.clip(panel, size, width - (_DATE_WIDTH + 4 * size if day else 6 * size))
            title = (self.style.title or "{}").format(name) + (suffix or "")
            style: Style = "plain" if self.style.title else "bold"
            texts += page.line([("panel", title)], self.inset, y, size, style)
        if day and not suffix:
            date = "lab_date", labelled("lab_date", day)
            texts += page.line([date], width - _DATE_WIDTH, y + 2, page.size - 2)
        return texts

    def _groups(self, panels: list[list[LabRow]]) -> Iterator[_Group]:
        number = 0
        for rows in panels:
            above = [] if self.style.title else self._caption(rows[0], self.lane, self.page.size)
            for row in rows:
                number += 1
                lines = ([above] if above else []) + self._row(row, number)
                above = []
                together = len(lines) <= _MOST_LINES_KEPT_TOGETHER
                yield from [lines] if together else ([line] for line in lines)

    def _put(self, lines: _Group, x: float, y: float) -> None:
        for index, line in enumerate(lines):
            top = y + index * self.style.pitch
            self.page.sheet.texts.extend(t._replace(x=t.x + x, y=t.y + top) for t in line)

    def _rule(self, kind: str, *ends: float) -> None:
        if kind in self.style.rules:
            x, y, to_x, to_y = ends
            self.page.sheet.rules.append((x, y, to_x, to_y))

    def _fill_lane(self, groups: deque[_Group], x: float, wanted: int) -> int:
        """Typesets about `wanted` lines, as far as the page has room, and returns how many."""
        page, pitch, used, count = self.page, self.style.pitch, 0, 0
        while groups and used < wanted and page.y + (used + len(groups[0])) * pitch <= page.bottom:
            lines, y = groups.popleft(), page.y + used * pitch
            self._put(lines, x, y)
            used, count = used + len(lines), count + 1
            bottom = page.y + used * pitch
            if any(text.role in ("panel", "lab_date") for text in lines[0]):
                y += pitch
                self._rule("rows", x, y, x + self.lane, y)
            self._rule("rows", x, bottom, x + self.lane, bottom)
            self._uprights(x, y, bottom)
            if "alternate" in self.style.shaded and count % 2 == 0:
                page.sheet.shades.append((x, y, x + self.lane, bottom))
        return used

    def _uprights(self, x: float, top: float, bottom: float) -> None:
        for edge in self.edges:
            self._rule("columns", x + edge, top, x + edge, bottom)

    def _header(self, lines: _Group) -> None:
        page, left, right = self.page, self.lanes[0], self.lanes[-1] + self.lane
        bottom = page.y + len(lines) * self.style.pitch
        for x in self.lanes:
            self._put(lines, x, page.y)
            self._uprights(x, page.y, bottom)
        if "header" in self.style.shaded:
            page.sheet.shades.append((left, page.y, right, bottom))
        self._rule("header", left, bottom, right, bottom)
        page.y = bottom + (0 if "rows" in self.style.rules else 4)

    def set(self, panels: list[list[LabRow]]) -> None:
        """Typesets the panels as one table. Give one panel if the layout titles its panels."""
        page, style = self.page, self.style
        left, right = self.lanes[0], self.lanes[-1] + self.lane
        groups = deque(self._groups(panels))
        header = self._across([[("header", column.header, "plain")] for column in self.columns])
        to_set, suffix = sum(map(len, groups)), None
        page.make_room((len(header) + len(groups[0]) + 1.6) * style.pitch)
        while groups:
            if suffix:
                page.new_page()
            if style.title and (
                title := self._caption(panels[0][0], right - left, page.size + 2, suffix)
            ):
                self._put([title], left, page.y)
                page.y += style.pitch + 2
            top = page.y
            self._rule("top", left, top, right, top)
            if style.header == "every_page" or (style.header == "first_page" and not suffix):
                self._header(header)
            wanted = math.ceil(to_set / style.across)
            used = [self._fill_lane(groups, x, wanted) for x in self.lanes]
            if suffix and not any(used):
                raise UserError("This layout's `frame` is too low for a row. Make it higher.")
            page.y += max(used) * style.pitch
            for x in self.lanes[1:]:
                self._rule("lanes", x - style.gutter / 2, top, x - style.gutter / 2, page.y)
            self._rule("columns", left, top, left, page.y)
            self._rule("columns", right, top, right, page.y)
            to_set, suffix = to_set - sum(used), wording()["continued"]
        self._rule("end", left, page.y, right, page.y)
        page.y += 14
