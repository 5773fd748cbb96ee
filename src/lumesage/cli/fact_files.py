"""Writes the fact table in the format that the file's name asks for."""

import csv
import re
from collections.abc import Callable
from pathlib import Path

from lumesage.records.errors import UserError
from lumesage.records.facts import Fact
from lumesage.records.files import atomic
from lumesage.records.spreadsheet import write_workbook
from lumesage.records.tables import write_table

_EXCEL_ROWS = 1_048_575
# What a spreadsheet would run, even -3-3. Results such as -, ++ and -2.5 are not, and stay.
_FORMULA = re.compile(r"[=@\t\r]|[+-](?![+-]*+\Z|[0-9.]++\Z)")


def _write_parquet(path: Path, facts: list[Fact]) -> None:
    write_table(path, Fact, facts)


def _write_csv(path: Path, facts: list[Fact]) -> None:
    # Without the byte order mark, Excel shows Chinese as nonsense.
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(Fact._fields)
        for fact in facts:
            writer.writerow(
                [f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in fact]
            )


def _write_xlsx(path: Path, facts: list[Fact]) -> None:
    if len(facts) > _EXCEL_ROWS:
        raise UserError(f"{len(facts):,} rows do not fit on a sheet. Use .parquet or .csv.")
    write_workbook(path, {"facts": (Fact._fields, facts)})


def fact_writer(path: Path) -> Callable[[Path, list[Fact]], None]:
    writers = {".parquet": _write_parquet, ".csv": _write_csv, ".xlsx": _write_xlsx}
    if path.suffix.lower() not in writers:
        raise UserError(f"--out {path} must end in .parquet, .csv or .xlsx.")
    return writers[path.suffix.lower()]
