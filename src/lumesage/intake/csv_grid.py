"""Reads a file of separated text into a grid."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from lumesage.intake.grid import MAX_COLUMNS, MAX_ROWS, Cell, Row, Sheet, cell_text, oversized
from lumesage.records.errors import UserError

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 100


def read_csv(path: Path, encoding: str, count_headers: Callable[[Row], int]) -> Sheet:
    """The separator is the one that gives a row with the most known headers."""
    text = _decode(path, encoding)
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = text[:_SAMPLE_CHARACTERS]
        separator = max(_SEPARATORS, key=lambda mark: _fit(sample, mark, count_headers))
    sheet = Sheet(path, path.stem, [], [], separator)
    number = 0
    try:
        for number, row in enumerate(_rows(text, separator, strict=True), 1):
            if number > MAX_ROWS:
                raise oversized(path, f"{MAX_ROWS:,} rows")
            if len(row) > MAX_COLUMNS:
                raise oversized(path, f"{MAX_COLUMNS:,} columns")
            if any(row):
                sheet.rows.append(row)
                sheet.row_numbers.append(number)
    except csv.Error as error:
        raise UserError(
            f"{sheet.place(number + 1)}: broken quoting ({error}). "
            'Close the quote, and write a quote inside a quoted cell as "".'
        ) from None
    return sheet


def _decode(path: Path, encoding: str) -> str:
    advice = (
        "Set cohort.encoding, for example `encoding: gb18030` for a file from Chinese Windows or "
        "`encoding: utf-16` for Excel's Unicode text."
    )
    try:
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        text = path.read_text(encoding="utf-8-sig" if is_utf8 else encoding)
    except LookupError:
        raise UserError(f"{path}: '{encoding}' is not an encoding. {advice}") from None
    except UnicodeError as error:
        raise UserError(f"{path} is not {encoding} text ({error}). {advice}") from None
    if "\0" in text:
        raise UserError(f"{path} is not {encoding} text (it holds zero bytes). {advice}")
    return text


def _fit(sample: str, separator: str, count_headers: Callable[[Row], int]) -> tuple[int, int]:
    rows = list(islice(_rows(sample, separator, strict=False), _SAMPLE_ROWS))
    return max(((count_headers(row), len(row)) for row in rows), default=(0, 0))


def _rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    records = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    return ([_cell(field) for field in record] for record in records)


def _cell(field: str) -> Cell:
    text = cell_text(field) or ""
    # Exports write ="00123" to stop Excel dropping the zeros.
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1].strip()
    return text or None
