"""The one file in which the user says which visit an unclear report belongs to."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from lumesage.core.dates import find_dates, read_cell
from lumesage.core.errors import UserError
from lumesage.core.files import write_csv

_FILE, _ANSWER, _SUGGESTION, _REASON = "file", "answer", "suggestion", "why it is asked"
_HEADER = [_FILE, f"{_ANSWER} (the visit's date, yes for the suggestion, or skip)"]
_YES = {"yes", "y", "ok", "是", "对", "√", "✓"}
_SKIP = {"skip", "跳过", "忽略"}
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class Question(NamedTuple):
    """A file whose visit is unclear. `suggestion` is an ISO date."""

    patient_id: str
    file: str
    reason: str
    suggestion: str | None


def _text(path: Path) -> str:
    """Decodes the file, whichever common encoding it is in.

    Excel and WPS save in the system's encoding, or in UTF-16 as "Unicode text".
    """
    stored = path.read_bytes()
    is_wide = stored.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if is_wide else ["utf-8-sig", "gb18030", "cp1252"]:
        with suppress(UnicodeError):
            return stored.decode(encoding)
    raise UserError(f"{path} is not text. Save it as CSV UTF-8.")


def _column(header: list[str], name: str) -> int | None:
    return next((at for at, t in enumerate(header) if t.strip().lower().startswith(name)), None)


def _grids(path: Path) -> Iterator[list[list[str]]]:
    if path.suffix.lower() == ".xlsx":
        from lumesage.cohort.workbook.xlsx_grid import read_xlsx  # slow to import

        for sheet in read_xlsx(path):
            yield [[str(cell or "") for cell in row] for row in sheet.rows]
        return
    text = _text(path)
    for separator in ",;\t":
        with suppress(csv.Error):
            yield list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))


def _table(path: Path) -> list[list[str]]:
    """The file's rows from the header on, each padded to the length of the longest."""
    for grid in _grids(path):
        rows = [row for row in grid if any(cell.strip() for cell in row)]
        if not rows and path.suffix.lower() != ".xlsx":
            return [list(_HEADER)]
        for at, row in enumerate(rows):
            if None not in (_column(row, _FILE), _column(row, _ANSWER)):
                width = max(map(len, rows))
                return [[*own, *[""] * (width - len(own))] for own in rows[at:]]
    raise UserError(
        f"{path} has no columns headed {_FILE} and {_ANSWER}, or has an unclosed quote. "
        "Put them right, or delete the file to be asked again."
    )


def _cells(table: list[list[str]], name: str) -> list[str]:
    at = _column(table[0], name)
    return ["" if at is None else row[at].strip() for row in table[1:]]


def _file_names(table: list[list[str]]) -> list[str]:
    return [name.removeprefix("'").replace("\\", "/") for name in _cells(table, _FILE)]


def _day_orders(text: str) -> dict[str, date]:
    """The month-first and day-first readings of a date such as 03/04/2024.

    A spreadsheet may rewrite a typed date in this form.
    """
    found = None if text.isdigit() else read_cell(text, ("MDY", "DMY"))
    return found.readings if found and not found.is_evident and len(found.parts[2]) == 4 else {}


def _dates_meant(answer: str, suggested: list[date], orders: set[str]) -> set[date]:
    if answer in _YES:
        return set(suggested)
    if re.fullmatch(r"[345]\d{4}", answer):
        return {_EXCEL_DAY_ZERO + timedelta(int(answer))}
    if (found := read_cell(answer)) and found.is_evident:
        return set(found.readings.values())
    if not (readings := _day_orders(answer)):
        return set(find_dates(answer))
    days = {day for order, day in readings.items() if order in orders} or set(readings.values())
    return days.intersection(suggested) or days


def _answers_in(path: Path) -> Iterator[tuple[str, date | None]]:
    table = _table(path)
    given = [unicodedata.normalize("NFKC", a).lower().strip("'? ") for a in _cells(table, _ANSWER)]
    orders = {order for own in map(_day_orders, given) if len(own) == 1 for order in own}
    for file, answer, hint in zip(
        _file_names(table), given, _cells(table, _SUGGESTION), strict=True
    ):
        if answer in _SKIP:
            yield file, None
        elif answer:
            days = _dates_meant(answer, find_dates(hint), orders)
            if len(days) != 1:
                raise UserError(
                    f"{path}: the answer for {file or 'a row with no file'} is not one clear date. "
                    "Write it as 20240305, or write skip. Yes needs a suggestion beside it."
                )
            yield file, days.pop()


def read_answers(path: Path) -> dict[str, date | None]:
    """The user's date for each file, or None to skip it. A copy saved as .xlsx counts too."""
    answers: dict[str, date | None] = {}
    for saved in filter(Path.is_file, (path, path.with_suffix(".xlsx"))):
        for file, day in _answers_in(saved):
            if answers.setdefault(file, day) != day:
                raise UserError(f"{saved} gives a second, different answer for {file}. Keep one.")
    return answers


def files_asked_about(path: Path) -> list[str]:
    return _file_names(_table(path)) if path.is_file() else []


def remove_questions(path: Path, files: Container[str]) -> None:
    header, *rows = table = _table(path)
    named = zip(rows, _file_names(table), strict=True)
    write_csv(path, [header, *(row for row, file in named if file not in files)])


def add_questions(path: Path, questions: Iterable[Question]) -> None:
    """Adds the questions that the file lacks. Every row and column that it has is kept."""
    table = _table(path) if path.is_file() else [list(_HEADER)]
    asked = set(_file_names(table))
    if not (new := [question for question in questions if question.file not in asked]):
        return
    for name in (_SUGGESTION, _REASON):
        if _column(table[0], name) is None:
            table = [[*table[0], name], *([*row, ""] for row in table[1:])]
    for question in new:
        # The question mark stops a spreadsheet from rewriting the date.
        hint = f"{question.suggestion}?" if question.suggestion else ""
        cells = {_FILE: question.file, _SUGGESTION: hint, _REASON: question.reason}
        by_column = {_column(table[0], name): text for name, text in cells.items()}
        table.append([by_column.get(at, "") for at in range(len(table[0]))])
    try:
        write_csv(path, table)
    except OSError as error:
        raise UserError(
            f"{path} cannot be written: {error.strerror}. Close it, or set cohort.visit_dates."
        ) from None
