"""The rows under a header, read one field at a time."""

import re
from itertools import zip_longest

from lumesage.intake.float_noise import without_noise
from lumesage.intake.grid import MISSING, Cell, NumberCell, Row, UncomputedCell, is_quotable
from lumesage.intake.header_rows import NUMBER
from lumesage.intake.headers import ID_FIELDS, Vocabulary, setting_line, split_bracket
from lumesage.intake.id_spellings import is_placeholder
from lumesage.intake.shifted_cells import short_rows
from lumesage.intake.table_kinds import Layout
from lumesage.records.errors import UserError
from lumesage.settings.cohort import Reading

_EXCEL_DIGITS = 15
_MOST_LISTED = 20
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
_EXCEL_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_WHOLE_FLOAT = re.compile(r"(\d+)\.0")
_CONTENT_FIELDS = ("name", "value", "exam", "finding", "conclusion")


class Table:
    """Data rows only: repeated headers, totals and signature lines are left out."""

    def __init__(
        self, layout: Layout, reading: Reading, vocabulary: Vocabulary, notes: list[str]
    ) -> None:
        self.sheet, self.kind, self.header, self.match = layout
        self.fields = self.match.columns
        self.reading = reading
        self.vocabulary = vocabulary
        self._notes = notes
        rows, self.row_numbers = self._data_rows()
        if self.sheet.separator and (short := short_rows(layout, rows, self.row_numbers)):
            self.note(
                f"{len(short)} rows have fewer cells than the header, the first at row {short[0]}. "
                "The missing cells were taken to be their last ones, and empty."
            )
        self._columns: list[tuple[Cell, ...]] = list(zip_longest(*rows))
        self._used: set[int] = set()

    def note(self, text: str) -> None:
        self._notes.append(f"Sheet '{self.sheet.name}': {text}")

    def fault(self, index: int, field: str, problem: str) -> UserError:
        return self.fault_in_column(index, self.fields[field], problem)

    def stored(self, column: int) -> tuple[Cell, ...]:
        """A column as stored, so that a number can be told from text."""
        if column >= len(self._columns):
            return (None,) * len(self.row_numbers)
        self._used.add(column)
        return self._columns[column]

    def cells(self, column: int) -> tuple[Cell, ...]:
        """A stored column in which every formula has its value."""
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
        """What stands under the header, or in its bracket."""
        title = self.header.titles[column] or ""
        return self.header.says("unit", column) or split_bracket(title)[1]

    def peek(self, column: int) -> tuple[Cell, ...]:
        """A column's cells, without counting it as read."""
        return self._columns[column] if column < len(self._columns) else ()

    def ids(self, field: str) -> Row:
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
        listed = ", ".join(map(str, rows[:_MOST_LISTED])) + ", …" * (len(rows) > _MOST_LISTED)
        whose = "person" if field == "patient_id" else "visit"
        return self.fault(
            index,
            field,
            f"is not an id but stands for none, in rows {listed}. "
            f"Give each {whose} an id of their own, or remove the rows.",
        )

    def numbers(self, field: str) -> Row:
        """As `texts`, for a field that holds measurements."""
        return without_noise(self.texts(field))

    def note_unread_columns(self, ignored: set[int]) -> None:
        titles = dict(enumerate(self.header.titles))
        unread = [
            titles.get(column) or f"untitled column {column + 1}"
            for column, cells in enumerate(self._columns)
            if column not in self._used and column not in ignored and any(cells)
        ]
        if unread:
            self.note(f"columns not read: {', '.join(unread)}.")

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
            self.note(f"nothing above row {sheet.row_numbers[self.header.rows.start]} was read.")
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
                f"totals or remarks were not read as data ({len(footers)} rows, "
                f"the first at row {min(footers)})."
            )
        return rows, numbers

    def _is_footer(self, row: Row, id_column: int) -> bool:
        """A row that has an id, or a named result, is never a footer."""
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
        """A lone sentence in the first column."""
        is_lone = bool(row[0]) and not any(row[1:]) and not self._content(row)
        return is_lone and not re.fullmatch(r"[\w.-]+", row[0] or "", re.ASCII)
