"""The rows under a header, read one field at a time, with each row's patient and date."""

import math
import re
from datetime import datetime, time, timedelta
from itertools import compress, count, zip_longest
from typing import NamedTuple, TypeVar

from lumesage.cohort.workbook.csv_grid import short_rows
from lumesage.cohort.workbook.dates import DateError, read_dates
from lumesage.cohort.workbook.grid import (
    MISSING,
    Cell,
    NumberCell,
    Row,
    UncomputedCell,
    is_quotable,
)
from lumesage.cohort.workbook.headers import (
    FIELDS,
    ID_FIELDS,
    NUMBER,
    TIME_FIELDS,
    HeaderVocabulary,
    header_key,
    setting_line,
    split_bracket,
)
from lumesage.cohort.workbook.id_spellings import is_placeholder
from lumesage.cohort.workbook.number_formats import without_float_noise
from lumesage.cohort.workbook.table_kinds import TableLayout
from lumesage.core.dates import read_clock
from lumesage.core.errors import UserError
from lumesage.core.messages import Message
from lumesage.core.settings.cohort import Reading

_EXCEL_DIGITS = 15
_MOST_LISTED = 20
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
_EXCEL_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_WHOLE_FLOAT = re.compile(r"(\d+)\.0")
_CONTENT_FIELDS = ("name", "value", "exam", "finding", "conclusion")
_MEANINGS = {"sampling": "sampled_at", "report": "reported_at", "export": "exported_at"}

Times = list[datetime | None]
Value = TypeVar("Value")


class SheetTable:
    """A sheet's data rows, by column. Repeated headers, totals and signatures are left out.

    It records which columns have been read, so that the others can be named in a note.
    """

    def __init__(
        self,
        layout: TableLayout,
        reading: Reading,
        vocabulary: HeaderVocabulary,
        notes: list[Message],
    ) -> None:
        self.sheet, self.kind, self.header, self.match = layout
        self.fields = self.match.columns
        self.reading = reading
        self.vocabulary = vocabulary
        self._notes = notes
        rows, self.row_numbers = self._data_rows()
        if self.sheet.separator and (short := short_rows(layout, rows, self.row_numbers)):
            self.note(
                Message(
                    "{count:d} rows have fewer cells than the header, the first at row {row:d}. "
                    "The missing cells were taken to be their last ones, and empty.",
                    count=len(short),
                    row=short[0],
                )
            )
        self._columns: list[tuple[Cell, ...]] = list(zip_longest(*rows))
        self._used: set[int] = set()

    def note(self, note: Message) -> None:
        self._notes.append(Message("Sheet '{sheet}': {note}", sheet=self.sheet.name, note=note))

    def fault(self, index: int, field: str, problem: str) -> UserError:
        """An error about the cell of `field` in the data row at `index`."""
        return self.fault_in_column(index, self.fields[field], problem)

    def stored(self, column: int) -> tuple[Cell, ...]:
        """A column as stored, so that a number can be told from text."""
        if column >= len(self._columns):
            return (None,) * len(self.row_numbers)
        self._used.add(column)
        return self._columns[column]

    def cells(self, column: int) -> tuple[Cell, ...]:
        """As `stored`, but refuses a formula that has no saved value."""
        cells = self.stored(column)
        if UncomputedCell in set(map(type, cells)):
            index = next(i for i, cell in enumerate(cells) if isinstance(cell, UncomputedCell))
            raise self.fault_in_column(
                index,
                column,
                "is a formula with no saved value. Open the file in Excel or WPS, "
                "recalculate it and save it.",
            )
        return cells

    def texts(self, field: str) -> Row:
        if field not in self.fields:
            return [None] * len(self.row_numbers)
        return [cell and str(cell) for cell in self.cells(self.fields[field])]

    def header_unit(self, column: int) -> str | None:
        """The unit that stands under a column's header, or in its bracket."""
        title = self.header.titles[column] or ""
        return self.header.legend_cell("unit", column) or split_bracket(title)[1]

    def peek(self, column: int) -> tuple[Cell, ...]:
        """A column's cells, without counting it as read."""
        return self._columns[column] if column < len(self._columns) else ()

    def ids(self, field: str) -> Row:
        """A column of ids. Refuses one that Excel has rounded, or that stands for "no id"."""
        if field not in self.fields:
            return [None] * len(self.row_numbers)
        cells = self.cells(self.fields[field])
        ids: dict[Cell, Cell] = {None: None}
        for kind, cell in dict.fromkeys(zip(map(type, cells), cells, strict=True)):
            if cell is None:
                continue
            is_long = cell.isdigit() and len(cell.lstrip("0")) > _EXCEL_DIGITS
            if (is_long and kind is NumberCell) or _ROUNDED_ID.fullmatch(cell):
                raise self.fault(
                    cells.index(cell),
                    field,
                    f"has lost digits: Excel keeps only {_EXCEL_DIGITS} of a number. "
                    "Export the ids again as text.",
                )
            if cell in MISSING or _EXCEL_ERROR.fullmatch(cell) or is_placeholder(cell):
                raise self.not_an_id(cells.index(cell), field)
            # pandas writes 123.0 when a column of whole numbers has a gap.
            whole = _WHOLE_FLOAT.fullmatch(cell)
            ids[cell] = whole[1] if whole else str(cell)
        return [ids[cell] for cell in cells]

    def not_an_id(self, index: int, field: str) -> UserError:
        cells = self.peek(self.fields[field])
        rows = [n for n, cell in zip(self.row_numbers, cells, strict=True) if cell == cells[index]]
        listed = ", ".join(map(str, rows[:_MOST_LISTED]))
        if len(rows) > _MOST_LISTED:
            listed += ", …"
        whose = "person" if field == "patient_id" else "visit"
        return self.fault(
            index,
            field,
            f"is not an id but stands for none, in rows {listed}. "
            f"Give each {whose} an id of their own, or remove the rows.",
        )

    def numbers(self, field: str) -> Row:
        """As `texts`, for a field that holds measurements."""
        return without_float_noise(self.texts(field))

    def note_unread_columns(self, ignored: set[int]) -> None:
        titles = dict(enumerate(self.header.titles))
        unread = [
            titles.get(column) or f"untitled column {column + 1}"
            for column, cells in enumerate(self._columns)
            if column not in self._used and column not in ignored and any(cells)
        ]
        if unread:
            self.note(Message("columns not read: {columns}.", columns=", ".join(unread)))

    def blank_id(self, index: int, field: str) -> UserError:
        remedy = (
            "No row above it in the same group has one. Fill it in."
            if self.reading.fill_down
            else "If a blank means the same as the row above, add `fill_down: true` "
            "(cohort.fill_down); otherwise fill it in."
        )
        if not index:
            remedy = (
                "Fill it in or, if the row belongs to the header, write 单位 (unit) or "
                "参考范围 (range) in this cell to say what it holds, or delete the row."
            )
        if all(each in self.fields for each in ID_FIELDS) and self.kind != "visits":
            remedy += f" To do without the column, add {setting_line(self.kind, field, '')}."
        return self.fault(index, field, f"is blank. {remedy}")

    def fault_in_column(self, index: int, column: int, problem: str) -> UserError:
        where = self.sheet.place(self.row_numbers[index], column)
        cell = self._columns[column][index] if column < len(self._columns) else None
        subject = f"'{cell}'" if cell and is_quotable(cell) else "the cell"
        return UserError(f"{where} ({self.header.titles[column]}): {subject} {problem}")

    def _data_rows(self) -> tuple[list[Row], list[int]]:
        sheet, start = self.sheet, self.header.rows.stop
        above = sheet.rows[:start]
        if any(sum(map(bool, row)) > 2 for row in above[: self.header.rows.start]):
            first = sheet.row_numbers[self.header.rows.start]
            self.note(Message("nothing above row {row:d} was read.", row=first))
        # Printed exports repeat their title and header on every page.
        repeated = {tuple(row) for row in above}
        titles = set(filter(None, self.header.titles))
        id_column = min(self.fields[field] for field in ID_FIELDS if field in self.fields)
        rows, numbers, footers = [], [], []
        ordinary: set[tuple[Cell, Cell]] = set()
        for row, number in zip(sheet.rows[start:], sheet.row_numbers[start:], strict=True):
            lead = (row[0], row[id_column] if id_column < len(row) else None)
            if lead not in ordinary:
                if tuple(row) in repeated:
                    continue
                if len(titles.intersection(row)) > max(1, len(titles) // 2):
                    raise UserError(
                        f"{sheet.place(number)}: a second header that differs from the first. "
                        "Give each table a sheet or a file of its own."
                    )
                if self._is_footer(row, id_column):
                    footers.append(number)
                    continue
                # Later rows that start with the same id need no checks.
                if lead[1] and not self.vocabulary.footer.match(row[0] or lead[1]):
                    ordinary.add(lead)
            rows.append(row)
            numbers.append(number)
        while rows and self._is_closing_remark(rows[-1]):
            rows.pop()
            footers.append(numbers.pop())
        if footers:
            self.note(
                Message(
                    "totals or remarks were not read as data ({count:d} rows, "
                    "the first at row {row:d}).",
                    count=len(footers),
                    row=min(footers),
                )
            )
        return rows, numbers

    def _is_footer(self, row: Row, id_column: int) -> bool:
        """Whether a row is a total or a signature. One with an id or a named result never is."""
        own_id = row[id_column] if id_column < len(row) else None
        label = own_id or next(filter(None, row), "")
        if not self.vocabulary.footer.match(label):
            first = row[0]
            # 合计 in a leading column of row numbers, with a count under the id.
            if not (first and id_column and self.vocabulary.footer.match(first)):
                return False
            return 0 not in self.fields.values() and not self._content(row)
        content = [cell for cell in self._content(row) if not self.vocabulary.footer.match(cell)]
        # Where tests are named by numeric codes, a total adds up the codes too.
        if len(content) > 1 and all(map(NUMBER.fullmatch, content)):
            return True
        is_named_by_label = self.reading.fill_down and label in self._content(row) and content
        return len(content) < 2 and not is_named_by_label

    def _content(self, row: Row) -> list[str]:
        columns = (self.fields.get(field, len(row)) for field in _CONTENT_FIELDS)
        return [cell for column in columns if column < len(row) and (cell := row[column])]

    def _is_closing_remark(self, row: Row) -> bool:
        """Whether the row is only a sentence in the first column."""
        is_lone = bool(row[0]) and not any(row[1:]) and not self._content(row)
        return is_lone and not re.fullmatch(r"[\w.-]+", row[0] or "", re.ASCII)


def read_times(table: SheetTable, field: str) -> Times:
    """A field's datetime in each row. A separate column of times of day is joined to the date."""
    unknown: Times = [None] * len(table.row_numbers)
    if field not in table.fields:
        return unknown
    columns = _columns_for(table, field)
    clocks = [column for column in columns if _holds_clocks(table, column)]
    day_column = next((column for column in columns if column not in clocks), None)
    if day_column is None:
        title = table.header.titles[clocks[0]]
        table.note(Message("the column {column} has times of day but no dates.", column=title))
        return unknown
    days = _dates(table, day_column)
    if not clocks:
        return days
    cells = table.cells(clocks[0])
    clock_of = {cell: read_clock(cell) for cell in set(cells) if cell}
    return [
        datetime.combine(day, clock)
        if day and cell and (clock := clock_of[cell]) and day.time() == time()
        else day
        for day, cell in zip(days, cells, strict=True)
    ]


def _columns_for(table: SheetTable, field: str) -> list[int]:
    """The field's column, then unassigned ones that also name it: 采样时间 beside 采样日期."""
    own, vocabulary = table.fields[field], table.vocabulary
    return [own] + [
        column
        for column, title in enumerate(table.header.titles)
        if title and column not in table.fields.values()
        if field in vocabulary.ranks(title)
        or (column == own + 1 and header_key(title) in vocabulary.clocks)
    ]


def _holds_clocks(table: SheetTable, column: int) -> bool:
    texts = {cell for cell in set(table.peek(column)) if cell and cell not in MISSING}
    return bool(texts) and all(read_clock(text) is not None for text in texts)


def _dates(table: SheetTable, column: int) -> Times:
    cells = table.cells(column)
    try:
        dates = read_dates(filter(None, cells), table.reading.date_format, table.sheet.epoch)
    except DateError as error:
        raise table.fault_in_column(cells.index(error.text), column, str(error)) from None
    return [dates.get(cell) if cell else None for cell in cells]


class RowContext(NamedTuple):
    """The ids and times of a table's rows, with one entry per row in each list.

    `visit_at` is the time that best dates the row's visit.
    """

    patients: Row
    visits: Row
    # True where `fill_down` gave the row its ids.
    continues: list[bool]
    visit_at: Times
    dated_at: Times
    sampled_at: Times
    reported_at: Times
    exported_at: Times


def read_context(table: SheetTable) -> RowContext:
    patients, visits, continues = _ids(table)
    times = {field: carried_down(read_times(table, field), continues) for field in TIME_FIELDS}
    if "day_offset" in table.fields:
        times["date"] = _offset_dates(table)
    visit_at = _first_known(*(times[field] for field in TIME_FIELDS if field != "exported_at"))
    if table.fields.keys().isdisjoint(("date", "day_offset", "sampled_at", "reported_at")):
        times["date"] = times["registered_at"]
    meaning = _MEANINGS.get(table.reading.date_meaning, "")
    # If that meaning has a column of its own, the plain date must mean something else.
    if meaning in FIELDS[table.kind] and meaning not in table.fields:
        times[meaning], times["date"] = times["date"], times[meaning]
    return RowContext(
        patients,
        visits,
        continues,
        visit_at,
        times["date"],
        times["sampled_at"],
        times["reported_at"],
        times["exported_at"],
    )


def carried_down(values: list[Value | None], continues: list[bool]) -> list[Value | None]:
    """The values, with each blank filled from the row above where its row `continues` that one."""
    filled = list(values)
    for index in compress(count(), continues):
        if filled[index] is None:
            filled[index] = filled[index - 1]
    return filled


def day_offsets(table: SheetTable) -> list[float | None]:
    offsets: list[float | None] = []
    for index, text in enumerate(table.texts("day_offset")):
        if text is None or text in MISSING:
            offsets.append(None)
            continue
        try:
            days = float(text)
        except ValueError:
            days = math.inf
        if not abs(days) < 50_000:
            raise table.fault(index, "day_offset", "is not a number of days. Correct the cell.")
        offsets.append(days)
    return offsets


def _ids(table: SheetTable) -> tuple[Row, Row, list[bool]]:
    """Each row's patient id and visit id, and whether both were filled from the row above."""
    patients, visits = table.ids("patient_id"), table.ids("visit_id")
    continues = [not (patient or visit) for patient, visit in zip(patients, visits, strict=True)]
    for field, ids in (("patient_id", patients), ("visit_id", visits)):
        if field not in table.fields or None not in ids:
            continue
        for index, given in enumerate(ids):
            if given:
                continue
            # A visit id never passes from one patient to the next.
            is_new = not index or (field == "visit_id" and patients[index] != patients[index - 1])
            if is_new or not table.reading.fill_down:
                raise table.blank_id(index, field)
            ids[index] = ids[index - 1]
    return patients, visits, continues


def _offset_dates(table: SheetTable) -> Times:
    wide = table.reading.wide
    if not wide or not wide.day_zero:
        raise UserError(
            f"{table.sheet.place()}: day_offset needs the date that it counts from. "
            "Add `wide: {day_zero: 2000-01-01}` (cohort.wide.day_zero)."
        )
    zero = datetime.combine(wide.day_zero, time())
    return [None if days is None else zero + timedelta(days) for days in day_offsets(table)]


def _first_known(*columns: Times) -> Times:
    known, *others = columns
    for times in filter(any, others):
        known = [first or second for first, second in zip(known, times, strict=True)]
    return known
